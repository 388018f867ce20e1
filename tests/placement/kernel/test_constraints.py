"""A caller's constraints in the kernel, with and without skills that roll."""

import random

import pytest
from hypothesis import given, note, reject, settings
from hypothesis import strategies as st

from odd_solver import Constraints, position, solve
from odd_solver.placement.goal import Goal
from odd_solver.tabletop.errors import Impossible
from tests.support import brute_force
from tests.support.engines import box, needs_kernel
from tests.support.strategies import random_fields

pytestmark = needs_kernel

# So high that the least chance of a forbidden outcome outweighs any real cost.
FORBIDDEN = 10**30


def solve_or_none(start, **options):
    try:
        return solve(start, time_limit=None, **options)
    except Impossible:
        return None


@settings(max_examples=60)
@given(seed=st.integers(0, 10**9))
def test_a_limit_on_damage_or_time_holds_however_the_dice_fall(seed):
    rng = random.Random(seed)
    fields = random_fields(rng, chance=True, dice=3)
    limits = Constraints(max_damage=rng.choice([None, 0, 1, 2]), max_time=rng.choice([None, 0, 1, 3]))
    note(f"solve(**{fields}, constraints={limits})")
    start = position(**fields)
    goal = Goal.of(scene=start.scene)

    def compute_cost(outcome):
        pairs = ((outcome.damage, limits.max_damage), (outcome.time, limits.max_time))
        exceeds = any(most is not None and figure > most for figure, most in pairs)
        return FORBIDDEN if exceeds else goal.compute_cost(outcome, start.scene)

    try:
        expected = brute_force.expectimax(compute_cost, most=800)(start)
    except brute_force.TooBig:
        reject()
    plan = solve_or_none(start, constraints=limits)
    assert (plan and (plan.cost, plan.proved)) == ((pytest.approx(float(expected)), True) if expected < 10**9 else None)


@settings(max_examples=40)
@given(seed=st.integers(0, 10**9))
def test_keeping_a_die_and_avoiding_a_skill_agree_with_cpsat(seed):
    rng = random.Random(seed)
    fields = random_fields(rng, dice=5, skills=3)
    start = position(**fields)
    names = [offer.skill.id for offer in start.offers]
    limits = {"keep": rng.sample(start.pool, min(1, len(start.pool))), "avoid": rng.sample(names, len(names) // 2)}
    note(f"solve(**{fields}, constraints={limits})")
    mine, theirs = (solve_or_none(start, constraints=limits, engine=engine) for engine in ("search", "cpsat"))
    assert (mine.outcome, mine.proved) == (theirs.outcome, True)
    assert set(limits["keep"]) <= set(mine.final.pool)


def test_a_gamble_is_given_up_if_one_result_would_pass_the_limit():
    fields = {"pool": "A3", "boxes": [box("A3", 1), box("S2", 2)], "skills": ["backstab"], "weights": {"time": 0}}
    assert solve(**fields).steps[-1].roll == "S S"
    safe = solve(**fields, constraints={"max_damage": 2})
    assert (safe.damage, safe.roll, safe.proved) == (2, "", True)


def test_a_kept_die_is_not_rerolled():
    fields = {"pool": "S1 A1", "boxes": [box("S4"), box("A4")], "skills": ["lucky-familiar"]}
    assert [solve(**fields, constraints={"keep": kept}).roll for kept in ("S1", "A1")] == ["A", "S"]
    clarity = {"pool": "S1", "boxes": [box("S4")], "potions": ["clarity"], "tokens": 1, "weights": {"token": 0}}
    assert solve(**clarity).tokens == pytest.approx(1)
    assert solve(**clarity, constraints={"keep": "S1"}).tokens == 0
