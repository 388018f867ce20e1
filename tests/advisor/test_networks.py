"""The networks, their inputs, and the script that fits them."""

import itertools
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from odd_solver import load_cards
from odd_solver.advisor.fitting import __main__ as fitting
from odd_solver.advisor.fitting import training
from odd_solver.advisor.network import Network
from odd_solver.advisor.party_features import extract_party_features, predict_strengths
from odd_solver.advisor.policies import make_evaluator
from odd_solver.advisor.turn_features import Outcomes
from odd_solver.advisor.value import LootValue, evaluate_tables
from odd_solver.advisor.weights import WEIGHTS_FILE, get_networks, load_networks
from odd_solver.game import actions as do
from odd_solver.game import new_game, phases
from odd_solver.game.encounter import suffer_consequences
from odd_solver.game.table import Room
from odd_solver.rules.outcome import Outcome
from odd_solver.tabletop.errors import BadFile
from tests.support.tables import enter_room, give_dice, make_hero, play, start_turn

CALIANA = load_cards(Path(__file__).parents[2] / "examples/caliana.toml")

# This script reverses every list of the data files as they are read, and adds a skill, a hero and a card in front.
EDIT_DATA = """
import tomllib
NEW = {
    "skill": {"name": "Smite", "effects": [{"do": "gain", "dice": "H5"}]},
    "hero": {"name": "Monk", "solo": {"stats": {"strength": 3, "health": 5}}},
    "card": {"name": "Imp", "boxes": [{"color": "any", "value": 2, "damage": 1}], "copies": [{"skill": "Smite"}]},
}
def loads(text, original=tomllib.loads):
    return {kind: [NEW[kind], *rows[::-1]] if kind in NEW else rows[::-1] for kind, rows in original(text).items()}
tomllib.loads = loads
"""
ADVISE = """
from odd_solver.advisor import advise
from odd_solver.game import new_game
def show(hero):
    state = new_game(hero, "yetis-cavern", deck=9, doors=["goblin-2", "boulder-1"], potions=["heroism"], level=2)
    print([(each.action, each.value) for each in advise(state, 9, samples=8, time_limit=None)])
show({"hero": "archer", "skills": ["cleave", "haste"]})
"""


def test_the_order_of_the_data_files_and_new_entries_in_them_change_no_advice():
    usual = subprocess.check_output([sys.executable, "-c", ADVISE], text=True)
    with_new_cards = EDIT_DATA + ADVISE + 'show({"hero": "monk", "skills": ["smite"]})'
    same, new = subprocess.check_output([sys.executable, "-c", with_new_cards], text=True).splitlines()
    assert same == usual.strip() and "goblin-2" in same and "goblin-2" in new


@pytest.mark.parametrize("key", ["value.inputs", "strength.inputs", "strength.outputs", "skill"])
def test_weights_whose_inputs_are_in_another_order_are_refused(key, tmp_path):
    with np.load(WEIGHTS_FILE) as file:
        np.savez(tmp_path / "weights.npz", **{**file, key: file[key][::-1]})
    with pytest.raises(BadFile, match="fitted again"):
        load_networks(tmp_path / "weights.npz")


@given(
    name=st.sampled_from(["mage", "warrior", "caliana"]),
    talents=st.sampled_from([[], ["first-aid"], ["durability", "first-aid"]]),
    figures=st.tuples(*(st.integers(0, most) for most in (4, 4, 1, 4, 7, 9))),
)
@example("caliana", [], (0, 2, 0, 0, 1, 3))
def test_the_foreseen_consequences_are_those_that_the_game_plays(name, talents, figures):
    wounds, tokens, drunk, deck, damage, time = figures
    party = make_hero(name, damage=0 if name == "caliana" else wounds, talents=talents)
    state = new_game(party, deck=deck, tokens=tokens + drunk, closed=2, cards=CALIANA).but(stage="end")
    foreseen = LootValue(get_networks(), state, state).evaluate(
        state, Outcomes(*np.array([[damage], [time], [drunk], [0], [1]]))
    )
    played = play(phases.settle(suffer_consequences(state.but(room=Room("ogre-1")), Outcome(damage, time, drunk))))
    while played.phase == "rescue":
        played = play(played, do.Heal())
    actual = 0 if played.stage == "lost" else evaluate_tables(get_networks(), [played.but(stage="end", room=None)])[0]
    assert foreseen[0] == pytest.approx(actual, abs=1e-5)


def test_a_worse_outcome_never_costs_less():
    state = give_dice(enter_room("beetle", "archer", "yetis-cavern", deck=4, potions=["mana"], tokens=2), "S1")
    losing = make_evaluator(state).make_objective(state)
    costs = {each: losing(each) for each in itertools.starmap(Outcome, itertools.product(*map(range, (4, 9, 3, 2))))}
    assert all(costs[a] <= costs[b] for a in costs for b in costs if a.no_worse_than(b))


def test_better_cards_are_stronger_and_more_likely_to_win():
    items = ["ogre-1", "ogre-2", "phantom-2", "goblin-1", "bandit-2"]
    bare, armed = (
        start_turn(party, "dragons-cave", level=3, floor=3).but(stage="end")
        for party in (make_hero("rogue"), make_hero("rogue", items=items, skills=["valor", "crushing fist"]))
    )
    weak, strong = (predict_strengths(get_networks(), extract_party_features(state)) for state in (bare, armed))
    assert strong["combat 3"] < weak["combat 3"] and strong["damage"] < weak["damage"] and strong["hits"] > weak["hits"]
    assert np.diff(evaluate_tables(get_networks(), [bare, armed]))[0] > 0.1


def test_the_gradient_is_the_slope_of_the_loss():
    rng = np.random.default_rng(0)
    network = Network(*(rng.normal(size=array.shape) for array in training.make_network(rng, 3, 4, 5, 2)))
    inputs, targets, rows = rng.normal(size=(6, 3)), rng.normal(size=(6, 2)), np.arange(6)
    slopes = training.compute_gradient(network, inputs, rows, lambda outputs, rows: outputs - targets[rows])
    for array, slope in zip(network, slopes, strict=True):
        before = ((network(inputs) - targets) ** 2).sum() / 12
        array.flat[1] += 1e-7
        assert (((network(inputs) - targets) ** 2).sum() / 12 - before) / 1e-7 == pytest.approx(slope.flat[1], abs=1e-4)


def test_the_script_fits_a_model_and_a_killed_run_ends_the_same(tmp_path, capsys):
    def fit():
        fitting.main(tmp_path / "work", tmp_path / "weights.npz", parties=20, rounds=2, games=2, workers=1)
        return load_networks(tmp_path / "weights.npz").value

    whole = fit()
    for name in ("games-1", "value-1"):
        (tmp_path / "work" / f"{name}.pickle").unlink()
    assert all(np.array_equal(*pair) for pair in zip(whole, fit(), strict=True))
    assert np.abs(whole.last).max() > 0 and "round 2" in capsys.readouterr().out
