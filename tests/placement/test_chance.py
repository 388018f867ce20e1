"""Plans that roll dice."""

import json
import random
from pathlib import Path
from statistics import fmean, stdev

import pytest
from hypothesis import given, reject, settings
from msgspec import structs

from odd_solver import check, odds, solve
from odd_solver.placement.kernel import calls
from odd_solver.rules.referee import play_step
from odd_solver.tabletop.errors import IllegalStep, Unsupported
from odd_solver.tabletop.limits import Limit
from tests.support import brute_force
from tests.support.engines import box, needs_kernel
from tests.support.strategies import positions, weights

pytestmark = needs_kernel

FREE = {"tokens": 1, "weights": {"token": 0}}
VALOR = {"pool": "S1", "boxes": [box("A5")], "skills": ["valor"]}


@settings(max_examples=settings().max_examples * 5 // 3)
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


CLARITY = {"card": "ogre", "potions": ["clarity"], "tokens": 1}
# Clarity rerolls 13 of these dice, which has 24 million results.
LOW_ROLL = {
    "roll": "S1 S2 S1 S2 S1 A1 A2 A1 A2 M1 M2 M1 M2 S3 A3 M4",
    "dungeon": "dragons-cave",
    "floor": 2,
    "life": 3,
    **CLARITY,
}


@pytest.mark.long
def test_a_potion_with_too_many_results_is_weighed_by_sampling():
    plan = solve(**LOW_ROLL, nodes=300_000)
    assert solve(**LOW_ROLL, chance=False).death == 1
    assert (plan.tokens, plan.proved) == (pytest.approx(1), False)
    assert plan.sampled >= 500
    # The exact odds of the dice that Clarity rolls, and a token, come to 1,129.47. One sample varies by about 2,700.
    assert plan.cost == pytest.approx(1129.47, abs=3 * 2700 / plan.sampled**0.5)
    rng = random.Random(1)
    costs = [plan.after([f"{color}{rng.randint(1, 6)}" for color in plan.roll.split()]).cost for _ in range(500)]
    assert plan.cost == pytest.approx(fmean(costs), abs=3 * stdev(costs) * (1 / 500 + 1 / plan.sampled) ** 0.5)
    assert plan == solve(**LOW_ROLL, nodes=300_000)
    for shown in (str(plan), plan._repr_svg_()):
        assert "The figures are estimates" in shown


def test_dice_in_the_air_are_sampled_however_low_the_limit():
    plan = solve(solve(**LOW_ROLL, nodes=50_000).final, nodes=1)
    assert plan.sampled > 0
    assert sum(chance for _, chance in plan.distribution) == pytest.approx(1)


def test_samples_never_stand_in_for_a_constraint():
    plan = solve(**LOW_ROLL, constraints={"max_damage": 7}, nodes=50_000)
    assert (plan.sampled, plan.roll) == (0, "")


@pytest.mark.long
def test_clarity_on_eleven_low_dice_is_drunk():
    plan = solve("S1 S2 S1 S2 A1 A2 A1 A2 M1 M2 M1", life=5, nodes=500_000, **CLARITY)
    assert plan.tokens == pytest.approx(1)
    assert plan.roll == "S S S S A A A A M M M H"
    exact = 250 + odds({"S": 4, "A": 4, "M": 3, "H": 1}, "ogre", life=5, exact=True).cost
    assert exact == pytest.approx(450.85, abs=0.01)
    # One sample varies by about 650, nearly all of it from the 0.4% of them that are fatal.
    assert plan.cost == pytest.approx(exact, abs=3 * 650 / plan.sampled**0.5)
    assert plan.bound <= exact < solve(plan.position.without_chance()).cost


HYDRA = {"boss": "hydra", "weights": {"hit": 150}}


@pytest.mark.long
@pytest.mark.parametrize("nodes", [800_000, 5_000_000])
def test_many_rolls_in_a_row_are_sampled_under_a_short_limit_and_a_long_one(nodes):
    archer = {"hero": "archer", "pool": "S3 A2 A5 A1 A1 M4 M2 H3 H1", "skills": ["backstab", "persistence", "flurry"]}
    paladin = {"hero": "paladin", "pool": "S4 S6 S1 M3 M2 M3 M6", "skills": ["flameweave"]}
    plan = solve(**HYDRA, **paladin, partner=archer, potions=["mana"], tokens=1, life=7, nodes=nodes, time_limit=None)
    # The best plan that ten million nodes can count exactly costs 241.
    assert plan.sampled > 0
    assert plan.bound <= plan.cost < -100


def test_a_node_limit_holds_when_each_result_of_a_roll_is_hard():
    archer = {"pool": "S4 S3 S2 A3 A1 A1 M5 H2 H1", "skills": ["crushing-fist", "static-burst", "triple-strike"]}
    paladin = {"hero": "paladin", "pool": "S3 S2 S1 A2 M4 M4", "skills": ["valor", "dexterity", "consistency", "haste"]}
    plan = solve(**HYDRA, boss_damage=3, hero="archer", **archer, partner=paladin, life=3, nodes=1)
    reply = calls._ask({"ask": "solve", "rolling_with": None}, plan.position, plan.goal, Limit(nodes=500_000))
    assert not reply.proved
    assert reply.nodes < 600_000


def test_two_heroes_do_no_worse_than_without_chance():
    plan = solve(
        "S1 S4 S2 A5 A4 M3 M3",
        boss="dragon",
        boss_damage=1,
        hero="mage",
        skills=["dexterity", "critical-strikes", "brute-force", "lucky-familiar"],
        partner={
            "hero": "archer",
            "roll": "S1 S5 A5 A4 A2 M2 M1",
            "skills": ["consistency", "triple-strike", "crushing-fist", "static-burst"],
        },
        potions=["heroism"],
        tokens=2,
        nodes=1_000_000,
    )
    assert plan.cost <= -450


def test_rolls_from_real_games_are_solved_within_their_known_bounds():
    cases = [json.loads(line) for line in (Path(__file__).parents[1] / "cases" / "play.jsonl").read_text().splitlines()]
    proved = 0
    for case in cases:
        fields = {name: value for name, value in case["request"].items() if name not in ("id", "op")}
        plan, (least, most) = solve(**fields, nodes=150_000), case["expect"]["between"]
        assert plan.bound <= most + 1e-5
        assert not plan.proved or least - 1e-5 <= plan.cost <= most + 1e-5
        proved += plan.proved
    assert proved >= 395


# In each of these, the best plan plays something else before its roll.
@pytest.mark.parametrize(
    "fields",
    [
        {"pool": "M2", "boxes": [box("A4"), box("A3")], "skills": ["haste", "lucky-familiar"]},
        {"pool": "M6", "boxes": [box("A2"), box("A3")], "skills": ["flurry", "crushing-fist"]},
        {"pool": "S1 S3", "boxes": [box("A5")], "skills": ["lucky-familiar"]},
        {"pool": "M1 M1", "boxes": [box("M5")], "supply": {"M": 2}, "potions": ["mana"], **FREE},
        {"pool": "A1", "boxes": [box("S4")], "hero": "paladin", "partner": {"hero": "archer", "pool": "M3"}},
    ],
)
def test_a_roll_is_prepared_where_that_pays(fields):
    plan = solve(**fields)
    value = brute_force.expectimax(lambda outcome: plan.goal.compute_cost(outcome, plan.position.scene), most=20_000)
    assert plan.proved
    assert plan.roll
    assert len(plan.steps) > 1
    assert plan.cost == pytest.approx(float(value(plan.position)))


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
