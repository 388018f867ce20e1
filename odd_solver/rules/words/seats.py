"""Decides which of the heroes that a text names is the first hero, and which is her partner."""

from collections.abc import Sequence

from odd_solver.rules.words.context import Context
from odd_solver.rules.words.facts import BREAKS, Fact, Sentence

HERO, PARTNER = 0, 1

SEPARATORS = BREAKS | {"and", "with", "versus"}
"""The tags of the words that show that two mentions are not of the same hero."""


def seat_heroes(sentence: Sentence, facts: Sequence[Fact], context: Context) -> dict[Fact, int]:
    """Give each `hero` fact a seat. `my partner` or `I` beside the name decides; else the first named is the hero."""
    stated = {fact: _find_stated_seat(sentence, facts, at) for at, fact in enumerate(facts) if fact.kind == "hero"}
    named = {fact.value.id for fact in stated}
    taken = {seat: context.given[field] for seat, field in enumerate(("hero", "partner")) if context.given.get(field)}
    if taken.get(HERO) not in named:
        taken.pop(HERO, None)  # Another name in the text then contradicts the caller's `hero`, and is refused as such.
    taken |= {seat: fact.value.id for fact, seat in stated.items() if seat is not None}
    if len(named) == 1 and HERO not in taken and PARTNER in stated.values() and next(iter(stated.values())) is None:
        taken[HERO] = taken[PARTNER]  # As in `warrior, partner warrior`.
    seats = {}
    for fact, seat in stated.items():
        own = [seat] if seat is not None else sorted(each for each in taken if taken[each] == fact.value.id)
        if not (free := own or [each for each in (HERO, PARTNER) if each not in taken]):
            raise sentence.refuse(fact, "is a third hero, but a party has one or two")
        seats[fact], taken[free[0]] = free[0], fact.value.id
    return seats


def _find_stated_seat(sentence: Sentence, facts: Sequence[Fact], index: int) -> int | None:
    name = facts[index]
    before, after = (facts[at] if 0 <= at < len(facts) else None for at in (index - 1, index + 1))
    if after and after.mentions("partner") and not sentence.list_tags_between(name, after) & SEPARATORS:
        # `the mage is my partner` names her, but `warrior partner mage` goes on to someone else.
        is_linked = "has" in sentence.list_tags_between(name, after) or sentence.tokens[name.last + 1].word in (
            "as",
            "(",
        )
        ends_clause = sentence.find_neighbor(after.last, 1) & BREAKS
        if is_linked or ends_clause:
            return PARTNER
    if before and before.mentions("me", "partner") and not sentence.list_tags_between(before, name) & SEPARATORS:
        return HERO if before.mentions("me") else PARTNER
    return None
