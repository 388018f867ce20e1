"""A hand and an encounter as people state them, in Python, in JSON and on the command line."""

from typing import Annotated, Any, TypeVar

from msgspec import UNSET, Meta, UnsetType

from odd_solver.placement.engines import TIME_LIMIT, Engine
from odd_solver.placement.goal import Weights
from odd_solver.placement.kernel import HandCounts
from odd_solver.preroll.hands import NO_DICE, Counts, Stated, added, only, printed_dice, read_counts
from odd_solver.preroll.work import MAX_SAMPLES, MAX_THREADS, Hooks, Work
from odd_solver.rules.cards import Side
from odd_solver.rules.catalog import get_catalog
from odd_solver.rules.dice import COLOR_NAMES, COLORS
from odd_solver.rules.position import Position
from odd_solver.rules.setup import HeroSetup, Setup, build_position, to_plain_fields
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.errors import BadRequest, Impossible, Unsupported
from odd_solver.tabletop.limits import Limit


class Partner(HeroSetup, frozen=True, kw_only=True):
    """The second hero, with a `hand` to roll or a `roll` that she has made."""

    hand: Stated | None = None


class HandQuestion(Setup, frozen=True, kw_only=True):
    """A position with `hand` in place of `roll`, and how hard to work on it."""

    hand: Stated | None = None
    partner: Partner | None = None
    exact: bool | None = None
    precision: Annotated[float, Meta(gt=0, le=10**12)] | None = None
    samples: Annotated[int, Meta(ge=1, le=MAX_SAMPLES)] | None = None
    seed: Annotated[int, Meta(ge=0, le=2**63 - 1)] = 0
    threads: Annotated[int, Meta(ge=1, le=MAX_THREADS)] = 1
    time_limit: Annotated[float, Meta(ge=0, le=10**6)] | UnsetType | None = UNSET
    nodes: Annotated[int, Meta(ge=1, le=10**15)] | None = None
    engine: Engine = "auto"

    def work(self, hooks: Hooks) -> Work:
        """The work that this allows. The clock starts now."""
        if self.engine == "cpsat":
            raise Unsupported("engine: only the kernel weighs every roll of a hand; choose 'search' or 'auto'")
        if self.exact and self.samples:
            raise BadRequest("samples: 'exact' forbids sampling")
        seconds = (None if self.exact else TIME_LIMIT) if self.time_limit is UNSET else self.time_limit
        limits: dict[str, Any] = {name: value for name, value in hooks.items() if name != "progress"}
        limit = Limit(seconds, nodes=self.nodes, **limits)
        exact = False if self.samples else self.exact
        return Work(limit, exact, self.precision, self.samples, self.seed, self.threads, hooks.get("progress"))

    @property
    def sides(self) -> tuple[Side | None, ...]:
        """The card of each hero, if she is named."""
        heroes = (self, self.partner) if self.partner else (self,)
        cards = get_catalog(self.cards)
        return tuple(None if each.hero is None else cards.side(each.hero, len(heroes)) for each in heroes)

    def whole_hand(self) -> HandCounts:
        """Each hero's dice, whether or not the encounter rolls them all."""
        own = _dice_of(self.hand, self.sides[0], "hand")
        if self.partner is None:
            return (own,)
        if self.partner.hand is None and (self.partner.roll or self.partner.pool):
            return own, NO_DICE
        if self.partner.roll:
            raise BadRequest("partner: give her a 'hand' or a 'roll', not both")
        return own, _dice_of(self.partner.hand, self.sides[1], "partner.hand")

    def before_roll(self) -> tuple[Position, HandCounts]:
        """The position, and the dice that are rolled into it."""
        for field in ("roll", "played"):
            if getattr(self, field):
                raise BadRequest(f"{field}: this question comes before the roll; give 'hand', and 'pool' if need be")
        start = build_position(self)
        hand = only(self.whole_hand(), start.scene.encounter.colors)
        for color, count in zip(COLORS, added(*hand), strict=True):
            if count > (left := start.in_supply(color)):
                raise Impossible(f"hand: {count} {color} ({COLOR_NAMES[color]}) dice, but the supply holds {left} (R1)")
        return start, hand


class OddsQuestion(HandQuestion, frozen=True, kw_only=True):
    """A hand, and the weights that say which play of each roll is best."""

    weights: Weights | None = None


def _dice_of(stated: Stated | None, side: Side | None, field: str) -> Counts:
    if stated is not None:
        return read_counts(stated, field)
    if side is None:
        raise BadRequest(f"{field}: give the dice to roll, such as '4S 2A 1M', or a hero, who then rolls her own")
    return printed_dice(side.stats)


Q = TypeVar("Q", bound=HandQuestion)


def asked(shape: type[Q], fields: dict[str, Any]) -> tuple[Q, Hooks]:
    """The question that a call's keyword arguments state, checked like JSON, and the hooks among them."""
    hooks: Any = {name: fields.pop(name) for name in Hooks.__optional_keys__ if name in fields}
    for name in ("stop", "progress"):
        if hooks.get(name) is not None and not callable(hooks[name]):
            raise BadRequest(f"{name}: expected a function")
    return convert(to_plain_fields(fields), shape), hooks
