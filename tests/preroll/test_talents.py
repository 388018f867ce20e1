"""Campaign talents, and a guard that turns damage into time, in the questions before a roll."""

import tomllib
from pathlib import Path

import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st

from odd_solver import OddSolverError, Weights, boss_fight, choices, odds, position, worth
from odd_solver.service.dispatch import answer
from tests.preroll import naive

CALIANA = {
    "hero": "caliana",
    "cards": tomllib.loads((Path(__file__).parents[2] / "examples" / "caliana.toml").read_text("utf-8")),
}


def make_boss(*boxes, health=2, **traits):
    return {"boss": "imp", "cards": {"boss": [{"name": "imp", "health": health, "boxes": boxes, "traits": traits}]}}


def make_box(color, value, damage, hits=0):
    return {"color": color, "value": value, "damage": damage, "hits": hits}


IMP = make_boss(make_box("strength", 5, 1, hits=1), make_box("agility", 4, 1))


@pytest.mark.parametrize(
    ("talent", "kind"),
    [*((name, "combat") for name in ("guile", "fortitude", "planning", "direct-hit"))]
    + [(name, "peril") for name in ("cunning", "foresight", "speed")],
)
@pytest.mark.parametrize("seat", [0, 1])
def test_a_talent_that_acts_on_the_roll_matches_a_naive_expectimax(talent, kind, seat):
    boxes = [make_box("strength", 6, 2) | {"time": 1}, make_box("agility", 3, 1)]
    plain = {"boxes": boxes, "kind": kind}
    own = {"talents": [talent]}
    hands = {"hand": "", "partner": {"hand": "2S"} | own} if seat else {"hand": "2S"} | own
    start = position(**plain, **({"partner": own} if seat else own))
    found = odds(**plain, **hands)
    assert found.cost == pytest.approx(float(naive.mean_cost(start, ["", "SS"][1 - seat :], Weights().cost)))
    assert found.cost < odds("2S", **plain).cost
    assert choices(**plain, **hands).best.odds.cost == worth(**plain, **hands).base.cost == pytest.approx(found.cost)


def test_knowledge_adds_a_die_against_a_boss_as_far_as_the_supply_lasts():
    knows = {"talents": ["knowledge"]}
    assert odds("1S", **IMP, **knows) == odds("1S 1H", **IMP)
    assert choices("1S", **IMP, **knows) == choices("1S 1H", **IMP)
    assert worth("1S", **IMP, **knows) == worth("1S 1H", **IMP)
    assert boss_fight("1S", **IMP, **knows, health=3) == boss_fight("1S 1H", **IMP, health=3)
    assert odds("1S", "ogre", **knows) == odds("1S", "ogre")
    assert odds("1S 1H", **IMP, **knows, stored=5) == odds("1S 1H", **IMP, stored=5)


def test_a_partner_gets_the_die_of_knowledge_unless_she_has_rolled():
    partner = {"talents": ["knowledge"]}
    assert odds("1S", **IMP, partner=partner | {"hand": "1A"}).title.startswith("1S and 1A 1H ")
    assert odds("1S", **IMP, partner=partner | {"roll": "A1 H2"}).title.startswith("1S and no dice ")


def test_a_boss_round_does_not_add_the_die_of_knowledge_to_its_roll():
    request = {"op": "odds.boss_round", **IMP, "roll": "S2 H4", "health": 3}
    assert answer(request | {"hand": "1S", "talents": ["knowledge"]}) == answer(request | {"hand": "1S 1H"})


def test_speed_comes_off_the_option_and_can_so_keep_her_off_the_stairs():
    fields = {"hand": "4A", "card": "bear-traps", "option": 0, "health": 1, "deck": 0}
    slow, quick = choices(**fields).best.odds, choices(**fields, talents=["speed"]).best.odds
    assert (slow.entry.time, slow.death, quick.entry.time) == (3, 1, 2)
    assert quick.death < 0.1


def test_durability_adds_to_the_printed_health_but_not_to_a_stated_one():
    durable = {"talents": ["durability"]}
    assert boss_fight("1S", **IMP, hero="mage", **durable).chances.health == (6,)
    assert boss_fight("1S", **IMP, hero="mage", health=5, **durable).chances.health == (5,)
    assert boss_fight("1S", **IMP, health=2, partner={"hero": "mage", "hand": "", **durable}).chances.health[0] == 2
    assert boss_fight("yeti; mage has 2 damage taken, 1S, durability").chances.health == (6,)
    assert "health of 6" in odds(card="ogre", hero="mage", **durable).notes[0].text


@settings(max_examples=10)
@given(st.randoms(use_true_random=True))
def test_first_aid_and_grit_match_a_naive_fight_in_every_state(rng):
    boxes = [make_box("strength", rng.randint(3, 6), rng.randint(0, 2), 1), make_box("any", 4, rng.randint(1, 2))]
    fields = make_boss(*boxes, open_skulls_heal=rng.random() < 0.3) | rng.choice([{}, {"potions": ["heroism"]}])
    fields |= {"rules": {"boss_round_is_turn": rng.random() < 0.3}}
    hands, health = rng.choice([(["SA"], (4,)), (["S", ""], (2, 3)), (["", "S"], (2, 2))])
    own, partners = ({"talents": rng.choice([["grit"], ["first-aid"], ["first-aid", "grit"], []])} for _ in "ab")
    fields, tokens = fields | own | ({"partner": partners} if len(hands) > 1 else {}), rng.randint(0, 2)
    stated = {"partner": partners | {"hand": naive.counts(hands[1]), "health": health[1]}} if len(hands) > 1 else {}
    note((fields | stated, hands, health, tokens))
    found = boss_fight(naive.counts(hands[0]), **fields | stated, health=health[0], tokens=tokens, exact=True)
    assert found.proved
    assert found.chances.table == pytest.approx(naive.boss_by_iteration(hands, health, tokens, fields), abs=1e-8)


def test_the_hero_with_first_aid_drinks_the_potion():
    boss = make_boss(make_box("any", 6, 0, hits=1), make_box("magic", 6, 2), health=1)
    fields = {**boss, "potions": ["heroism"], "tokens": 1, "health": 2}
    partner = {"hand": "1A", "health": 2, "damage": 1, "talents": ["first-aid"]}
    exact, sampled = (boss_fight("1S", **fields, partner=partner, **how) for how in ({}, {"samples": 50}))
    assert (exact.win, exact.proved, sampled.proved) == (pytest.approx(1), True, False)


def test_grit_with_a_talent_that_rolls_is_searched_for_each_state():
    fields = {**IMP, "talents": ["grit", "fortitude"], "health": 3, "tokens": 1}
    found = boss_fight("1S", **fields, exact=True)
    # She always takes the 1 damage of the other box, which Grit undoes. She survives one missed skull, but not two.
    miss = (2 / 6) * (4 / 6) + 2 / 6
    assert found.proved
    assert found.chance(boss_damage=1, damage=0, tokens=0) == pytest.approx(1 - miss**2)


def test_grit_comes_too_late_to_save_her():
    boss = make_boss(make_box("strength", 1, 0, hits=1), make_box("magic", 6, 2), health=1)
    assert [boss_fight("1S", **boss, health=health, talents=["grit"]).win for health in (2, 3)] == pytest.approx([0, 1])


def test_a_sampled_fight_with_grit_covers_the_exact_chance():
    fields = {**make_boss(make_box("strength", 6, 1, 1), make_box("agility", 5, 2), health=3), "health": 4}
    exact = boss_fight("1S 1A", **fields, talents=["grit"]).win
    runs = [boss_fight("1S 1A", **fields, talents=["grit"], samples=200, seed=seed) for seed in range(30)]
    assert sum(run.interval[0] <= exact <= run.interval[1] for run in runs) >= 26
    assert exact > 2 * boss_fight("1S 1A", **fields).win


def test_first_aid_makes_early_healing_remove_four():
    fields = {**IMP, "health": 6, "damage": 4, "tokens": 2, "rules": {"boss_round_is_turn": True}}
    fight = boss_fight("1S", **fields, talents=["first-aid"])
    assert (fight.heal, fight.win) == ((1,), fight.chance(damage=0, tokens=1))


def test_too_many_states_that_grit_links_are_refused():
    with pytest.raises(OddSolverError, match="links 1,600 states"):
        boss_fight("1S", **IMP, health=40, talents=["grit"], partner={"hand": "", "health": 40})


def test_caliana_turns_damage_into_time_and_the_stairs_turn_it_back():
    fields = {"hand": "1S", "boxes": [make_box("strength", 5, 3)], "health": 1, **CALIANA, "chance": False}
    far, near = odds(**fields), choices(**fields, deck=0).best.odds
    assert (far.damage, far.time, far.death) == pytest.approx((0, 2, 0))
    assert near.death == pytest.approx(2 / 3)


def test_caliana_prevents_four_damage_in_each_boss_round():
    def win(damage):
        boss = {"name": "imp", "health": 2, "boxes": [make_box("strength", 1, 0, 1), make_box("agility", 6, damage)]}
        return boss_fight("1S", boss="imp", hero="caliana", cards=CALIANA["cards"] | {"boss": [boss]}).win

    assert [win(4), win(5)] == pytest.approx([1, 0])
