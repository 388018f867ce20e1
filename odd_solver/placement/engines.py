"""Which engine gets a position, and how long it may work."""

from typing import Literal, TypedDict

from msgspec import structs

from odd_solver.placement import kernel
from odd_solver.placement.goal import Answer, Constraints, Goal
from odd_solver.placement.plan import EngineName, Plan
from odd_solver.rules.effects import rolls
from odd_solver.rules.outcome import outcomes
from odd_solver.rules.position import Position
from odd_solver.tabletop.errors import BadRequest, Impossible, Unsupported
from odd_solver.tabletop.limits import Deadline, Stop
from odd_solver.tabletop.names import quoted, suggestion

TIME_LIMIT = 10.0
MEMORY_MB = 512
ENGINES = ("auto", "cpsat", "search")

# About a third of a second, which is what importing OR-Tools costs. Past it, CP-SAT is the better bet.
_NODES_BEFORE_CPSAT = 3_000_000

Engine = Literal["auto", "cpsat", "search"]


class Effort(TypedDict, total=False):
    """The keyword arguments that choose an engine and limit its work."""

    engine: Engine
    time_limit: float | None
    nodes: int | None
    memory_mb: int
    stop: Stop | None


class Search:
    """One call's choice of engine and its limits. The clock starts now, and runs over every position solved.

    `nodes` limits the kernel's work on each position; unlike a time limit it gives the same plan on every machine.
    """

    def __init__(
        self,
        engine: Engine = "auto",
        time_limit: float | None = TIME_LIMIT,
        nodes: int | None = None,
        memory_mb: int = MEMORY_MB,
        stop: Stop | None = None,
    ) -> None:
        if engine not in ENGINES:
            raise BadRequest(f"engine: unknown engine {quoted(engine)}{suggestion(str(engine), ENGINES)}")
        if nodes is not None and not (isinstance(nodes, int) and 0 < nodes < 2**62):
            raise BadRequest(f"nodes: expected a whole number from 1, got {quoted(nodes)}")
        if not (isinstance(memory_mb, int) and 16 <= memory_mb <= 2**20):
            raise BadRequest(f"memory_mb: expected a whole number from 16, got {quoted(memory_mb)}")
        self.engine = engine
        self.budget = kernel.Budget(Deadline(time_limit, stop), nodes, memory_mb)

    def best(self, position: Position, goal: Goal) -> Plan:
        """The best plan. Raises `Impossible` if none meets the goal."""
        plan, proved = self.find(position, goal)
        if plan is None:
            raise Impossible(f"constraints: no plan {'meets them' if proved else 'that meets them was found in time'}")
        return plan

    def find(self, position: Position, goal: Goal) -> tuple[Plan | None, bool]:
        """The best plan found, if any, and whether the search was complete."""
        constrained = goal.constraints != Constraints(cover=goal.constraints.cover)
        if constrained and self.engine == "search":
            raise Unsupported("constraints: all but 'cover' need the engine 'cpsat' or 'auto'")
        if self.engine == "search":
            kernel.require("the engine 'search'")
        if self.engine == "cpsat" or constrained or not kernel.available():
            return _plan(position, goal, self._on_cpsat(position, goal), "cpsat")
        if not kernel.fits(position):
            return self._outsize(position, goal)
        if self.engine == "search" or self.budget.nodes or position.has_chance:
            return _plan(position, goal, kernel.search(position, goal, self.budget), "search")
        return self._on_both(position, goal)

    def _on_both(self, position: Position, goal: Goal) -> tuple[Plan | None, bool]:
        """The kernel for a moment, then CP-SAT for half of the time left, then the kernel for the rest."""
        budget, deadline = self.budget, self.budget.deadline
        plan, proved = _plan(
            position, goal, kernel.search(position, goal, budget._replace(nodes=_NODES_BEFORE_CPSAT)), "search"
        )
        if not proved and not deadline():
            answer = self._on_cpsat(position, goal, Deadline(deadline.remaining / 2, deadline.stop))
            plan, proved = _better(plan, *_plan(position, goal, answer, "cpsat"))
        if not proved and not deadline():
            plan, proved = _better(plan, *_plan(position, goal, kernel.search(position, goal, budget), "search"))
        return plan, proved

    def _on_cpsat(self, position: Position, goal: Goal, deadline: Deadline | None = None) -> Answer:
        names = [name for name in _rolling_skills(position) if not goal.constraints.avoids(name)]
        if names or position.rolling:
            what = f"what rolls dice ({', '.join(map(quoted, names)) or 'the dice in the air'})"
            if self.engine == "auto" and goal.constraints == Constraints():
                kernel.require(f"without chance set to false, weighing {what}")
            raise Unsupported(f"CP-SAT cannot weigh {what}; set chance to false to leave that out")
        from odd_solver.placement import cpsat

        certain = position.without_chance() if position.has_chance else position
        return cpsat.solve(certain, goal, deadline or self.budget.deadline)

    def _outsize(self, position: Position, goal: Goal) -> tuple[Plan | None, bool]:
        """CP-SAT's plan for a position that the kernel cannot hold. It leaves out what rolls, and says so."""
        if position.rolling:
            raise Unsupported("only the kernel weighs dice in the air, and the position is too large for it")
        left_out = _rolling_skills(position)
        plan, proved = _plan(position, goal, self._on_cpsat(position.without_chance(), goal), "cpsat")
        if plan is None or not left_out:
            return plan, proved
        floor = min(goal.cost(each, position.scene.life) for each in outcomes(position, [True] * len(position.boxes)))
        proved = plan.cost <= floor
        return structs.replace(plan, proved=proved, bound=min(plan.cost, floor), left_out=left_out), proved


def _rolling_skills(position: Position) -> tuple[str, ...]:
    names = (offer.skill.id for offer in position.offers if any(rolls(variant) for _, variant in offer.variants))
    return tuple(dict.fromkeys(names))


def _plan(position: Position, goal: Goal, answer: Answer, engine: EngineName) -> tuple[Plan | None, bool]:
    return None if answer.steps is None else Plan.refereed(position, goal, answer, engine), answer.proved


def _better(earlier: Plan | None, later: Plan | None, proved: bool) -> tuple[Plan | None, bool]:
    """The later plan if it is proved or costs less, and otherwise the earlier one."""
    return later if proved or earlier is None or (later and later.cost < earlier.cost) else earlier, proved
