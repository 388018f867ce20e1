"""A program written against a release keeps working: its names, arguments, flags, operations and routes are there."""

import inspect
import json
import subprocess
import sys
from enum import EnumType
from importlib import import_module
from pathlib import Path

import httpx
import pytest
import typer
from msgspec.inspect import type_info

from odd_solver.cli.app import build_app
from odd_solver.service.dispatch import list_operations
from tests.support.requests import GOBLIN, ask
from tests.support.server import server  # noqa: F401

RELEASE = Path(__file__).parent / "ae65912"
OFFERED = (RELEASE / "offered.txt").read_text().splitlines()
POSITIONAL = json.loads((RELEASE / "positional.json").read_text())
OPERATIONS = json.loads((RELEASE / "operations.json").read_text())

REQUESTS = {
    "boss_monster.new": {},
    "cards": {},
    "check": GOBLIN | {"steps": []},
    "frontier": GOBLIN,
    "game.new": {"heroes": ["mage"]},
    "hello": {},
    "hint": GOBLIN,
    "karak.fight": {"hero": "thief", "monster": "mummy"},
    "karak.new": {},
    "odds": {"hand": {"S": 2}, "card": "goblin"},
    "solve": GOBLIN | {"svg": True},
    "steps": GOBLIN,
}


def find(dotted_name):
    """The object of this name, as `from module import name` or an attribute lookup would reach it."""
    top, *parts = dotted_name.split(".")
    found = import_module(top)
    for part in parts:
        found = getattr(found, part) if hasattr(found, part) else import_module(f"{found.__name__}.{part}")
    return found


def has_pythons_own_signature(found):
    """The arguments of an enum come from Python, which changed them in 3.12."""
    return isinstance(found, EnumType)


def is_offered(line):
    name, _, argument = line.removesuffix(")").partition("(")
    try:
        found = find(name)
    except (ImportError, AttributeError):
        return False
    return not argument or has_pythons_own_signature(found) or argument in inspect.signature(found).parameters


def test_every_name_and_argument_is_there():
    names = [line for line in OFFERED if line.startswith("odd_solver.")]
    names += ["odd_solver.tabletop.simulation.Runner", "odd_solver.game.numbering.FIRST"]
    assert len(names) > 1000
    assert [line for line in names if not is_offered(line)] == []


def test_positional_arguments_keep_their_order():
    for name, released in POSITIONAL.items():
        parameters = inspect.signature(find(name)).parameters.values()
        positional = [each.name for each in parameters if each.kind == each.POSITIONAL_OR_KEYWORD]
        assert positional[: len(released)] == released or has_pythons_own_signature(find(name)), name


def test_every_flag_is_there():
    def list_flags(command, words):
        for parameter in command.get_params(typer.Context(command)):
            yield from (f"{words} {flag}" for flag in (*parameter.opts, *parameter.secondary_opts))
        for name, subcommand in getattr(command, "commands", {}).items():
            yield from list_flags(subcommand, f"{words} {name}")

    released = {line for line in OFFERED if line.startswith("odd-solver ")}
    assert len(released) > 300
    assert released - set(list_flags(typer.main.get_command(build_app()), "odd-solver")) == set()


@pytest.mark.parametrize("op", sorted({line.partition(" -> ")[0] for line in OFFERED if " -> " in line}))
def test_a_reply_has_every_field(op):
    released = {line.partition(" -> ")[2] for line in OFFERED if line.startswith(f"{op} -> ")}
    assert released - set(ask(op, REQUESTS[op])) == set()


def test_every_operation_keeps_its_fields():
    def list_fields(shape):
        info = type_info(shape)
        return {field.encode_name for each in getattr(info, "types", [info]) for field in getattr(each, "fields", ())}

    for name, released in OPERATIONS.items():
        assert set(released["request"]) <= list_fields(list_operations()[name].request_type), name
        assert set(released["reply"]) <= list_fields(list_operations()[name].reply_type), name


def test_every_route_answers(server):  # noqa: F811
    with httpx.Client(base_url=server, timeout=60) as client:
        for route in ("/", "/health", "/page/index.html", "/page/main.js", "/page/icon.svg"):
            assert client.get(route).status_code == 200, route
        assert {f"/v1/{name}" for name in OPERATIONS if name != "cancel"} <= set(
            client.get("/openapi.json").json()["paths"]
        )
        assert client.post("/v1/solve", json=GOBLIN).json()["cost"] == 1


@pytest.mark.parametrize("module", ["odd_solver", "odd_solver.advisor.fitting"])
def test_a_module_runs_as_a_program(module):
    assert "usage" in subprocess.check_output([sys.executable, "-m", module, "--help"], text=True).lower()


def test_the_gymnasium_id_makes_an_environment():
    environment = pytest.importorskip("gymnasium").make("odd_solver.game.environment:OneDeckDungeon-v0")
    observation, _ = environment.reset(seed=0)
    assert observation in environment.observation_space
