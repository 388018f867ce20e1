"""Lists, settings, boxes and placements as people type them on a command line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from odd_solver.rules.boxes import BOX_COLORS, respell_box_color
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.names import quote, resolve_name

_SWITCHES = dict.fromkeys(("yes", "true", "on", "1"), True) | dict.fromkeys(("no", "false", "off", "0"), False)
_NUMBER = "[0-9]{1,12}"
_BOX = re.compile(rf"(?P<flags>(?:(?:wide|armou?r)\s+)*)(?P<color>[a-z]+)\s*(?P<value>{_NUMBER})\b[\s:,]*(?P<rest>.*)")
_MARK = re.compile(rf"({_NUMBER})\s*(damage|time|hit)s?\b[\s,]*")


def split_list(texts: Iterable[str] | None) -> list[str]:
    """The items of an option that may be repeated, and may hold commas."""
    return [item.strip() for text in texts or () for item in text.split(",") if item.strip()]


def _parse_settings(flag: str, texts: Iterable[str] | None, names: Sequence[str]) -> Iterator[tuple[str, str]]:
    seen = set()
    for item in split_list(texts):
        typed, equals, value = item.partition("=")
        if not equals:
            raise BadRequest(f"expected NAME=VALUE, got {quote(item)}; the names are {', '.join(names)}", field=flag)
        name = resolve_name(f"name for {flag},", typed, names)
        if name in seen:
            raise BadRequest(f"{name} is given twice", field=flag)
        seen.add(name)
        yield name, value.strip().lower()


def parse_amounts(flag: str, texts: Iterable[str] | None, names: Sequence[str]) -> dict[str, int]:
    """Whole numbers by name, from `damage=3,time=1`."""
    found = dict(_parse_settings(flag, texts, names))
    for name, value in found.items():
        if not re.fullmatch(_NUMBER, value):
            raise BadRequest(f"expected a whole number from 0 for {name}, got {quote(value)}", field=flag)
    return {name: int(value) for name, value in found.items()}


def parse_switches(flag: str, texts: Iterable[str] | None, names: Sequence[str]) -> dict[str, bool]:
    """Yes or no by name, from `repeat-potions=no`."""
    found = dict(_parse_settings(flag, texts, names))
    for name, value in found.items():
        if value not in _SWITCHES:
            raise BadRequest(f"expected yes or no for {name}, got {quote(value)}", field=flag)
    return {name: _SWITCHES[value] for name, value in found.items()}


def parse_box(text: str) -> dict[str, Any]:
    """A box, written as plans show it: `wide armor S8: 2 damage, 1 time` or `any 4: 1 hit`."""
    match = _BOX.fullmatch(" ".join(text.lower().split()))
    marks = _MARK.findall(match["rest"]) if match else []
    if not match or _MARK.sub("", match["rest"]) or len({name for _, name in marks}) < len(marks):
        raise BadRequest(
            f"cannot read {quote(text)}; write a box as in 'wide armor S8: 2 damage, 1 time'", field="--box"
        )
    return {
        "color": _parse_box_color(match["color"]),
        "value": int(match["value"]),
        "wide": "wide" in match["flags"],
        "armor": "armo" in match["flags"],
        **{"hits" if name == "hit" else name: int(amount) for amount, name in marks},
    }


def _parse_box_color(word: str) -> str:
    if (color := respell_box_color(word)) not in BOX_COLORS:
        raise BadRequest(f"{quote(word)} is not the colour of a box; use S, A, M or any", field="--box")
    return str(color)


def parse_placed_dice(text: str) -> dict[str, Any]:
    """A box's number and its dice, from `0: S5 S3`, `S5 S3 on 0` or `Place S5 S3 on box 0`."""
    forms = (
        rf"(?:box\s*)?(?P<box>{_NUMBER})\s*[:=](?P<dice>.+)",
        rf"(?:place\s+)?(?P<dice>.+)\son\s+(?:box\s*)?(?P<box>{_NUMBER})",
    )
    for form in forms:
        if match := re.fullmatch(form, text.strip(), re.IGNORECASE):
            return {"box": int(match["box"]), "dice": match["dice"].strip()}
    raise BadRequest(f"cannot read {quote(text)} as dice on a box; write '0: S5 S3' or 'S5 S3 on 0'")
