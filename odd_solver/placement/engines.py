"""Which engine gets a position, and how long it may work."""

from typing import Literal, TypedDict, Unpack

from msgspec import structs

from odd_solver.placement import kernel
from odd_solver.placement.goal import Constraints, EngineResult, Goal
from odd_solver.placement.solution import EngineName, Solution
from odd_solver.rules.effects import rolls_dice
from odd_solver.rules.outcome import list_outcomes
from odd_solver.rules.position import Position
from odd_solver.tabletop.errors import BadRequest, Impossible, Unsupported
from odd_solver.tabletop.limits import MEMORY_MB, Limit, Stop
from odd_solver.tabletop.names import quote, suggest_names

TIME_LIMIT = 10.0
ENGINES = ("auto", "cpsat", "search")

# About a third of a second, which is what importing OR-Tools costs. Past it, CP-SAT is the better bet.
_NODES_BEFORE_CPSAT = 3_000_000

Engine = Literal["auto", "cpsat", "search"]


class EngineOptions(TypedDict, total=False):
    """The keyword arguments that choose an engine and limit its work."""

    engine: Engine
    time_limit: float | None
    nodes: int | None
    memory_mb: int
    stop: Stop | None


class Planner:
    """Finds plans with one choice of engine, under one limit that runs over every position it solves."""

    def __init__(self, engine: Engine, limit: Limit) -> None:
        if engine not in ENGINES:
            raise BadRequest(f"engine: unknown engine {quote(engine)}{suggest_names(str(engine), ENGINES)}")
        self.engine, self.limit = engine, limit

    @classmethod
    def from_options(cls, **options: Unpack[EngineOptions]) -> "Planner":
        """The planner that a caller's keyword arguments describe. Its clock starts now."""
        if unknown := [name for name in options if name not in EngineOptions.__optional_keys__]:
            known = sorted(EngineOptions.__optional_keys__)
            raise BadRequest(f"unknown field {quote(unknown[0])}{suggest_names(unknown[0], known)}")
        seconds, memory_mb = options.get("time_limit", TIME_LIMIT), options.get("memory_mb", MEMORY_MB)
        limit = Limit(seconds, options.get("stop"), nodes=options.get("nodes"), memory_mb=memory_mb)
        return cls(options.get("engine", "auto"), limit)

    def find_best(self, position: Position, goal: Goal) -> Solution:
        """The best plan. Raises `Impossible` if none meets the goal."""
        plan, proved = self.find(position, goal)
        if plan is None:
            raise Impossible(f"constraints: no plan {'meets them' if proved else 'that meets them was found in time'}")
        return plan

    def find(self, position: Position, goal: Goal) -> tuple[Solution | None, bool]:
        """The best plan found, if any, and whether the search was complete."""
        constrained = goal.constraints != Constraints(cover=goal.constraints.cover)
        if constrained and self.engine == "search":
            raise Unsupported("constraints: all but 'cover' need the engine 'cpsat' or 'auto'")
        if self.engine == "search":
            kernel.require("the engine 'search'")
        if self.engine == "cpsat" or constrained or not kernel.is_available():
            return _plan(position, goal, self._on_cpsat(position, goal), "cpsat")
        if not kernel.fits(position):
            return self._outsize(position, goal)
        if self.engine == "search" or self.limit.nodes or position.has_chance:
            return _plan(position, goal, kernel.search(position, goal, self.limit), "search")
        return self._on_both(position, goal)

    def _on_both(self, position: Position, goal: Goal) -> tuple[Solution | None, bool]:
        """The kernel for a moment, then CP-SAT for half of the time left, then the kernel for the rest."""
        limit = self.limit
        plan, proved = _plan(
            position, goal, kernel.search(position, goal, limit.narrow(nodes=_NODES_BEFORE_CPSAT)), "search"
        )
        if not proved and not limit.is_reached():
            answer = self._on_cpsat(position, goal, limit.narrow(limit.remaining / 2))
            plan, proved = _better(plan, *_plan(position, goal, answer, "cpsat"))
        if not proved and not limit.is_reached():
            plan, proved = _better(plan, *_plan(position, goal, kernel.search(position, goal, limit), "search"))
        return plan, proved

    def _on_cpsat(self, position: Position, goal: Goal, limit: Limit | None = None) -> EngineResult:
        names = [name for name in _rolling_skills(position) if not goal.constraints.avoids(name)]
        if names or position.rolling:
            what = f"what rolls dice ({', '.join(map(quote, names)) or 'the dice in the air'})"
            if self.engine == "auto" and goal.constraints == Constraints():
                kernel.require(f"without chance set to false, weighing {what}")
            raise Unsupported(f"CP-SAT cannot weigh {what}; set chance to false to leave that out")
        from odd_solver.placement import cpsat

        certain = position.without_chance() if position.has_chance else position
        return cpsat.solve(certain, goal, limit or self.limit)

    def _outsize(self, position: Position, goal: Goal) -> tuple[Solution | None, bool]:
        """CP-SAT's plan for a position that the kernel cannot hold. It leaves out what rolls, and says so."""
        if position.rolling:
            raise Unsupported("only the kernel weighs dice in the air, and the position is too large for it")
        left_out = _rolling_skills(position)
        plan, proved = _plan(position, goal, self._on_cpsat(position.without_chance(), goal), "cpsat")
        if plan is None or not left_out:
            return plan, proved
        floor = min(
            goal.compute_cost(each, position.scene) for each in list_outcomes(position, [True] * len(position.boxes))
        )
        proved = plan.cost <= floor
        return structs.replace(plan, proved=proved, bound=min(plan.cost, floor), left_out=left_out), proved


def _rolling_skills(position: Position) -> tuple[str, ...]:
    names = (offer.skill.id for offer in position.offers if any(rolls_dice(variant) for _, variant in offer.variants))
    return tuple(dict.fromkeys(names))


def _plan(position: Position, goal: Goal, answer: EngineResult, engine: EngineName) -> tuple[Solution | None, bool]:
    return None if answer.steps is None else Solution.refereed(position, goal, answer, engine), answer.proved


def _better(earlier: Solution | None, later: Solution | None, proved: bool) -> tuple[Solution | None, bool]:
    """The later plan if it is proved or costs less, and otherwise the earlier one."""
    return later if proved or earlier is None or (later and later.cost < earlier.cost) else earlier, proved
