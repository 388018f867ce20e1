"""Health, the stairs, Healing, the killing blow and talents on the `cpsat` engine."""

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from odd_solver import Weights, position, solve
from odd_solver.cpsat import Model
from tests.support import brute_force
from tests.support.engines import box
from tests.support.requests import cases
from tests.support.strategies import positions

# With some of these prices, death is cheaper than Healing.
PRICES = st.just(Weights()) | st.builds(Weights, *[st.sampled_from([0, 1, 7, 100])] * 7)


@settings(max_examples=60)
@given(positions(table=True, dice=3), PRICES)
def test_the_best_outcome_is_that_of_the_brute_force(start, prices):
    try:
        outcomes = {outcome for _, outcome in brute_force.endings(start, most=600)}
    except brute_force.TooBig:
        reject()
    plan = solve(start, weights=prices, engine="cpsat", time_limit=None)
    best = min(plan.goal.rank_outcome(outcome, start.scene) for outcome in outcomes)
    assert (plan.goal.rank_outcome(plan.outcome, start.scene), plan.proved) == (best, True)


def test_the_solved_cases_with_talents_that_roll_nothing():
    costs = []
    for case in cases("talents")[::2]:
        fields = {name: value for name, value in case["request"].items() if name not in ("id", "op", "weights")}
        if not (start := position(**fields)).has_chance:
            plan = solve(start, weights=case["request"].get("weights"), engine="cpsat", time_limit=None)
            costs.append((plan.cost, case["expect"]["cost"]))
    assert costs
    assert [pair for pair in costs if pair[0] != pair[1]] == []


def solve_on_engine(start):
    return solve(start, engine="cpsat")


def solve_model(start):
    return Model(start).solve()


both_ways = pytest.mark.parametrize("find_plan", [solve_on_engine, solve_model])


@both_ways
@pytest.mark.parametrize(("damage", "expected"), [(2, (0, 2)), (3, (0, 3)), (5, (2, 3))])
def test_a_guard_turns_damage_up_to_its_limit_into_time(find_plan, damage, expected):
    hero = {"name": "sprite", "solo": {"stats": {"health": 5}, "guard": {"name": "flit", "swap_up_to": 3}}}
    plan = find_plan(position("", boxes=[box("S1", damage)], hero="sprite", cards={"hero": [hero]}))
    assert (plan.damage, plan.time) == expected


@both_ways
def test_the_hero_with_first_aid_drinks_the_potion(find_plan):
    partner = {"pool": "S1", "health": 1, "max_health": 5, "talents": ["first-aid"]}
    boxes = [box("S6", 9), box("M6", 3)]
    plan = find_plan(position(pool="S1", health=3, partner=partner, boxes=boxes, potions=["heroism"], tokens=1))
    assert (plan.steps[0].by, plan.damage, plan.death) == ("partner", 3, 0)
