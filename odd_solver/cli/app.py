"""The `odd-solver` command. A run loads only the subcommand that it names."""

import io
import sys
from collections.abc import Iterable
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated

import typer

from odd_solver.tabletop.errors import OddSolverError
from odd_solver.tabletop.names import printable

# Each command, in the order of the help, as `module:name` of its function or of its own Typer.
COMMANDS = {
    "solve": "solve:solve",
    "check": "check:check",
    "cards": "cards:cards",
    "batch": "batch:batch",
    "serve": "serve:serve",
    "karak": "karak:app",
    "boss-monster": "boss_monster:app",
}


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


def application(names: Iterable[str] = COMMANDS) -> typer.Typer:
    """The command line with these commands."""
    app = typer.Typer(
        callback=_root,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    for name in names:
        module, _, attribute = COMMANDS[name].partition(":")
        if not find_spec(f"odd_solver.cli.{module}"):
            continue
        command = getattr(import_module(f"odd_solver.cli.{module}"), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main() -> None:
    """Run the command line. Bad input ends with its message and exit status 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A card's name may lie outside the terminal's encoding.
    named = [word for word in sys.argv[1:2] if word in COMMANDS]
    try:
        application(named or COMMANDS)(prog_name="odd-solver")
    except OddSolverError as error:
        if "--json" in sys.argv:
            from odd_solver.service.dispatch import encode, error_reply

            print(encode(error_reply(error.code, str(error))))
        print(f"error: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
