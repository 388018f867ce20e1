"""The `odd-solver` command. A run loads only the subcommand that it names."""

import io
import os
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated, Any

import typer

from odd_solver.cli.quick import read_plainly
from odd_solver.tabletop.errors import OddSolverError
from odd_solver.tabletop.names import escape_controls
from odd_solver.terminal.common import print_json

# Each command, in the order of the help, as `module:name` of its function or of its own Typer.
COMMANDS = {
    "solve": "cli.solve:solve",
    "check": "cli.check:check",
    "odds": "cli.odds:odds",
    "choices": "cli.odds:choices",
    "worth": "cli.odds:worth",
    "boss-fight": "cli.odds:boss_fight",
    "play": "cli.play:play",
    "review": "cli.review:review",
    "simulate": "cli.simulate:simulate",
    "cards": "cli.cards:cards",
    "batch": "cli.batch:batch",
    "serve": "cli.serve:serve",
    "karak": "karak.cli.commands:app",
    "boss-monster": "boss_monster.cli.commands:app",
}
# The commands that are over in an instant, so that their start is most of the wait.
QUICK = ("solve", "check", "cards", "batch")


def _show_version(asked: bool) -> None:
    if asked:
        from odd_solver.cli.version import versions

        print(versions())
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_show_version, is_eager=True, help="Show what a bug report needs, and exit."
        ),
    ] = False,
) -> None:
    """Perfect dice play for One Deck Dungeon, and advice for Karak and Boss Monster.

    Try: odd-solver solve "S5 S3 S2 S1 A4 A2 M4" goblin --open-doors 2 --skill crushing-blow
    """


def load(name: str) -> Any:
    """A command's function, or its own Typer."""
    module, _, attribute = COMMANDS[name].partition(":")
    return getattr(import_module(f"odd_solver.{module}"), attribute)


def build_app(names: Iterable[str] = COMMANDS) -> typer.Typer:
    """The command line with these commands."""
    app = typer.Typer(
        callback=_root,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    for name in names:
        command = load(name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def _run(words: list[str]) -> None:
    name = words[0] if words else ""
    if name in QUICK and (arguments := read_plainly(load(name), words[1:])) is not None:
        load(name)(**arguments)
    else:
        build_app([name] if name in COMMANDS else COMMANDS)(prog_name="odd-solver")


def _refuse(error: OddSolverError) -> None:
    if "--json" in sys.argv:
        from odd_solver.tabletop.operation import make_error_reply

        print_json(make_error_reply(error.code, str(error)))
    print(f"error: {escape_controls(str(error))}", file=sys.stderr)


def main() -> None:
    """Run the command line. The exit status is 2 for bad input, 1 if the output fails, and 130 after Ctrl-C."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A card's name may lie outside the terminal's encoding.
    try:
        _run(sys.argv[1:])
        sys.stdout.flush()
    except OddSolverError as error:
        _refuse(error)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            print(f"error: {escape_controls(str(error))}", file=sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or the last flush would fail again.
        sys.exit(1)
    sys.exit(0)
