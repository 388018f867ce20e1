"""The manual of the commands and the requests is true and whole."""

import doctest
import json
import re
from pathlib import Path

import pytest
import typer

from odd_solver.cli.app import build_app
from odd_solver.service.dispatch import answer, find_operation

DOCS = Path(__file__).parents[2] / "docs"
CLI, REQUESTS, FRONTENDS = (
    (DOCS / f"{name}.md").read_text("utf-8") for name in ("guide/command-line", "reference/requests", "guide/frontends")
)


@pytest.mark.parametrize(("command", "shown"), re.findall(r"^\$ odd-solver (.*)\n((?:(?!\$ |```).*\n)*)", CLI, re.M))
def test_a_command_prints_what_the_manual_shows(run, command, shown):
    status, out, err = run(command)
    assert (status, err) == (0, "")
    assert doctest.OutputChecker().check_output(shown or "...", out, doctest.ELLIPSIS)


@pytest.mark.parametrize("text", re.findall(r"```json\n(.*)\n```", REQUESTS))
def test_a_request_of_the_manual_is_answered(text):
    request = json.loads(text)
    assert answer(request).get("error", {}).get("code") == ("unsupported" if request["op"] == "cancel" else None)


@pytest.mark.parametrize("op", ["solve", "frontier", "check", "hint", "steps", "cards", "hello", "schema", "cancel"])
def test_every_field_is_in_the_manual(op):
    operation = find_operation(op)
    fields = operation.request_type.__struct_fields__ + operation.reply_type.__struct_fields__
    assert [name for name in fields if f"`{name}`" not in REQUESTS] == []


@pytest.mark.parametrize(
    ("name", "manual"), [("solve", CLI), ("check", CLI), ("serve", FRONTENDS)], ids=lambda x: x[:5]
)
def test_every_option_is_in_the_manual(name, manual):
    command = typer.main.get_command(build_app([name])).commands[name]
    flags = [flag for option in command.params for flag in option.opts if flag.startswith("--")]
    assert flags
    assert [flag for flag in flags if not re.search(rf"{flag}[ `]", manual)] == []
