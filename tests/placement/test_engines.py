"""Which engine answers, also in an installation without OR-Tools, and what it may claim to have proved."""

import sys

import pytest

from odd_solver import Outcome, solve
from tests.support.engines import both_engines, box, needs_kernel
from tests.support.requests import GOBLIN, ask


@pytest.fixture
def no_ortools(monkeypatch):
    monkeypatch.setitem(sys.modules, "ortools", None)


@pytest.mark.parametrize(
    "fields",
    [
        GOBLIN | {"engine": "cpsat"},
        {"roll": "S5", "boxes": [box("S1")] * 15},
    ],
)
def test_without_ortools_a_request_that_needs_it_says_how_to_get_it(no_ortools, fields):
    error = ask("solve", fields)["error"]
    assert error["code"] == "unsupported"
    assert "pip install ortools" in error["message"]


@needs_kernel
def test_auto_proves_a_hard_position_for_two_heroes_without_ortools(no_ortools):
    partner = {"pool": "S3 S2 S1 A4 A4 M2 H5", "hero": "archer", "skills": ["cleave", "lucky-familiar"]}
    place = {"card": "shadow-1", "dungeon": "yetis-cavern", "floor": 2, "potions": ["heroism"], "tokens": 2}
    plan = solve("S2 S3 S2 S1 M1 M5", partner=partner, **place, chance=False, time_limit=None)
    assert (plan.engine, plan.proved) == ("search", True)


def test_hello_lists_only_the_engines_that_work(no_ortools):
    assert ask("hello")["engines"] == ["auto", "search"]


@both_engines
@pytest.mark.parametrize(
    ("objective", "least"),
    [
        (lambda outcome: -outcome.damage, -4),
        (lambda outcome: outcome.damage - outcome.time, -2),
        (lambda outcome: 0 if outcome.damage == 3 else 1 + outcome.damage, 0),
    ],
)
def test_an_objective_that_rewards_harm_proves_only_its_least_value(engine, objective, least):
    plan = solve(**GOBLIN, objective=objective, engine=engine)
    assert (plan.bound, plan.proved) == (least, plan.cost == least)


def test_an_objective_need_not_price_outcomes_that_cannot_happen():
    costs = {Outcome(damage=0): 0, Outcome(damage=2): 5}
    plan = solve("S5", boxes=[box("S5", damage=2)], objective=costs.__getitem__)
    assert (plan.cost, plan.proved) == (0, True)
