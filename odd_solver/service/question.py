"""The fields that every question about a roll has."""

from typing import Annotated

from msgspec import Meta

from odd_solver.placement.engines import TIME_LIMIT, Engine, Search
from odd_solver.placement.goal import Constraints, Goal, Weights
from odd_solver.rules.position import Position
from odd_solver.rules.setup import Setup, build
from odd_solver.tabletop.operation import Context

MAX_TIME_LIMIT = 10**6

_NO_CONSTRAINTS = Constraints()


class Question(Setup, frozen=True, kw_only=True):
    """A position, which plan is best in it, and how hard to look."""

    weights: Weights = Weights()
    constraints: Constraints = _NO_CONSTRAINTS
    engine: Engine = "auto"
    time_limit: Annotated[float, Meta(ge=0, le=MAX_TIME_LIMIT)] = TIME_LIMIT
    nodes: Annotated[int, Meta(ge=1, le=10**15)] | None = None
    svg: bool = False

    def posed(self, context: Context) -> tuple[Position, Goal, Search]:
        """The position, the goal and the search. The clock starts now."""
        start = build(self)
        if self.constraints != _NO_CONSTRAINTS:
            self.constraints.check(start)
        return start, Goal(self.weights, constraints=self.constraints), self.search(context)

    def search(self, context: Context) -> Search:
        """A search with the whole of `time_limit` before it."""
        return Search(self.engine, self.time_limit, self.nodes, context.memory_mb, context.stop)
