"""Saving from the terminal, in all three games."""

import json
import os
import sys
from pathlib import Path

import pytest

from odd_solver import karak
from odd_solver.tabletop import saves
from odd_solver.terminal.shell import parse_file_name, quote_argument

every_game = pytest.mark.parametrize(
    "play",
    ["play", "karak play --seats person,person", "boss-monster play --bot baseline"],
    ids=["odd", "karak", "boss"],
)


def read_save(name):
    return json.loads(Path(name).read_bytes())


@every_game
def test_another_game_is_not_replaced(run, play):
    run(f"{play} --seed 1 --save a.json", "1", "q")
    before = Path("a.json").read_bytes()
    assert "a.json exists already and holds another game" in run(f"{play} --seed 2", "save a.json", "q").out
    refused = run(f"{play} --seed 2 --save a.json", "q")
    assert refused.status == 2 and "exists already" in refused.err
    assert Path("a.json").read_bytes() == before


@every_game
def test_a_game_replaces_its_own_saves_even_after_an_undo(run, play):
    run(f"{play} --seed 1 --save early.json", "q")
    run(f"{play} --seed 1", "1", "save a.json", "save b.json", "u", "save a.json", "q")
    assert read_save("a.json") == read_save("early.json")
    run(f"{play} --resume b.json", "1", "save early.json", "q")
    assert read_save("early.json") == read_save("b.json") != read_save("a.json")


@every_game
def test_a_read_only_save_is_not_replaced(run, play):
    run(f"{play} --seed 1 --save a.json", "q")
    before = Path("a.json").read_bytes()
    Path("a.json").chmod(0o444)
    assert "read-only" in run(f"{play} --seed 1", "1", "save a.json", "q").out
    assert "read-only" in run(f"{play} --resume a.json", "q").err
    assert run(f"{play} --resume a.json --save b.json", "1", "q").status == 0
    assert Path("a.json").read_bytes() == before


@every_game
def test_a_resumed_game_can_switch_between_a_seed_and_a_real_table(run, play):
    run(f"{play} --seed 1 --save a.json", "1", "q")
    log = read_save("a.json")["log"]
    for options, seed in (("", 1), ("--table", None), ("", None), ("--seed 7", 7)):
        assert run(f"{play} --resume a.json {options}", "q").status == 0
        assert (read_save("a.json")["seed"], read_save("a.json")["log"]) == (seed, log)
    run(f"{play} --table --save b.json" + " --heroes thief,wizard" * ("karak" in play), "q")
    run(f"{play} --resume b.json --seed 3", "q")
    assert read_save("b.json")["log"]


class Meanwhile(str):
    """A typed line, before which something else happens."""

    def strip(self):
        self.happen()
        return str(self)


def test_a_save_that_another_program_has_changed_is_kept_and_so_is_the_game(run):
    run("play --seed 9 --save other.json", "1", "q")
    move = Meanwhile("1")
    move.happen = lambda: os.replace("other.json", "a.json")
    out = run("play --seed 1 --save a.json", move, "q", "save b.json", "q").out
    assert "another program has changed a.json" in out and "type q again" in out
    assert (read_save("a.json")["seed"], read_save("b.json")["seed"]) == (9, 1)


def test_a_save_that_fails_does_not_end_the_game(run, monkeypatch):
    def refuse(*names):
        raise PermissionError(13, "Access is denied")

    replace, first, second = os.replace, Meanwhile("1"), Meanwhile("1")
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    first.happen = lambda: monkeypatch.setattr(os, "replace", refuse)
    second.happen = lambda: monkeypatch.setattr(os, "replace", replace)
    played = run("play --seed 1 --save a.json", first, second, "q")
    run("play --seed 1 --save b.json", "1", "1", "q")
    assert played.status == 0 and played.out.count("Not saved: cannot write a.json: Access is denied") == 1
    assert read_save("a.json") == read_save("b.json")


def test_save_takes_names_as_a_shell_does(run, monkeypatch, tmp_path):
    (tmp_path / "home").mkdir()
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    run("play --seed 1", "save ~/x.json", 'save "my game.json"', "save her game.json", "save mage's.json", "q")
    assert sorted(path.name for path in tmp_path.rglob("*.json")) == [
        "her game.json",
        "mage's.json",
        "my game.json",
        "x.json",
    ]
    assert (tmp_path / "home" / "x.json").exists()


@pytest.mark.parametrize(
    ("platform", "name", "quoted"),
    [
        ("linux", "my game.json", "'my game.json'"),
        ("linux", "#1.json", "'#1.json'"),
        ("win32", r"C:\Games\a.json", r"C:\Games\a.json"),
        ("win32", r"C:\My Games\it's.json", '"C:\\My Games\\it\'s.json"'),
        ("win32", "a;b", '"a;b"'),
    ],
)
def test_names_are_quoted_and_read_for_the_platform(monkeypatch, platform, name, quoted):
    monkeypatch.setattr(sys, "platform", platform)
    assert (quote_argument(name), str(parse_file_name(quoted))) == (quoted, name)


def test_ctrl_c_while_a_bot_thinks_keeps_the_last_move(run, monkeypatch):
    def interrupt(state, rng):
        seen.append(state)
        raise KeyboardInterrupt

    seen = []
    monkeypatch.setitem(karak.BOTS, "random", interrupt)
    ran = run("karak play --seed 4 --seats person,random --save a.json", *"1" * 30)
    saved = saves.load(karak.GAME, "a.json")
    assert ran.status == 130 and [saved.state] == seen and saved.state.turn.number > 1
