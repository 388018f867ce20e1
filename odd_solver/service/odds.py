"""The operations on a hand: `odds`, `odds.choices`, `odds.worth`, `odds.boss` and `odds.boss_round`."""

from typing import Any

from msgspec import UNSET, UnsetType, structs

from odd_solver.placement.notes import Note
from odd_solver.placement.plan import Plan
from odd_solver.preroll.boss.questions import FightQuestion, plan_round, solve_fight
from odd_solver.preroll.boss.result import BossFight
from odd_solver.preroll.hand_odds import WorthQuestion, compute_odds, compute_worth
from odd_solver.preroll.intervals import Interval
from odd_solver.preroll.questions import OddsQuestion
from odd_solver.preroll.ranking import ChoicesQuestion, rank_choices
from odd_solver.preroll.results import Choices, Entry, FeatUse, Keep, Odds, Worth
from odd_solver.service.plans import PlanReply, Possibility, make_plan_fields
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.operation import Reply, define_operation


class OddsRequest(OddsQuestion, frozen=True, kw_only=True):
    """A position with `hand` in place of `roll`. `"exact": true` forbids sampling."""

    svg: bool = False


class ChoicesRequest(ChoicesQuestion, frozen=True, kw_only=True):
    """A hand at the door, with a peril's `option` still open. `held` are the dice on the hero's card."""

    svg: bool = False


class WorthRequest(WorthQuestion, frozen=True, kw_only=True):
    """A hand, and in `of` the colours of dice and the skills to try adding to it."""

    svg: bool = False


class FightRequest(FightQuestion, frozen=True, kw_only=True):
    """A boss, and a party with its `health` and `damage` that rolls `hand` each round."""

    svg: bool = False


class Figures(Reply, frozen=True, kw_only=True):
    """Means and chances over all rolls. Each interval is a 95% one, and a single point if the odds are exact."""

    cost: float
    interval: Interval
    damage: float
    time: float
    tokens: float
    loot: float
    hits: float
    sweep: float
    sweep_interval: Interval
    death: float
    death_interval: Interval
    kill: float
    kill_interval: Interval
    stairs_damage: float
    healing: float
    entry: Entry
    distribution: list[Possibility]


class _CommonFields(Reply, frozen=True, kw_only=True):
    exact: bool
    proved: bool
    samples: int
    svg: str | UnsetType = UNSET


class OddsReply(Figures, frozen=True, kw_only=True):
    """Unless `exact`, the figures come from `samples` rolls. Unless `proved`, some rolls may have a better play."""

    notes: tuple[Note, ...]
    exact: bool
    proved: bool
    samples: int
    svg: str | UnsetType = UNSET


class ChoiceReply(Figures, frozen=True, kw_only=True):
    """One way into the encounter, with all that it costs before the roll, and its `loss` against the best."""

    label: str
    option: int | None
    feats: tuple[FeatUse, ...]
    invisibility: bool
    keep: tuple[Keep, ...]
    loss: float
    loss_interval: Interval


class ChoicesReply(_CommonFields, frozen=True, kw_only=True):
    """The ways into the encounter, best first."""

    choices: list[ChoiceReply]
    notes: tuple[Note, ...]


class GainReply(Figures, frozen=True, kw_only=True):
    """The odds with one more die or skill, and the cost that it saves."""

    name: str
    label: str
    worth: float
    worth_interval: Interval


class WorthReply(_CommonFields, frozen=True, kw_only=True):
    """The odds as they are, and the additions, the most valuable first."""

    base: Figures
    gains: list[GainReply]
    notes: tuple[Note, ...]


class FightStateReply(Reply, frozen=True):
    """The chance of winning as a round starts like this. `damage` has an entry for each hero."""

    boss_damage: int
    damage: tuple[int, ...]
    tokens: int
    win: float


class FightReply(_CommonFields, frozen=True, kw_only=True):
    """The chance of winning now, the tokens that each hero should `heal` with first, and the `table` of all chances."""

    win: float
    interval: Interval
    heal: tuple[int, ...]
    table: list[FightStateReply]


class RoundReply(PlanReply, frozen=True, kw_only=True):
    """The plan that leaves the best chance to `win` the fight. `exact` and `samples` are about the later rounds."""

    win: float
    exact: bool
    samples: int


def _copy_fields(result: object, *names: str) -> dict[str, Any]:
    return {name: getattr(result, name) for name in names}


def _make_figure_fields(found: Odds) -> dict[str, Any]:
    ends = [Possibility(**structs.asdict(outcome), probability=chance) for outcome, chance in found.distribution]
    return _copy_fields(found, *Figures.__struct_fields__) | {"distribution": ends}


def _make_common_fields(
    source: Odds | BossFight, drawn: Odds | Choices | Worth | BossFight, svg: bool
) -> dict[str, Any]:
    return _copy_fields(source, "exact", "proved", "samples") | {"svg": str(drawn._repr_svg_()) if svg else UNSET}


def build_odds_reply(found: Odds, svg: bool = False) -> OddsReply:
    return OddsReply(notes=found.notes, **_make_figure_fields(found), **_make_common_fields(found, found, svg))


def build_choices_reply(found: Choices, svg: bool = False) -> ChoicesReply:
    own = ("label", "option", "feats", "invisibility", "keep", "loss", "loss_interval")
    listed = [ChoiceReply(**_make_figure_fields(choice.odds), **_copy_fields(choice, *own)) for choice in found.ranked]
    return ChoicesReply(choices=listed, notes=found.notes, **_make_common_fields(found.best.odds, found, svg))


def build_worth_reply(found: Worth, svg: bool = False) -> WorthReply:
    own = ("name", "label", "worth", "worth_interval")
    listed = [GainReply(**_make_figure_fields(gain.odds), **_copy_fields(gain, *own)) for gain in found.ranked]
    return WorthReply(
        base=Figures(**_make_figure_fields(found.base)),
        gains=listed,
        notes=found.base.notes,
        **_make_common_fields(found.base, found, svg),
    )


def build_fight_reply(fight: BossFight, svg: bool = False) -> FightReply:
    table = [FightStateReply(*state, win) for state, win in sorted(fight.chances.table.items())]
    return FightReply(
        **_copy_fields(fight, "win", "interval", "heal"), table=table, **_make_common_fields(fight, fight, svg)
    )


def build_round_reply(fight: BossFight, plan: Plan, win: float, svg: bool = False) -> RoundReply:
    fields: dict[str, Any] = make_plan_fields(plan, svg) | {"proved": plan.proved and fight.proved}
    return RoundReply(**fields, win=win, exact=fight.exact, samples=fight.samples)


def odds(request: OddsRequest, limit: Limit) -> OddsReply:
    """How an encounter ends when a hand is rolled and played as well as it can be."""
    return build_odds_reply(compute_odds(request, limit), request.svg)


def choices(request: ChoicesRequest, limit: Limit) -> ChoicesReply:
    """Rank the choices before a roll: a peril's options, heroic feats and Invisibility."""
    return build_choices_reply(rank_choices(request, limit), request.svg)


def worth(request: WorthRequest, limit: Limit) -> WorthReply:
    """What one more die of a colour, or a skill, would be worth."""
    return build_worth_reply(compute_worth(request, limit), request.svg)


def boss(request: FightRequest, limit: Limit) -> FightReply:
    """The chance of winning a boss fight, from any damage on both sides."""
    return build_fight_reply(solve_fight(request, limit), request.svg)


def boss_round(request: FightRequest, limit: Limit) -> RoundReply:
    """The play of a boss round's `roll` that gives the best chance of winning the fight."""
    return build_round_reply(*plan_round(request, limit), request.svg)


OPERATIONS = [
    define_operation("odds", odds),
    define_operation("odds.choices", choices),
    define_operation("odds.worth", worth),
    define_operation("odds.boss", boss),
    define_operation("odds.boss_round", boss_round),
]
