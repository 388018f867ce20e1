"""Whole games: their states, saves and statistics."""

import pickle
import runpy
import subprocess
import sys
from pathlib import Path
from random import Random
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from odd_solver.karak import BOTS, GAME, new_game, simulate
from odd_solver.karak import actions as do
from odd_solver.karak.rules.legal import is_unforeseen_draw
from odd_solver.tabletop import saves
from odd_solver.tabletop.errors import IllegalStep
from odd_solver.tabletop.match import Match, play_out
from odd_solver.tabletop.simulation import Runner
from tests.support.karak_tables import corridor, fountain, hero, make_state, play_game, room

ROOT = Path(__file__).parents[2]
ALONE = Runner(workers=1)


@pytest.mark.parametrize(("players", "bot", "expert"), [(2, "advisor", False), (5, "baseline", True)])
def test_every_state_of_a_game_is_valid_and_survives_storage(players, bot, expert):
    states = play_game(1, players, bot, expert)
    for state in states:
        state.validate()
    for state in states[::25]:
        assert msgspec.json.decode(msgspec.json.encode(state), type=GAME.state_type) == state
        assert hash(pickle.loads(pickle.dumps(state))) == hash(state)
    assert states[-1].winners


def test_any_action_of_a_game_is_played_or_refused_with_a_rule_in_any_of_its_states():
    states = play_game(4, 5, "random", expert=True)[:600]
    actions = list(dict.fromkeys(action for state in states for action in state.legal_actions()))
    actions += [do.Jump((1, 1)), do.Cast(0, (1, 1)), do.Take("axe"), do.Choose("chest"), do.Attack(), do.Sneak()]
    actions += [do.Reroll(), do.Stow("key"), do.Revive((1, 1)), do.Curse(0), do.Strike(3, True)]
    assert {type(action) for action in actions} == set(get_args(do.Action))
    for state in states[::4]:
        for action in [*actions, do.Swap(4), do.Walk("up"), "walk"]:
            if action in state.legal_actions():
                assert state.describe(action)
            elif is_unforeseen_draw(state, action):
                state.apply(action).validate()
            else:
                with pytest.raises(IllegalStep, match=r"\w+ \w+ \w+"):
                    state.apply(action)
        state.validate()


def test_the_ledger_passes_real_games_and_catches_a_lost_token():
    benchmark = runpy.run_path(str(ROOT / "benchmarks" / "karak_games.py"))
    assert [benchmark["audit"](index, index)[0] for index in (2, 3, 4)] == ["dragon"] * 3
    state = new_game()
    with pytest.raises(AssertionError, match="do not add up"):
        benchmark["Ledger"]().check(replace(state, bag=state.bag[1:]))


def test_a_version_1_save_loads_and_plays_on():
    match = saves.load(GAME, Path(__file__).with_name("save_v1.json"))
    assert (match.seed, match.state.turn.number, len(match.state.board.tiles)) == (7, 26, 38)
    assert match.play(do.End()).state.turn.number > match.state.turn.number


def test_a_seeded_match_replays_the_same_after_undo_and_a_save(tmp_path):
    match = Match.begin(new_game(3, seed=5), seed=5)
    for _ in range(40):
        action = BOTS["baseline"](match.state, Random(0))
        assert match.play(action).undo().play(action) == match.play(action)
        match = match.play(action)
    saves.save(GAME, match, tmp_path / "game.json")
    assert saves.load(GAME, tmp_path / "game.json") == match


def test_in_a_round_each_bot_plays_each_seat_and_hero():
    summary = simulate(["baseline"] * 3, games=3, seed=2, heroes=["thief", "wizard", "oracle"], runner=ALONE)
    assert (summary.games, summary.finished) == (3, 3)
    assert [score.wins for score in summary.bots] == [1, 1, 1]
    assert sorted(score.wins for score in summary.heroes) == [0, 0, 3]


def test_a_game_at_the_turn_cap_is_counted_apart(monkeypatch):
    monkeypatch.setitem(BOTS, "random", lambda state, rng: do.End())
    summary = simulate(["random", "random"], games=2, runner=ALONE)
    assert (summary.finished, summary.capped, summary.bots[0].wins) == (0, 2, 0)


@pytest.mark.parametrize("bot", ["advisor", "baseline"])
def test_an_oracle_who_needs_her_first_step_still_ends_the_game(bot):
    bends = corridor(0, 1, "SW"), corridor(-1, 1, "ES"), corridor(-1, 0, "NE"), fountain(0, -1, "NE")
    tiles = *bends, room(1, -1, exits="NW"), corridor(1, exits="EW"), room(2, token="dragon")
    assert play_out(make_state(hero("oracle", "axe"), *tiles), [BOTS[bot]] * 2, seed=0).ending == "dragon"


def test_the_advisor_beats_the_baseline():
    assert simulate(["advisor", "baseline"], games=10, seed=1, runner=ALONE).bots[0].win_rate > 0.5


def test_karak_loads_nothing_of_the_other_games_and_networkx_only_on_use():
    code = "import sys, odd_solver; old = set(sys.modules); import odd_solver.karak; print(*set(sys.modules) - old)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {name.split(".")[1] for name in loaded if name.startswith("odd_solver.")} <= {"karak", "tabletop"}
    assert not {"networkx", "rich"} & set(loaded)


def test_text_and_one_worker_need_no_optional_library():
    script = """
import sys
sys.modules.update(dict.fromkeys(["joblib", "rich", "typer"]))
from odd_solver import karak
from odd_solver.tabletop.simulation import Runner
print(str(karak.new_game()).splitlines()[-1])
print(karak.simulate(["baseline"] * 2, games=2, runner=Runner(workers=1)).games)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.splitlines() == ["A new game: 79 tiles and 53 tokens left", "2"]
