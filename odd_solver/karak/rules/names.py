"""The components by the names that players use: short ones, the heroes' own, and a monster's strength."""

import re
from collections.abc import Iterable, Mapping
from typing import Final, TypeVar, cast, get_args

from odd_solver.karak.rules.board import COMPASS, OFFSETS, Cell, Exits
from odd_solver.karak.rules.components import (
    HEROES,
    SLOT_OF,
    STRENGTH,
    TOKENS,
    WEAPON_BONUS,
    Hero,
    Item,
    Kind,
    Monster,
    Shape,
    Token,
)
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.errors import BadRequest, UnknownName
from odd_solver.tabletop.names import match_names, quote, resolve_name

N = TypeVar("N", bound=str)

PERSONAL_NAMES: Final[Mapping[str, Hero]] = {
    "Horan": "warrior",
    "Aderyn": "thief",
    "Argentus": "wizard",
    "Lord Xanros": "warlock",
    "Victorius": "swordsman",
    "Taia": "oracle",
}
KINDS: Final[tuple[Kind, ...]] = get_args(Kind)
SHAPE_WORDS: Final[Mapping[str, Shape]] = {
    "straight": "straight",
    "corner": "corner",
    "bend": "corner",
    "t_junction": "t_junction",
    "cross": "cross",
    "crossing": "cross",
}
CELL_PATTERN: Final = re.compile(r"\(?\s*(?<![0-9])([+-]?[0-9]{1,3})\s*,\s*([+-]?[0-9]{1,3})(?![0-9])\s*\)?")
"""Finds a cell, such as `2,-1` or `(2, -1)`."""

_BY_STRENGTH: Final = {str(strength): monster for monster, strength in STRENGTH.items()}
_BY_BONUS: Final = {f"+{bonus}": weapon for weapon, bonus in WEAPON_BONUS.items()}
_BY_COMPASS_WORD: Final = {word: way for way, word in COMPASS.items()}


def resolve_id(kind: str, name: object, known: Iterable[N], field: str | None = None) -> N:
    """Return the known id that `name` stands for. `kind` and `field` are for the error."""
    return cast(N, resolve_name(kind, str(name), known, field))


def resolve_hero(name: object, field: str | None = None) -> Hero:
    """Return the hero of this class or personal name."""
    personal = match_names(str(name), PERSONAL_NAMES)
    return PERSONAL_NAMES[personal[0]] if personal else resolve_id("hero", name, HEROES, field)


def resolve_monster(name: object, field: str | None = None) -> Monster:
    """Return the monster of this name or strength."""
    text = str(name).strip()
    if text.isdigit() and text not in _BY_STRENGTH:
        raise UnknownName(
            f"no monster has the strength {quote(text)}; they have {', '.join(_BY_STRENGTH)}", field=field
        )
    return _BY_STRENGTH.get(text) or resolve_id("monster", text, STRENGTH, field)


def resolve_token(name: object, field: str | None = None) -> Token:
    """Return the chest, or the monster of this name or strength."""
    if str(name).strip().isdigit():
        return resolve_monster(name, field)
    return "chest" if name == "$" else resolve_id("token", name, TOKENS, field)


def resolve_weapon(name: str, field: str | None = None) -> Item:
    """Return the weapon of this name, or with this bonus, such as `+2`."""
    return _BY_BONUS.get(name) or resolve_id("weapon", name, WEAPON_BONUS, field)


def resolve_item(name: str, field: str | None = None) -> Item:
    """Return the item of this name, or the weapon with this bonus."""
    return _BY_BONUS.get(name) or resolve_id("item", name, SLOT_OF, field)


def parse_cell(text: str, field: str | None = None) -> Cell:
    """Read a cell, such as `2,-1`."""
    if not (found := len(text) < 100 and CELL_PATTERN.fullmatch(text.strip())):
        raise BadRequest(f"expected a cell such as 2,-1, got {quote(text)}", field=field)
    cell: Cell = convert((int(found[1]), int(found[2])), Cell, field or "")
    return cell


def parse_directions(text: str) -> str:
    """Return the directions in a text such as `en` or `north east` as `NE`, or nothing if it holds anything else."""
    letters = "".join(_BY_COMPASS_WORD.get(word, word) for word in re.findall(r"[^\s,]+", text.lower())).upper()
    ordered = "".join(way for way in OFFSETS if way in letters)
    return ordered if len(ordered) == len(letters) else ""


def resolve_exits(text: str, field: str | None = None) -> Exits:
    """Return the exits that a text lists in any order, or those of a crossing."""
    ways = "NESW" if SHAPE_WORDS.get(text.lower()) == "cross" else parse_directions(text)
    if len(ways) < 2:
        raise BadRequest(f"expected two or more of the exits N, E, S and W, such as EW, got {quote(text)}", field=field)
    return cast(Exits, ways)
