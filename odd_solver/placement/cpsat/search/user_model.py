"""Solves a model that a user has changed, and so assumes nothing about its constraints or its objective."""

from collections.abc import Mapping, Sequence

from ortools.sat.python.cp_model import CpModel, CpSolver, LinearExpr

from odd_solver.placement.cpsat.model.variables import BoundedExpr, Reader
from odd_solver.placement.cpsat.search.solver import (
    THOROUGH,
    InvalidModel,
    Parameters,
    SolverResult,
    break_ties,
    run_solver,
    set_parameter,
)
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.names import quote, suggest_names


def check_parameters(parameters: Mapping[str, object]) -> None:
    """Refuse a name that CP-SAT does not know as a parameter, and a value of the wrong type."""
    solver = CpSolver()
    known = [name for name, each in vars(type(solver.parameters)).items() if isinstance(each, property)]
    for name, value in parameters.items():
        if name not in known:
            raise BadRequest(f"CP-SAT has no parameter {quote(name)}", suggestions=suggest_names(name, known))
        try:
            set_parameter(solver, name, value)
        except (AttributeError, RuntimeError, TypeError):
            raise BadRequest(f"CP-SAT does not take {quote(value)} for this parameter", field=name) from None


def solve_user_model(model: CpModel, ties: Sequence[BoundedExpr], parameters: Parameters, limit: Limit) -> SolverResult:
    """The best solution for the model's own objective, and among equals one with low `ties`."""
    parameters = {**THOROUGH, **parameters}
    try:
        result = run_solver(model, parameters, limit)
    except InvalidModel as error:
        raise BadRequest(f"CP-SAT refuses the model or its parameters: {error}") from None
    if result.read is None:
        return result
    return result._replace(read=break_ties(_fix_objective(model, result.read), result.read, ties, parameters, limit))


def _fix_objective(model: CpModel, read: Reader) -> CpModel:
    """A copy of the model whose solutions are all as good as this one, so that it is free for another objective."""
    copy, proto = model.clone(), model.proto
    if proto.has_floating_point_objective():  # A constraint takes no fractions, so each term keeps its value.
        for variable in map(copy.get_int_var_from_proto_index, proto.floating_point_objective.vars):
            copy.add(variable == read(variable))
    elif proto.has_objective():
        variables = list(map(copy.get_int_var_from_proto_index, proto.objective.vars))
        objective = LinearExpr.weighted_sum(variables, list(proto.objective.coeffs))
        copy.add(objective == read(objective))
    copy.proto.clear_floating_point_objective()
    return copy
