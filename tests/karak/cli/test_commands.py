import json
import runpy
from pathlib import Path

import pytest
from typer.testing import CliRunner

from odd_solver.karak import GAME
from odd_solver.karak.cli.commands import app
from odd_solver.tabletop import saves
from odd_solver.tabletop.errors import OddSolverError


def run(command, *typed):
    result = CliRunner().invoke(app, command.split(), "".join(f"{line}\n" for line in typed), {"COLUMNS": "200"}, False)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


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


def test_a_number_that_is_not_on_the_menu_is_not_read_as_a_monsters_strength():
    output = run("play --table --heroes wizard,thief", "1", "e", "cross room", "15", "q")
    assert "numbered 1 to 9" in output
    assert "wizard: draw the dragon" not in output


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
        ("play --table --seed 1 --heroes thief,wizard", "not both"),
        ("play --players 3 --seats person,advisor", "3 players need 3 seats"),
        ("play --seats person,advisr", "did you mean 'advisor'"),
        ("play --resume game.json --players 3", "cannot go with --resume"),
        ("play --resume missing.json", "cannot read"),
        ("play --save game.json", "exists already"),
        ("simulate --players 9", "2 to 5 players"),
        ("simulate --players 3 --bots advisor,baseline", "3 players need 3 bots"),
    ],
)
def test_options_that_do_not_fit_are_refused(command, words):
    Path("game.json").write_text("precious")
    with pytest.raises(OddSolverError, match=words):
        run(command)
    assert Path("game.json").read_text() == "precious"


def test_the_example(capsys):
    runpy.run_path(str(Path(__file__).parents[3] / "examples" / "karak_advice.py"))
    assert "Chance to kill it by turn 2: 1/6" in capsys.readouterr().out
