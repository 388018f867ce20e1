"""The command line, run in this process."""

import shlex
import sys
from typing import NamedTuple

import pytest

from odd_solver.cli import main, roll

GOBLIN = '"S5 S3 S2 S1 A4 A2 M4" goblin --open-doors 2 --skill crushing-blow'


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(name="run")
def run_fixture(monkeypatch, capsys, tmp_path):
    """Runs a command in a scratch folder. With lines to type, it is as if at a terminal."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")

    def run(command, *typed):
        answers = list(typed)

        def answer(prompt):
            print(prompt)
            if not answers:
                raise EOFError
            return answers.pop(0)

        monkeypatch.setattr(sys, "argv", ["odd-solver", *shlex.split(command)])
        monkeypatch.setattr(roll, "is_at_terminal", lambda: bool(typed))
        monkeypatch.setattr("builtins.input", answer)
        with pytest.raises(SystemExit) as ended:
            main()
        return Run(ended.value.code or 0, *capsys.readouterr())

    return run
