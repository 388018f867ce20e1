"""The contents of a card file, and the files that hold the cards of the box."""

import os
import tomllib
from functools import cache
from typing import Annotated, Any

from msgspec import UNSET, Meta, UnsetType, structs

from odd_solver.rules.boxes import Name
from odd_solver.rules.cards import Boss, Card, Dungeon, Hero
from odd_solver.rules.changes import apply_change
from odd_solver.rules.effects import Skill
from odd_solver.rules.talents import Talent
from odd_solver.tabletop.decoding import Value, convert
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.files import read_text
from odd_solver.tabletop.names import (
    normalize_name,
    quote,
)

FORMAT_VERSION = 1

_DATA = os.path.join(os.path.dirname(__file__), "data")
_MAX_ENTRIES = Meta(max_length=500)

ChangeList = Annotated[tuple[dict[str, Any], ...], _MAX_ENTRIES]


class Changes(Value, frozen=True):
    """Changes to existing entries, by kind. Each has the `name` of an entry, and the fields that are to differ."""

    skill: ChangeList = ()
    potion: ChangeList = ()
    card: ChangeList = ()
    dungeon: ChangeList = ()
    boss: ChangeList = ()
    hero: ChangeList = ()
    talent: ChangeList = ()


class Cards(Value, frozen=True, cache_hash=True, omit_defaults=False):
    """The contents of a card file. An entry with the name of a built-in one replaces it.

    `remove` names the cards or copies to take out of the deck. `change` gives new values for some fields of entries; it
    is turned into whole entries at once. These two and `talent` are left out of the JSON if they are empty.
    """

    version: int = FORMAT_VERSION
    skill: Annotated[tuple[Skill, ...], _MAX_ENTRIES] = ()
    potion: Annotated[tuple[Skill, ...], _MAX_ENTRIES] = ()
    card: Annotated[tuple[Card, ...], _MAX_ENTRIES] = ()
    dungeon: Annotated[tuple[Dungeon, ...], _MAX_ENTRIES] = ()
    boss: Annotated[tuple[Boss, ...], _MAX_ENTRIES] = ()
    hero: Annotated[tuple[Hero, ...], _MAX_ENTRIES] = ()
    talent: Annotated[tuple[Talent, ...], _MAX_ENTRIES] | UnsetType = UNSET
    remove: Annotated[tuple[Name, ...], _MAX_ENTRIES] | UnsetType = UNSET
    change: Changes | UnsetType = UNSET

    def __post_init__(self) -> None:
        if self.version != FORMAT_VERSION:
            raise ValueError(f"this release reads card files of version {FORMAT_VERSION}, not {self.version}")
        for entries in (self.skill + self.potion, self.card, self.dungeon, self.boss, self.hero, self.talent or ()):
            seen: set[str] = set()
            for entry in entries:
                if normalize_name(entry.name) in seen:
                    raise ValueError(f"the name {quote(entry.name)} is defined twice")
                seen.add(normalize_name(entry.name))
        for kind, entries in _apply_changes(self, self.change).items() if self.change else ():
            structs.force_setattr(self, kind, entries)
        for name, value in (("talent", self.talent), ("remove", self.remove), ("change", None)):
            structs.force_setattr(self, name, value or UNSET)
        if any(potion.cost.amount for potion in self.potion):
            raise ValueError("a potion costs a token, so it takes no 'cost'")
        if any(potion.basic for potion in self.potion):
            raise ValueError("only a skill can be 'basic', and not a potion")

    def __or__(self, other: "Cards") -> "Cards":
        """Both sets; where names clash, `other` wins. A card that either removes stays out of the deck."""
        merged = {kind: _join_entries(getattr(self, kind), getattr(other, kind)) for kind in Changes.__struct_fields__}
        try:
            return Cards(**merged, remove=tuple(dict.fromkeys((*(self.remove or ()), *(other.remove or ())))))
        except ValueError as error:
            raise BadRequest(error, field="cards") from None


def _join_entries(*lists: Any) -> Any:
    """The entries of several lists, any of which may be unset. Of those with one name, the last is kept."""
    return tuple({normalize_name(entry.name): entry for entries in lists for entry in entries or ()}.values())


def _apply_changes(own: Cards, changes: Changes) -> dict[str, Any]:
    """The lists of `own`, with each entry that is changed in full, whether it was one of them or a built-in one."""
    lists: dict[str, Any] = {}
    for kind, listed in structs.asdict(changes).items():
        entries = getattr(own, kind)
        for index, change in enumerate(listed):
            known = _join_entries(getattr(load_built_in(), kind), entries)
            entries = _join_entries(entries, [apply_change(known, kind, change, f"change.{kind}[{index}]")])
        lists[kind] = entries
    return lists


def read_data(name: str) -> dict[str, Any]:
    """The contents of one of the package's own data files."""
    return tomllib.loads(read_text(os.path.join(_DATA, f"{name}.toml")))


@cache
def load_built_in() -> Cards:
    """The cards of the box."""
    files = map(read_data, ("skills", "encounters", "dungeons", "heroes", "talents"))
    return convert({kind: entries for data in files for kind, entries in data.items()}, Cards)
