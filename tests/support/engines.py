"""Marks that run a test on the engines, and helpers to state small positions."""

import pytest

from odd_solver import Box
from odd_solver.rules.steps import Trade, Use
from tests.support.requests import needs_cpsat, needs_kernel

both_engines = pytest.mark.parametrize(
    "engine", [pytest.param("cpsat", marks=needs_cpsat), pytest.param("search", marks=needs_kernel)]
)

_COLORS = {"S": "strength", "A": "agility", "M": "magic", "*": "any"}


def box(need, damage=1, **more):
    """A box such as `S5`, or `*5` for a grey one."""
    return Box(_COLORS[need[0]], int(need[1:]), damage=damage, **more)


def length(plan):
    """A plan's number of uses and of trades."""
    return tuple(sum(isinstance(step, kind) for step in plan.steps) for kind in (Use, Trade))
