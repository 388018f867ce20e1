"""The entry point of the `odd-solver` command. A run imports only the subcommand that it names."""

import os
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated, Any

import typer

from odd_solver.tabletop.errors import OddSolverError
from odd_solver.tabletop.names import escape_controls
from odd_solver.terminal.common import print_json
from odd_solver.terminal.help import use_plain_help
from odd_solver.terminal.streams import prepare_streams, show_notices_plainly

# The commands, in the order in which the help lists them. Each is given as `module:name` of its function, or of its
# own `Typer` if it has subcommands.
COMMANDS = {
    "solve": "cli.solve:solve",
    "advise": "cli.advise:advise",
    "check": "cli.check:check",
    "model": "cli.model:model",
    "odds": "cli.odds:odds",
    "choices": "cli.odds:choices",
    "worth": "cli.odds:worth",
    "boss-fight": "cli.odds:boss_fight",
    "play": "cli.play:play",
    "campaign": "cli.campaign:app",
    "review": "cli.review:review",
    "simulate": "cli.studies:simulate",
    "compare": "cli.studies:compare",
    "grid": "cli.studies:grid",
    "tier-list": "cli.studies:tier_list",
    "cards": "cli.cards:cards",
    "batch": "cli.batch:batch",
    "serve": "cli.serve:serve",
    "doctor": "cli.doctor:doctor",
    "karak": "karak.cli.commands:app",
    "boss-monster": "boss_monster.cli.commands:app",
}


def _show_version(asked: bool) -> None:
    if asked:
        from odd_solver.cli.version import describe_versions

        print(describe_versions())
        raise typer.Exit


def _take_global_options(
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


def load_command(name: str) -> Any:
    """Import a command's function, or its `Typer` if it has subcommands."""
    module, _, attribute = COMMANDS[name].partition(":")
    return getattr(import_module(f"odd_solver.{module}"), attribute)


def build_app(names: Iterable[str] = COMMANDS) -> typer.Typer:
    """Build the command line from the commands with these names."""
    app = typer.Typer(
        callback=_take_global_options,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    for name in names:
        command = load_command(name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return use_plain_help(app)


def _read_arguments() -> list[str]:
    """Expand `~` on Windows. Left to itself, typer would also replace a quoted `*` there with the names of files."""
    return [os.path.expanduser(each) if sys.platform == "win32" else each for each in sys.argv[1:]]


def _print_error(error: OddSolverError) -> None:
    if "--json" in sys.argv:
        from odd_solver.tabletop.operation import report_error

        print_json(report_error(error))
    print(f"error: {escape_controls(str(error))}", file=sys.stderr)


def main() -> None:
    """Run the command line. The exit status is 2 for bad input, 1 if the output fails, and 130 after Ctrl-C."""
    show_notices_plainly()
    try:
        prepare_streams()
        try:
            app = build_app([name for name in sys.argv[1:2] if name in COMMANDS] or COMMANDS)
            app(_read_arguments(), prog_name="odd-solver")
        finally:
            sys.stdout.flush()
    except OddSolverError as error:
        _print_error(error)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            print(f"error: {escape_controls(str(error))}", file=sys.stderr)
        # Python flushes the output once more as it exits, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
