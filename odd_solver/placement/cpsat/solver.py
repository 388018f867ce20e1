"""Runs CP-SAT on a model, so that a limit or Ctrl-C can stop it."""

import math
import threading
from collections.abc import Iterator, Mapping, Sequence
from concurrent import futures
from typing import NamedTuple

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, CpSolver

from odd_solver.placement.cpsat.counts import Amount, Reader, weighed
from odd_solver.tabletop.limits import Limit

_POLL_SECONDS = 0.02

# Aims share one objective up to this range, past which the linear relaxation loses its precision.
_WIDEST_OBJECTIVE = 10**10

# One worker gives the same plan every time. The linear relaxation does most of the proving.
_PARAMETERS = {
    "num_workers": 1,
    "catch_sigint_signal": False,
    "linearization_level": 2,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
}

# Presolve and cuts slow the usual position, and speed the rare one tenfold. Deterministic time counts work.
_QUICK = {
    "cp_model_presolve": False,
    "cut_level": 0,
    "search_branching": cp_model.LP_SEARCH,
    "max_deterministic_time": 0.02,
}
_THOROUGH = {"cp_model_presolve": True, "max_num_cuts": 50}
_TIE_BREAK = {"max_deterministic_time": 0.5}


class Model(CpModel):
    def _add_pre_pep8_methods(self) -> None:
        """Leave out the old spellings of the methods, which take longer to bind than a small model does to build."""


class Result(NamedTuple):
    """The best solution found, if any; whether the search was complete; and a bound on the first aim."""

    read: Reader | None
    proved: bool
    bound: int


def minimize(model: CpModel, aims: Sequence[Amount], ties: Sequence[Amount], limit: Limit, *, cuts: bool) -> Result:
    """The solution with the least first aim, among those the least second aim, and so on.

    `ties` come after the aims. They get a fixed amount of work, and have no part in whether the result is proved.
    `cuts` pay only where the linear relaxation holds nearly all of the model.
    """
    (everything, scale), *rest = _merged([*aims, *ties])
    read, proved, least = _solve(model, everything, _QUICK, limit)
    if proved and (read is None or not rest):
        return Result(read, proved, least // scale)
    thorough = {**_THOROUGH, "cut_level": int(cuts)}
    bounds = [least // scale]
    for objective, scale in _merged(aims):  # Only the first objective holds the first aim, and so bounds it.
        found, proved, least = _solve(model, objective, thorough, limit)
        read = found or read
        bounds.append(least // scale)
        if found is None or not proved:
            return Result(read, proved, max(bounds[:2]))
        model.add(objective.value == found(objective.value))
    for objective, _ in _merged(ties):
        read = _solve(model, objective, thorough | _TIE_BREAK, limit).read or read
    return Result(read, True, bounds[1])


def _merged(aims: Sequence[Amount]) -> Iterator[tuple[Amount, int]]:
    """The aims as few objectives, each with the weight that it gives its first aim."""
    objective, scale = aims[0], 1
    for aim in aims[1:]:
        span = aim.most - aim.least + 1
        if span > 1 and span * (objective.most - objective.least) > _WIDEST_OBJECTIVE:
            yield objective, scale
            objective, scale = aim, 1
        elif span > 1:
            objective, scale = weighed((span, objective), (1, Amount(aim.value - aim.least, span - 1))), scale * span
    yield objective, scale


def _solve(model: CpModel, objective: Amount, effort: Mapping[str, object], limit: Limit) -> Result:
    """Minimize one objective. The solution is left in the model, as a hint for the next search."""
    if limit.is_reached():
        return Result(None, False, objective.least)
    model.minimize(objective.value)
    solver = CpSolver()
    for name, value in {**_PARAMETERS, **effort, "max_time_in_seconds": limit.remaining}.items():
        setattr(solver.parameters, name, value)
    status = _run(solver, model, limit)
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return Result(None, status == cp_model.INFEASIBLE, objective.least)
    model.proto.clear_solution_hint()
    model.proto.solution_hint.vars.extend(range(len(model.proto.variables)))
    model.proto.solution_hint.values.extend(solver.response_proto.solution)
    return Result(solver.value, status == cp_model.OPTIMAL, math.floor(solver.best_objective_bound))


def _run(solver: CpSolver, model: CpModel, limit: Limit) -> cp_model.CpSolverStatus:
    """Solve on another thread, since Python handles no signal while CP-SAT holds this one."""
    # Not by an executor: Ctrl-C inside its `submit` would leave a search that nothing holds.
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
    if search.cancelled():
        return cp_model.UNKNOWN
    if search.result() == cp_model.MODEL_INVALID:
        raise RuntimeError(f"CP-SAT refused the model, which is a bug: {model.validate()}")
    return search.result()
