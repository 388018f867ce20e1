"""A caller's extra demands on a plan."""

import pytest

from odd_solver import Outcome, frontier, solve
from odd_solver.tabletop.errors import BadRequest, Impossible, UnknownName
from tests.support.engines import both_engines, box, needs_kernel

TABLE = {"pool": "S5 S1", "boxes": [box("S5", 2), box("S4", 1), box("S6", 0, time=3)], "skills": ["crushing-blow"]}


@pytest.mark.parametrize(
    ("constraints", "outcome"),
    [
        ({}, Outcome(0, 3)),
        ({"cover": [2]}, Outcome(1, 0)),
        ({"cover": [1, 2]}, Outcome(2, 0)),
        ({"keep": "S5"}, Outcome(1, 3)),
        ({"avoid": ["Crushing Blow"]}, Outcome(1, 3)),
        ({"max_time": 2}, Outcome(1, 0)),
        ({"max_damage": 0}, Outcome(0, 3)),
    ],
)
def test_each_constraint(constraints, outcome):
    plan = solve(**TABLE, constraints=constraints, engine="cpsat")
    assert (plan.outcome, plan.proved) == (outcome, True)


@both_engines
def test_a_named_twin_is_covered_before_its_lower_twin(engine):
    plan = solve(pool="S4", boxes=[box("S4")] * 2, constraints={"cover": [1]}, engine=engine)
    assert plan.final.covered == (False, True)


@both_engines
def test_boxes_that_no_plan_covers_are_refused(engine):
    with pytest.raises(Impossible, match="no plan meets them"):
        solve(**TABLE, constraints={"cover": [0, 1, 2]}, engine=engine)


def test_the_frontier_keeps_within_constraints():
    assert [plan.outcome for plan in frontier(**TABLE, constraints={"max_time": 0})] == [Outcome(1, 0)]


def test_a_kept_die_stays_out_of_the_supply():
    fields = {"pool": "S1 H1", "boxes": [box("S6")], "skills": ["crushing-blow"], "supply": {"S": 1, "H": 1}}
    assert solve(**fields).damage == 0
    assert solve(**fields, constraints={"keep": "S1"}).damage == 1


def test_a_partner_keeps_her_own_die():
    plan = solve(pool="S4", partner={"pool": "S4"}, boxes=[box("S4")] * 2, constraints={"keep": "S4"})
    assert plan.final.pool == ("S4",)


def test_a_kept_die_bars_a_skill_that_would_turn_it():
    cards = {"skill": [{"name": "surge", "effects": [{"do": "raise", "colors": ["S"], "every": True}]}]}
    fields = {"pool": "S4 S1 S6 A1", "boxes": [box("S5")] * 2, "skills": ["surge"], "cards": cards}
    assert [solve(**fields, constraints={"keep": kept}).damage for kept in ("A1", "S1", "S6")] == [0, 1, 1]


@pytest.mark.parametrize(
    ("constraints", "error", "message"),
    [
        ({"cover": [3]}, BadRequest, "there is no box 3"),
        ({"keep": "S5 S5"}, BadRequest, "the pool lacks S5"),
        ({"avoid": ["crushing-blew"]}, UnknownName, "did you mean 'crushing-blow'"),
        ({"max_tim": 1}, BadRequest, "max_tim"),
    ],
)
def test_a_constraint_on_something_missing_is_refused(constraints, error, message):
    with pytest.raises(error, match=message):
        solve(**TABLE, constraints=constraints)


@needs_kernel
def test_auto_stays_on_the_kernel_under_constraints():
    assert solve(**TABLE, constraints={"keep": "S1"}).engine == "search"
