"""Decides whom each fact is about: the hero, her partner or the boss.

A fact belongs to whoever was mentioned last, unless a mention follows it, as in `2 health for the mage`. Where that
leaves a doubt, as in `warrior and mage, 3 health`, the owner is the one of whom the same is not said elsewhere.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from odd_solver.rules.words.context import Context
from odd_solver.rules.words.facts import BREAKS, Fact, Sentence

HERO, PARTNER, BOSS = 0, 1, 2

_HEALTH_KINDS = {"health", "max_health", "damage"}
PERSONAL_KINDS = _HEALTH_KINDS | {
    *("dice", "skill", "no_skills", "used", "talent", "ability", "item", "stored", "extra_dice", "extra_health")
}
# Facts of these kinds are stated once for each owner, so one that is taken rules its owner out for another.
_SLOTS = {"health": "health", "damage": "health", "boss_health": "health", "boss_damage": "health", "dice": "dice"}
_SLOTS |= {"max_health": "max_health", "skill": "skills", "no_skills": "skills"}


class Party(NamedTuple):
    """The facts about each owner, and those about the table."""

    heroes: list[list[Fact]]
    """One list for each hero. It holds her `hero` fact, if she is named."""
    boss: list[Fact]
    table: list[Fact]


class _Claim(NamedTuple):
    """A fact, the owners that it may have, and the one that it has if nothing rules any of them out."""

    fact: Fact
    owners: frozenset[int]
    default: int | None = None
    run: int = -1
    """Facts that follow each other with no mention between them share a run, and so an owner."""


def assign_owners(sentence: Sentence, facts: Sequence[Fact], context: Context) -> Party:
    """Sort the facts by whom they are about."""
    seats = _seat_heroes(sentence, facts, context)
    says = {fact[:2] for fact in facts}
    is_duo = PARTNER in seats.values() or "partner" in context.given or ("mention", "partner") in says
    if not is_duo and (doubt := [fact for fact in facts if fact[:2] in (("players", 2), ("both", "yes"))]):
        raise sentence.refuse(doubt[0], "speaks of two heroes, but no partner is named")
    if is_duo and (doubt := [fact for fact in facts if fact[:2] == ("players", 1)]):
        raise sentence.refuse(doubt[0], "speaks of one hero, but there are two")
    at_boss = "boss" in context.given or context.is_boss_fight or ("mention", "boss") in says
    at_boss |= "boss_damage" in context.given or any(fact.kind.startswith("boss") for fact in facts)
    party = Party([[] for _ in range(1 + is_duo)], [], [])
    for fact in facts:
        if fact.kind == "hero":
            party.heroes[seats[fact]].append(fact)
        elif fact.kind in ("boss_damage", "boss_health"):
            party.boss.append(fact)
        elif fact.kind not in PERSONAL_KINDS:
            party.table.append(fact)
    claims = list(_Reader(sentence, facts, seats, is_duo=is_duo, at_boss=at_boss).list_claims())
    for claim, owner in zip(claims, _settle_claims(sentence, claims, party, context), strict=True):
        (party.boss if owner == BOSS else party.heroes[owner]).append(claim.fact)
    return party


def _seat_heroes(sentence: Sentence, facts: Sequence[Fact], context: Context) -> dict[Fact, int]:
    """Give each hero's name a seat. `my partner` or `I` beside it decides; else the first one named is the hero."""
    named = [index for index, fact in enumerate(facts) if fact.kind == "hero"]
    seats = {facts[index]: seat for index in named if (seat := _find_stated_seat(sentence, facts, index)) is not None}
    taken = {seat: context.given[field] for seat, field in enumerate(("hero", "partner")) if context.given.get(field)}
    named_ids = {facts[index].value.id for index in named}
    taken = {seat: hero for seat, hero in taken.items() if hero in named_ids or seat == PARTNER}
    taken |= {seat: fact.value.id for fact, seat in seats.items()}
    for fact in (facts[index] for index in named if facts[index] not in seats):
        is_twin = list(taken.items()) == [(PARTNER, fact.value.id)] and fact.first < min(
            s.first for s in [*seats, fact._replace(first=10**9)]
        )
        own = [] if is_twin and seats else sorted(seat for seat, hero in taken.items() if hero == fact.value.id)
        if not (free := own or [seat for seat in (HERO, PARTNER) if seat not in taken]):
            raise sentence.refuse(fact, "is a third hero, but a party has one or two")
        seats[fact], taken[free[0]] = free[0], fact.value.id
    return seats


def _find_stated_seat(sentence: Sentence, facts: Sequence[Fact], index: int) -> int | None:
    name = facts[index]
    before, after = (facts[at] if 0 <= at < len(facts) else None for at in (index - 1, index + 1))
    if after and after[:2] == ("mention", "partner") and not sentence.list_tags_between(name, after) & _PARTS_HEROES:
        following = facts[index + 2 : index + 3]
        goes_on = following and sentence.share_clause(after, following[0]) and following[0].kind != "card"
        is_linked = "has" in sentence.list_tags_between(name, after) or sentence.tokens[name.last + 1].word in "as("
        if is_linked or not (goes_on or "colon" in sentence.list_tags_after(after)):
            return PARTNER  # As in `the mage is my partner`.
    if before and before.kind == "mention" and not sentence.list_tags_between(before, name) & _PARTS_HEROES:
        return {"partner": PARTNER, "me": HERO}.get(before.value)
    return None


_PARTS_HEROES = BREAKS | {"and", "with", "versus"}


class _Reader:
    """Goes through the facts in order, and keeps track of who is being spoken of."""

    def __init__(
        self, sentence: Sentence, facts: Sequence[Fact], seats: dict[Fact, int], *, is_duo: bool, at_boss: bool
    ) -> None:
        self.sentence, self.facts, self.seats, self.at_boss = sentence, facts, seats, at_boss
        self.heroes = frozenset([HERO, PARTNER] if is_duo else [HERO])
        self.subject = self.heroes
        """The heroes that a fact may now be about."""
        self.mention = -1
        """The index of the last fact that mentioned a hero."""
        self.mentioned: list[int] = []
        self.described: set[int] = set()

    def list_claims(self) -> Iterator[_Claim]:
        for index, fact in enumerate(self.facts):
            if (owner := self._find_mentioned(index)) is not None and owner != BOSS:
                self._note_mention(index, owner)
            elif fact[:2] == ("mention", "we") or (fact.kind in ("card", "boss", "dungeon") and self._is_aside(fact)):
                self.subject, self.mention = self.heroes, index
            elif fact.kind in PERSONAL_KINDS and self._is_about_both(index):
                yield from (_Claim(fact, frozenset([seat])) for seat in self.heroes)
            elif fact.kind in PERSONAL_KINDS:
                claim = self._claim_for_boss(index) or self._claim_for_hero(index)
                self.described |= claim.owners
                yield claim

    def _find_mentioned(self, index: int) -> int | None:
        """Return whom a fact mentions, if anyone. `he` and `she` stand for the last one mentioned, but not for `I`."""
        fact = self.facts[index]
        if fact.kind in ("hero", "boss"):
            return self.seats.get(fact, BOSS)
        if fact[:2] == ("mention", "she"):
            earlier = (at for at in range(index - 1, -1, -1) if self.facts[at].value not in ("me", "she", "it"))
            return next((owner for at in earlier if (owner := self._find_mentioned(at)) is not None), None)
        owners = {"me": HERO, "partner": PARTNER, "boss": BOSS, "it": BOSS if self.at_boss else None}
        return owners.get(fact.value) if fact.kind == "mention" else None

    def _note_mention(self, index: int, seat: int) -> None:
        """`warrior and mage` introduces the party, so what follows may be about either."""
        completes_party = seat not in self.mentioned and self.mentioned and not self.described
        if completes_party or (
            self.subject == self.heroes and self.mention == index - 1 and self.mentioned[-1:] == [seat]
        ):
            start = index - (self.mentioned[-1] == seat)
            following = self.facts[index + 1 : index + 2]
            has_own_clause = not self.sentence.share_clause(self.facts[start - 1], self.facts[start])
            has_own_clause |= "colon" in self.sentence.list_tags_after(self.facts[index])
            is_described = bool(following) and self.sentence.share_clause(self.facts[index], following[0])
            is_described &= all(each.kind in PERSONAL_KINDS for each in following)
            self.subject = frozenset([seat]) if has_own_clause and is_described else self.heroes
        else:
            self.subject = frozenset([seat])
        self.mention = index
        self.mentioned.append(seat)

    def _is_aside(self, fact: Fact) -> bool:
        """Once both heroes are known, a clause about the table ends what was being said about one of them."""
        return len(set(self.mentioned)) > 1 and not self.sentence.share_clause(self.facts[self.mention], fact)

    def _is_about_both(self, index: int) -> bool:
        fact = self.facts[index]
        same = [each for each in self.facts if each.first == fact.first or each.kind == "both"]
        around = [self.facts[at] for at in range(max(0, index - 2), min(len(self.facts), index + 3))]
        for both in (each for each in around if each.kind == "both"):
            earlier, later = sorted((both, fact), key=lambda each: each.first)
            if self.sentence.share_clause(earlier, later) and all(
                each in same for each in self.facts if earlier.first < each.first < later.first
            ):
                return True
        return False

    def _find_following_owner(self, index: int, links: set[str]) -> int | None:
        """Return the owner in `2 health for the mage`. `links` are the tags of the words that may lead to her."""
        fact = self.facts[index]
        at = next((at for at in range(index + 1, len(self.facts)) if self.facts[at].first > fact.last), None)
        if at is None or (self.facts[at].value == "me" and self.sentence.tokens[self.facts[at].first].word == "my"):
            return None
        between = self.sentence.list_tags_between(fact, self.facts[at])
        is_linked = between & links if links else self.sentence.find_neighbor(self.facts[at].last, 1) & BREAKS
        return self._find_mentioned(at) if is_linked and not between & _PARTS_HEROES else None

    def _claim_for_hero(self, index: int) -> _Claim:
        fact = self.facts[index]
        if (owner := self._find_following_owner(index, {"for", "on"})) in self.heroes:
            return _Claim(fact, frozenset([owner]))
        in_clause = self.mention >= 0 and self.sentence.share_clause(self.facts[self.mention], fact)
        if not in_clause and (owner := self._find_following_owner(index, set())) in self.heroes:
            is_contested = len(self.subject) == 1 and owner not in self.subject
            return _Claim(fact, self.heroes if is_contested else frozenset([owner]))
        # Whoever says `my partner` speaks of herself until then.
        speaks_first = PARTNER not in self.mentioned and any(each.value == "partner" for each in self.facts)
        return _Claim(fact, self.subject, HERO if speaks_first else None, self.mention)

    def _claim_for_boss(self, index: int) -> _Claim | None:
        """Claim health or damage for the boss, if it may be the boss's."""
        fact, sentence = self.facts[index], self.sentence
        if not self.at_boss or fact.kind not in _HEALTH_KINDS:
            return None
        if (owner := self._find_following_owner(index, {"for", "on"})) is not None:
            return _Claim(fact, frozenset([owner]))
        at = next((at for at in range(index - 1, -1, -1) if self.facts[at].kind not in _HEALTH_KINDS), -1)
        follows_boss = at >= 0 and self._find_mentioned(at) == BOSS
        is_first = at >= 0 and all(each.first == fact.first for each in self.facts[at + 1 : index])
        own = self._claim_for_hero(index)
        either = own.owners | {BOSS}
        if follows_boss and sentence.share_clause(self.facts[at], fact):
            boss, between = self.facts[at], sentence.list_tags_between(self.facts[at], fact)
            # `the dragon has 2 health` is clear, and `I face the dragon with 2 health` is not.
            opens_clause = sentence.find_neighbor(
                boss.first, -1
            ) & BREAKS and "versus" not in sentence.list_tags_before(boss)
            is_clear = fact.kind == "damage" or boss.kind == "mention" or opens_clause or "has" in between
            is_clear = (is_clear or sentence.tokens[boss.last + 1].word == "(") and is_first
            return _Claim(fact, frozenset([BOSS]) if is_clear else either, BOSS if boss.value == "it" else None)
        if self.mention >= 0 and self.mention >= at - 1 and sentence.share_clause(self.facts[self.mention], fact):
            return own
        if fact.kind == "damage":
            return _Claim(fact, either, BOSS if follows_boss and is_first else None)
        return _Claim(fact, either, min(own.owners) if len(own.owners) == 1 else own.default) if follows_boss else own


def _settle_claims(sentence: Sentence, claims: list[_Claim], party: Party, context: Context) -> list[int]:
    """Give each claim one owner, by ruling out those of whom the same thing is already known."""
    known = {(BOSS, "health")} if party.boss or "boss_damage" in context.given else set()
    known |= {(HERO, "health")} if "health" in context.given else set()
    owners = [claim.owners for claim in claims]
    for _ in range(3):
        sure = [(claim, min(own)) for claim, own in zip(claims, owners, strict=True) if len(own) == 1]
        taken = known | {(owner, _SLOTS.get(claim.fact.kind)) for claim, owner in sure}
        for index, claim in enumerate(claims):
            if len(owners[index]) == 1:
                continue
            slot = _SLOTS.get(claim.fact.kind)
            free = frozenset(owner for owner in claim.owners if not slot or (owner, slot) not in taken)
            same_words = {owner for other, owner in sure if other.fact.first == claim.fact.first}
            same_run = {owner for other, owner in sure if other.run == claim.run and other.owners == claim.owners}
            same_run = same_run if BOSS not in claim.owners and len(same_run) == 1 else set()
            owners[index] = frozenset(same_words or (free if len(free) == 1 else same_run or free)) or claim.owners
    settled = []
    for claim, own in zip(claims, owners, strict=True):
        if len(own) > 1 and claim.default not in own:
            typed, names = sentence.show(claim.fact.first, claim.fact.last), _name_owners(party)
            raise sentence.refuse(
                claim.fact, "does not say whose it is", [f"{names[each]} {typed}" for each in sorted(own)]
            )
        settled.append(claim.default if len(own) > 1 and claim.default is not None else min(own))
    return settled


def _name_owners(party: Party) -> list[str]:
    names = [next((fact.value.id for fact in facts if fact.kind == "hero"), "") for facts in party.heroes]
    return [f"{names[HERO]} has" if names[HERO] else "I have", f"{names[-1] or 'partner'} has", "the boss has"]
