"""The operations on a hand: `odds`, `odds.choices`, `odds.worth`, `odds.boss` and `odds.boss_round`."""

from typing import Any

from msgspec import UNSET, UnsetType, structs

from odd_solver.placement.plan import Plan
from odd_solver.preroll.boss.questions import FightQuestion, best_round, fight_odds
from odd_solver.preroll.boss.result import BossFight
from odd_solver.preroll.encounter import WorthQuestion, gains, hand_odds
from odd_solver.preroll.intervals import Interval
from odd_solver.preroll.questions import OddsQuestion
from odd_solver.preroll.ranking import ChoicesQuestion, ranked
from odd_solver.preroll.results import Choices, Entry, FeatUse, Keep, Odds, Worth
from odd_solver.preroll.work import Hooks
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
    entry: Entry
    distribution: list[Possibility]


class _Basis(Reply, frozen=True, kw_only=True):
    exact: bool
    proved: bool
    samples: int
    svg: str | UnsetType = UNSET


class OddsReply(Figures, frozen=True, kw_only=True):
    """Unless `exact`, the figures come from `samples` rolls. Unless `proved`, some rolls may have a better play."""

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


class ChoicesReply(_Basis, frozen=True, kw_only=True):
    """The ways into the encounter, best first."""

    choices: list[ChoiceReply]


class GainReply(Figures, frozen=True, kw_only=True):
    """The odds with one more die or skill, and the cost that it saves."""

    name: str
    label: str
    worth: float
    worth_interval: Interval


class WorthReply(_Basis, frozen=True, kw_only=True):
    """The odds as they are, and the additions, the most valuable first."""

    base: Figures
    gains: list[GainReply]


class StandingReply(Reply, frozen=True):
    """The chance of winning as a round starts like this. `damage` has an entry for each hero."""

    boss_damage: int
    damage: tuple[int, ...]
    tokens: int
    win: float


class FightReply(_Basis, frozen=True, kw_only=True):
    """The chance of winning now, the tokens that each hero should `heal` with first, and the `table` of all chances."""

    win: float
    interval: Interval
    heal: tuple[int, ...]
    table: list[StandingReply]


class RoundReply(PlanReply, frozen=True, kw_only=True):
    """The plan that leaves the best chance to `win` the fight. `exact` and `samples` are about the later rounds."""

    win: float
    exact: bool
    samples: int


def _fields(result: object, *names: str) -> dict[str, Any]:
    return {name: getattr(result, name) for name in names}


def _figures(found: Odds) -> dict[str, Any]:
    ends = [Possibility(**structs.asdict(outcome), probability=chance) for outcome, chance in found.distribution]
    return _fields(found, *Figures.__struct_fields__) | {"distribution": ends}


def _basis(source: Odds | BossFight, drawn: Odds | Choices | Worth | BossFight, svg: bool) -> dict[str, Any]:
    return _fields(source, "exact", "proved", "samples") | {"svg": str(drawn._repr_svg_()) if svg else UNSET}


def odds_reply(found: Odds, svg: bool = False) -> OddsReply:
    return OddsReply(**_figures(found), **_basis(found, found, svg))


def choices_reply(found: Choices, svg: bool = False) -> ChoicesReply:
    own = ("label", "option", "feats", "invisibility", "keep", "loss", "loss_interval")
    listed = [ChoiceReply(**_figures(choice.odds), **_fields(choice, *own)) for choice in found.ranked]
    return ChoicesReply(choices=listed, **_basis(found.best.odds, found, svg))


def worth_reply(found: Worth, svg: bool = False) -> WorthReply:
    own = ("name", "label", "worth", "worth_interval")
    listed = [GainReply(**_figures(gain.odds), **_fields(gain, *own)) for gain in found.ranked]
    return WorthReply(base=Figures(**_figures(found.base)), gains=listed, **_basis(found.base, found, svg))


def fight_reply(fight: BossFight, svg: bool = False) -> FightReply:
    table = [StandingReply(*standing, win) for standing, win in sorted(fight.chances.table.items())]
    return FightReply(**_fields(fight, "win", "interval", "heal"), table=table, **_basis(fight, fight, svg))


def round_reply(fight: BossFight, plan: Plan, win: float, svg: bool = False) -> RoundReply:
    fields: dict[str, Any] = make_plan_fields(plan, svg) | {"proved": plan.proved and fight.proved}
    return RoundReply(**fields, win=win, exact=fight.exact, samples=fight.samples)


def _hooks(limit: Limit) -> Hooks:
    return {"stop": limit.stop, "memory_mb": limit.memory_mb}


def odds(request: OddsRequest, limit: Limit) -> OddsReply:
    """How an encounter ends when a hand is rolled and played as well as it can be."""
    return odds_reply(hand_odds(request, _hooks(limit)), request.svg)


def choices(request: ChoicesRequest, limit: Limit) -> ChoicesReply:
    """Rank the choices before a roll: a peril's options, heroic feats and Invisibility."""
    return choices_reply(ranked(request, _hooks(limit)), request.svg)


def worth(request: WorthRequest, limit: Limit) -> WorthReply:
    """What one more die of a colour, or a skill, would be worth."""
    return worth_reply(gains(request, _hooks(limit)), request.svg)


def boss(request: FightRequest, limit: Limit) -> FightReply:
    """The chance of winning a boss fight, from any damage on both sides."""
    return fight_reply(fight_odds(request, request.work(_hooks(limit))), request.svg)


def boss_round(request: FightRequest, limit: Limit) -> RoundReply:
    """The play of a boss round's `roll` that gives the best chance of winning the fight."""
    return round_reply(*best_round(request, _hooks(limit)), request.svg)


OPERATIONS = [
    define_operation("odds", odds),
    define_operation("odds.choices", choices),
    define_operation("odds.worth", worth),
    define_operation("odds.boss", boss),
    define_operation("odds.boss_round", boss_round),
]
