"""Reads the kernel's replies, which are JSON. `src/api/requests.cpp` writes them."""

from typing import Any, Generic, Literal, TypeVar, assert_never

from msgspec import field, json

from odd_solver.rules.dice import Dice
from odd_solver.rules.outcome import Outcome, TwoHeroOutcome
from odd_solver.rules.position import PendingDie
from odd_solver.rules.scene import Scene
from odd_solver.rules.steps import Discard, Place, Step, Trade, Use
from odd_solver.tabletop.decoding import Value

Frontier = tuple[Outcome, ...]
"""The best trade-offs of one roll, in order."""


_Outcome = TypeVar("_Outcome", bound=Outcome)


class KernelStep(Value, frozen=True):
    """A step as the kernel states it. `skill` is an index into the scene's offers, and a rolled die shows 1."""

    do: Literal["place", "trade", "discard", "use"]
    box: int = 0
    skill: int = 0
    variant: int = 0
    pay: Dice = ()
    give: Dice = ()
    get: Dice = ()
    roll: Dice = ()

    def to_step(self, scene: Scene) -> Step:
        """The step as the referee takes it."""
        match self.do:
            case "place":
                return Place(self.box, self.give)
            case "trade":
                return Trade(self.give, self.get)
            case "discard":
                return Discard(self.give)
            case "use":
                rolled = [PendingDie(each.seat, each.color) for each in self.roll]
                return Use.of(scene.offers[self.skill], self.variant, self.pay, self.give, self.get, rolled)
            case _:
                assert_never(self.do)


class Reply(Value, Generic[_Outcome], frozen=True):
    """The reply to any question. Each question fills in only its own fields, and None means that time ran out."""

    proved: bool
    nodes: int
    steps: tuple[KernelStep, ...] = ()
    may_have_idle_steps: bool = False
    bound: float = 0.0
    sampled: int = 0
    outcomes: tuple[tuple[_Outcome, float], ...] | None = None
    frontiers: list[tuple[tuple[_Outcome, ...], float]] | None = None
    sampled_outcomes: list[tuple[tuple[_Outcome, float], ...]] = field(default_factory=list)
    sampled_frontiers: list[tuple[_Outcome, ...]] = field(default_factory=list)
    rolls: int = 0


_PLAIN: json.Decoder[Any] = json.Decoder(Reply[Outcome])
_WITH_DRINKER: json.Decoder[Any] = json.Decoder(Reply[TwoHeroOutcome])


def decode_reply(text: bytes, scene: Scene) -> Reply[Outcome]:
    """Read a reply, with the class of outcome that the referee gives in this scene."""
    reply: Reply[Outcome] = (_WITH_DRINKER if scene.tracks_drinker else _PLAIN).decode(text)
    return reply
