"""Dice that are still to be rolled, counted by colour, as in `4S 2A 1M`."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec import Meta

from odd_solver.rules.dice import COLORS, MAX_DICE, Color, parse_dice
from odd_solver.tabletop.errors import BadDice, TooLarge
from odd_solver.tabletop.names import quote

Counts = tuple[int, int, int, int]
"""How many S, A, M and H dice one hero has."""
CountsText = dict[Color, Annotated[int, Meta(ge=0)]] | Annotated[str, Meta(max_length=200)]
"""Counts as people give them: `{"S": 4, "A": 2}` or `4S 2A`."""

_TERM = re.compile(r"[\s,+]*([0-9]{1,9})\s*(?:x\s*)?([a-z]+)[\s,+]*")
_EXAMPLE = "write how many dice of each colour, as in '4S 2A 1M'"


def to_counts(by_color: Mapping[Color, int]) -> Counts:
    return by_color.get("S", 0), by_color.get("A", 0), by_color.get("M", 0), by_color.get("H", 0)


def parse_counts(stated: CountsText, field: str) -> Counts:
    """The counts of a mapping or a text. The count comes first and no colour twice, so a roll cannot pass for one."""
    found = to_counts(_parse_text(stated, field) if isinstance(stated, str) else stated)
    if sum(found) > MAX_DICE:
        raise TooLarge(f"there are more dice than the limit of {MAX_DICE}", field=field)
    return found


def _parse_text(text: str, field: str) -> dict[Color, int]:
    if _TERM.sub("", text.lower()).strip():
        raise BadDice(f"cannot read {quote(text)}; {_EXAMPLE}", field=field)
    found: dict[Color, int] = {}
    for number, word in _TERM.findall(text.lower()):
        (sample,) = parse_dice(f"{word} 1", field)
        if sample.seat:
            raise BadDice(f"{quote(word)} marks a partner's dice, which she states for herself, unmarked", field=field)
        if sample.color in found:
            raise BadDice(f"{quote(text)} names {sample.color} twice; {_EXAMPLE}", field=field)
        found[sample.color] = int(number)
    return found


def format_counts(counts: Sequence[int]) -> str:
    """Such as `4S 2A 1M`."""
    return " ".join(f"{count}{color}" for color, count in zip(COLORS, counts, strict=False) if count) or "no dice"
