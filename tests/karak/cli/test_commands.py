import doctest
import json
import re
import runpy
import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

from odd_solver.karak import GAME
from odd_solver.karak.cli.commands import app
from odd_solver.tabletop import saves
from odd_solver.tabletop.errors import OddSolverError
from tests.support.requests import ask

EXAMPLES = Path(__file__).parents[3] / "examples"
GUIDE = (EXAMPLES.parent / "docs" / "guide" / "karak.md").read_text("utf-8")
POSITION = Path("position.toml")


def run(command, *typed):
    result = CliRunner().invoke(app, command.split(), "".join(f"{line}\n" for line in typed), {"COLUMNS": "200"}, False)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    POSITION.write_text((EXAMPLES / "karak_position.toml").read_text())


def test_fight_prints_the_odds_or_the_best_use_of_a_roll():
    assert run("fight warrior fallen -w axe -w sword").splitlines()[0] == "win   65.97%  95/144"
    assert run("fight warlock mummy --bolts 1 --dice 3 3").startswith("Best: cast 1 bolt and sacrifice 1 health")
    assert json.loads(run("fight oracle giant-rat --first-step --json"))["fractions"]["win"] == "5/6"


def test_simulate_reports_games_and_finished():
    reply = json.loads(run("simulate --players 2 --games 2 --seed 1 --workers 1 --json"))
    assert (reply["games"], reply["finished"], [bot["name"] for bot in reply["bots"]]) == (
        2,
        2,
        ["advisor", "baseline"],
    )
    assert "3 ended by the rules" in run("simulate --bots baseline,baseline,baseline --games 3 --workers 1")


def test_bots_play_to_the_end():
    assert "The dragon is dead." in run("play --seats baseline,baseline --seed 1")


def test_a_real_table_is_typed_in_with_hints_and_undo():
    typed = ["wizard", "hint", "e", "cross room", "mummy", "7 1", "6 6", "undo", "1 2", "1", "q"]
    output = run("play --table --heroes wizard,thief --save game.json", *typed)
    assert "explore north [0.00 pt, estimate +" in output
    assert "each from 1 to 6" in output
    assert "12 against 7 is a win; takes the magic bolt; the thief is cursed" in output
    state = saves.load(GAME, "game.json").state
    assert (state.board[1, 0].token, state.players[0].items, state.to_move) == ("mummy", (), 1)


def test_a_number_is_a_monsters_strength_where_a_token_is_drawn():
    output = run("play --table --heroes wizard,thief", "1", "12", "e", "room cross", "3", "7", "q")
    assert "numbered 1 to 5" in output
    assert "no monster has the strength '3'" in output
    assert "wizard: draw the mummy (7)" in output


def test_a_table_starts_from_a_position_and_takes_a_fifth_straight_corridor():
    tiles = [f"{x},0 corridor EW" for x in range(1, 5)]
    Path("row.json").write_text(json.dumps({"players": [{"hero": "Taia", "at": "4,0"}, "thief"], "tiles": tiles}))
    run("play --table --position row.json --save game.json", "e", "corridor straight", "q")
    match = saves.load(GAME, "game.json")
    assert (match.state.board[5, 0].kind, match.state.seats, match.seed) == ("corridor", ("person", "person"), None)
    assert "Best: explore east" in run("advise game.json")


def test_advise_draws_the_position_and_lists_no_detours():
    output = run(f"advise {POSITION} --top 20")
    assert "Turn 1, the wizard" in output and "\nAssumed\n" in output
    assert "Best: cast a healing portal on the warrior" in output
    assert len(re.findall(r"or walk .*\n.*unlock the chest", output)) == 2  # One for each chest.


@pytest.mark.parametrize(
    ("command", "op", "fields"),
    [
        ("advise FILE --top 2", "advise", {"top": 2}),
        ("room FILE --seat thief", "room", {"seat": 2}),
        ("routes FILE -2,2", "routes", {"to": [-2, 2]}),
        ("routes FILE --to chest --hero Aderyn", "routes", {"to": [2, -2], "seat": "thief"}),
        ("routes FILE 12", "routes", {"to": [2, 2]}),
        ("dragon FILE --seat 1 --turns 2", "dragon", {"seat": 1, "turns": 2}),
    ],
)
def test_a_command_prints_the_reply_of_its_request(command, op, fields):
    reply = ask(f"karak.{op}", fields | {"position": tomllib.loads(POSITION.read_text())})
    assert json.loads(run(f"{command.replace('FILE', str(POSITION))} --json")) == {
        key: value for key, value in reply.items() if key != "id"
    }


def test_the_exact_answers_in_words():
    assert "a chest 18.2%" in run(f"room {POSITION}")
    assert "turn 1: north, west" in run(f"routes {POSITION} chest")
    assert "within 1 turn:    30.6%" in run(f"dragon {POSITION} --seat warrior")
    assert "cannot kill the dragon within 5 turns" in run(f"dragon {POSITION}")
    assert "5/36  (costs 1 health each time" in run("fight mummy warlock")


def test_the_flags_of_boss_monster_mean_the_same_here():
    assert "thief: person, wizard: person, oracle: random" in run(
        "play --hero thief --hero wizard,oracle --people 2 --bot random --variant expert --save game.json"
    )
    assert saves.load(GAME, "game.json").state.expert
    reply = json.loads(run("simulate --players 3 --bot baseline --bot random --games 1 --workers 1 --json"))
    assert [bot["name"] for bot in reply["bots"]] == ["baseline", "random", "baseline"]


def test_a_compass_letter_is_not_read_as_part_of_another_choice():
    output = run("play --table --heroes thief,wizard", "1", "e", "cross room", "mummy", "s", "q")
    assert "the game awaits the thief's choice to attack or sneak" in output


def test_a_save_remembers_who_plays_each_seat():
    run("play --seed 4 --heroes thief,wizard,oracle --seats person,person,random --save game.json")
    assert "wizard: person, oracle: random" in run("play --resume game.json")
    assert "wizard: baseline" in run("play --resume game.json --seats person,baseline,person")


def test_a_resumed_game_goes_on_as_if_never_left():
    run("play --seed 4 --save whole.json", *["1"] * 8)
    run("play --seed 4 --save parts.json", *["1"] * 4)
    run("play --resume parts.json", *["1"] * 4)
    assert saves.load(GAME, "parts.json") == saves.load(GAME, "whole.json")
    assert saves.load(GAME, "parts.json").state.turn.number > 2
    assert run("map parts.json").startswith("<svg")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("play --table", "needs the heroes"),
        ("play --table --seed 1 --heroes thief,wizard", "not from both"),
        ("play --players 3 --seats person,advisor", "3 players need 3 seats"),
        ("play --seats person,advisr", "did you mean 'advisor'"),
        ("play --resume game.json --players 3", "has its own setup"),
        ("play --resume missing.json", "cannot read"),
        ("play --save game.json", "exists already"),
        ("simulate --players 9", "2 to 5 players"),
        ("simulate --players 2 --bots advisor,baseline,random", "2 players need at most 2 bots"),
        ("play --variant hard", "unknown variant"),
        (f"routes {POSITION}", "name one goal"),
        (f"routes {POSITION} mummy", "there is no mummy on the map"),
        (f"room {POSITION} --seat oracle", "the oracle is not in this game"),
    ],
)
def test_options_that_do_not_fit_are_refused(command, words):
    Path("game.json").write_text("precious")
    with pytest.raises(OddSolverError, match=words):
        run(command)
    assert Path("game.json").read_text() == "precious"


@pytest.mark.parametrize(
    ("command", "shown"), re.findall(r"^\$ odd-solver karak (.*)\n((?:(?!\$ |```).*\n)*)", GUIDE, re.MULTILINE)
)
def test_a_command_prints_what_the_guide_shows(command, shown, monkeypatch):
    monkeypatch.chdir(EXAMPLES.parent)
    assert doctest.OutputChecker().check_output(shown, run(command), doctest.ELLIPSIS)


def test_the_example(capsys):
    runpy.run_path(str(EXAMPLES / "karak_advice.py"))
    assert "Chance to kill it by turn 2: 1/6" in capsys.readouterr().out
