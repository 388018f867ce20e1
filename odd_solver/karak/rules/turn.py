"""Whose turn it is, and how far that turn has come."""

from typing import Annotated, Final, Literal

from msgspec import Meta

from odd_solver.karak.actions import Dice, DrawTile, Seat
from odd_solver.karak.rules.board import Cell, Direction
from odd_solver.karak.rules.components import STEPS, Monster, Token
from odd_solver.tabletop.decoding import Value

TURN_CAP: Final = 1000
"""A game that nobody can win stops after this many turns, counted over all seats."""

Phase = Literal[
    "opening", "move", "tile", "lay", "token", "choose", "meet", "roll", "fight", "loot", "curse", "retreat", "revive"
]
CHANCE_PHASES: Final = frozenset({"opening", "tile", "token", "roll"})

AWAITED: Final[dict[Phase, str]] = {
    "opening": "the roll for the first turn",
    "move": "a move, or the end of the turn",
    "tile": "the draw of a tile",
    "lay": "the laying of the drawn tile",
    "token": "the draw of a token from the bag",
    "choose": "the oracle's choice between her two tokens",
    "meet": "the thief's choice to attack or sneak",
    "roll": "the roll of the dice",
    "fight": "a strike that settles the fight",
    "loot": "the stowing of the loot",
    "curse": "the choice of a rival to curse",
    "retreat": "the choice to heal or not, as the fight has ended the turn",
    "revive": "the warrior's choice of a fountain",
}
"""What the game waits for in each phase, in words for messages."""


class Turn(Value, frozen=True):
    """The turn of one `seat`. `number` counts the turns of all seats, and `phase` says what the game waits for.

    `steps` counts the steps that are used. The fields after `trail` describe an unfinished step: the direction `toward`
    which the hero explores, the drawn `tile` and `tokens`, the `dice` and whether they were `rerolled`, and the
    `beaten` monster whose loot is still to be stowed.
    """

    seat: Seat = 0
    number: Annotated[int, Meta(ge=1, le=TURN_CAP)] = 1
    phase: Phase = "move"
    steps: Annotated[int, Meta(ge=0, le=STEPS)] = 0
    trail: Annotated[tuple[Cell, ...], Meta(max_length=STEPS)] = ()
    """The tile from which each step of this turn was taken."""
    toward: Direction | None = None
    tile: DrawTile | None = None
    tokens: Annotated[tuple[Token, ...], Meta(max_length=2)] = ()
    dice: Dice | None = None
    rerolled: bool = False
    beaten: Monster | None = None
    goes_on: bool = False
    """The swordsman rolled a 6 in the fight that is being settled."""
    retreated: bool = False
    """The hero came to the current tile by retreating."""

    def at(self, phase: Phase) -> "Turn":
        """Return the same turn in another phase, with the fields of the unfinished step cleared."""
        return Turn(self.seat, self.number, phase, self.steps, self.trail)
