"""The two questions about a boss fight: the chance of winning it, and the best play of one round's roll."""

import math
from collections.abc import Sequence
from operator import sub
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, structs

from odd_solver.placement.engines import Planner
from odd_solver.placement.goal import Goal
from odd_solver.placement.plan import Plan
from odd_solver.preroll.boss.result import BossFight
from odd_solver.preroll.boss.solver import BossFightSolver
from odd_solver.preroll.boss.win_chances import FightState
from odd_solver.preroll.decision_tree import HandToRoll
from odd_solver.preroll.hands import format_hand
from odd_solver.preroll.questions import FIELD_PREFIXES, HandQuestion, Partner
from odd_solver.preroll.settings import Progress
from odd_solver.rules.cards import Side
from odd_solver.rules.catalog import get_catalog
from odd_solver.rules.setup import Prevented, build_position
from odd_solver.rules.talents import Talent
from odd_solver.tabletop.errors import BadRequest, TooLarge
from odd_solver.tabletop.limits import Limit

MAX_FIGHT_STATES = 20_000

Health = Annotated[int, Meta(ge=1, le=100)]
Damage = Annotated[int, Meta(ge=0, le=100)]

# The fields that describe a round in progress, with the values that they have between rounds.
_HERO_ROUND_FIELDS: dict[str, Any] = {"roll": "", "pool": "", "used": ()}
_ROUND_FIELDS: dict[str, Any] = {**_HERO_ROUND_FIELDS, "placed": (), "played": (), "prevented": Prevented()}
# The whole fight gets this share of the time. The rest is for the plan of the round.
_FIGHT_SHARE = 0.7


class FightPartner(Partner, frozen=True, kw_only=True):
    """The second hero of a boss fight."""

    health: Health | None = None
    damage: Damage = 0


class FightQuestion(HandQuestion, frozen=True, kw_only=True):
    """A boss, and a party that rolls `hand` each round. `health` defaults to that of her card and talents."""

    health: Health | None = None
    damage: Damage = 0
    partner: FightPartner | None = None

    def get_health_left(self) -> tuple[int, ...]:
        """Return nothing, since `health` is here a hero's full health."""
        return ()


class RoundPlan(NamedTuple):
    """The fight as a round began, the best plan for the round's roll, and the chance of winning with that plan."""

    fight: BossFight
    plan: Plan
    win: float


def solve_fight(question: FightQuestion, limit: Limit, progress: Progress | None = None) -> BossFight:
    """Answer `boss_fight`."""
    limit, settings, solver = question.narrow_limit(limit), question.make_settings(progress), _build_solver(question)
    chances, interval, proved, samples = solver.solve(limit, settings)
    return BossFight(
        title=f"{format_hand(solver.hand)} against {solver.boss.name}",
        start=solver.start,
        win=chances.table[solver.start],
        interval=interval,
        exact=not samples,
        proved=proved,
        samples=samples,
        chances=chances,
    )


def plan_round(question: FightQuestion, limit: Limit, progress: Progress | None = None) -> RoundPlan:
    """Find the play of the question's `roll` that gives the best chance of winning the fight."""
    limit, start = question.narrow_limit(limit), build_position(question)
    partner = question.partner and structs.replace(question.partner, **_HERO_ROUND_FIELDS)
    before_round = structs.replace(question, partner=partner, **_ROUND_FIELDS)
    fight = solve_fight(before_round, limit.narrow(limit.remaining * _FIGHT_SHARE), progress)
    # The objective knows the heroes' health. With it in the scene too, the plan can say that it heals or dies.
    full = fight.chances.health
    scene = structs.replace(start.scene, health=tuple(map(sub, full, fight.start.damage)), max_health=full)
    start = structs.replace(start, scene=scene)
    plan = Planner("search", limit).find_best(start, Goal(objective=fight.objective()))
    win = math.fsum(chance * fight.chances.follow(fight.start, outcome)[0] for outcome, chance in plan.distribution)
    return RoundPlan(fight, Plan.from_solution(plan), min(1.0, win))


def _build_solver(question: FightQuestion) -> BossFightSolver:
    if question.boss is None:
        raise BadRequest("a whole fight needs a boss", field="boss")
    if question.life is not None:
        raise BadRequest("a whole fight takes each hero's 'health' and 'damage' instead", field="life")
    heroes: list[FightQuestion | FightPartner] = [question, question.partner] if question.partner else [question]
    for hero, fields, prefix in zip(heroes, (_ROUND_FIELDS, _HERO_ROUND_FIELDS), FIELD_PREFIXES, strict=False):
        if given := [field for field, unset in fields.items() if getattr(hero, field) not in (unset, ())]:
            raise BadRequest("it belongs to one round, and this is about a whole fight", field=prefix + given[0])
    start, hand = question.build_start()
    HandToRoll(start, hand).check_size()
    talents = start.scene.talents or [()] * len(heroes)
    health = tuple(map(_find_full_health, heroes, question.find_sides(), talents, FIELD_PREFIXES))
    state = FightState(question.boss_damage, tuple(hero.damage for hero in heroes), question.tokens)
    solver = BossFightSolver(start.scene, get_catalog(question.cards).bosses[question.boss], hand, health, state)
    if (states := solver.count_states()) > MAX_FIGHT_STATES:
        raise TooLarge(f"health and tokens give the fight {states:,} states; the limit is {MAX_FIGHT_STATES:,}")
    return solver


def _find_full_health(
    hero: FightQuestion | FightPartner, side: Side | None, talents: Sequence[Talent], prefix: str
) -> int:
    if hero.health and hero.max_health and hero.health != hero.max_health:
        cause = "in a whole fight 'health' is already her health when unhurt; give what she has lost as 'damage'"
        raise BadRequest(cause, field=f"{prefix}max_health")
    health = (
        hero.health or hero.max_health or (side.stats.health + sum(each.health for each in talents) if side else None)
    )
    if health is None:
        raise BadRequest("give it, or a hero, who then has that of her card", field=f"{prefix}health")
    if hero.damage >= health:
        raise BadRequest(f"expected less than her health, {health}", field=f"{prefix}damage", rule="R63")
    return health
