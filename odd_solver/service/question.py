"""The fields that every question about a roll has."""

from typing import Annotated

from msgspec import Meta

from odd_solver.placement.engines import TIME_LIMIT, Engine, Planner
from odd_solver.placement.goal import Constraints, Goal, Weights
from odd_solver.rules.position import Position
from odd_solver.rules.setup import Setup, build_position
from odd_solver.tabletop.limits import Limit

MAX_TIME_LIMIT = 10**6


class Question(Setup, frozen=True, kw_only=True):
    """A position, which plan is best in it, and how hard to look."""

    weights: Weights | None = None
    constraints: Constraints | None = None
    engine: Engine = "auto"
    time_limit: Annotated[float, Meta(ge=0, le=MAX_TIME_LIMIT)] = TIME_LIMIT
    nodes: Annotated[int, Meta(ge=1, le=10**15)] | None = None
    svg: bool = False

    def to_problem(self, limit: Limit) -> tuple[Position, Goal, Planner]:
        """The position, the goal and the planner. The clock starts now."""
        start = build_position(self)
        if constraints := self.constraints:
            constraints.check(start)
        return start, Goal.of(self.weights, None, constraints, start.scene), self.make_planner(limit)

    def make_planner(self, limit: Limit) -> Planner:
        """A planner with the whole of `time_limit` before it."""
        return Planner(self.engine, limit.narrow(self.time_limit, nodes=self.nodes))
