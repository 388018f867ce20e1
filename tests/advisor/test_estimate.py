"""The networks, their inputs, and the script that fits them."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from odd_solver.advisor.build import DICE_INPUTS, build_of, strengths
from odd_solver.advisor.estimate import VALUE_INPUTS, Reward, estimates
from odd_solver.advisor.fitting import __main__ as fitting
from odd_solver.advisor.fitting import descent
from odd_solver.advisor.network import Model, Network, shipped
from odd_solver.advisor.policies import PLAYING, judge_of
from odd_solver.game import actions as do
from odd_solver.game import phases
from odd_solver.game.damage import split_damage
from odd_solver.game.table import Room
from odd_solver.game.timekeeping import add_time
from odd_solver.rules.outcome import Outcome
from tests.support.tables import at_turn, entered, hero, holding, play


def test_the_weights_fit_the_inputs():
    assert (len(shipped().strength.first), len(shipped().value.first)) == (len(DICE_INPUTS), len(VALUE_INPUTS))


@given(
    name=st.sampled_from(["mage", "warrior"]),
    figures=st.tuples(*(st.integers(0, most) for most in (4, 3, 4, 9, 9))),
)
def test_the_foreseen_consequences_are_those_that_the_game_plays(name, figures):
    wounds, tokens, deck, damage, time = figures
    state = at_turn(hero(name, damage=wounds), "dragons-cave", deck=deck, tokens=tokens, closed=2).but(stage="end")
    foreseen = Reward.of(shipped(), state, state).chances(shipped(), state, *np.array([[damage], [time], [0]]))
    paused = state.but(stage="loot", room=Room("ogre-1"))
    played = play(phases.settle(add_time(split_damage(paused, damage), time)))
    while played.phase == "rescue":
        played = play(played, do.Heal())
    actual = 0 if played.stage == "lost" else estimates(shipped(), [played.but(stage="end", room=None)])[0]
    assert foreseen[0] == pytest.approx(actual, abs=1e-5)


def test_a_worse_outcome_never_costs_less():
    state = holding(entered("beetle", "archer", "yetis-cavern", deck=4, potions=["mana"], tokens=2), "S1")
    losing = judge_of(state, PLAYING).objective(state)
    costs = {each: losing(each) for each in itertools.starmap(Outcome, itertools.product(*map(range, (4, 9, 3, 2))))}
    assert all(costs[a] <= costs[b] for a in costs for b in costs if a.no_worse_than(b))


def test_better_cards_are_stronger_and_more_likely_to_win():
    items = ["ogre-1", "ogre-2", "phantom-2", "goblin-1", "bandit-2"]
    bare, armed = (
        at_turn(party, "dragons-cave", level=3, floor=3).but(stage="end")
        for party in (hero("rogue"), hero("rogue", items=items, skills=["valor", "crushing fist"]))
    )
    weak, strong = (strengths(shipped(), build_of(state)) for state in (bare, armed))
    assert strong["combat 3"] < weak["combat 3"] and strong["damage"] < weak["damage"] and strong["hits"] > weak["hits"]
    assert np.diff(estimates(shipped(), [bare, armed]))[0] > 0.1


def test_the_gradient_is_the_slope_of_the_loss():
    rng = np.random.default_rng(0)
    network = Network(*(rng.normal(size=array.shape) for array in descent.fresh(rng, 3, 4, 5, 2)))
    inputs, targets, rows = rng.normal(size=(6, 3)), rng.normal(size=(6, 2)), np.arange(6)
    slopes = descent.gradient(network, inputs, rows, lambda outputs, rows: outputs - targets[rows])
    for array, slope in zip(network, slopes, strict=True):
        before = ((network(inputs) - targets) ** 2).sum() / 12
        array.flat[1] += 1e-7
        assert (((network(inputs) - targets) ** 2).sum() / 12 - before) / 1e-7 == pytest.approx(slope.flat[1], abs=1e-4)


def test_the_script_fits_a_model_and_a_killed_run_ends_the_same(tmp_path, capsys):
    def fit():
        fitting.main(tmp_path / "work", tmp_path / "weights.npz", parties=20, rounds=2, games=2, workers=1)
        return Model.load(tmp_path / "weights.npz").value

    whole = fit()
    for name in ("games-1", "value-1"):
        (tmp_path / "work" / f"{name}.pickle").unlink()
    assert all(np.array_equal(*pair) for pair in zip(whole, fit(), strict=True))
    assert np.abs(whole.last).max() > 0 and "round 2" in capsys.readouterr().out
