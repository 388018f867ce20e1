"""The questions that can be asked of a roll."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent import futures
from threading import Event
from typing import Any, Unpack, overload

from odd_solver.placement.alternatives import MAX_TOP, find_frontier, find_top_plans
from odd_solver.placement.engines import EngineOptions, Planner, refuse_unknown_options
from odd_solver.placement.goal import Constraints, Goal, Objective, RoundObjective, Weights
from odd_solver.placement.plan import Plan
from odd_solver.rules.position import Position
from odd_solver.rules.setup import Fields, position
from odd_solver.tabletop.errors import BadRequest, OddSolverError
from odd_solver.tabletop.names import quote
from odd_solver.tabletop.shorthands import to_builtin

RollOrPosition = str | Sequence[str] | Position
"""Dice as text, or a whole position."""


class Preferences(EngineOptions, total=False):
    """The keyword arguments that say which plan is best, and how hard to look for it.

    Attributes:
        weights: A `Weights`, or a dict of some of its fields.
        objective: A function from an `Outcome` to its cost, in place of weights. If more damage, time or tokens, or
            lost loot, can cost less, the plan is not proved.
        constraints: A `Constraints`, or a dict of some of its fields.
    """

    weights: Weights | Mapping[str, int] | None
    objective: Objective | None
    constraints: Constraints | Mapping[str, Any] | None


class Options(Fields, Preferences, total=False):
    """Every keyword argument of `solve`."""


def parse_question(
    roll: RollOrPosition, card: str | None, options: Mapping[str, Any]
) -> tuple[Position, Goal, Planner]:
    """The position, the goal and the planner that a call's arguments state."""
    fields = dict(options)
    refuse_unknown_options(fields, Options.__optional_keys__)
    planner = Planner.from_options(
        **{name: fields.pop(name) for name in options if name in EngineOptions.__optional_keys__}
    )
    weights, objective, constraints = (fields.pop(name, None) for name in ("weights", "objective", "constraints"))
    start = position(roll, card, **fields)
    goal = Goal.of(weights, objective, constraints, start.scene)
    if constraints:
        goal.constraints.check(start)
    if isinstance(objective, RoundObjective):
        objective.check(start)
    return start, goal, planner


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

    Args:
        roll: The dice as they landed, a sentence that states the position, or a whole `Position`.
        card: The encounter card. Leave it out with `boss` or `boxes`.
        top: With a number, the result is a list of up to that many plans, best first. Each covers a box that the
            earlier ones leave open, does better than them on some count, or rolls dice with another skill.
        **options: The keyword arguments of `Fields`, `Preferences` and `EngineOptions`.
    """
    start, goal, planner = parse_question(roll, card, options)
    if top is None:
        return Plan.from_solution(planner.find_best(start, goal))
    top = to_builtin(top)
    if not (isinstance(top, int) and 1 <= top <= MAX_TOP):
        raise BadRequest(f"expected 1 to {MAX_TOP}, got {quote(top)}", field="top")
    return list(map(Plan.from_solution, find_top_plans(start, goal, planner, top)))


def frontier(roll: RollOrPosition = "", card: str | None = None, **options: Unpack[Options]) -> list[Plan]:
    """A plan for every best trade-off, cheapest first, leaving out what rolls dice.

    These are the outcomes that no other equals or beats on all of damage, time, tokens, loot and hits. The list is
    complete if its last plan is `proved`.
    """
    return list(map(Plan.from_solution, find_frontier(*parse_question(roll, card, options))))


def solve_many(
    positions: Iterable[Position | Mapping[str, Any]], *, threads: int = 1, **preferences: Unpack[Preferences]
) -> list[Plan]:
    """The best plan for each position, given as a `Position` or as the arguments of `solve`. Limits are for each."""
    threads = to_builtin(threads)
    if not (isinstance(threads, int) and 1 <= threads <= 256):
        raise BadRequest(f"expected 1 to 256, got {quote(threads)}", field="threads")
    if isinstance(positions, str | Mapping) or not isinstance(positions, Iterable):
        raise BadRequest("expected a list of positions", field="positions")

    abandoned = Event()

    def solve_one(numbered: tuple[int, Any]) -> Plan:
        number, given = numbered
        try:
            if not isinstance(given, Position | Mapping):
                raise BadRequest(f"expected a Position or a dict of arguments, got {quote(given)}")
            own = {"roll": given} if isinstance(given, Position) else {str(name): given[name] for name in given}
            arguments: dict[str, Any] = {**preferences, **own}
            start, goal, planner = parse_question(arguments.pop("roll", ""), arguments.pop("card", None), arguments)
            planner.limit = planner.limit.narrow(stop=abandoned.is_set) if threads > 1 else planner.limit
            return Plan.from_solution(planner.find_best(start, goal))
        except OddSolverError as error:
            raise error.reword(f"position {number}: {error}") from None

    if threads == 1:
        return list(map(solve_one, enumerate(positions)))
    with futures.ThreadPoolExecutor(threads) as pool:
        try:
            return list(pool.map(solve_one, enumerate(positions)))
        finally:
            abandoned.set()  # After an error or Ctrl-C, this ends the searches that are still running.
