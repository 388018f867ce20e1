"""The fields of a position. docs/guide/boss-monster.md explains each."""

from typing import Annotated, Final, Literal

from msgspec import Meta

from odd_solver.boss_monster.rules.actions import MAX_PLAYERS, MIN_PLAYERS, Amount, Card, Cards
from odd_solver.boss_monster.rules.table import Play, Task, Visit
from odd_solver.tabletop.decoding import Value

VERSION: Final = 2
"""Version 2 only added fields and shorter forms, so one reader serves both."""
UNSEEN: Final = "?"
"""In a stack, this marks the top room as face down, or stands for a covered room that is not known."""
EPIC: Final = "epic"
"""In a pile of heroes, this stands for an epic hero that is not named."""

_Count = Annotated[int, Meta(ge=0, le=75)]
Pile = Annotated[tuple[Card | _Count, ...], Meta(max_length=155)]
"""Cards by name. A number stands for so many ordinary heroes that are not named."""


class StackSpec(Value, frozen=True):
    """A stack of `rooms`, with what this turn has done to it and any `hero` who stands in it."""

    rooms: Card | Cards
    deactivated: bool = False
    bonus: Amount = 0
    used: bool | _Count = False
    hero: Card | None = None
    damage: Amount | None = None
    extra_health: Amount = 0
    pushed_back: bool = False
    met: Cards = ()


class PlayerSpec(Value, frozen=True):
    """One player. The `dungeon` starts at the entrance. A stack lists its top room first, after `?` if face down."""

    boss: Card | Annotated[tuple[Card, ...], Meta(min_length=2, max_length=2)]
    dungeon: Annotated[tuple[Card | Cards | StackSpec, ...], Meta(max_length=20)] = ()
    hand: Cards | None = None
    unknown_rooms: _Count | None = None
    unknown_spells: _Count | None = None
    queue: Cards = ()
    souls: _Count | Pile = ()
    wounds: _Count | Pile = ()
    levelled: bool | None = None
    damage_bonus: Amount = 0
    barred: bool = False
    out: bool = False
    builds: Amount | None = None
    doublings: Annotated[int, Meta(ge=0, le=10)] = 0
    gained_soul: bool = False


class Position(Value, frozen=True):
    """What one player sees. That player is to move, and comes first in `players` unless `to_move` names another.

    The fields from `turn` on are as in a state. They are needed only in the middle of a play or of a card's effect.
    """

    players: Annotated[tuple[PlayerSpec, ...], Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]
    version: Literal[1, 2] = VERSION
    phase: Literal["setup", "start", "build", "reveal", "adventure", "end"] = "build"
    to_move: Card | None = None
    active: Card | None = None
    town: Cards = ()
    discards: Cards = ()
    removed: Pile = ()
    variants: Annotated[tuple[Card, ...], Meta(max_length=10)] = ()
    turn: Amount | None = None
    agenda: Annotated[tuple[Task, ...], Meta(max_length=200)] = ()
    declared: Annotated[tuple[Play, ...], Meta(max_length=60)] = ()
    visit: Visit | None = None
    extra_health: Annotated[tuple[tuple[Card, Amount], ...], Meta(max_length=60)] = ()
    building_banned: bool = False
