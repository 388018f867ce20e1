"""The entry to the `cpsat` engine, which turns any goal into searches under weights."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import structs

from odd_solver.placement.cpsat.search.best_plan import PlanSearch, compute_best_case_outcome
from odd_solver.placement.goal import EngineResult, ExcludedPlan, Goal
from odd_solver.placement.restrictions import list_allowed_offers, set_kept_dice_aside
from odd_solver.rules.dice import Die, in_order
from odd_solver.rules.outcome import Outcome, list_outcomes
from odd_solver.rules.position import Position
from odd_solver.rules.scene import UsableSkill
from odd_solver.rules.steps import Discard, Place, Step, Trade
from odd_solver.tabletop.limits import Limit


def solve(position: Position, goal: Goal, limit: Limit) -> EngineResult:
    """The best plan for a position without chance or, once the limit is reached, the best found so far."""
    offers = list(list_allowed_offers(position, goal.constraints))
    start = set_kept_dice_aside(position, goal.constraints)
    if offers or start.scene.seats == 1:
        return _search(start, offers, goal, limit)
    # Only a skill cares whose die is whose, so without skills two heroes' dice are one pool.
    found = _search(structs.replace(start, pool=in_order(each.held_by(0) for each in start.pool)), (), goal, limit)
    return found._replace(steps=found.steps and _assign_owners(start, found.steps))


def _assign_owners(position: Position, steps: Sequence[Step]) -> tuple[Step, ...]:
    """Steps that treat two heroes' dice as one pool, with each die given back to its owner."""
    pool = Counter(position.pool)

    def take(each: Die) -> Die:
        each = each if pool[each] else each.held_by(1)
        pool[each] -= 1
        return each

    def restate(step: Step) -> Step:
        if isinstance(step, Place):
            return Place(step.box, tuple(map(take, step.dice)))
        assert isinstance(step, Trade | Discard), "a skill belongs to one hero"
        give = tuple(map(take, step.give))
        if isinstance(step, Discard):
            return Discard(give)
        made = step.get[0].held_by(give[0].seat)
        pool[made] += 1
        return Trade(give, (made,))

    return tuple(map(restate, steps))


def _search(position: Position, offers: Sequence[UsableSkill], goal: Goal, limit: Limit) -> EngineResult:
    if goal.objective:
        return _search_frontier(position, offers, goal, limit)
    return PlanSearch(position, offers, goal, limit).run()


def _search_frontier(position: Position, offers: Sequence[UsableSkill], goal: Goal, limit: Limit) -> EngineResult:
    """The best plan under an objective that is a Python function, which no model can state.

    The function never rewards harm, so its best outcome is on the frontier: among those that no other beats on every
    figure. This finds the whole frontier, one plan at a time.
    """
    everything, scene, best_case = (True,) * len(position.boxes), position.scene, compute_best_case_outcome(position)
    frontier: dict[Outcome, EngineResult] = {}
    while True:
        excluded = (*goal.excluded, *(ExcludedPlan(everything, outcome) for outcome in frontier))
        last = PlanSearch(position, offers, structs.replace(goal, objective=None, excluded=excluded), limit).run()
        if last.steps is not None:
            frontier[last.distribution[0][0]] = last
        if last.steps is None or not last.proved or best_case in frontier:
            break
    bound = min(goal.compute_cost(outcome, scene) for outcome in _vary_hits(position, best_case))
    if not frontier:
        return last._replace(bound=bound)
    best = min(frontier, key=lambda outcome: goal.rank_outcome(outcome, scene))
    # A plan on the frontier never holds a hit back, so nothing is proved if the objective would rather do so.
    costs = (goal.compute_cost(other, scene) for outcome in frontier for other in _vary_hits(position, outcome))
    return frontier[best]._replace(proved=last.proved and min(costs) >= goal.compute_cost(best, scene), bound=bound)


def _vary_hits(position: Position, outcome: Outcome) -> Iterator[Outcome]:
    """The outcome, and the same with each lower number of hits down to that of covering nothing."""
    fewest = min(outcome.hits, list_outcomes(position)[0].hits)
    return (structs.replace(outcome, hits=hits) for hits in range(fewest, outcome.hits + 1))
