"""Plans that roll dice."""

import random
from statistics import fmean, stdev

import pytest
from hypothesis import given, reject, settings
from msgspec import structs

from odd_solver import check, solve
from odd_solver.rules.referee import play_step
from odd_solver.tabletop.errors import IllegalStep, Unsupported
from tests.support import brute_force
from tests.support.engines import box, needs_kernel
from tests.support.strategies import positions, weights

pytestmark = needs_kernel

FREE = {"tokens": 1, "weights": {"token": 0}}
VALOR = {"pool": "S1", "boxes": [box("A5")], "skills": ["valor"]}


@settings(max_examples=100)
@given(positions(chance=True, dice=3, boxes=2), weights())
def test_the_kernel_equals_the_expectimax(position, prices):
    value = brute_force.expectimax(lambda outcome: prices.cost(outcome, position.scene.life), most=1000)
    try:
        expected = value(position)
    except brute_force.TooBig:
        reject()
    plan = solve(position, weights=prices, engine="search")
    rounding = 1e-12 * sum(filter(None, structs.astuple(prices))) + 1e-9
    assert plan.proved
    assert plan.cost == pytest.approx(float(expected), abs=rounding)
    assert sum(chance for _, chance in plan.distribution) == pytest.approx(1)
    assert not plan.roll or float(value(plan.final)) == pytest.approx(plan.cost, abs=rounding)


@pytest.mark.parametrize(
    "fields",
    [
        {"roll": "S4 S2 A4 A2 M4", "card": "phantom", "skills": ["backstab", "valor"]},
        {"roll": "S4 S1 M2 M1 A3", "card": "glooping-ooze", "skills": ["lucky-familiar"], "potions": ["mana"], **FREE},
        {"roll": "S5 S1 A2 A1", "card": "goblin", "potions": ["clarity"], **FREE},
    ],
)
def test_playing_a_plan_out_gives_its_mean(fields):
    first, rng, costs = solve(**fields), random.Random(1), []
    assert first.roll
    for _ in range(400):
        plan = first
        while plan.roll:
            plan = plan.after([f"{color}{rng.randint(1, 6)}" for color in plan.roll.split()])
        assert plan.outcome in dict(first.distribution)
        costs.append(plan.cost)
    assert fmean(costs) == pytest.approx(first.cost, abs=3 * stdev(costs) / len(costs) ** 0.5)


def test_the_mean_of_a_plan_is_that_of_the_plans_after_each_roll():
    plan = solve("S4 S2 A4 A2 M4", "goblin", skills=["backstab", "valor", "cleave"])
    landings = brute_force.landings(plan.final.rolling)
    assert sum(chance * plan.after(step.dice).cost for step, chance in landings) == pytest.approx(plan.cost)
    assert all(plan.after(step.dice).position == play_step(plan.final, step) for step, _ in landings)


def test_a_plan_stops_at_the_roll():
    plan = solve(**VALOR)
    assert (plan.roll, plan.outcome, plan.damage) == ("H", None, pytest.approx(4 / 6))
    assert (plan.after("H5").damage, plan.after("H4").damage) == (0, 1)
    with pytest.raises(IllegalStep, match="the dice rolled are H, not S5"):
        plan.after("S5")


def test_a_die_is_placed_early_to_shelter_it_from_clarity():
    plan = solve(pool="S2", boxes=[box("S2"), box("A4")], potions=["clarity"], tokens=1, weights={"token": 1})
    assert [str(step) for step in plan.steps] == ["Place S2 on box 0", "Use clarity: roll H"]


def test_a_search_that_is_cut_short_is_never_worse_than_ignoring_chance():
    fields = {
        "roll": "S5 S3 S2 A4 A2 A1 M4 M3",
        "boss": "hydra",
        "skills": ["flurry", "backstab", "haste", "valor", "cleave"],
    }
    plan = solve(**fields, nodes=2000)
    assert not plan.proved
    assert plan.bound <= plan.cost <= solve(**fields, chance=False).cost


def test_luck_is_no_part_of_a_grade():
    steps = [{"do": "use", "name": "valor", "roll": "H"}, {"do": "rolled", "dice": "H1"}]
    grade = check(**VALOR, steps=steps)
    assert (grade.cost, grade.loss) == (100, 0)
    assert check(**VALOR, steps=[]).loss == pytest.approx(100 / 3)


def test_cpsat_refuses_what_rolls_unless_it_is_left_out():
    with pytest.raises(Unsupported, match="'valor'"):
        solve(**VALOR, engine="cpsat")
    assert solve(**VALOR, engine="cpsat", chance=False).damage == 1
    assert solve(**VALOR, constraints={"avoid": ["valor"]}).damage == 1
