"""All that can happen in a game: the players' choices and the results of chance."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import force_setattr

from odd_solver.karak.rules.board import Cell, Direction, Exits
from odd_solver.karak.rules.components import MAX_PLAYERS, SLOTS, Item, Kind, Shape, Slot, Token
from odd_solver.tabletop.decoding import Value

Seat = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]
Die = Annotated[int, Meta(ge=1, le=6)]
Dice = tuple[Die, Die]


class _Action(Value, frozen=True, tag_field="do"):
    pass


class Begin(_Action, frozen=True, tag="begin"):
    """Chance: this seat wins the opening roll."""

    seat: Seat


class DrawTile(_Action, frozen=True, tag="draw_tile"):
    """Chance: the tile that comes off the stack."""

    kind: Kind
    shape: Shape


class DrawToken(_Action, frozen=True, tag="draw_token"):
    """Chance: the token that comes out of the bag."""

    token: Token


class Roll(_Action, frozen=True, tag="roll"):
    """Chance: the dice of a fight, in either order; for the swordsman, once every 1 has been thrown again."""

    dice: Dice

    def __post_init__(self) -> None:
        force_setattr(self, "dice", tuple(sorted(self.dice)))


class Walk(_Action, frozen=True, tag="walk"):
    """Step onto the next laid tile."""

    direction: Direction


class Jump(_Action, frozen=True, tag="jump"):
    """Step from one portal to another."""

    to: Cell


class Explore(_Action, frozen=True, tag="explore"):
    """Step through an exit that faces an empty cell."""

    direction: Direction


class Swap(_Action, frozen=True, tag="swap"):
    """The warlock spends all his steps to change places with another hero."""

    seat: Seat


class Cast(_Action, frozen=True, tag="cast"):
    """Spend a healing portal to send a hero to a fountain."""

    seat: Seat
    to: Cell


class Take(_Action, frozen=True, tag="take"):
    """Pick up a loose item. With its slots full, `leave` takes its place on the tile."""

    item: Item
    leave: Item | None = None


class Unlock(_Action, frozen=True, tag="unlock"):
    """Spend the key on a chest. In the expert variant the chest goes into `slot`, pushing out `leave`."""

    slot: Slot | None = None
    leave: Item | None = None


class Heal(_Action, frozen=True, tag="heal"):
    """Drink at a fountain."""


class End(_Action, frozen=True, tag="end"):
    """End the turn."""


class Lay(_Action, frozen=True, tag="lay"):
    """Turn the drawn tile so that it has these exits."""

    exits: Exits


class Choose(_Action, frozen=True, tag="choose"):
    """The oracle puts one of her two tokens into the new room."""

    token: Token


class Attack(_Action, frozen=True, tag="attack"):
    """The thief fights the monster that she has met."""


class Sneak(_Action, frozen=True, tag="sneak"):
    """The thief leaves it alone."""


class Reroll(_Action, frozen=True, tag="reroll"):
    """The warrior throws both dice again."""


class Strike(_Action, frozen=True, tag="strike"):
    """Settle the fight, adding magic bolts and the warlock's sacrifice to the dice."""

    bolts: Annotated[int, Meta(ge=0, le=SLOTS["spell"])] = 0
    sacrifice: bool = False


class Stow(_Action, frozen=True, tag="stow"):
    """Make room for loot. `leave`, old or new, stays on the tile; `slot` takes treasure in the expert variant."""

    slot: Slot | None = None
    leave: Item | None = None


class Curse(_Action, frozen=True, tag="curse"):
    """Give the curse to a rival."""

    seat: Seat


class Revive(_Action, frozen=True, tag="revive"):
    """The warrior, out of health, returns at this fountain."""

    to: Cell


Chance = Begin | DrawTile | DrawToken | Roll
Use = Take | Unlock | Heal
Move = Walk | Jump | Explore | Swap | Cast | Use | End
Action = Chance | Move | Lay | Choose | Attack | Sneak | Reroll | Strike | Stow | Curse | Revive


def step_to(direction: Direction | None, cell: Cell) -> Walk | Jump:
    """The action for one of `Board.steps_from`."""
    return Walk(direction) if direction else Jump(cell)
