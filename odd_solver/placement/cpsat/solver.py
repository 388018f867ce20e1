"""Runs CP-SAT on a model, so that a deadline or Ctrl-C can stop it."""

import threading
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, CpSolver

from odd_solver.placement.cpsat.consequences import Amount, weighed
from odd_solver.placement.cpsat.counts import Reader
from odd_solver.tabletop.limits import Deadline

_POLL_SECONDS = 0.02
_WIDEST_OBJECTIVE = 10**10

_PARAMETERS = {
    "num_workers": 1,
    "catch_sigint_signal": False,
    "linearization_level": 2,
    "cut_level": 0,
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
}


class Result(NamedTuple):
    """The best solution found, if any; whether the search was complete; and a bound on the first aim."""

    read: Reader | None
    proved: bool
    bound: int


def minimize(model: CpModel, aims: Sequence[Amount], deadline: Deadline) -> Result:
    """The solution with the least first aim, among those the least second aim, and so on."""
    read: Reader | None = None
    bound = aims[0].least
    for objective, scale in _merged(aims):
        model.minimize(objective.value)
        solver = CpSolver()
        status = _run(solver, model, deadline)
        if read is None and status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            bound = max(bound, int(solver.best_objective_bound) // scale)
        if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            read = solver.value
        if status != cp_model.OPTIMAL:
            return Result(read, status == cp_model.INFEASIBLE, bound)
        model.add(objective.value == solver.value(objective.value))
        model.clear_hints()
        model.proto.solution_hint.vars.extend(range(len(model.proto.variables)))
        model.proto.solution_hint.values.extend(solver.response_proto.solution)
    return Result(read, True, bound)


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


def _run(solver: CpSolver, model: CpModel, deadline: Deadline) -> cp_model.CpSolverStatus:
    """Solve on another thread, since Python handles no signal while CP-SAT holds this one."""
    statuses = []
    for name, value in _PARAMETERS.items():
        setattr(solver.parameters, name, value)
    if deadline():
        return cp_model.UNKNOWN
    solver.parameters.max_time_in_seconds = deadline.remaining
    done = threading.Event()

    def work() -> None:
        try:
            statuses.append(solver.solve(model))
        finally:
            done.set()

    threading.Thread(target=work).start()
    try:
        while not done.wait(_POLL_SECONDS) and not deadline():
            pass
    finally:
        while not done.is_set():
            solver.stop_search()
            done.wait(_POLL_SECONDS)
    if statuses in ([], [cp_model.MODEL_INVALID]):
        raise RuntimeError(f"CP-SAT refused the model, which is a bug: {model.validate()}")
    return statuses[0]
