"""Dice that are still to be rolled: how many of each colour."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated

from msgspec import Meta

from odd_solver.placement.kernel import HandCounts
from odd_solver.rules.cards import Stats
from odd_solver.rules.dice import COLORS, MAX_DICE, Color, parse_dice
from odd_solver.rules.setup import Natural
from odd_solver.tabletop.errors import BadDice, TooLarge
from odd_solver.tabletop.names import quote

Counts = tuple[int, int, int, int]
"""One hero's S, A, M and H dice."""
Stated = dict[Color, Natural] | Annotated[str, Meta(max_length=200)]
"""Counts as people give them: `{"S": 4, "A": 2}` or `4S 2A`."""

NO_DICE: Counts = (0, 0, 0, 0)

_TERM = re.compile(r"[\s,+]*([0-9]{1,9})\s*(?:x\s*)?([a-z]+)[\s,+]*")
_EXAMPLE = "write how many dice of each colour, as in '4S 2A 1M'"


def to_counts(by_color: Mapping[Color, int]) -> Counts:
    return by_color.get("S", 0), by_color.get("A", 0), by_color.get("M", 0), by_color.get("H", 0)


def printed_dice(stats: Stats) -> Counts:
    return stats.strength, stats.agility, stats.magic, 0


def read_counts(stated: Stated, field: str) -> Counts:
    """The counts of a mapping or a text. The count comes first and no colour twice, so a roll cannot pass for one."""
    found = to_counts(_parse(stated, field) if isinstance(stated, str) else stated)
    if sum(found) > MAX_DICE:
        raise TooLarge(f"{field}: there are more dice than the limit of {MAX_DICE}")
    return found


def _parse(text: str, field: str) -> dict[Color, int]:
    if _TERM.sub("", text.lower()).strip():
        raise BadDice(f"{field}: cannot read {quote(text)}; {_EXAMPLE}")
    found: dict[Color, int] = {}
    for number, word in _TERM.findall(text.lower()):
        (sample,) = parse_dice(f"{word} 1", field)
        if sample.seat:
            raise BadDice(f"{field}: {quote(word)} marks a partner's dice, which she states for herself, unmarked")
        if sample.color in found:
            raise BadDice(f"{field}: {quote(text)} names {sample.color} twice; {_EXAMPLE}")
        found[sample.color] = int(number)
    return found


def added(*several: Counts) -> Counts:
    return to_counts({color: sum(each[index] for each in several) for index, color in enumerate(COLORS)})


def add_to_hero(hand: HandCounts, seat: int, more: Counts) -> HandCounts:
    """The hand with more dice for one hero."""
    return (*hand[:seat], added(hand[seat], more), *hand[seat + 1 :])


def only(hand: HandCounts, colors: Iterable[Color]) -> HandCounts:
    """The dice of these colours, as when a peril rolls no others (R28)."""
    return tuple(to_counts({color: own[COLORS.index(color)] for color in colors}) for own in hand)


def within(hand: HandCounts, supply: Iterable[int]) -> HandCounts:
    """What can be gathered of a hand from a short supply (R1). The first hero draws first."""
    left, gathered = dict(zip(COLORS, supply, strict=True)), []
    for own in hand:
        drawn = {color: min(count, left[color]) for color, count in zip(COLORS, own, strict=True)}
        left = {color: left[color] - drawn[color] for color in COLORS}
        gathered.append(to_counts(drawn))
    return tuple(gathered)


def counts_text(own: Counts) -> str:
    """Such as `4S 2A 1M`."""
    return " ".join(f"{count}{color}" for color, count in zip(COLORS, own, strict=True) if count) or "no dice"


def hand_text(hand: HandCounts) -> str:
    """Such as `3S 1A and 1A 3M`."""
    return " and ".join(map(counts_text, hand))
