"""Health, the stairs, Healing, the killing blow and talents in the kernel, against the brute force."""

import random

import pytest
from hypothesis import given, note, reject, settings
from hypothesis import strategies as st

from odd_solver import Weights, position, solve
from odd_solver.placement import kernel
from odd_solver.placement.goal import Goal
from odd_solver.rules.position import PendingDie
from odd_solver.tabletop.limits import Limit
from tests.support import brute_force
from tests.support.engines import box, needs_kernel
from tests.support.strategies import add_table, random_fields

pytestmark = needs_kernel


def deal_table(seed, **sizes):
    """A random position at a dangerous table, and weights that often make death cheaper than Healing."""
    rng = random.Random(seed)
    fields = random_fields(rng, **sizes)
    add_table(rng, fields)
    odd = Weights(*rng.choices([0, 1, 3], k=2), rng.choice([0, 7, 100]), *rng.choices([0, 1, 5, 100], k=4))
    goal = Goal(rng.choice([Weights(), odd]))
    note(f"position(**{fields}), {goal.weights}")
    return position(**fields), goal


@pytest.mark.parametrize("chance", [False, True])
@given(seed=st.integers(0, 10**9))
def test_the_cost_at_the_table_is_that_of_the_brute_force(chance, seed):
    start, goal = deal_table(seed, chance=chance, dice=3 if chance else 4)
    try:
        expected = brute_force.expectimax(lambda outcome: goal.compute_cost(outcome, start.scene), most=800)(start)
    except brute_force.TooBig:
        reject()
    plan = solve(start, weights=goal.weights, engine="search", time_limit=None)
    assert (plan.cost, plan.proved) == (pytest.approx(float(expected)), True)


@pytest.mark.parametrize("skills", [0, 2])
@settings(max_examples=settings().max_examples // 2)
@given(seed=st.integers(0, 10**9))
def test_all_rolls_at_the_table_equal_each_roll_solved(skills, seed):
    start, goal = deal_table(seed, dice=2, boxes=4, skills=skills)
    hand = tuple(min(count, start.in_supply(color)) for color, count in zip("SAMH", (1, 1, 0, 0), strict=True))
    dice = [PendingDie(0, color) for color, count in zip("SAMH", hand, strict=True) if count]
    expected = 0
    for step, chance in brute_force.landings(dice):
        expected += chance * solve(start.with_roll(step.dice), weights=goal.weights, engine="search").cost
    outcomes, proved = kernel.solve_all_rolls(start, (hand,), goal, Limit())
    assert proved
    assert sum(chance * goal.compute_cost(each, start.scene) for each, chance in outcomes) == pytest.approx(expected)


def test_a_free_skill_is_left_unused_if_death_is_cheaper_than_healing():
    cards = {"skill": [{"name": "brace", "effects": [{"do": "prevent", "damage": 1}]}]}
    fields = {"pool": "M3", "boxes": [box("S6", 3), box("M5", 1)], "skills": ["brace", "flameweave"], "cards": cards}
    plan = solve(**fields, health=1, tokens=1, weights={"damage": 1, "token": 100, "death": 0}, engine="search")
    assert (plan.cost, plan.death, plan.proved) == (3, 1, True)


def test_a_free_skill_is_left_unused_if_it_would_take_the_damage_below_what_the_guard_swaps():
    hero = {"name": "warden", "solo": {"stats": {"health": 5}, "guard": {"name": "ward", "swap": 2}}}
    cards = {"hero": [hero], "skill": [{"name": "brace", "effects": [{"do": "prevent", "damage": 1}]}]}
    boxes = [box("S6", 2), box("M5", 5)]
    plan = solve("M3", boxes=boxes, hero="warden", skills=["brace", "flameweave"], cards=cards, engine="search")
    assert (plan.damage, plan.time, plan.proved) == (0, 2, True)
