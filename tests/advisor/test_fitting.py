"""The command that fits the networks, and the random content that it fits them on."""

from random import Random

import msgspec
import numpy as np
import pytest

from odd_solver.advisor.fitting import parties, selfplay, trials, variations
from odd_solver.advisor.network import sigmoid
from odd_solver.advisor.weights import get_networks, load_networks
from odd_solver.rules.card_file import Cards
from odd_solver.tabletop.simulation import Runner


def test_each_variation_is_a_valid_card_file_for_a_valid_game():
    seen = set()
    for seed in range(12):
        cards = variations.draw_variation(Random(seed))
        assert msgspec.json.decode(msgspec.json.encode(cards), type=Cards) == cards
        parties.equip_party(Random(seed), parties.draw_game(Random(seed), cards), level=4).but(due=0).validate()
        seen.add(cards.boss[0])
    assert len(seen) == 12


def test_the_weights_in_the_package_predict_fresh_trials():
    fresh, network = trials.join_trials([trials.run_trials(seed=1)]), get_networks().strength
    held = network.embed(fresh.figures)[fresh.abilities].sum(2)
    hidden = network.compute_hidden(fresh.dice, held[:, :2], held[:, 2], network.encounter(fresh.encounter))
    assert np.corrcoef(np.exp(network.means(hidden)[:, 0]), fresh.outcomes[:, :, 0].mean(1))[0, 1] > 0.8


def test_self_play_with_the_weights_in_the_package_agrees_with_them():
    played, network = selfplay.play_round(get_networks(), 48, seed=1), get_networks().value
    party, turn = np.split(played.inputs, [len(network.party.weights)], axis=1)
    assert np.abs(sigmoid(network(network.party(party), turn)) - played.targets).mean() < 0.06 < 0.4 < played.winning


def test_the_fitting_learns_and_a_killed_run_ends_the_same(tmp_path):
    stages = pytest.importorskip("odd_solver.advisor.fitting.stages", reason="the 'fit' extra is not installed")

    def fit(name):
        return stages.fit_networks(
            tmp_path / name, tmp_path / f"{name}.npz", Runner(workers=1), 200, rounds=2, games=16
        )

    lines = list(fit("whole"))
    (tmp_path / "whole" / "value.pickle").unlink()
    (tmp_path / "whole").rename(tmp_path / "killed")
    assert next(line for line in fit("killed") if line.startswith("round")) == lines[-3]
    assert [line for line in fit("killed") if line.startswith("round")] == [lines[-2]]
    whole, resumed = (load_networks(tmp_path / f"{name}.npz") for name in ("whole", "killed"))
    assert np.array_equal(whole.value.turn, resumed.value.turn)
    # Both start with no bias at all.
    assert whole.value.last.bias.any() and whole.strength.means.bias.any()
