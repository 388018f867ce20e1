"""`hint`: help in three sizes, so that a frontend can teach."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, Literal

from odd_solver.placement.engines import Planner
from odd_solver.placement.goal import Goal
from odd_solver.placement.grading import grade_steps
from odd_solver.placement.solution import Solution
from odd_solver.rules.display.wording import describe_step
from odd_solver.rules.referee import play
from odd_solver.rules.steps import Rolled, Step, read_steps
from odd_solver.service.plans import PlanReply, make_plan_fields
from odd_solver.service.question import Question
from odd_solver.tabletop.display.text import format_count
from odd_solver.tabletop.errors import Impossible
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.operation import Reply

_ROUNDING = 1e-9


class HintRequest(Question, frozen=True, kw_only=True):
    """`steps` are the player's own so far. Those up to her last roll cannot be taken back."""

    steps: tuple[dict[str, Any], ...] = ()
    reveal: Literal["whether", "first", "all"] = "whether"


class HintReply(Reply, frozen=True):
    """`undo` and `first` are null until `reveal` is `first`, and `plan` until it is `all`."""

    better: bool
    proved: bool
    text: str
    undo: int | None = None
    first: Step | None = None
    plan: PlanReply | None = None


def hint(request: HintRequest, limit: Limit) -> HintReply:
    """Whether a player can do better than stop after her steps; then the first move; then the whole plan."""
    start, goal, planner = request.to_problem(limit)
    steps = read_steps(request.steps)
    play(start, steps)
    settled = max((number for number, step in enumerate(steps, 1) if isinstance(step, Rolled)), default=0)
    start, steps = play(start, steps[:settled]), steps[settled:]
    graded = grade_steps(start, steps, goal, planner)
    if graded.loss <= 0:
        verdict = "No plan is better." if graded.proved else "No better plan was found in time."
        return HintReply(False, graded.proved, verdict)
    if request.reveal == "whether":
        return HintReply(True, graded.proved, "There is a better plan.")
    kept, plan, proved = _way_back(graded.best, steps, goal, planner)
    undo = len(steps) - kept
    moves = [f"Take back {format_count(undo, 'step')}"] if undo else []
    moves += [describe_step(step, start.scene) for step in plan.steps[: 1 if request.reveal == "first" else None]]
    whole = PlanReply(**make_plan_fields(plan, request.svg)) if request.reveal == "all" else None
    return HintReply(True, graded.proved and proved, ". ".join(moves) + ".", undo, next(iter(plan.steps), None), whole)


def _way_back(best: Solution, steps: Sequence[Step], goal: Goal, planner: Planner) -> tuple[int, Solution, bool]:
    """How many of the steps can stand with the best cost still in reach, the plan from there, and if that is proved."""
    plans = {0: best}

    def spoils(count: int) -> bool:
        try:
            plans[count] = planner.find_best(play(best.position, steps[:count]), goal)
        except Impossible:
            return True
        return plans[count].cost > best.cost + _ROUNDING

    kept = bisect_left(range(1, len(steps) + 1), True, key=spoils)
    return kept, plans[kept], all(plan.proved for plan in plans.values())
