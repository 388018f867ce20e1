"""The 155 cards, read from cards.toml. Everywhere else a card is its id: its name in lower case, with hyphens."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Final, Literal, TypeVar, get_args

from odd_solver.tabletop.decoding import Value, convert
from odd_solver.tabletop.names import slugify

Treasure = Literal["cleric", "fighter", "mage", "thief"]
Trigger = Literal["built", "monster-built", "death", "spell-cast", "room-destroyed", "use"]
Kind = Literal["room", "spell"]

TREASURES: Final[tuple[Treasure, ...]] = get_args(Treasure)
KINDS: Final[tuple[Kind, ...]] = get_args(Kind)


class Hero(Value, frozen=True):
    """A hero. Only The Fool seeks no treasure."""

    id: str
    name: str
    health: int
    min_players: int
    treasure: Treasure | None = None
    epic: bool = False

    @property
    def worth(self) -> int:
        """The souls or wounds that it scores."""
        return 2 if self.epic else 1


class Power(Value, frozen=True, kw_only=True):
    """What bosses, rooms and spells share. The head of cards.toml explains the fields."""

    id: str
    name: str
    text: str
    steps: tuple[str, ...] = ()
    ask: bool = False
    on_rivals: bool = False
    destroys: Literal["itself", "target"] | None = None
    amount: int = 0


class Boss(Power, frozen=True, kw_only=True):
    """A boss. Its `text` is its level-up."""

    xp: int
    treasure: Treasure


class Room(Power, frozen=True, kw_only=True):
    """A room, with one entry in `treasure` for each icon."""

    kind: Literal["monster", "trap"]
    damage: int
    treasure: tuple[Treasure, ...]
    copies: int
    advanced: bool = False
    trigger: Trigger | None = None
    once: bool = False


class Spell(Power, frozen=True, kw_only=True):
    """A spell."""

    phases: tuple[Literal["build", "adventure"], ...]
    copies: int


C = TypeVar("C", bound=Hero | Power)
_DATA = tomllib.loads(files(__package__).joinpath("cards.toml").read_text(encoding="utf-8"))


def _section(name: str, shape: type[C]) -> Mapping[str, C]:
    cards: list[C] = [convert({"id": slugify(fields["name"]), **fields}, shape, name) for fields in _DATA[name]]
    return {card.id: card for card in cards}


BOSSES: Final = _section("bosses", Boss)
ROOMS: Final = _section("rooms", Room)
SPELLS: Final = _section("spells", Spell)
HEROES: Final = _section("heroes", Hero)
POWERS: Final[Mapping[str, Power]] = {**BOSSES, **ROOMS, **SPELLS}

ROOM_DECK: Final = tuple(sorted(room.id for room in ROOMS.values() for _ in range(room.copies)))
SPELL_DECK: Final = tuple(sorted(spell.id for spell in SPELLS.values() for _ in range(spell.copies)))

UNKNOWN: Final[Mapping[Kind, str]] = {"room": "unknown-room", "spell": "unknown-spell"}
"""Stands for a card of which only the back was seen. It may turn out to be any card not yet seen."""
BLANK: Final[Mapping[Kind, str]] = {"room": "blank-room", "spell": "blank-spell"}
"""Stands, inside an exact search, for an unseen card that cannot be counted on: it can be lost but never played."""

KIND_OF: Final[Mapping[str, Kind]] = {
    card: kind
    for kind, cards in zip(KINDS, (ROOMS, SPELLS), strict=True)
    for card in (*cards, UNKNOWN[kind], BLANK[kind])
}
NAMES: Final[Mapping[str, str]] = {
    **{card.id: card.name for card in POWERS.values()},
    **{hero.id: hero.name for hero in HEROES.values()},
    **{stand_in[kind]: f"an unseen {kind}" for stand_in in (UNKNOWN, BLANK) for kind in KINDS},
}

_HARD_MODE_DROPS_HEALTH = 4
_CLASS_AND_HEALTH = re.compile(rf"({'|'.join(TREASURES)})-?([0-9]{{1,2}})")


@cache
def hero_deck(players: int, hard_mode: bool) -> tuple[str, ...]:
    """The heroes that take part in a game."""
    heroes = [hero for hero in HEROES.values() if hero.min_players <= players]
    return tuple(sorted(hero.id for hero in heroes if not (hard_mode and hero.health == _HARD_MODE_DROPS_HEALTH)))


def heroes_like(words: str) -> list[str]:
    """The heroes that a class and a health, such as `mage 6`, fit. Other words fit none."""
    found = _CLASS_AND_HEALTH.fullmatch(slugify(words))
    wanted = found and (found[1], int(found[2]))
    return [hero.id for hero in HEROES.values() if (hero.treasure, hero.health) == wanted]


def is_a(card: str, sort: str) -> bool:
    """Whether a room or spell is of a sort: `card`, `room`, `spell`, `monster` or `trap`."""
    return sort in ("card", KIND_OF[card]) or (card in ROOMS and ROOMS[card].kind == sort)


def worth(heroes: tuple[str, ...]) -> int:
    """The souls or wounds that a pile of heroes counts for."""
    return sum(HEROES[hero].worth for hero in heroes)
