"""Advice and reviews with campaign talents, and with games that a card file or a changed supply makes unusual."""

import json
from itertools import islice
from pathlib import Path

import pytest

from odd_solver import advise, load_cards
from odd_solver.advisor import POLICIES, review, simulate
from odd_solver.advisor.policies import POLICY_LIMIT, make_evaluator
from odd_solver.game import Match, new_game
from odd_solver.game import actions as do
from odd_solver.rules.outcome import TwoHeroOutcome
from odd_solver.tabletop.match import steps
from odd_solver.tabletop.simulation import Runner
from tests.support.requests import ask
from tests.support.tables import enter_room, give_dice, make_hero, play, start_game, start_loot, start_turn

CALIANA = load_cards(Path(__file__).parents[2] / "examples/caliana.toml")
HEALING_GROUP = ["durability", "crafty", "prepared", "first-aid", "recovery", "grit"]
COMBAT_GROUP = ["guile", "fortitude", "planning", "direct-hit"]
DUNGEON_GROUP = ["cunning", "speed", "knowledge", "foresight"]
SMITE = {"skill": [{"name": "Smite", "effects": [{"do": "gain", "dice": "H5"}]}]}


def get_value(state, action):
    return make_evaluator(state, samples=96).evaluate_actions(state, [action])[0]


@pytest.mark.parametrize("talent", ["durability", "first-aid", "planning", "knowledge", "grit", "recovery"])
def test_a_talent_raises_the_value_of_later_turns(talent):
    plain, gifted = (
        start_turn(make_hero("rogue", talents=talents), "lichs-tomb", deck=30, closed=2, tokens=2)
        for talents in ([], [talent])
    )
    assert get_value(gifted, do.Open()) > get_value(plain, do.Open())


@pytest.mark.parametrize("talent", ["planning", "knowledge", "grit", "first-aid"])
def test_a_talent_raises_the_chance_in_the_boss_fight(talent):
    plain, gifted = (
        start_game(make_hero("paladin", talents=talents), "dragons-cave", boss_damage=2, level=4, tokens=6)
        for talents in ([], [talent])
    )
    assert get_value(gifted, do.Gather()) > get_value(plain, do.Gather()) * 1.05
    assert advise(gifted, samples=2).assumed == []


def test_the_look_ahead_and_the_plan_use_talents():
    def ask_about(talents, **fields):
        return advise(hero="warrior", dungeon="yeti", talents=talents, top=9, **fields)

    assert "Planning" in ask_about(["planning"], card="ogre", roll="S6 S5 S1 S1 A2 A1 M1").advice[0].text
    slow, fast = (ask_about(talents, card="bear-traps", option=0).advice for talents in ([], ["speed"]))
    assert "takes 3 time" in "".join(each.reason for each in slow)
    assert "takes 2 time" in "".join(each.reason for each in fast)


def test_craftys_slot_is_used():
    full = start_loot("ogre-1", make_hero(items=["goblin-1"], talents=["crafty"]), dungeon="yetis-cavern")
    assert do.Loot("item") in [each.action for each in advise(full).advice]


def test_first_aid_is_counted_on_to_survive():
    def get_best(talents):
        state = give_dice(enter_room("goblin", make_hero(damage=4, talents=talents), tokens=1), "S1")
        return advise(state).advice[0]

    assert get_best([]).value == 0 < get_best(["first-aid"]).value


def test_of_two_heroes_the_one_with_first_aid_gains_by_drinking():
    party = [make_hero("mage"), make_hero("warrior", damage=3, talents=["first-aid"])]
    state = give_dice(enter_room("goblin", party, potions=["heroism"], tokens=1), "S1 pS1")
    losing = make_evaluator(state).make_objective(state)
    assert losing(TwoHeroOutcome(2, tokens=1, partner_tokens=1)) < losing(TwoHeroOutcome(2, tokens=1)) == 1


def test_the_answer_and_the_review_pass_on_a_warning():
    cards = {"change": {"boss": [{"name": "Yeti", "health": 30}]}}
    state = play(new_game("warrior", "yeti", cards=cards))
    (warning,) = advise(state).assumed
    assert ask("advise", hero="warrior", dungeon="yeti", cards=cards)["assumed"][-1] == warning
    assert warning in str(review(Match.replay(state, [do.Explore()])))


UNUSUAL_GAMES = {
    "healing talents": {"heroes": make_hero("mage", talents=HEALING_GROUP)},
    "two heroes": {"heroes": [make_hero(talents=COMBAT_GROUP), make_hero("rogue", talents=DUNGEON_GROUP)]},
    "a skill on no card": {"heroes": make_hero(skills=["smite"]), "cards": SMITE},
    "a short supply": {"supply": {"S": 3, "H": 0}},
    "a smaller deck": {"cards": {"remove": ["ogre", "goblin-1"]}},
    "Caliana": {"heroes": "caliana", "cards": CALIANA},
}


@pytest.mark.parametrize("name", UNUSUAL_GAMES)
def test_an_unusual_game_is_advised_reviewed_and_simulated(name):
    fields = UNUSUAL_GAMES[name]
    start = new_game(**fields)
    log = [action for action, _ in islice(steps(start, [POLICIES["advisor"]], 1), 14)]
    graded = review(Match.replay(start, log), samples=24, nodes=POLICY_LIMIT.nodes)
    assert graded.decisions and graded.loss < 0.01
    assert simulate(**fields, policy="greedy", games=2, runner=Runner(workers=1)).games == 2


def test_the_simulate_command_takes_talents(run):
    def get_mean_level(flags):
        return json.loads(run(f"simulate --policy greedy --games 6 --workers 1 --json {flags}").out)["mean_level"]

    assert get_mean_level(f"--talent durability,{','.join(COMBAT_GROUP)}") > get_mean_level("")
