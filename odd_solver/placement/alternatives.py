"""Plans other than the best: the next best that really differ, and every best trade-off."""

from collections.abc import Iterator

from msgspec import structs

from odd_solver.placement import kernel
from odd_solver.placement.engines import Planner
from odd_solver.placement.goal import ExcludedPlan, Goal
from odd_solver.placement.solution import Solution
from odd_solver.rules.effects import rolls_dice
from odd_solver.rules.position import Position
from odd_solver.rules.steps import Use
from odd_solver.tabletop.errors import BadRequest

MAX_TOP = 50


def find_top_plans(start: Position, goal: Goal, planner: Planner, top: int) -> list[Solution]:
    """Up to `top` plans that really differ, best first."""
    best = planner.find_best(start, goal)
    if top == 1 or start.rolling:
        return [best]
    if not start.has_chance:
        return _list_next_best(best, planner, top, compare_boxes=True)
    certain = planner.search(start.without_chance(), goal).solution if best.roll else best
    others = _list_next_best(certain, planner, top, compare_boxes=True) if certain else []
    if best.engine == "search":
        others += _find_plans_that_roll(start, goal, planner)
    others = [plan for plan in others if _identify(plan) != _identify(best)]
    return [best, *sorted(others, key=lambda plan: plan.cost)][:top]


def find_frontier(start: Position, goal: Goal, planner: Planner) -> list[Solution]:
    """A plan for each outcome that no other equals or beats on every count, leaving out what rolls dice."""
    if start.rolling:
        raise BadRequest("dice are still in the air; add a 'rolled' step", field="played")
    return _list_next_best(planner.find_best(start.without_chance(), goal), planner, None, compare_boxes=False)


def _find_plans_that_roll(start: Position, goal: Goal, planner: Planner) -> Iterator[Solution]:
    """For each skill that rolls dice, the best plan whose next roll is that skill's, as far as the time allows."""
    for index, offer in enumerate(start.offers):
        if any(rolls_dice(variant) for _, variant in offer.variants) and not planner.limit.is_reached():
            found = kernel.search(start, goal, planner.limit, rolling_with=index)
            if found.steps:
                yield Solution.refereed(start, goal, found, "search")


def _identify(plan: Solution) -> object:
    """What tells plans apart: the skill that rolls, or else the covered boxes and the outcome."""
    if plan.roll and isinstance(last := plan.steps[-1], Use):
        return last.name, last.by
    return plan.final.covered, plan.outcome


def _list_next_best(best: Solution, planner: Planner, most: int | None, *, compare_boxes: bool) -> list[Solution]:
    """The plan, then again and again the best one that no earlier plan beats. If time runs out, the last is not proved.

    With `compare_boxes`, a plan also escapes an earlier one by covering a box that the earlier one leaves open.
    """
    start = best.position.without_chance() if best.position.has_chance else best.position
    plans, goal = [best], best.goal
    while plans[-1].proved and len(plans) != most:
        last = plans[-1]
        covered = last.final.covered if compare_boxes else (True,) * len(start.boxes)
        goal = structs.replace(goal, excluded=(*goal.excluded, ExcludedPlan(covered, last.distribution[0][0])))
        plan, proved = planner.search_if_time_left(start, goal)
        if plan is None:
            plans[-1] = structs.replace(last, proved=proved)
            break
        plans.append(structs.replace(plan, goal=best.goal))
    return plans
