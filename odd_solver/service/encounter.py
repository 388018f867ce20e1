"""The operations on a roll: `solve`, `frontier`, `check`, `hint` and `steps`."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, UnsetType, structs

from odd_solver.placement.alternatives import MAX_TOP, find_frontier, find_top_plans
from odd_solver.placement.engines import Planner
from odd_solver.placement.explain import explain_open_boxes
from odd_solver.placement.grading import Grade, grade_steps
from odd_solver.placement.hints import Reveal, find_hint, read_history
from odd_solver.placement.solution import Solution
from odd_solver.rules.completion import complete_steps
from odd_solver.rules.steps import Step
from odd_solver.service.legal_steps import steps
from odd_solver.service.plans import Number, PlanReply, make_plan_fields, to_json_number
from odd_solver.service.question import Question
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.operation import Reply, define_operation


class SolveRequest(Question, frozen=True, kw_only=True):
    """`top` asks for that many plans in all. `why_open` explains the open boxes of the best."""

    top: Annotated[int, Meta(ge=1, le=MAX_TOP)] | None = None
    why_open: bool = False


class SolveReply(PlanReply, frozen=True, kw_only=True):
    """The best plan. Given `top`, `alternatives` holds the next best, each really different."""

    alternatives: list[PlanReply] | UnsetType = UNSET


class FrontierReply(Reply, frozen=True):
    """Every best trade-off, cheapest first. Unless `proved`, time ran out and some may be missing."""

    outcomes: list[PlanReply]
    proved: bool


class CheckRequest(Question, frozen=True, kw_only=True):
    """A position and a player's own steps."""

    steps: tuple[dict[str, Any], ...]


class CheckReply(PlanReply, frozen=True, kw_only=True):
    """The player's plan, the best one, and the cost that she gave away. `proved` is about `loss`."""

    best: PlanReply
    loss: Number


class HintRequest(Question, frozen=True, kw_only=True):
    """`steps` are the player's own so far, after any in `played`. Those up to her last roll cannot be taken back."""

    steps: tuple[dict[str, Any], ...] = ()
    reveal: Reveal = "whether"


class HintReply(Reply, frozen=True):
    """`undo` and `first` are null until `reveal` is `first`, and `plan` until it is `all`."""

    better: bool
    on_track: bool
    proved: bool
    text: str
    undo: int | None
    first: Step | None
    plan: PlanReply | None


def solve(request: SolveRequest, limit: Limit) -> SolveReply:
    """The best way to spend a roll."""
    start, goal, planner = request.to_problem(limit)
    return make_solve_reply(request, find_top_plans(start, goal, planner, request.top or 1), planner)


def make_solve_reply(request: SolveRequest, plans: list[Solution], planner: Planner) -> SolveReply:
    """The reply for the plans found. The planner goes on to explain open boxes, if that was asked."""
    reasons = explain_open_boxes(plans[0], planner) if request.why_open else None
    alternatives = [_make_plan_reply(request, plan, planner) for plan in plans[1:]] if request.top else UNSET
    return SolveReply(**make_plan_fields(plans[0], request.svg, reasons, planner.limit), alternatives=alternatives)


def _make_plan_reply(request: Question, plan: Solution, planner: Planner) -> PlanReply:
    return PlanReply(**make_plan_fields(plan, request.svg, limit=planner.limit))


def frontier(request: Question, limit: Limit) -> FrontierReply:
    """Every best trade-off between damage, time, tokens, loot and hits."""
    start, goal, planner = request.to_problem(limit)
    return make_frontier_reply(request, find_frontier(start, goal, planner), planner)


def make_frontier_reply(request: Question, plans: list[Solution], planner: Planner) -> FrontierReply:
    """The reply for the trade-offs found."""
    return FrontierReply([_make_plan_reply(request, plan, planner) for plan in plans], plans[-1].proved)


def check(request: CheckRequest, limit: Limit) -> CheckReply:
    """Grade a player's own steps against the best plan."""
    start, goal, planner = request.to_problem(limit)
    return make_check_reply(
        request, grade_steps(start, complete_steps(start, request.steps)[0], goal, planner), planner
    )


def make_check_reply(request: CheckRequest, grade: Grade, planner: Planner) -> CheckReply:
    """The reply for a grade."""
    played = make_plan_fields(grade.played, request.svg, limit=planner.limit)
    played["proved"] = grade.proved
    return CheckReply(**played, best=_make_plan_reply(request, grade.best, planner), loss=to_json_number(grade.loss))


def hint(request: HintRequest, limit: Limit) -> HintReply:
    """Whether a player is on track and can do better than stop; then the first move; then the whole plan."""
    start, goal, planner = structs.replace(request, played=()).to_problem(limit)
    found = find_hint(start, read_history(start, request.played, request.steps), goal, planner, request.reveal)
    plan = _make_plan_reply(request, found.plan, planner) if found.plan else None
    return HintReply(found.better, found.on_track, found.proved, found.text, found.undo, found.first, plan)


OPERATIONS = [
    define_operation("solve", solve),
    define_operation("frontier", frontier),
    define_operation("check", check),
    define_operation("hint", hint),
    define_operation("steps", steps),
]
