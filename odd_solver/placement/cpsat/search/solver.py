"""Runs CP-SAT on a model, so that a limit or Ctrl-C can stop it."""

import math
import threading
from collections.abc import Iterator, Mapping, Sequence
from concurrent import futures
from typing import NamedTuple

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, CpSolver

from odd_solver.placement.cpsat.model.variables import BoundedExpr, Reader, weighted_sum
from odd_solver.tabletop.limits import Limit

_POLL_SECONDS = 0.02
# The quick try on a model this small is over too soon for anyone to want to stop it.
_FEW_VARIABLES = 300

# Several objectives are merged into one up to this range, past which the linear relaxation loses its precision.
_WIDEST_OBJECTIVE = 10**10

Parameters = Mapping[str, object]
"""Values for the fields of CP-SAT's `SatParameters`."""

# One worker gives the same plan every time. The linear relaxation does most of the proving.
_COMMON = {
    "num_workers": 1,
    "catch_sigint_signal": False,
    "linearization_level": 2,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
}

# Presolve and cuts slow the usual position, and speed the rare one tenfold, so a quick try without them comes first.
# CP-SAT's deterministic time counts work, and is the same on every machine.
_QUICK = {
    "cp_model_presolve": False,
    "use_sat_inprocessing": False,
    "new_linear_propagation": False,
    "cut_level": 0,
    "search_branching": cp_model.LP_SEARCH,
    "max_deterministic_time": 0.02,
}
THOROUGH = {"cp_model_presolve": True, "max_num_cuts": 50, "cut_level": 0}
_TIE_BREAK = {"max_deterministic_time": 0.5}


class InvalidModel(RuntimeError):
    """CP-SAT refused a model or its parameters."""


class SolverResult(NamedTuple):
    """The best solution found, if any; whether the search was complete; and a lower bound on the objective."""

    read: Reader | None
    proved: bool
    bound: float


def minimize_in_order(
    model: CpModel, objectives: Sequence[BoundedExpr], ties: Sequence[BoundedExpr], limit: Limit, use_cuts: bool
) -> SolverResult:
    """The solution with the least first objective, among those the least second, and so on. The first gives the bound.

    `ties` come after the objectives, and have no part in whether the result is proved. Cuts pay only where the linear
    relaxation holds nearly all of the model.
    """

    def minimize(objective: BoundedExpr, scale: int, parameters: Parameters) -> SolverResult:
        model.minimize(objective.value)
        read, proved, bound = run_solver(model, parameters, limit)
        return SolverResult(read, proved, math.floor(max(bound, objective.least)) // scale)

    first, *rest = _merge([*objectives, *ties])
    read, proved, bound = minimize(*first, _QUICK)
    if proved and (read is None or not rest):
        return SolverResult(read, proved, bound)
    thorough = {**THOROUGH, "cut_level": int(use_cuts)}
    for index, (objective, scale) in enumerate(_merge(objectives)):
        found, proved, least = minimize(objective, scale, thorough)
        read, bound = found or read, bound if index else max(bound, least)
        if found is None or not proved:
            return SolverResult(read, proved, bound)
        model.add(objective.value == found(objective.value))
    assert read is not None
    return SolverResult(break_ties(model, read, ties, thorough, limit), True, bound)


def break_ties(
    model: CpModel, read: Reader, ties: Sequence[BoundedExpr], parameters: Parameters, limit: Limit
) -> Reader:
    """Starting from a solution, lower each of `ties` in turn, as far as a fixed amount of work can."""
    for objective, _ in _merge(ties):
        model.minimize(objective.value)
        if found := run_solver(model, {**parameters, **_TIE_BREAK}, limit).read:
            read = min(found, read, key=lambda each: each(objective.value))
        model.add(objective.value == read(objective.value))
    return read


def _merge(objectives: Sequence[BoundedExpr]) -> Iterator[tuple[BoundedExpr, int]]:
    """The objectives as few weighted sums that keep their order, each with the weight that it gives its first term."""
    merged, scale = objectives[0], 1
    for each in objectives[1:]:
        span = each.most - each.least + 1
        if span > 1 and span * (merged.most - merged.least) > _WIDEST_OBJECTIVE:
            yield merged, scale
            merged, scale = each, 1
        elif span > 1:
            merged, scale = (
                weighted_sum((span, merged), (1, BoundedExpr(each.value - each.least, span - 1))),
                scale * span,
            )
    yield merged, scale


def run_solver(model: CpModel, parameters: Parameters, limit: Limit) -> SolverResult:
    """Solve a model once, for the objective that it has. The solution stays in it as a hint for the next search."""
    if limit.is_reached():
        return SolverResult(None, False, -math.inf)
    solver = CpSolver()
    for name, value in {**_COMMON, **parameters, "max_time_in_seconds": limit.remaining}.items():
        set_parameter(solver, name, value)
    is_brief = parameters is _QUICK and len(model.proto.variables) <= _FEW_VARIABLES
    status = solver.solve(model) if is_brief else _solve_on_thread(solver, model, limit)
    if status == cp_model.MODEL_INVALID:
        raise InvalidModel(solver.solution_info())
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return SolverResult(None, status == cp_model.INFEASIBLE, -math.inf)
    model.proto.clear_solution_hint()
    model.proto.solution_hint.vars.extend(range(len(model.proto.variables)))
    model.proto.solution_hint.values.extend(solver.response_proto.solution)
    return SolverResult(solver.value, status == cp_model.OPTIMAL, solver.best_objective_bound)


def set_parameter(solver: CpSolver, name: str, value: object) -> None:
    if isinstance(value, list | tuple):
        getattr(solver.parameters, name).extend(value)
    else:
        setattr(solver.parameters, name, value)


def _solve_on_thread(solver: CpSolver, model: CpModel, limit: Limit) -> cp_model.CpSolverStatus:
    """Solve on another thread, since Python handles no signal while CP-SAT holds this one."""
    # An executor will not do: Ctrl-C inside its `submit` would leave a search running with no handle to stop it by.
    search = futures.Future[cp_model.CpSolverStatus]()

    def work() -> None:
        if search.set_running_or_notify_cancel():
            try:
                search.set_result(solver.solve(model))
            except Exception as error:
                search.set_exception(error)

    thread = threading.Thread(target=work)
    try:
        thread.start()
        while not futures.wait([search], _POLL_SECONDS).done and not limit.is_reached():
            pass
    finally:
        while not (search.cancel() or search.done()):
            solver.stop_search()
            futures.wait([search], _POLL_SECONDS)
        if thread.is_alive():
            thread.join()
    return cp_model.UNKNOWN if search.cancelled() else search.result()
