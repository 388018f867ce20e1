"""Everything that a player or chance can do. Seats count from 0, and rooms from 0 at the entrance."""

from typing import Annotated, Final, Literal

from msgspec import Meta

from odd_solver.tabletop.decoding import Value

MIN_PLAYERS: Final = 2
MAX_PLAYERS: Final = 4
MAX_STACKS: Final = 5

Card = Annotated[str, Meta(max_length=60)]
Cards = Annotated[tuple[Card, ...], Meta(max_length=155)]
Seat = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]
Slot = Annotated[int, Meta(ge=0, lt=MAX_STACKS)]
Amount = Annotated[int, Meta(ge=0, le=999)]


class Target(Value, frozen=True):
    """What a spell, an ability or a choice points at. Only the fields that it needs are set.

    `room` and `other_room` are positions in the dungeon of the seat `player`. `card` is the id of a card, `pile` names
    a deck or the discards, and `play` is the number of a declared spell.
    """

    player: Seat | None = None
    room: Slot | None = None
    other_room: Slot | None = None
    card: Card | None = None
    pile: Literal["room", "spell", "discards"] | None = None
    play: Amount | None = None


NO_TARGET: Final = Target()


class _Action(Value, frozen=True, tag_field="do"):
    pass


class Build(_Action, frozen=True, tag="build"):
    """Put the room `card` on the stack at position `on`. Without `on`, start a new stack at the entrance."""

    card: Card
    on: Slot | None = None


class Cast(_Action, frozen=True, tag="cast"):
    """Declare the spell `card`, aimed at `target`. It resolves once everyone has passed."""

    card: Card
    target: Target = NO_TARGET


class Use(_Action, frozen=True, tag="use"):
    """Declare the ability of the room at position `room` of one's own dungeon, aimed at `target`."""

    room: Slot
    target: Target = NO_TARGET


class Choose(_Action, frozen=True, tag="choose"):
    """Answer the question that a card or the setup asks, by pointing at `target`."""

    target: Target


class Pass(_Action, frozen=True, tag="pass"):
    """Do nothing now, or decline an effect."""


class Wait(_Action, frozen=True, tag="wait"):
    """Pass, and keep passing until this hero's visit ends or someone declares a play."""


class Draw(_Action, frozen=True, tag="draw"):
    """Chance turns up this card."""

    card: Card


Action = Build | Cast | Use | Choose | Pass | Wait | Draw

PASS: Final = Pass()
WAIT: Final = Wait()
