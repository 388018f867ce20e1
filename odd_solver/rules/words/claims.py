"""Follows who is being spoken of, and so finds the owners that each fact may have.

A fact belongs to whoever was mentioned last, unless a mention follows it, as in `2 health for the mage`.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from odd_solver.rules.words.facts import BREAKS, Fact, Sentence
from odd_solver.rules.words.seats import HERO, PARTNER, SEPARATORS

BOSS = 2
"""The boss as an owner, beside the two seats."""

_HEALTH_KINDS = {"health", "max_health", "damage"}
PERSONAL_KINDS = {
    *_HEALTH_KINDS,
    *(
        "dice",
        "skill",
        "no_skills",
        "used",
        "talent",
        "ability",
        "gamble",
        "item",
        "stored",
        "extra_dice",
        "extra_health",
    ),
}
"""The kinds of fact that need an owner."""


class Claim(NamedTuple):
    """A fact and the owners that it may have. `default` is its owner if nothing rules the others out."""

    fact: Fact
    owners: frozenset[int]
    default: int | None = None
    passage: int = -1
    """Facts with no mention between them are in the same passage, and so have the same owner."""


class ClaimFinder:
    """Goes through the facts in order. `seats` holds the seat of each `hero` fact."""

    def __init__(
        self, sentence: Sentence, facts: Sequence[Fact], seats: dict[Fact, int], *, is_duo: bool, at_boss: bool
    ) -> None:
        self._sentence, self._facts, self._seats, self._at_boss = sentence, facts, seats, at_boss
        self._heroes = frozenset([HERO, PARTNER] if is_duo else [HERO])
        self._subject = self._heroes  # The heroes that the next fact may be about.
        self._mentions: list[tuple[int, int]] = []  # The index and the seat of each mention of a hero so far.
        self._passage = -1  # The index of the fact that last changed the subject.

    def list_claims(self) -> Iterator[Claim]:
        for index, fact in enumerate(self._facts):
            if (seat := self._find_mentioned(index)) is not None and seat != BOSS:
                self._mentions.append((index, seat))
                self._subject = self._heroes if self._only_introduces_party() else frozenset([seat])
                self._passage = index
            elif fact.mentions("we") or self._turns_to_table(fact):
                self._subject, self._passage = self._heroes, index
            elif fact.kind in PERSONAL_KINDS and self._is_about_both(fact):
                yield from (Claim(fact, frozenset([seat])) for seat in self._heroes)
            elif fact.kind in _HEALTH_KINDS and self._at_boss:
                yield self._claim_in_boss_fight(index)
            elif fact.kind in PERSONAL_KINDS:
                yield self._claim_for_hero(index)

    def _find_mentioned(self, index: int) -> int | None:
        """Return whom a fact mentions, if anyone. `he` and `she` stand for the last one named, but for `I`."""
        fact = self._facts[index]
        if fact.kind in ("hero", "boss"):
            return self._seats.get(fact, BOSS)
        if fact.mentions("she"):
            earlier = self._facts[:index]
            named = [
                self._find_mentioned(at) for at, each in enumerate(earlier) if not each.mentions("me", "she", "it")
            ]
            speaker = HERO if any(self._sentence.tokens[each.first].word in ("i", "im") for each in earlier) else None
            others = [owner for owner in named if owner not in (None, speaker)]
            return others[-1] if others else max(self._heroes)
        owners = {"me": HERO, "partner": PARTNER, "boss": BOSS, "it": BOSS if self._at_boss else None}
        return owners.get(fact.value) if fact.kind == "mention" else None

    def _only_introduces_party(self) -> bool:
        """Tell whether the last mention only completes the party, as in `warrior and mage`.

        What follows may then be about either hero. That is not so in `warrior, mage with 2 health`.
        """
        last, seat = self._mentions[-1]
        first = last - ((last - 1, seat) in self._mentions)  # `partner mage` is one mention in two facts.
        earlier = [each for index, each in self._mentions if index < first]
        if not earlier or seat in earlier or any(fact.kind in PERSONAL_KINDS for fact in self._facts[:first]):
            return False
        name, following = self._facts[last], self._facts[last + 1 : last + 2]
        has_details = any(each.kind in PERSONAL_KINDS and self._sentence.share_clause(name, each) for each in following)
        opens_clause = not self._sentence.share_clause(self._facts[first - 1], self._facts[first])
        return not (has_details and (opens_clause or "colon" in self._sentence.list_tags_after(name)))

    def _turns_to_table(self, fact: Fact) -> bool:
        """Once both heroes are known, a clause about the card or the dungeon ends what was said of one of them."""
        knows_both = len({seat for _, seat in self._mentions}) > 1
        return knows_both and fact.kind in ("card", "boss", "dungeon") and not self._follows_hero_in_clause(fact)

    def _follows_hero_in_clause(self, fact: Fact) -> bool:
        return bool(self._mentions) and self._sentence.share_clause(self._facts[self._mentions[-1][0]], fact)

    def _is_about_both(self, fact: Fact) -> bool:
        """Tell whether `both` or `each` stands next to a fact."""
        return "both" in self._sentence.find_neighbor(fact.first, -1) | self._sentence.find_neighbor(fact.last, 1)

    def _find_following_owner(self, index: int, *, linked: bool) -> int | None:
        """Return the owner who is named after a fact: with a link as in `2 hp for the mage`, or as in `2 hp mage,`."""
        fact, sentence = self._facts[index], self._sentence
        at = next((at for at in range(index + 1, len(self._facts)) if self._facts[at].first > fact.last), None)
        if at is None or sentence.tokens[self._facts[at].first].word in ("i", "my"):
            return None
        between = sentence.list_tags_between(fact, self._facts[at])
        fits = between & {"for", "on"} if linked else sentence.find_neighbor(self._facts[at].last, 1) & BREAKS
        return self._find_mentioned(at) if fits and not between & SEPARATORS else None

    def _claim_for_hero(self, index: int) -> Claim:
        fact = self._facts[index]
        if fact.kind == "dice" and any(die.seat for die in fact.value.faces):
            return Claim(fact, frozenset([HERO]))  # Dice such as `pS4` carry their own mark, and are moved later.
        if (owner := self._find_following_owner(index, linked=True)) in self._heroes:
            return Claim(fact, frozenset([owner]))
        owner = self._find_following_owner(index, linked=False)
        if owner in self._heroes and not self._follows_hero_in_clause(fact):
            return Claim(fact, frozenset([owner]) if owner in self._subject else self._heroes)
        # Unless the text just names two heroes, the player speaks of herself until she says `my partner`.
        has_named_partner = any(seat == PARTNER for _, seat in self._mentions)
        says_partner = PARTNER not in self._seats.values() or any(each.mentions("partner") for each in self._facts)
        speaks_of_herself = says_partner and not has_named_partner
        return Claim(fact, self._subject, HERO if speaks_of_herself else None, self._passage)

    def _claim_in_boss_fight(self, index: int) -> Claim:
        """Claim health or damage, which may be the boss's. A player states her own as health, the boss's as damage."""
        fact = self._facts[index]
        if (owner := self._find_following_owner(index, linked=True)) is not None:
            return Claim(fact, frozenset([owner]))
        own = self._claim_for_hero(index)
        either = own.owners | {BOSS}
        before = next((at for at in reversed(range(index)) if self._facts[at].kind not in _HEALTH_KINDS), None)
        if before is None or self._find_mentioned(before) != BOSS:
            is_open = fact.kind == "damage" and not self._follows_hero_in_clause(fact)
            return Claim(fact, either) if is_open else own
        boss = self._facts[before]
        is_next = all(each.first == fact.first for each in self._facts[before + 1 : index])
        if self._sentence.share_clause(boss, fact):
            is_clear = is_next and (fact.kind == "damage" or self._is_subject(boss, fact))
            return Claim(fact, frozenset([BOSS]) if is_clear else either)
        if fact.kind == "damage":
            return Claim(fact, either, BOSS if is_next else None)
        return Claim(fact, either, min(own.owners) if len(own.owners) == 1 else own.default)

    def _is_subject(self, boss: Fact, fact: Fact) -> bool:
        """Tell `the dragon has 2 health` from `I face the dragon with 2 health`, which may mean either."""
        sentence = self._sentence
        if "has" in sentence.list_tags_between(boss, fact) or sentence.tokens[boss.last + 1].word == "(":
            return True
        opens_clause = sentence.find_neighbor(boss.first, -1) & (BREAKS | {"boss"}) or boss.kind == "mention"
        return bool(opens_clause) and not sentence.list_tags_before(boss) & {"versus", "at"}
