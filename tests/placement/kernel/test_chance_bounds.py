"""The bounds and the merging of states in the search over chance, on positions that call for them."""

import random
from itertools import islice

import pytest
from hypothesis import assume, given, reject, settings
from hypothesis import strategies as st

from odd_solver import Weights, position, solve
from odd_solver.placement.goal import Goal
from odd_solver.rules.catalog import get_catalog
from odd_solver.rules.effects import rolls_dice
from odd_solver.rules.legal import list_legal_steps
from odd_solver.rules.referee import play_step
from odd_solver.rules.steps import Use
from tests.support import brute_force
from tests.support.engines import box, needs_kernel
from tests.support.strategies import add_table, positions

pytestmark = needs_kernel

ONE_DIE_ROLLS = [
    {"name": "swing", "cost": {"strength": 1}, "effects": [{"do": "roll", "colors": ["S"]}]},
    {"name": "feint", "cost": {"agility": 1}, "effects": [{"do": "roll", "colors": ["H"]}]},
    {"name": "again", "effects": [{"do": "reroll", "count": 1}]},
]
FEEDERS = [
    {"name": "scrap", "effects": [{"do": "gain", "dice": "S1"}]},
    {"name": "steady", "effects": [{"do": "set", "value": 3}]},
    {"name": "exalt", "effects": [{"do": "convert", "count": 1, "colors": ["A"], "color": "H"}]},
    {"name": "shift", "effects": [{"do": "convert", "count": 1, "colors": ["A"], "color": "S"}]},
]


def find_true_cost(start, most=1000):
    goal = Goal(Weights())
    return float(brute_force.expectimax(lambda outcome: goal.compute_cost(outcome, start.scene), most=most)(start))


def find_true_cost_or_reject(start):
    try:
        return find_true_cost(start)
    except brute_force.TooBig:
        return reject()


def deal_dice(rng, count, faces):
    return [f"{rng.choice('SA')}{rng.choice(faces)}" for _ in range(count)]


def finish_deal(rng, fields, dice):
    """Add boxes, and sometimes a short supply, a floor rule or the table."""
    colors = rng.choices(["strength", "agility"], k=2)
    boxes = [{"color": color, "value": rng.randint(2, 6), "damage": rng.randint(1, 2)} for color in colors]
    traits = rng.choice([{}, {}, {}, {"discard_rolled": [2]}, {"time_per_one": 1}, {"trade_size": 3}])
    fields["cards"]["card"] = [{"name": "foe", "boxes": boxes, "traits": traits}]
    if rng.random() < 0.25:
        fields["supply"] = {color: sum(die[0] == color for die in dice) + rng.randint(0, 1) for color in "SAH"}
    if rng.random() < 0.25:
        add_table(rng, fields)
    return position(card="foe", **fields)


def deal_debts(seed):
    """Rolls that take dice, beside a skill that can change which dice there are to take."""
    rng = random.Random(seed)
    skills = [*rng.sample(ONE_DIE_ROLLS, rng.randint(1, 2)), rng.choice(FEEDERS)]
    dice = deal_dice(rng, 2, range(1, 7))
    fields = {"pool": dice, "skills": [skill["name"] for skill in skills], "cards": {"skill": skills}}
    return finish_deal(rng, fields, dice)


def deal_pair(seed):
    """Two heroes with low dice and one reroll, after which it may or may not matter who holds a die."""
    rng = random.Random(seed)
    reroll = {"name": "aura", "effects": [{"do": "reroll", "faces": [1], "partner": rng.random() < 0.5}]}
    paid = {"name": "heave", "cost": {"strength": 1}, "effects": [{"do": "gain", "dice": "A5"}]}
    skills = [reroll, paid][: rng.randint(1, 2)]
    dice, split = deal_dice(rng, 3, (1, 1, 3, 6)), rng.randint(1, 2)
    fields = {
        "pool": dice[:split],
        "partner": {"pool": dice[split:]},
        "skills": [skill["name"] for skill in skills],
        "cards": {"skill": skills},
    }
    return finish_deal(rng, fields, dice)


def deal_printed(seed):
    """One or two printed heroes, with a printed skill or potion that rolls and perhaps any other."""
    rng, catalog = random.Random(seed), get_catalog()
    seats = rng.randint(1, 2)
    dice = [f"{rng.choice('SSAAMH')}{rng.choice((1, 1, 2, 3, 4, 6))}" for _ in range(rng.randint(1, 2) + seats - 1)]
    heroes = rng.sample([hero.id for hero in catalog.heroes if hero.side(seats)], seats)
    party = [{"hero": hero, "pool": dice[seat::seats], "skills": []} for seat, hero in enumerate(heroes)]
    abilities = [each for each in (*catalog.skills, *catalog.potions) if each.effects]
    rolling = rng.choice([each for each in abilities if any(map(rolls_dice, each.variants))])
    potions = []
    for each in dict.fromkeys([rolling, *rng.sample(abilities, rng.randint(0, 1))]):
        (potions if each in catalog.potions.by_id.values() else rng.choice(party)["skills"]).append(each.id)
    fields = party[0] | {"potions": potions, "tokens": 1, "cards": {}}
    return finish_deal(rng, fields | ({"partner": party[1]} if seats > 1 else {}), dice)


@pytest.mark.parametrize("deal", [deal_debts, deal_pair, deal_printed])
@settings(max_examples=settings().max_examples // 5)
@given(seed=st.integers(0, 10**9))
def test_the_cost_is_that_of_the_brute_force(deal, seed):
    start = deal(seed)
    expected = find_true_cost_or_reject(start)
    plan = solve(start, engine="search", time_limit=None)
    assert (plan.cost, plan.proved) == (pytest.approx(expected), True)


# This reaches positions that are too large for the brute force. It finds any first step that the search leaves out.
@settings(max_examples=settings().max_examples // 2)
@given(positions(chance=True, dice=6, boxes=3, skills=3))
def test_no_legal_step_leads_to_a_better_plan_than_the_proved_one(start):
    options = {"engine": "search", "weights": Weights(), "nodes": 30_000, "time_limit": None}
    plan = solve(start, **options)
    assume(plan.proved)
    for step in islice(list_legal_steps(start), 80):
        later = solve(play_step(start, step), **options)
        assert later.sampled or later.cost >= plan.cost - 1e-6, step


@settings(max_examples=settings().max_examples // 5)
@given(positions(chance=True, table=True, dice=3, boxes=2))
def test_no_limit_gives_a_bound_above_the_true_cost(start):
    expected = find_true_cost_or_reject(start)
    for nodes in (100, 300, 1000, 3000, 10_000):
        plan = solve(start, engine="search", nodes=nodes, time_limit=None)
        assert plan.bound <= expected + 1e-6
        assert plan.sampled or plan.cost >= expected - 1e-6
        assert not plan.proved or plan.cost == pytest.approx(expected)


# The relaxation does not know Guile, so the debts are waived. A bound that rests on them must then be dropped too, or
# the search proves a plan that costs about 2% more.
@pytest.mark.parametrize(
    ("pool", "boxes", "skills", "cost"),
    [
        ("S4 S1 S3", [box("M3", 1), box("S5", 2)], ["backstab", "shimmerblast"], 2200 / 27),
        ("S1 S5", [box("S2", 2), box("A6", 3), box("S2", 1)], ["backstab", "persistence"], 4600 / 27),
    ],
)
def test_a_waived_debt_leaves_no_bound_behind(pool, boxes, skills, cost):
    plan = solve(pool=pool, boxes=boxes, skills=skills, talents=["guile"])
    assert (plan.cost, plan.proved) == (pytest.approx(cost), True)


def test_a_higher_die_is_traded_so_that_a_lower_one_can_be_rerolled():
    archer = {"hero": "archer", "pool": "A3 A1"}
    start = position(hero="paladin", pool="A1", partner=archer, boxes=[box("S5"), box("A5")])
    plan = solve(start)
    assert (plan.cost, plan.proved) == (pytest.approx(find_true_cost(start, most=20_000)), True)
    assert plan.roll == "pA pH"


def test_two_dice_are_traded_and_placed_to_shelter_them_from_clarity():
    start = position(pool="S2 S2", boxes=[box("A2", 90), box("M4", 9)], potions=["clarity"], tokens=1)
    plan = solve(start)
    assert plan.cost == pytest.approx(find_true_cost(start, most=20_000)) == pytest.approx(250 + 900 / 2)
    assert [str(step) for step in plan.steps] == ["Trade S2 S2 for H2", "Place H2 on box 0", "Use clarity: roll H"]


def test_a_roll_may_be_paid_with_lower_dice_than_the_pool_holds():
    start = position(hero="dragoon", pool="H4", skills=["persistence"], boxes=[box("A1"), box("S6")])
    plan = solve(start)
    assert (plan.cost, plan.proved) == (pytest.approx(find_true_cost(start, most=20_000)), True)
    assert [step.name for step in plan.steps] == ["trident", "persistence"]


def test_a_die_is_gained_and_traded_before_a_roll_takes_the_last_of_its_colour():
    skills = [
        {"name": "swing", "effects": [{"do": "roll", "colors": ["S"]}]},
        {"name": "lend", "effects": [{"do": "gain", "dice": "S6"}]},
    ]
    boxes = [box("M6", 2), box("S4", 1)]
    start = position(pool="A6", boxes=boxes, skills=["swing", "lend"], supply={"S": 1}, cards={"skill": skills})
    assert solve(start).cost == pytest.approx(find_true_cost(start)) == pytest.approx(50)


def test_options_that_differ_only_in_a_die_that_waits_for_the_supply_are_told_apart():
    reroll = {"do": "reroll", "count": 1}
    options = [[reroll], [reroll, {"do": "roll", "colors": ["A"]}]]
    cards = {"skill": [{"name": "again", "effects": [{"do": "one_of", "options": options}]}]}
    foe = {"name": "foe", "boxes": [{"color": "agility", "value": 5, "damage": 1}], "traits": {"discard_rolled": [2]}}
    start = position(pool="A1", card="foe", skills=["again"], supply={"A": 1}, cards=cards | {"card": [foe]})
    plan = solve(start)
    assert plan.cost == pytest.approx(find_true_cost(start)) == pytest.approx(100 * (1 - 2 / 6 * 7 / 6))
    assert plan.steps[0].option == 1


def test_a_step_that_may_or_may_not_queue_a_die_is_legal():
    double = {"do": "convert", "value": 2, "copies": 2, "count": 1}
    effects = [double, {"do": "reroll"}, {"do": "roll", "colors": ["H"]}]
    cards = {"skill": [{"name": "split", "effects": effects}]}
    start = position(pool="H1", boxes=[box("A5"), box("S5")], skills=["split"], supply={"H": 2}, cards=cards)
    after = play_step(start, Use("split", give=("H1",), roll="H H"))
    assert (len(after.rolling), len(after.queued)) == (2, 1)


def test_the_end_of_the_limit_goes_into_the_bound():
    fields = {
        "pool": "S5 S3 S2 S2 A3 A2 A1 M6 M5 M1 H6 H2",
        "card": "shadow",
        "dungeon": "dragons-cave",
        "floor": 3,
        "open_doors": 1,
        "life": 8,
        "hero": "archer",
        "skills": ["accuracy", "dodge", "persistence"],
        "potions": ["clarity"],
        "tokens": 1,
    }
    plan = solve(**fields, nodes=1_000_000, time_limit=None)
    assert plan.cost - 25 < plan.bound <= plan.cost
