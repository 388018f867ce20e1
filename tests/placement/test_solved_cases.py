"""Positions whose answers separate solvers computed: all on the kernel, and a spread on CP-SAT."""

import pytest

from odd_solver import check, frontier, solve
from odd_solver.rules.outcome import Outcome
from odd_solver.service.dispatch import answer
from tests.support.engines import needs_kernel
from tests.support.requests import cases, needs_cpsat

CPSAT_TAKES_EVERY = {"corners": 1, "placement": 4, "skills": 4, "hard": 4, "frontier": 6, "table": 2}
RUNS = [
    *(pytest.param(name, "cpsat", stride, marks=needs_cpsat) for name, stride in CPSAT_TAKES_EVERY.items()),
    *(pytest.param(name, "search", 1, marks=needs_kernel) for name in (*CPSAT_TAKES_EVERY, "chance", "talents")),
]


def solves(fields, expect):
    plan = solve(**fields)
    return (plan.cost, plan.proved, plan.engine) == (pytest.approx(expect["cost"], abs=1e-6), True, fields["engine"])


def lists_the_frontier(fields, expect):
    return sorted(plan.outcome for plan in frontier(**fields)) == sorted(Outcome(**each) for each in expect["outcomes"])


def grades(fields, expect):
    grade = check(**fields)
    figures = {name: getattr(grade, name) for name in ("damage", "time", "cost", "loss")}
    return figures | {"best": {"cost": grade.best.cost}} == expect


@pytest.mark.parametrize(("name", "engine", "stride"), RUNS)
def test_solved_cases(name, engine, stride):
    wrong = []
    for case in cases(name)[::stride]:
        fields = case["request"] | {"engine": engine, "time_limit": None}
        is_right = {"solve": solves, "frontier": lists_the_frontier, "check": grades}[fields.pop("op")]
        label = fields.pop("id")
        wrong += [] if is_right(fields, case["expect"]) else [label]
    assert wrong == []


@pytest.mark.parametrize("case", cases("errors"), ids=lambda case: case["request"]["id"])
def test_a_bad_request_gets_its_code(case):
    assert answer(case["request"])["error"]["code"] == case["expect"]["error"]["code"]
