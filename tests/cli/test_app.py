"""Help, the version, completion, `cards`, the flags of `serve`, and what a start loads."""

import json
import os
import shlex
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import odd_solver
from odd_solver.cli.app import COMMANDS
from tests.support.command_line import GOBLIN
from tests.support.requests import ask, needs_kernel


def test_help_lists_every_command(run):
    out = run("--help").out
    assert all(f" {name} " in out for name in COMMANDS)


@pytest.mark.parametrize("name", ["solve", "check", "cards", "batch", "serve"])
def test_a_command_has_help(run, name):
    result = run(f"{name} -h")
    assert result.status == 0
    assert f"odd-solver {name}" in result.out


@pytest.mark.parametrize("name", ["solve", "check", "cards"])
def test_the_examples_in_the_help_work(run, name):
    examples = run(f"{name} --help").out.partition("Try: odd-solver ")[2].splitlines()[0]
    for example in examples.split(", or: odd-solver "):
        assert run(example).status == 0


def test_version(run):
    assert run("--version").out.splitlines()[0] == f"odd-solver {odd_solver.__version__}"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("so", ["solve"]),
        ("solve S5 go", ["goblin"]),
        ("solve S5 goblin --skill crushing-", ["crushing-blow", "crushing-fist"]),
        ("check --boss li", ["lich"]),
        ("solve --engine c", ["cpsat"]),
        ("cards dra", ["dragons-cave", "dragon", "dragoon"]),
    ],
)
def test_completion_knows_the_names(run, monkeypatch, typed, offered):
    monkeypatch.setenv("_ODD_SOLVER_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"odd-solver {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert run("").out.split() == offered


def test_cards_lists_and_shows(run):
    everything = run("cards").out
    assert everything == run("cards list").out
    assert run("cards skill").out.strip() in everything
    assert run("cards Crushing Blow").out == "Crushing Blow\n  In combat, for 1 S die: gain S6.\n"
    assert "Box 4  S5: 2 damage" in run("cards show goblin-1").out
    assert json.loads(run("cards boss lich --json").out) == ask("cards", kind="bosses", name="lich")


def test_serve_refuses_bad_flags_and_a_port_in_use(run):
    assert "a scheme and a host" in run("serve --allow-origin localhost:3000").err
    assert "--time-limit" in run("serve --time-limit nan").err
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "cannot listen on '127.0.0.1'" in run(f"serve --port {taken.getsockname()[1]}").err


def test_a_star_stays_a_star_on_windows(run, monkeypatch):
    started = []
    Path("notes.txt").touch()
    monkeypatch.setattr("typer.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr("odd_solver.server.http.server.run_server", lambda *arguments: started.append(arguments[2]))
    assert run('serve --allow-origin "*"').status == 0
    assert started[0].origins == ("*",)


@needs_kernel
def test_solve_starts_without_the_heavy_libraries():
    command = [sys.executable, "-X", "importtime", "-m", "odd_solver", "solve", *shlex.split(GOBLIN)]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"ortools", "numpy", "networkx", "joblib", "fastapi", "odd_solver.karak"}
