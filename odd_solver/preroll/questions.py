"""The fields that every question about a hand has, in Python, in JSON and on the command line."""

from typing import Annotated, Any, TypeVar

from msgspec import UNSET, Meta, UnsetType

from odd_solver.placement.engines import TIME_LIMIT, Engine
from odd_solver.placement.goal import Weights
from odd_solver.placement.kernel import HandCounts
from odd_solver.preroll.hands import NO_DICE, add_counts, add_to_hero, keep_colors
from odd_solver.preroll.settings import MAX_SAMPLES, MAX_THREADS, Progress, RunSettings
from odd_solver.rules.cards import Side
from odd_solver.rules.catalog import get_catalog
from odd_solver.rules.dice import COLOR_NAMES, COLORS
from odd_solver.rules.dice_counts import Counts, CountsText, parse_counts
from odd_solver.rules.hero_setup import HeroSetup
from odd_solver.rules.position import Position
from odd_solver.rules.setup import Setup, build_position, to_plain_fields
from odd_solver.rules.words.requests import expand_text, find_sentence
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.errors import BadRequest, Impossible, Unsupported
from odd_solver.tabletop.limits import Limit

FIELD_PREFIXES = ("", "partner.")
"""What stands before the name of each hero's fields in an error."""


class Partner(HeroSetup, frozen=True, kw_only=True):
    """The second hero, with a `hand` to roll or a `roll` that she has made."""

    hand: CountsText | None = None

    @property
    def has_rolled(self) -> bool:
        return self.hand is None and bool(self.roll or self.pool)


class HandQuestion(Setup, frozen=True, kw_only=True):
    """A position with `hand` in place of `roll`, and how to go through its rolls."""

    hand: CountsText | None = None
    partner: Partner | None = None
    exact: bool | None = None
    precision: Annotated[float, Meta(gt=0, le=10**12)] | None = None
    samples: Annotated[int, Meta(ge=1, le=MAX_SAMPLES)] | None = None
    seed: Annotated[int, Meta(ge=0, le=2**63 - 1)] = 0
    threads: Annotated[int, Meta(ge=1, le=MAX_THREADS)] = 1
    time_limit: Annotated[float, Meta(ge=0, le=10**6)] | UnsetType | None = UNSET
    nodes: Annotated[int, Meta(ge=1, le=10**15)] | None = None
    engine: Engine = "auto"

    def narrow_limit(self, limit: Limit) -> Limit:
        """Add the question's `time_limit` and `nodes` to the caller's limit. The clock starts now."""
        seconds = (None if self.exact else TIME_LIMIT) if self.time_limit is UNSET else self.time_limit
        return limit.narrow(seconds, nodes=self.nodes)

    def make_settings(self, progress: Progress | None) -> RunSettings:
        if self.engine == "cpsat":
            raise Unsupported("only the kernel weighs every roll of a hand; choose 'search' or 'auto'", field="engine")
        if self.exact and self.samples:
            raise BadRequest("'exact' forbids sampling", field="samples")
        exact = False if self.samples else self.exact
        return RunSettings(exact, self.precision, self.samples, self.seed, self.threads, progress)

    def find_sides(self) -> list[Side | None]:
        """Look up the side of her card that each hero plays with. It is None for a hero who is not named."""
        heroes, cards = (self, self.partner) if self.partner else (self,), get_catalog(self.cards)
        return [
            None if each.hero is None else cards.side(each.hero, len(heroes), f"{prefix}hero")
            for each, prefix in zip(heroes, FIELD_PREFIXES, strict=False)
        ]

    def count_dice(self) -> HandCounts:
        """Count each hero's dice, whether or not the encounter rolls them all."""
        sides = self.find_sides()
        own = _count_hero_dice(self.hand, sides[0], "hand")
        if self.partner is None:
            return (own,)
        if self.partner.has_rolled:
            return own, NO_DICE
        if self.partner.roll:
            raise BadRequest("give her a 'hand' or a 'roll', not both", field="partner")
        return own, _count_hero_dice(self.partner.hand, sides[1], "partner.hand")

    def build_start(self) -> tuple[Position, HandCounts]:
        """Build the position before the roll, and the hand that is rolled into it."""
        for field in ("roll", "played"):
            if getattr(self, field):
                raise BadRequest("this question comes before the roll; give 'hand', and 'pool' if need be", field=field)
        start = build_position(self)
        hand = keep_colors(self.count_dice(), start.scene.encounter.colors)
        for color, count in zip(COLORS, add_counts(*hand), strict=True):
            if count > (left := start.in_supply(color)):
                cause = f"{count} {color} ({COLOR_NAMES[color]}) dice, but the supply holds {left}"
                raise Impossible(cause, field="hand", rule="R1")
        return start, self._add_talent_dice(hand, start)

    def _add_talent_dice(self, hand: HandCounts, start: Position) -> HandCounts:
        """Add the H dice of talents such as Knowledge, as far as the supply lasts. A `roll` already holds them."""
        rolling = [True] + ([not self.partner.has_rolled] if self.partner else [])
        for seat, (dice, rolls) in enumerate(zip(start.scene.talent_dice, rolling, strict=True)):
            left = start.in_supply("H") - add_counts(*hand)[-1]
            hand = add_to_hero(hand, seat, (0, 0, 0, min(dice, left) if rolls else 0))
        return hand


class OddsQuestion(HandQuestion, frozen=True, kw_only=True):
    """A hand, and the weights that say which play of each roll is best."""

    weights: Weights | None = None


def _count_hero_dice(stated: CountsText | None, side: Side | None, field: str) -> Counts:
    if stated is not None:
        return parse_counts(stated, field)
    if side is None:
        raise BadRequest("give the dice to roll, such as '4S 2A 1M', or a hero, who then rolls her own", field=field)
    return side.stats.strength, side.stats.agility, side.stats.magic, 0


Q = TypeVar("Q", bound=HandQuestion)


def parse_question(shape: type[Q], arguments: dict[str, Any]) -> tuple[Q, Limit, Progress | None]:
    """Split a call's keyword arguments into a question, which is checked like JSON, a limit and a progress function."""
    limit = Limit(**{name: value for name in ("stop", "memory_mb") if (value := arguments.pop(name, None)) is not None})
    progress = arguments.pop("progress", None)
    if progress is not None and not callable(progress):
        raise BadRequest("expected a function", field="progress")
    fields = expand_text(find_sentence(to_plain_fields(arguments), "hand"), shape).fields
    return convert(fields, shape), limit, progress
