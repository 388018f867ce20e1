"""Simulations: built-in policies and the caller's own, workers, checkpoints and files."""

import csv
import sys
import threading
from functools import partial
from pathlib import Path

import pytest

from odd_solver.advisor import POLICIES, simulate
from odd_solver.advisor.studies import records
from odd_solver.game import actions as do
from odd_solver.tabletop.errors import BadFile, BadRequest, IllegalStep, UnknownName
from odd_solver.tabletop.simulation import Runner
from odd_solver.tabletop.statistics import wilson_interval

ONE_WORKER = Runner(workers=1)


def choose_by_index(index, state, rng):
    return do.Resolve() if state.phase == "dice" else state.legal_actions()[index]


def test_the_advisor_outplays_greedy_and_greedy_outplays_random():
    summaries = {policy: simulate("paladin", policy=policy, games=8, seed=1, runner=ONE_WORKER) for policy in POLICIES}
    assert summaries["advisor"].wins >= max(5, summaries["greedy"].wins + 2)
    assert summaries["greedy"].mean_level > summaries["random"].mean_level + 1
    for summary in summaries.values():
        assert sum(summary.endings.values()) == 8 and summary.interval == wilson_interval(summary.wins, 8)


@pytest.mark.parametrize(
    ("heroes", "dungeon", "games"), [("rogue", "hydras-reef", 6), (["mage", "rogue"], "yetis-cavern", 4)]
)
def test_the_result_depends_on_the_seed_and_not_on_the_workers(heroes, dungeon, games):
    def played(runner):
        return simulate(heroes, dungeon, games=games, seed=7, runner=runner)

    assert played(ONE_WORKER) == played(Runner(workers=2))


def test_one_worker_needs_no_joblib(monkeypatch):
    monkeypatch.setitem(sys.modules, "joblib", None)  # This makes importing it fail.
    assert simulate(policy="greedy", games=2, runner=ONE_WORKER).games == 2


def test_a_checkpoint_serves_only_its_own_run(tmp_path):
    runner = Runner(workers=1, checkpoint=tmp_path / "run")
    simulate(policy="greedy", games=2, runner=runner)
    assert simulate(policy="greedy", games=5, runner=runner) == simulate(policy="greedy", games=5, runner=ONE_WORKER)
    with pytest.raises(BadFile, match="another run"):
        simulate(policy="greedy", games=5, runner=runner, tier="novice")


def test_an_endless_fight_is_cut_off(monkeypatch):
    monkeypatch.setattr(records, "MAX_ACTIONS", 30)
    cards = {"boss": [{"name": "Dragon", "health": 1, "boxes": [{"color": "magic", "value": 1}]}]}
    assert simulate(games=1, cards=cards, boss_damage=0).endings == {"cut off": 1}


def test_an_unknown_policy_is_refused():
    with pytest.raises(UnknownName, match="did you mean 'greedy'") as refused:
        simulate(policy="gready")
    assert (refused.value.field, refused.value.suggestions[0]) == ("policy", "greedy")


def test_a_lambda_plays_the_same_games_on_several_workers():
    def play(workers):
        return simulate("mage", policy=lambda state, rng: state.legal_actions()[0], games=4, workers=workers)

    assert play(1) == play(2)
    assert len({record.seed for record in play(1).records}) == 4


def test_a_callable_plays_as_the_policy_that_it_wraps():
    wrapped = simulate(policy=lambda state, rng: POLICIES["greedy"](state, rng), games=3, workers=1)
    assert wrapped.records == simulate(policy="greedy", games=3, workers=1).records
    assert simulate(policy=partial(choose_by_index, 0), games=1).policy == "choose_by_index"


def test_a_checkpoint_tells_two_callables_of_one_name_apart(tmp_path):
    runner = Runner(workers=1, checkpoint=tmp_path / "run")
    simulate(policy=partial(choose_by_index, 0), games=2, runner=runner)
    resumed = simulate(policy=partial(choose_by_index, 0), games=3, runner=runner)
    assert resumed == simulate(policy=partial(choose_by_index, 0), games=3, workers=1)
    with pytest.raises(BadFile, match="another run"):
        simulate(policy=partial(choose_by_index, -1), games=3, runner=runner)


def test_a_released_checkpoint_gives_the_records_that_it_can(tmp_path):
    released = Path(__file__).parents[2] / "released" / "ae65912" / "checkpoint.jsonl"
    (tmp_path / "run").write_bytes(released.read_bytes())
    old = simulate(policy="greedy", games=3, seed=5, runner=Runner(workers=1, checkpoint=tmp_path / "run"))
    new = simulate(policy="greedy", games=3, seed=5, workers=1)
    assert old.records == tuple(records.GameRecord(each.seed, each.ending, each.level) for each in new.records)
    assert "killed by" in str(new) and "killed by" not in str(old)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"policy": 3}, BadRequest, "policy: expected a policy's name or a function"),
        ({"policy": lambda state: None}, BadRequest, "must take two arguments"),
        ({"policy": lambda state, rng: 0}, IllegalStep, r"seed \d+: expected an action in the phase 'turn', got '0'"),
        ({"policy": lambda state, rng: do.Open()}, IllegalStep, r"'<lambda>', in the game with seed \d+: there is no"),
        ({"policy": lambda state, rng: 1 / 0}, ZeroDivisionError, r"in the game with seed \d+"),
        ({"policy": lambda s, r, lock=threading.Lock(): 0, "workers": 2}, BadRequest, "workers=1"),  # noqa: B008
        ({"games": "3"}, BadRequest, "games: expected a whole number"),
        ({"workers": 1.5}, BadRequest, "workers: expected a whole number"),
        ({"runner": 2}, BadRequest, "runner: expected a Runner"),
    ],
)
def test_a_fault_is_named(arguments, error, message):
    with pytest.raises(error, match=message):
        simulate(**{"games": 2, "workers": 1} | arguments)


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ("=SUM(A1)", "+x", "-x", "@x", "007", "TRUE", "May 5")),
        *((name, name) for name in ('Zoë, "the" Red', "Marauder")),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(tmp_path, name, cell):
    boss = {"name": name, "health": 1, "boxes": [{"color": "magic", "value": 9, "damage": 50}]}
    cards = {"boss": [boss], "dungeon": [{"name": "Pit", "boss": name, "floors": [{"name": "Top"}]}]}
    summary = simulate("mage", "pit", cards=cards, boss_damage=0, policy="greedy", games=1)
    summary.to_csv(tmp_path / "games.csv")
    [row] = csv.DictReader((tmp_path / "games.csv").read_text("utf-8-sig").splitlines())
    assert (row["killed_by"], summary.to_rows()[0]["killed_by"]) == (cell, name)
