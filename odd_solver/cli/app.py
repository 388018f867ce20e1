"""The `odd-solver` command."""

import sys
from importlib import import_module
from importlib.util import find_spec

import typer

from odd_solver.tabletop.errors import OddSolverError
from odd_solver.tabletop.names import printable

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False)

for _module in ("karak", "boss_monster"):
    if find_spec(f"odd_solver.cli.{_module}"):
        app.add_typer(import_module(f"odd_solver.cli.{_module}").app, name=_module.replace("_", "-"))


def main() -> None:
    """Run the command line. Bad input ends with its message and exit status 2."""
    try:
        app()
    except OddSolverError as error:
        print(f"error: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
