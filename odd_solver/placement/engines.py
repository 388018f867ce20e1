"""Chooses the engine for a position, and has the referee confirm what the engine found."""

from collections.abc import Collection, Iterable
from importlib.util import find_spec
from typing import Literal, NamedTuple, TypedDict, Unpack

from msgspec import structs

from odd_solver.placement import kernel
from odd_solver.placement.goal import EngineResult, Goal
from odd_solver.placement.monotonicity import find_bound_if_not_monotone
from odd_solver.placement.solution import EngineName, Solution
from odd_solver.rules.effects import rolls_dice
from odd_solver.rules.outcome import list_outcomes
from odd_solver.rules.position import Position
from odd_solver.tabletop.errors import BadRequest, Impossible, Unsupported
from odd_solver.tabletop.limits import MEMORY_MB, Limit, Stop
from odd_solver.tabletop.names import quote, suggest_names

TIME_LIMIT = 10.0
ENGINES = ("auto", "cpsat", "search")
CPSAT_PLATFORMS = "OR-Tools 9.15 has no build for Python 3.15, musl or Windows on ARM"
HOW_TO_GET_CPSAT = f"run pip install ortools ({CPSAT_PLATFORMS})"

Engine = Literal["auto", "cpsat", "search"]


class EngineOptions(TypedDict, total=False):
    """The keyword arguments that choose an engine and limit its work.

    Attributes:
        engine: `"search"` for the C++ kernel, `"cpsat"` for OR-Tools, or `"auto"`, the default.
        time_limit: The seconds after which the best plan so far is returned: 10 by default, or None for no limit.
        nodes: A limit on the kernel's work on each position. Unlike a time limit, it gives the same plan on every run.
        memory_mb: A cap on the kernel's tables, from 16; 512 by default.
        stop: A function that is called about every 20 ms. Once it returns true, the search ends as at the time limit.
    """

    engine: Engine
    time_limit: float | None
    nodes: int | None
    memory_mb: int
    stop: Stop | None


class SearchResult(NamedTuple):
    """The best solution found, if any, and whether the search was complete."""

    solution: Solution | None
    proved: bool


def refuse_unknown_options(given: Iterable[str], known: Collection[str]) -> None:
    """Refuse a keyword argument that is not one of the known ones."""
    for name in given:
        if name not in known:
            message, suggestions = f"unknown field {quote(name)}", suggest_names(name, sorted(known))
            raise BadRequest(message, suggestions=suggestions).reword(f"{message}{suggestions}", field=name)


def has_cpsat() -> bool:
    """Whether OR-Tools is installed."""
    return find_spec("ortools") is not None


def require_cpsat(what: str) -> None:
    """Say how to get OR-Tools, if `what` needs it and it is missing."""
    if not has_cpsat():
        raise Unsupported(f"{what} needs OR-Tools, which is not installed; {HOW_TO_GET_CPSAT}")


def list_engines() -> list[str]:
    """The engines that work in this installation."""
    works = {"auto": kernel.is_available() or has_cpsat(), "cpsat": has_cpsat(), "search": kernel.is_available()}
    return [engine for engine in ENGINES if works[engine]]


class Planner:
    """Finds plans with one choice of engine, under one limit that runs over every position it solves."""

    def __init__(self, engine: Engine, limit: Limit) -> None:
        if engine not in ENGINES:
            raise BadRequest(
                f"unknown engine {quote(engine)}", suggestions=suggest_names(str(engine), ENGINES), field="engine"
            )
        self.engine, self.limit = engine, limit

    @classmethod
    def from_options(cls, **options: Unpack[EngineOptions]) -> "Planner":
        """The planner that a caller's keyword arguments describe. Its clock starts now."""
        refuse_unknown_options(options, EngineOptions.__optional_keys__)
        seconds, memory_mb = options.get("time_limit", TIME_LIMIT), options.get("memory_mb", MEMORY_MB)
        limit = Limit(seconds, options.get("stop"), nodes=options.get("nodes"), memory_mb=memory_mb)
        return cls(options.get("engine", "auto"), limit)

    def find_best(self, position: Position, goal: Goal) -> Solution:
        """The best plan. Raises `Impossible` if none meets the goal's constraints."""
        solution, proved = self.search(position, goal)
        if solution is None:
            raise Impossible(
                f"no plan {'meets them' if proved else 'that meets them was found in time'}", field="constraints"
            )
        return solution

    def search_if_time_left(self, position: Position, goal: Goal) -> SearchResult:
        """As `search`, but it finds nothing if the limit is already reached."""
        return SearchResult(None, False) if self.limit.is_reached() else self.search(position, goal)

    def search(self, position: Position, goal: Goal) -> SearchResult:
        """Search a position with the engine that suits it."""
        result = self._run_engine(position, goal)
        if result.solution and (bound := find_bound_if_not_monotone(position, goal)) is not None:
            return _limit_proof(result.solution, bound)
        return result

    def _run_engine(self, position: Position, goal: Goal) -> SearchResult:
        if self.engine == "cpsat":
            return self._run_cpsat(position, goal, "the engine 'cpsat'")
        if self.engine == "search":
            kernel.require("the engine 'search'")
        if not kernel.is_available():
            if not has_cpsat():
                kernel.require("without OR-Tools, solving")
            result = self._run_cpsat(position, goal, "solving without the C++ kernel")
            kernel.warn_if_missing()
            return result
        if not kernel.fits(position):
            return self._solve_oversized(position, goal)
        return _confirm(position, goal, kernel.search(position, goal, self.limit), "search")

    def _run_cpsat(self, position: Position, goal: Goal, why: str) -> SearchResult:
        """Run CP-SAT. `why` says what needs it, for the error if it is not installed."""
        names = [name for name in list_rolling_skills(position) if not goal.constraints.avoids(name)]
        if names or position.rolling:
            what = f"what rolls dice ({', '.join(map(quote, names)) or 'the dice in the air'})"
            if self.engine == "auto":
                kernel.require(f"without chance set to false, weighing {what}")
            raise Unsupported(f"CP-SAT cannot weigh {what}; set chance to false to leave that out")
        require_cpsat(why)
        from odd_solver.placement import cpsat

        certain = position.without_chance() if position.has_chance else position
        return _confirm(position, goal, cpsat.solve(certain, goal, self.limit), "cpsat")

    def _solve_oversized(self, position: Position, goal: Goal) -> SearchResult:
        """CP-SAT's plan for a position that the kernel cannot hold. It leaves out what rolls, and says so."""
        if position.rolling:
            raise Unsupported("only the kernel weighs dice in the air, and the position is too large for it")
        result = self._run_cpsat(position.without_chance(), goal, "a position too large for the kernel")
        if result.solution is None or not (left_out := list_rolling_skills(position)):
            return result
        final = structs.replace(result.solution.final, scene=position.scene)
        solution = structs.replace(result.solution, position=position, final=final, left_out=left_out)
        all_covered = list_outcomes(position, [True] * len(position.boxes))
        return _limit_proof(solution, min(goal.compute_cost(outcome, position.scene) for outcome in all_covered))


def list_rolling_skills(position: Position) -> tuple[str, ...]:
    """The ids of the skills and potions that can still be used, and would roll dice."""
    names = (offer.skill.id for offer in position.offers if any(rolls_dice(variant) for _, variant in offer.variants))
    return tuple(dict.fromkeys(names))


def _confirm(position: Position, goal: Goal, found: EngineResult, engine: EngineName) -> SearchResult:
    solution = None if found.steps is None else Solution.refereed(position, goal, found, engine)
    return SearchResult(solution, found.proved)


def _limit_proof(solution: Solution, bound: float) -> SearchResult:
    """The solution when its engine's proof does not hold, and all that is known is a `bound` on the cost."""
    proved = solution.cost <= bound
    return SearchResult(structs.replace(solution, proved=proved, bound=min(solution.cost, bound)), proved)
