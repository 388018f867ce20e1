"""Fits both networks from scratch. Each stage is kept in the work folder, so a run that is killed resumes from it."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from odd_solver.advisor.weights import WEIGHTS_FILE
from odd_solver.tabletop.errors import OddSolverError, Unsupported
from odd_solver.tabletop.simulation import Runner


def main(
    work: Annotated[Path, typer.Argument(help="A folder of your own for the work done so far.")],
    out: Annotated[Path, typer.Option(help="Where the weights go.", show_default="into the package")] = WEIGHTS_FILE,
    parties: Annotated[int, typer.Option(min=1, help="Random parties to measure for the strength network.")] = 360_000,
    rounds: Annotated[int, typer.Option(min=1, help="Rounds of self-play.")] = 700,
    games: Annotated[int, typer.Option(min=1, help="Games a round.")] = 512,
    workers: Annotated[int, typer.Option(min=1, help="Processes to use.")] = 1,
    scheduler: Annotated[str | None, typer.Option(help="The address of a Dask scheduler to use instead.")] = None,
) -> None:
    """Fit the advisor's networks."""
    try:
        if not (find_spec("jax") and find_spec("optax")):
            raise Unsupported("the fitting needs the 'fit' extra; run pip install \".[fit]\" in a clone")
        from odd_solver.advisor.fitting.stages import fit_networks

        for line in fit_networks(work, out, Runner(workers=workers, scheduler=scheduler), parties, rounds, games):
            print(line, flush=True)
    except (OddSolverError, OSError) as error:
        raise SystemExit(f"error: {error}") from None


if __name__ == "__main__":
    typer.run(main)
