"""The 155 cards, read from cards.toml. Everywhere else a card is its id: its name in lower case, with hyphens."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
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
        """How many souls or wounds the hero counts for."""
        return 2 if self.epic else 1


class EffectCard(Value, frozen=True, kw_only=True):
    """A card with an effect: a boss, a room or a spell. The head of cards.toml explains the fields."""

    id: str
    name: str
    text: str
    steps: tuple[str, ...] = ()
    ask: bool = False
    on_rivals: bool = False
    destroys: Literal["itself", "target"] | None = None
    amount: int = 0


class Boss(EffectCard, frozen=True, kw_only=True):
    """A boss. Its `text` describes its level-up."""

    xp: int
    treasure: Treasure


class Room(EffectCard, frozen=True, kw_only=True):
    """A room, with one entry in `treasure` for each icon."""

    kind: Literal["monster", "trap"]
    damage: int
    treasure: tuple[Treasure, ...]
    copies: int
    advanced: bool = False
    trigger: Trigger | None = None
    once: bool = False


class Spell(EffectCard, frozen=True, kw_only=True):
    """A spell."""

    phases: tuple[Literal["build", "adventure"], ...]
    copies: int


C = TypeVar("C", bound=Hero | EffectCard)
_DATA = tomllib.loads(files(__package__).joinpath("cards.toml").read_text(encoding="utf-8"))


def _read_section(name: str, shape: type[C]) -> Mapping[str, C]:
    cards: list[C] = [convert({"id": slugify(fields["name"]), **fields}, shape, name) for fields in _DATA[name]]
    return {card.id: card for card in cards}


BOSSES: Final = _read_section("bosses", Boss)
ROOMS: Final = _read_section("rooms", Room)
SPELLS: Final = _read_section("spells", Spell)
HEROES: Final = _read_section("heroes", Hero)
EFFECT_CARDS: Final[Mapping[str, EffectCard]] = {**BOSSES, **ROOMS, **SPELLS}

ROOM_DECK: Final = tuple(sorted(room.id for room in ROOMS.values() for _ in range(room.copies)))
SPELL_DECK: Final = tuple(sorted(spell.id for spell in SPELLS.values() for _ in range(spell.copies)))

UNKNOWN: Final[Mapping[Kind, str]] = {"room": "unknown-room", "spell": "unknown-spell"}
"""These placeholders stand for a card of which only the back was seen. It may be any card that is still unseen."""
BLANK: Final[Mapping[Kind, str]] = {"room": "blank-room", "spell": "blank-spell"}
"""Inside an exact search, these placeholders stand for an unseen card. It can be lost, but never played."""

UNKNOWN_HEROES: Final = ("unknown-hero", "unknown-epic-hero")
"""These placeholders stand for an ordinary hero and an epic one that were scored or removed, but were not named."""
WORTH: Final[Mapping[str, int]] = {
    **{hero.id: hero.worth for hero in HEROES.values()},
    **dict(zip(UNKNOWN_HEROES, (1, 2), strict=True)),
}

KIND_OF: Final[Mapping[str, Kind]] = {
    card: kind
    for kind, cards in zip(KINDS, (ROOMS, SPELLS), strict=True)
    for card in (*cards, UNKNOWN[kind], BLANK[kind])
}
NAMES: Final[Mapping[str, str]] = {
    **{card.id: card.name for card in EFFECT_CARDS.values()},
    **{hero.id: hero.name for hero in HEROES.values()},
    **{stand_in[kind]: f"an unseen {kind}" for stand_in in (UNKNOWN, BLANK) for kind in KINDS},
    **dict(zip(UNKNOWN_HEROES, ("an unnamed hero", "an unnamed epic hero"), strict=True)),
}

_HARD_MODE_DROPS_HEALTH = 4
_CLASS, _HEALTH = f"(?P<treasure>{'|'.join(TREASURES)})", "(?P<health>[0-9]{1,2})"
_CLASS_AND_HEALTH = (re.compile(f"{_CLASS}-?{_HEALTH}"), re.compile(f"{_HEALTH}-?{_CLASS}"))


@cache
def list_heroes(players: int, hard_mode: bool) -> tuple[str, ...]:
    """Return the heroes that take part in a game."""
    heroes = [hero for hero in HEROES.values() if hero.min_players <= players]
    return tuple(sorted(hero.id for hero in heroes if not (hard_mode and hero.health == _HARD_MODE_DROPS_HEALTH)))


def match_heroes(words: str) -> list[str]:
    """Return the heroes with the class and health that words such as `mage 6` or `6 mage` give, if any."""
    found = next(filter(None, (pattern.fullmatch(slugify(words)) for pattern in _CLASS_AND_HEALTH)), None)
    wanted = found and (found["treasure"], int(found["health"]))
    return [hero.id for hero in HEROES.values() if (hero.treasure, hero.health) == wanted]


def is_in_category(card: str, category: str) -> bool:
    """Return whether a room or a spell belongs to a category: `card`, `room`, `spell`, `monster` or `trap`."""
    return category in ("card", KIND_OF[card]) or (card in ROOMS and ROOMS[card].kind == category)


@lru_cache(maxsize=4096)
def sum_worth(heroes: tuple[str, ...]) -> int:
    """Return how many souls or wounds a pile of heroes counts for."""
    return sum(WORTH[hero] for hero in heroes)
