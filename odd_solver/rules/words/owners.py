"""Sorts the facts by whom they are about: the hero, her partner, the boss or the table.

Where the order of the words leaves a doubt, as in `warrior and mage, 3 health, mage 2 health`, a fact goes to the one
of whom the same thing is not said elsewhere. If a doubt remains, the text is refused.
"""

from collections.abc import Sequence
from typing import NamedTuple

from odd_solver.rules.words.claims import BOSS, PERSONAL_KINDS, Claim, ClaimFinder
from odd_solver.rules.words.context import Context
from odd_solver.rules.words.facts import Fact, Sentence
from odd_solver.rules.words.seats import HERO, PARTNER, seat_heroes

# What each kind of fact is about, where a player states that thing once for each owner.
_TOPICS = {"health": "health", "damage": "health", "max_health": "max_health", "dice": "dice"}
_TOPICS |= {"skill": "skills", "no_skills": "skills"}


class SortedFacts(NamedTuple):
    heroes: list[list[Fact]]
    """One list for each hero. It holds her `hero` fact, if she is named."""
    boss: list[Fact]
    table: list[Fact]


def assign_owners(sentence: Sentence, facts: Sequence[Fact], context: Context) -> SortedFacts:
    seats = seat_heroes(sentence, facts, context)
    is_duo = PARTNER in seats.values() or "partner" in context.given or any(fact.mentions("partner") for fact in facts)
    is_duo |= any(die.seat for fact in facts if fact.kind == "dice" for die in fact.value.faces)
    at_boss = context.is_boss_fight or bool({"boss", "boss_damage"} & context.given.keys())
    at_boss |= any(fact.kind.startswith("boss") or fact.mentions("boss") for fact in facts)
    found = SortedFacts([[] for _ in range(1 + is_duo)], [], [])
    for fact in facts:
        if fact.kind == "players" and fact.value != len(found.heroes):
            raise sentence.refuse(fact, f"does not fit a party of {'two' if is_duo else 'one; name the partner'}")
        if fact.kind == "boss_damage" and _is_dealt_by_boss(sentence, fact):
            raise sentence.refuse(fact, "may be the boss's damage or a hero's; say what health each has left")
        if fact.kind == "hero":
            found.heroes[seats[fact]].append(fact)
        elif fact.kind in ("boss_damage", "boss_health"):
            found.boss.append(fact)
        elif fact.kind not in PERSONAL_KINDS:
            found.table.append(fact)
    claims = list(ClaimFinder(sentence, facts, seats, is_duo=is_duo, at_boss=at_boss).list_claims())
    known = {(BOSS, "health")} if found.boss or "boss_damage" in context.given else set()
    known |= {(HERO, "health")} if "health" in context.given else set()
    for claim, owners in zip(claims, _rule_out_owners(claims, known), strict=True):
        owner = min(owners) if len(owners) == 1 else claim.default
        if owner is None or owner not in owners:
            typed, names = sentence.show(claim.fact.first, claim.fact.last), _name_owners(found)
            readings = [f"{names[each]} {typed}" for each in sorted(owners)]
            raise sentence.refuse(claim.fact, "does not say whose it is", readings)
        (found.boss if owner == BOSS else found.heroes[owner]).append(claim.fact)
    return found


def _is_dealt_by_boss(sentence: Sentence, fact: Fact) -> bool:
    before = sentence.find_neighbor(fact.first, -1) | sentence.list_tags_before(fact)
    return "dealt" in sentence.tokens[fact.first].tags and "me" not in before and bool(before & {"@boss", "boss", "it"})


def _rule_out_owners(claims: Sequence[Claim], known: set[tuple[int, str]]) -> list[frozenset[int]]:
    """Narrow the owners of each claim. `known` holds the topics that are stated elsewhere, each with its owner."""
    owners = [claim.owners for claim in claims]
    for _ in range(3):  # Each round may settle a claim that lets the next round settle another.
        sure = [(claim, min(own)) for claim, own in zip(claims, owners, strict=True) if len(own) == 1]
        taken = known | {(owner, _TOPICS[claim.fact.kind]) for claim, owner in sure if claim.fact.kind in _TOPICS}
        for index, claim in enumerate(claims):
            if len(owners[index]) > 1:
                free = {owner for owner in claim.owners if (owner, _TOPICS.get(claim.fact.kind)) not in taken}
                same_words = {owner for other, owner in sure if other.fact.first == claim.fact.first}
                same_passage = {owner for other, owner in sure if _share_passage(claim, other)}
                settled = (each for each in (same_words, free, same_passage) if len(each) == 1)
                owners[index] = frozenset(next(settled, free or claim.owners))
    return owners


def _share_passage(one: Claim, other: Claim) -> bool:
    return one.passage == other.passage and one.owners == other.owners and BOSS not in one.owners


def _name_owners(found: SortedFacts) -> list[str]:
    names = [next((fact.value.id for fact in facts if fact.kind == "hero"), "") for facts in found.heroes]
    return [f"{names[HERO]} has" if names[HERO] else "I have", f"{names[-1] or 'partner'} has", "the boss has"]
