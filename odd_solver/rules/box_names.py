"""Boxes by the names that a player would give them, such as `the wide yellow 8` and `floor 2's grey 6`."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache

from odd_solver.rules.boxes import Box, BoxColor
from odd_solver.rules.scene import Encounter
from odd_solver.tabletop.display.text import format_count, join_words
from odd_solver.tabletop.errors import UnknownName
from odd_solver.tabletop.names import quote, resolve_name, slugify, suggest_names

PRINTED_COLORS: dict[BoxColor, str] = {"strength": "yellow", "agility": "pink", "magic": "blue", "any": "grey"}

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_COLOR_AND_VALUE = re.compile(rf"\b({'|'.join(PRINTED_COLORS.values())})-[0-9]+\b")


def list_marks(box: Box) -> list[str]:
    """What is printed in a box, such as `2 damage` and `1 time`."""
    marks = (f"{box.damage} damage", f"{box.time} time", format_count(box.hits, "hit"))
    return [text for amount, text in zip((box.damage, box.time, box.hits), marks, strict=True) if amount]


def describe_need(encounter: Encounter, index: int) -> str:
    """The shape, printed colour and value of a box, such as `wide yellow 8`."""
    box = encounter.boxes[index]
    return f"{'wide ' * box.wide}{PRINTED_COLORS['any' if index in encounter.recolored else box.color]} {box.value}"


@lru_cache(maxsize=256)
def name_boxes(encounter: Encounter) -> tuple[str, ...]:
    """A different name for each box of an encounter.

    Boxes of one card or floor that have the same shape, colour and value are told apart by their armor or their marks
    (`the yellow 5 with 2 time`). Those that are alike in every way are counted (`the second pink 4`).
    """
    boxes = encounter.boxes
    owners = [f"floor {floor}'s" if floor else "the" for floor in map(encounter.get_floor, range(len(boxes)))]
    names = [describe_need(encounter, index) for index in range(len(boxes))]

    def list_twins() -> list[list[int]]:
        groups = defaultdict(list)
        for index, name in enumerate(zip(owners, names, strict=True)):
            groups[name].append(index)
        return [group for group in groups.values() if len(group) > 1]

    describers: tuple[Callable[[Box], str], ...] = (_describe_armor, _describe_marks)
    for describe in describers:
        for twins in list_twins():
            if len({describe(boxes[index]) for index in twins}) > 1:
                for index in twins:
                    names[index] += " and" * names[index].endswith("armor") + describe(boxes[index])
    for twins in list_twins():
        for count, index in enumerate(twins):
            names[index] = (
                f"{_ORDINALS[count]} {names[index]}"
                if count < len(_ORDINALS)
                else f"{names[index]}, number {count + 1}"
            )
    return tuple(f"{owner} {name}" for owner, name in zip(owners, names, strict=True))


def _describe_marks(box: Box) -> str:
    return f" with {join_words(list_marks(box)) or 'no marks'}"


def _describe_armor(box: Box) -> str:
    return " with armor" if box.armor else " without armor"


def find_box(encounter: Encounter, text: str, field: str | None = None) -> int:
    """The number of the box that has this name. A short name will do, if it has the colour and the value."""
    names = name_boxes(encounter)
    typed = slugify(text[:200]).replace("gray", "grey")
    need = _COLOR_AND_VALUE.search(typed)
    alike = [name for name in names if need and f"-{need[0]}-" in f"{slugify(name)}-"]
    if not alike:
        raise UnknownName(f"there is no box {quote(text)}", field=field, suggestions=suggest_names(text, names))
    return names.index(
        resolve_name("box", re.sub(r"\bfloor-([0-9])\b", r"floor-\1s", typed).replace("-", " "), alike, field)
    )
