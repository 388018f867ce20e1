"""The actions of Karak. A choice of a player is an action, and so is the result of a roll or a draw."""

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
    """Chance decides that this seat wins the opening roll and takes the first turn."""

    seat: Seat


class DrawTile(_Action, frozen=True, tag="draw_tile"):
    """Chance draws this tile from the stack."""

    kind: Kind
    shape: Shape


class DrawToken(_Action, frozen=True, tag="draw_token"):
    """Chance draws this token from the bag."""

    token: Token


class Roll(_Action, frozen=True, tag="roll"):
    """Chance rolls the two dice of a fight, which may be given in either order.

    The swordsman throws every 1 again, so his dice are given as they finally lie.
    """

    dice: Dice

    def __post_init__(self) -> None:
        force_setattr(self, "dice", tuple(sorted(self.dice)))


class Walk(_Action, frozen=True, tag="walk"):
    """Step onto the adjacent laid tile in this direction."""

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
    """Pick up a loose item. If its slots are full, `leave` names the item to drop in exchange."""

    item: Item
    leave: Item | None = None


class Unlock(_Action, frozen=True, tag="unlock"):
    """Spend the key on a chest. In the expert variant the treasure fills `slot`, and the item `leave` is dropped."""

    slot: Slot | None = None
    leave: Item | None = None


class Heal(_Action, frozen=True, tag="heal"):
    """Regain all health and lose the curse at a fountain."""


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
    """The thief slips past the monster that she has met, without a fight."""


class Reroll(_Action, frozen=True, tag="reroll"):
    """The warrior throws both dice again."""


class Strike(_Action, frozen=True, tag="strike"):
    """Settle the fight, adding magic bolts and the warlock's sacrifice to the dice."""

    bolts: Annotated[int, Meta(ge=0, le=SLOTS["spell"])] = 0
    sacrifice: bool = False


class Stow(_Action, frozen=True, tag="stow"):
    """Put the loot of a fight into the inventory.

    `leave` is the item, old or new, that stays on the tile. In the expert variant, `slot` is the slot that a treasure
    fills.
    """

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
"""The actions that use the hero's tile. They cost no step, but end the turn."""
Move = Walk | Jump | Explore | Swap | Cast | Use | End
Action = Chance | Move | Lay | Choose | Attack | Sneak | Reroll | Strike | Stow | Curse | Revive


def step_to(direction: Direction | None, cell: Cell) -> Walk | Jump:
    """Return the walk or the jump for a pair of direction and cell, as `Board.steps_from` lists them."""
    return Walk(direction) if direction else Jump(cell)
