"""The operations on a roll: `solve`, `frontier`, `check`, `hint` and `steps`."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, UnsetType

from odd_solver.placement.explain import OpenBox, why_open
from odd_solver.placement.grading import grade
from odd_solver.placement.plan import Plan
from odd_solver.placement.solving import MAX_TOP, top_plans, trade_offs
from odd_solver.rules.steps import read_steps
from odd_solver.service.hints import hint
from odd_solver.service.moves import steps
from odd_solver.service.operation import Context, Reply, operation
from odd_solver.service.plans import Number, PlanReply, plan_fields, whole
from odd_solver.service.question import Question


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


def best_plans(request: SolveRequest, context: Context) -> tuple[list[Plan], tuple[OpenBox, ...] | None]:
    """The plans that a request asks for and, if it asks, why the best leaves boxes open."""
    start, goal, search = request.posed(context)
    plans = top_plans(start, goal, search, request.top or 1)
    return plans, why_open(plans[0], search) if request.why_open else None


def solve(request: SolveRequest, context: Context) -> SolveReply:
    """The best way to spend a roll."""
    (best, *others), reasons = best_plans(request, context)
    alternatives = [PlanReply(**plan_fields(plan, request.svg)) for plan in others] if request.top else UNSET
    return SolveReply(**plan_fields(best, request.svg, reasons), alternatives=alternatives)


def frontier(request: Question, context: Context) -> FrontierReply:
    """Every best trade-off between damage, time, tokens, loot and hits."""
    plans = trade_offs(*request.posed(context))
    return FrontierReply([PlanReply(**plan_fields(plan, request.svg)) for plan in plans], plans[-1].proved)


def check(request: CheckRequest, context: Context) -> CheckReply:
    """Grade a player's own steps against the best plan."""
    start, goal, search = request.posed(context)
    graded = grade(start, read_steps(request.steps), goal, search)
    played = plan_fields(graded.played, request.svg) | {"proved": graded.proved}
    return CheckReply(**played, best=PlanReply(**plan_fields(graded.best, request.svg)), loss=whole(graded.loss))


OPERATIONS = [
    operation("solve", solve),
    operation("frontier", frontier),
    operation("check", check),
    operation("hint", hint),
    operation("steps", steps),
]
