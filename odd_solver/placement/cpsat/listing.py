"""A CP-SAT model as text that a person can read, with its constraints grouped under their names."""

import re
from collections.abc import Iterable, Sequence

from ortools.sat.python.cp_model import INT_MAX, INT_MIN, CpModel
from ortools.sat.python.cp_model_helper import ConstraintProto

from odd_solver.placement.cpsat.model.rulebook import Rule
from odd_solver.tabletop.display.text import format_count

_WIDTH = 100
_UNNAMED = "Your own constraints"


def format_model(model: CpModel) -> str:
    """The model's constraints under the rules that they state, then its objective and the ranges of its variables."""
    proto = model.proto
    names = [variable.name or f"variable{index}" for index, variable in enumerate(proto.variables)]
    sections: dict[str, dict[str, None]] = {rule: {} for rule in Rule}
    for constraint in proto.constraints:
        sections.setdefault(constraint.name or _UNNAMED, {})[_format_constraint(constraint, names)] = None
    if objective := _format_objective(model, names):
        sections["Objective"] = {objective: None}
    ranges = (f"{name}: {_format_domain(list(each.domain))}" for name, each in zip(names, proto.variables, strict=True))
    sections["Variables"] = dict.fromkeys(ranges)
    size = f"{format_count(len(names), 'variable')}, {format_count(len(proto.constraints), 'constraint')}"
    blocks = ("\n  ".join([f"{title}:", *map(_wrap, lines)]) for title, lines in sections.items() if lines)
    return "\n\n".join([size, *blocks])


def _wrap(line: str) -> str:
    """A long line as several, each of which starts with an operator."""
    first, *terms = re.split(r" (?=[-+=] |[<>]= )", line)
    lines = [first]
    for term in terms:
        starts_right_side = term[0] in "<>=" and len(line) > _WIDTH and len(lines[-1]) > _WIDTH // 2
        if starts_right_side or len(lines[-1]) + len(term) >= _WIDTH:
            lines.append("     ")
        lines[-1] += f" {term}"
    return "\n".join(lines)


def _format_constraint(constraint: ConstraintProto, names: Sequence[str]) -> str:
    def join_literals(word: str, literals: Iterable[int]) -> str:
        return f" {word} ".join(names[each] if each >= 0 else f"not {names[~each]}" for each in literals)

    if constraint.has_linear():
        linear = constraint.linear
        text = _format_linear(_name_terms(linear.vars, linear.coeffs, names), list(linear.domain))
    elif constraint.has_bool_or():
        text = join_literals("or", constraint.bool_or.literals) or "false"
    elif constraint.has_bool_and():
        text = join_literals("and", constraint.bool_and.literals) or "true"
    elif constraint.has_lin_max():
        sides = (constraint.lin_max.target, *constraint.lin_max.exprs)
        target, *options = (_format_sum(_name_terms(each.vars, each.coeffs, names), each.offset) for each in sides)
        text = f"{target} = max({', '.join(options)})"
    else:  # Only a user adds the other kinds. CP-SAT's own text gives their variables by number.
        return " ".join(str(constraint).split())
    conditions = join_literals("and", constraint.enforcement_literal)
    return f"if {conditions}: {text}" if conditions else text


def _name_terms(variables: Iterable[int], factors: Iterable[float], names: Sequence[str]) -> list[tuple[float, str]]:
    return [(factor, names[index]) for index, factor in zip(variables, factors, strict=True)]


def _format_linear(terms: list[tuple[float, str]], domain: list[int]) -> str:
    """A linear constraint, with each term on the side where it is positive."""
    low, high = domain if len(domain) == 2 else (0, 1)
    if low != high and low > INT_MIN and high < INT_MAX:
        return f"{_format_sum(terms)} is {_format_domain(domain)}"
    sign, limit = ("=", low) if low == high else (">=", low) if high == INT_MAX else ("<=", high)
    if low == high and terms and abs(terms[-1][0]) == 1 and "[" not in terms[-1][1]:  # It defines its last variable.
        *rest, (own, name) = terms
        return f"{name} = {_format_sum([(-own * factor, other) for factor, other in rest], own * limit)}"
    left, right = [term for term in terms if term[0] > 0], [(-factor, name) for factor, name in terms if factor < 0]
    if right and (not left or (sign == ">=" and limit <= 0) or (sign == "=" and len(right) > len(left))):
        left, right, sign, limit = right, left, sign.translate(str.maketrans("<>", "><")), -limit
    return f"{_format_sum(left)} {sign} {_format_sum(right, limit)}"


def _format_sum(terms: Iterable[tuple[float, str]], constant: float = 0) -> str:
    parts = [(factor, name if abs(factor) == 1 else f"{abs(factor):.15g} {name}") for factor, name in terms]
    parts += [(constant, f"{abs(constant):.15g}")] if constant or not parts else []
    parts.sort(key=lambda part: part[0] < 0)
    return " ".join(f"{'-' if factor < 0 else '+'} {text}" for factor, text in parts).removeprefix("+ ")


def _format_domain(domain: list[int]) -> str:
    def format_interval(low: int, high: int) -> str:
        if low == INT_MIN or high == INT_MAX:
            return f"at most {high}" if low == INT_MIN else f"at least {low}"
        return str(low) if low == high else f"{low} to {high}"

    return " or ".join(map(format_interval, domain[::2], domain[1::2]))


def _format_objective(model: CpModel, names: Sequence[str]) -> str:
    if model.proto.has_floating_point_objective():
        real = model.proto.floating_point_objective
        total = _format_sum(_name_terms(real.vars, real.coeffs, names), real.offset)
        return f"{'maximize' if real.maximize else 'minimize'} {total}"
    if not model.proto.has_objective():
        return ""
    whole = model.proto.objective
    sign = -1 if whole.scaling_factor < 0 else 1  # CP-SAT stores a maximum as the minimum of the negative.
    total = _format_sum(_name_terms(whole.vars, [sign * each for each in whole.coeffs], names), sign * whole.offset)
    return f"{'maximize' if sign < 0 else 'minimize'} {total}"
