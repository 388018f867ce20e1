"""Needless steps and dice are taken out of a plan."""

from hypothesis import given

from odd_solver import position, solve
from odd_solver.placement.goal import Goal
from odd_solver.placement.idle_steps import drop_idle_steps
from odd_solver.placement.moves import apply_moves, convert_to_moves
from odd_solver.rules.steps import read_steps
from tests.support.requests import place
from tests.support.strategies import positions


def test_a_needless_skill_and_trade_are_dropped():
    start = position("S5 S3 S1 A4 M6", "goblin", skills=["crushing blow"])
    steps = [
        {"do": "use", "name": "crushing-blow", "pay": "S1", "get": "S6"},
        {"do": "trade", "give": "A4 M6", "get": "H4"},
        place(0, "S5 S3"),
        place(3, "H4"),
    ]
    assert drop_idle_steps(start, Goal(), read_steps(steps)) == read_steps([place(0, "S5"), place(3, "A4")])


@given(positions())
def test_steps_turned_into_moves_lead_to_the_same_position(start):
    plan = solve(start, nodes=20_000)
    assert apply_moves(start, convert_to_moves(start, plan.steps))[0] == plan.final
