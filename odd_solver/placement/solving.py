"""The questions that can be asked of a roll."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent import futures
from typing import Any, Unpack, overload

from msgspec import structs

from odd_solver.placement import kernel
from odd_solver.placement.engines import EngineOptions, Planner
from odd_solver.placement.goal import Constraints, ExcludedPlan, Goal, Objective, RoundObjective, Weights
from odd_solver.placement.plan import Plan
from odd_solver.placement.solution import Solution
from odd_solver.rules.effects import rolls_dice
from odd_solver.rules.position import Position
from odd_solver.rules.setup import Fields, position
from odd_solver.tabletop.errors import BadRequest, OddSolverError
from odd_solver.tabletop.names import quote, suggest_names

MAX_TOP = 50

RollOrPosition = str | Sequence[str] | Position
"""Dice as text, or a whole position."""


class Preferences(EngineOptions, total=False):
    """The keyword arguments that say which plan is best, and how hard to look for it."""

    weights: Weights | Mapping[str, int] | None
    objective: Objective | None
    constraints: Constraints | Mapping[str, Any] | None


class Options(Fields, Preferences, total=False):
    """Every keyword argument of `solve`."""


def parse_question(
    roll: RollOrPosition, card: str | None, options: Mapping[str, Any]
) -> tuple[Position, Goal, Planner]:
    """The position, the goal and the search that a call's arguments state."""
    fields = dict(options)
    if unknown := [name for name in fields if name not in Options.__optional_keys__]:
        raise BadRequest(
            f"unknown field {quote(unknown[0])}{suggest_names(unknown[0], sorted(Options.__optional_keys__))}"
        )
    search = Planner.from_options(
        **{name: fields.pop(name) for name in options if name in EngineOptions.__optional_keys__}
    )
    goal = Goal.of(fields.pop("weights", None), fields.pop("objective", None), fields.pop("constraints", None))
    start = position(roll, card, **fields)
    if options.get("constraints"):
        goal.constraints.check(start)
    if isinstance(objective := options.get("objective"), RoundObjective):
        objective.check(start)
    return start, goal, search


@overload
def solve(
    roll: RollOrPosition = "", card: str | None = None, *, top: None = None, **options: Unpack[Options]
) -> Plan: ...
@overload
def solve(
    roll: RollOrPosition = "", card: str | None = None, *, top: int, **options: Unpack[Options]
) -> list[Plan]: ...
def solve(
    roll: RollOrPosition = "", card: str | None = None, *, top: int | None = None, **options: Unpack[Options]
) -> Plan | list[Plan]:
    """The best way to spend a roll against a card, a boss or any boxes.

    >>> plan = solve("S5 S3 S2 S1 A4 A2 M4", "goblin", open_doors=2, skills=["crushing blow"])
    >>> plan.damage, plan.time, plan.proved
    (0, 1, True)

    With `top`, a list of up to that many plans, best first. Each covers a box that the earlier ones leave open, does
    better than them on some count, or rolls dice with another skill. `docs/guide/solving.md` lists every option.
    """
    start, goal, search = parse_question(roll, card, options)
    if top is None:
        return Plan.from_solution(search.find_best(start, goal))
    if not (isinstance(top, int) and 1 <= top <= MAX_TOP):
        raise BadRequest(f"top: expected 1 to {MAX_TOP}, got {quote(top)}")
    return list(map(Plan.from_solution, find_top_plans(start, goal, search, top)))


def find_top_plans(start: Position, goal: Goal, search: Planner, top: int) -> list[Solution]:
    """Up to `top` plans that really differ, best first."""
    plans = [search.find_best(start, goal)]
    if top == 1 or start.rolling:
        return plans
    if not start.has_chance:
        return _with_others(plans, search, top, by_boxes=True)
    certain, _ = search.find(start.without_chance(), goal) if plans[0].roll else (plans[0], True)
    others = _with_others([certain], search, top, by_boxes=True) if certain else []
    if plans[0].engine == "search":
        for index, offer in enumerate(start.offers):
            if any(rolls_dice(variant) for _, variant in offer.variants):
                answer = kernel.search(start, goal, search.limit, rolling_with=index)
                others += [Solution.refereed(start, goal, answer, "search")] if answer.steps else []
    others = [plan for plan in others if _gist(plan) != _gist(plans[0])]
    return (plans + sorted(others, key=lambda plan: plan.cost))[:top]


def _gist(plan: Solution) -> object:
    """What tells plans apart: the skill that rolls, or else the boxes and the outcome."""
    if plan.roll:
        return getattr(plan.steps[-1], "name", ""), getattr(plan.steps[-1], "by", "")
    return plan.final.covered, plan.outcome


def _with_others(plans: list[Solution], search: Planner, most: int | None, *, by_boxes: bool) -> list[Solution]:
    """The plans, followed by each best plan that no earlier one beats. If time runs out, the last is not proved."""
    start = plans[0].position.without_chance() if plans[0].position.has_chance else plans[0].position
    goal = plans[0].goal
    while plans[-1].proved and len(plans) != most:
        last = plans[-1]
        rival = ExcludedPlan(last.final.covered if by_boxes else (True,) * len(start.boxes), last.distribution[0][0])
        goal = structs.replace(goal, excluded=(*goal.excluded, rival))
        plan, proved = (None, False) if search.limit.is_reached() else search.find(start, goal)
        if plan is None:
            plans[-1] = structs.replace(last, proved=proved)
            break
        plans.append(structs.replace(plan, goal=plans[0].goal))
    return plans


def frontier(roll: RollOrPosition = "", card: str | None = None, **options: Unpack[Options]) -> list[Plan]:
    """A plan for every best trade-off, cheapest first, leaving out what rolls dice.

    These are the outcomes that no other equals or beats on all of damage, time, tokens, loot and hits. The list is
    complete if its last plan is `proved`.
    """
    return list(map(Plan.from_solution, find_frontier(*parse_question(roll, card, options))))


def find_frontier(start: Position, goal: Goal, search: Planner) -> list[Solution]:
    """The frontier of a position."""
    if start.rolling:
        raise BadRequest("played: dice are still in the air; add a 'rolled' step")
    return _with_others([search.find_best(start.without_chance(), goal)], search, None, by_boxes=False)


def solve_many(
    positions: Iterable[Position | Mapping[str, Any]], *, threads: int = 1, **preferences: Unpack[Preferences]
) -> list[Plan]:
    """The best plan for each position, given as a `Position` or as the arguments of `solve`. Limits are for each."""
    if not (isinstance(threads, int) and 1 <= threads <= 256):
        raise BadRequest(f"threads: expected 1 to 256, got {quote(threads)}")
    if isinstance(positions, str | Mapping) or not isinstance(positions, Iterable):
        raise BadRequest("positions: expected a list of positions")

    def one(numbered: tuple[int, Any]) -> Plan:
        number, given = numbered
        try:
            if not isinstance(given, Position | Mapping):
                raise BadRequest(f"expected a Position or a dict of arguments, got {quote(given)}")
            own = {"roll": given} if isinstance(given, Position) else {str(name): given[name] for name in given}
            arguments: dict[str, Any] = {**preferences, **own}
            start, goal, search = parse_question(arguments.pop("roll", ""), arguments.pop("card", None), arguments)
            return Plan.from_solution(search.find_best(start, goal))
        except OddSolverError as error:
            raise type(error)(f"position {number}: {error}") from None

    if threads == 1:
        return list(map(one, enumerate(positions)))
    with futures.ThreadPoolExecutor(threads) as pool:
        return list(pool.map(one, enumerate(positions)))
