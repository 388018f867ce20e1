"""The fields of a short position. Names are still as the player wrote them."""

from typing import Annotated, Final

from msgspec import Meta

from odd_solver.karak.actions import Dice, Seat
from odd_solver.karak.rules.board import START, TILE_COUNT, Cell
from odd_solver.karak.rules.components import FULL_BAG, MAX_HEALTH, MAX_PLAYERS, MIN_PLAYERS, STEPS, Slot
from odd_solver.karak.rules.turn import Turn
from odd_solver.tabletop.decoding import Value

VERSION: Final = 1

Words = Annotated[str, Meta(max_length=200)]
# This text has no limit on its length, since msgspec 0.23 crashes on a union of a fixed tuple and a limited string.
Place = Cell | str
Names = Annotated[tuple[Words, ...], Meta(max_length=len(FULL_BAG))]
Count = Annotated[int, Meta(ge=0, le=len(FULL_BAG))]


class PlayerEntry(Value, frozen=True):
    """A hero, with the fields of a `Player`."""

    hero: Words
    at: Place = START
    health: Annotated[int, Meta(ge=0, le=MAX_HEALTH)] = MAX_HEALTH
    items: Names = ()
    cursed: bool = False
    treasures: Count = 0
    stored: Annotated[tuple[Slot, ...], Meta(max_length=len(FULL_BAG))] = ()
    ruby: bool = False


class TileEntry(Value, frozen=True):
    """A laid tile, with the fields of a `Tile`."""

    at: Place
    exits: Words
    kind: Words = "room"
    token: Words | int | None = None
    items: Names = ()


class Position(Value, frozen=True):
    """What a player sees. The start tile is implied, and the bag and the stack are what the position does not show.

    The first of the `players` is to move, unless `to_move` names another, and has used `steps` steps. `dice` says that
    she has rolled in a fight, into which she stepped from `came_from`. `turn` may stand in place of those four.
    `spent` lists the keys and spells that have left the game, and `bag` counts the tokens that are left.
    """

    players: Annotated[tuple[PlayerEntry | Words, ...], Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]
    tiles: Annotated[tuple[TileEntry | Words, ...], Meta(max_length=TILE_COUNT)] = ()
    to_move: Seat | Words | None = None
    steps: Annotated[int, Meta(ge=0, le=STEPS)] | None = None
    dice: Dice | None = None
    came_from: Place | None = None
    turn: Turn | None = None
    spent: Names | None = None
    bag: Annotated[dict[Words, Count], Meta(max_length=len(FULL_BAG))] | None = None
    expert: bool = False
    version: Annotated[int, Meta(ge=1)] = VERSION
