"""Fit both networks from nothing. Each stage is kept in the work folder, so a run that is killed goes on from there."""

import pickle
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Annotated, TypeVar

import numpy as np
import typer
from joblib import Parallel, delayed

from odd_solver.advisor.fitting import selfplay, strength
from odd_solver.advisor.network import WEIGHTS, Model, Network
from odd_solver.tabletop.files import write_atomically
from odd_solver.tabletop.seeds import derive_seed

R = TypeVar("R")

_REMEMBERED_GAMES = 4000


def _kept(path: Path, make: Callable[[], R]) -> R:
    if not path.exists():
        write_atomically(path, pickle.dumps(make()))
    kept: R = pickle.loads(path.read_bytes())
    return kept


def _each(job: Callable[[int], R], stage: str, numbers: Iterable[int], workers: int) -> list[R]:
    """The job's result for some seeds. They are labelled `fitting`, so no simulation ever meets them."""
    return list(Parallel(workers)(delayed(job)(derive_seed(number, "fitting", stage)) for number in numbers))


def _strength(work: Path, parties: int, workers: int) -> Network:
    trials = _kept(work / "trials.pickle", lambda: _each(strength.trial, "strength", range(parties), workers))
    inputs, measured = map(np.stack, zip(*trials, strict=True))
    return strength.fit(inputs, measured, len(inputs) // 2, np.random.default_rng(0))


def main(
    work: Annotated[Path, typer.Argument(help="A folder of your own for the games played so far.")],
    out: Annotated[Path, typer.Option(help="Where the weights go.", show_default="into the package")] = WEIGHTS,
    parties: Annotated[int, typer.Option(min=1, help="Random parties to measure for the strength network.")] = 36_000,
    rounds: Annotated[int, typer.Option(min=1, help="Rounds of self-play.")] = 60,
    games: Annotated[int, typer.Option(min=1, help="Games a round.")] = 100,
    workers: Annotated[int, typer.Option(min=1, help="Processes to use.")] = 1,
) -> None:
    """Fit the advisor's networks."""
    work.mkdir(parents=True, exist_ok=True)
    measure = _kept(work / "strength.pickle", lambda: _strength(work, parties, workers))
    value = selfplay.first_guess()
    episodes: list[selfplay.Episode] = []
    for number in range(rounds):
        play = partial(_each, partial(selfplay.play, Model(measure, value)), f"round {number}", range(games), workers)
        played = _kept(work / f"games-{number}.pickle", play)
        episodes = [*episodes, *played][-_REMEMBERED_GAMES:]
        learn = partial(selfplay.improved, value, episodes, 3, np.random.default_rng(number))
        value = _kept(work / f"value-{number}.pickle", learn)
        Model(measure, value).save(out)
        print(f"round {number + 1}: won {np.mean([episode.result for episode in played]):.1%}", flush=True)


if __name__ == "__main__":
    typer.run(main)
