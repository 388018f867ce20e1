"""A boss fight as people state it, its chance of winning, and the play of a round that makes that greatest."""

import math
from typing import Annotated, Any

from msgspec import Meta, structs

from odd_solver.placement.engines import Planner
from odd_solver.placement.goal import Goal
from odd_solver.placement.plan import Plan
from odd_solver.preroll.boss.result import BossFight
from odd_solver.preroll.boss.solver import Siege
from odd_solver.preroll.boss.win_chances import FightState
from odd_solver.preroll.hands import hand_text
from odd_solver.preroll.prospects import check_size
from odd_solver.preroll.questions import HandQuestion, Partner
from odd_solver.preroll.work import Hooks, Work
from odd_solver.rules.cards import Side
from odd_solver.rules.catalog import get_catalog
from odd_solver.rules.setup import Prevented, build_position
from odd_solver.tabletop.errors import BadRequest, TooLarge

MAX_FIGHT_STATES = 20_000

Health = Annotated[int, Meta(ge=1, le=100)]
Damage = Annotated[int, Meta(ge=0, le=100)]

_PREFIXES = ("", "partner.")
_HERO_IN_ROUND: dict[str, Any] = {"roll": "", "pool": "", "used": ()}
_IN_ROUND: dict[str, Any] = {**_HERO_IN_ROUND, "placed": (), "played": (), "prevented": Prevented()}


class Fighter(Partner, frozen=True, kw_only=True):
    """The second hero of a boss fight."""

    health: Health | None = None
    damage: Damage = 0


class FightQuestion(HandQuestion, frozen=True, kw_only=True):
    """A boss, and a party that rolls `hand` each round. `health` defaults to that on the hero's card."""

    health: Health | None = None
    damage: Damage = 0
    partner: Fighter | None = None

    def get_health_left(self) -> tuple[int, ...]:
        """Nothing, since `health` is here a hero's full health."""
        return ()


def fight_odds(question: FightQuestion, work: Work) -> BossFight:
    """The answer to `boss_fight`."""
    siege = _siege(question)
    chances, interval, proved, samples = siege.verdict(work)
    return BossFight(
        title=f"{hand_text(siege.hand)} against {siege.boss.name}",
        start=siege.start,
        win=chances.table[siege.start],
        interval=interval,
        exact=not samples,
        proved=proved,
        samples=samples,
        chances=chances,
    )


def best_round(question: FightQuestion, hooks: Hooks) -> tuple[BossFight, Plan, float]:
    """The fight as the round began, the best plan for the question's `roll`, and the chance of winning after it."""
    work, start = question.work(hooks), build_position(question)
    partner = question.partner and structs.replace(question.partner, **_HERO_IN_ROUND)
    fight = fight_odds(structs.replace(question, partner=partner, **_IN_ROUND), work.with_share_of_time(0.7))
    search = Planner("search", work.limit)
    plan, prize = search.find_best(start, Goal(objective=fight.objective())), fight.chances.prize(fight.start)
    return (
        fight,
        Plan.from_solution(plan),
        min(1.0, math.fsum(chance * prize(outcome) for outcome, chance in plan.distribution)),
    )


def _siege(question: FightQuestion) -> Siege:
    if question.boss is None:
        raise BadRequest("the field 'boss' is missing")
    if question.life is not None:
        raise BadRequest("life: a whole fight takes each hero's 'health' and 'damage' instead")
    heroes: list[FightQuestion | Fighter] = [question, question.partner] if question.partner else [question]
    for hero, fields, prefix in zip(heroes, (_IN_ROUND, _HERO_IN_ROUND), _PREFIXES, strict=False):
        if given := [field for field, unset in fields.items() if getattr(hero, field) not in (unset, ())]:
            raise BadRequest(f"{prefix}{given[0]}: it belongs to one round, and this is about a whole fight")
    start, hand = question.before_roll()
    check_size(start, hand)
    health = tuple(map(_health, heroes, question.sides, _PREFIXES))
    standing = FightState(question.boss_damage, tuple(hero.damage for hero in heroes), question.tokens)
    siege = Siege(start.scene, get_catalog(question.cards).bosses[question.boss], hand, health, standing)
    if siege.standings > MAX_FIGHT_STATES:
        raise TooLarge(f"the healths and tokens make {siege.standings:,} standings; the limit is {MAX_FIGHT_STATES:,}")
    return siege


def _health(hero: FightQuestion | Fighter, side: Side | None, prefix: str) -> int:
    health = hero.health or (side.stats.health if side else None)
    if health is None:
        raise BadRequest(f"{prefix}health: give it, or a hero, who then has that of her card")
    if hero.damage >= health:
        raise BadRequest(f"{prefix}damage: expected less than her health, {health} (R63)")
    return health
