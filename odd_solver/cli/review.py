"""`odd-solver review`."""

from pathlib import Path
from typing import Annotated

import typer

from odd_solver.terminal import common


def review(
    file: Annotated[Path, typer.Argument(help="A saved game, finished or not.")],
    everything: Annotated[bool, typer.Option("--all", help="List every decision, card and roll.")] = False,
    as_json: common.Json = False,
) -> None:
    """Say what each decision of a saved game lost, and how lucky it was."""
    from odd_solver import advisor, game
    from odd_solver.advisor.display import format_review

    match = game.load(file)
    with common.show_progress("Reviewing") as progress:
        graded = advisor.review(match, progress=progress)
    if as_json:
        common.print_json(graded)
    else:
        print(format_review(graded, everything=everything))
