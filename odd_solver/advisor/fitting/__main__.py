"""Fits both networks from scratch. Each stage is kept in the work folder, so a run that is killed resumes from it."""

import pickle
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TypeVar

import numpy as np
import typer

from odd_solver.advisor.fitting import selfplay, strength
from odd_solver.advisor.network import Network, Networks, Vocabulary
from odd_solver.advisor.weights import WEIGHTS_FILE, save_networks
from odd_solver.rules.cards import HEALING
from odd_solver.rules.catalog import get_catalog
from odd_solver.tabletop.files import write_atomically
from odd_solver.tabletop.seeds import derive_seed
from odd_solver.tabletop.simulation import Runner

R = TypeVar("R")

_REPLAY_BUFFER_GAMES = 4000


def _load_or_make(path: Path, make: Callable[[], R]) -> R:
    """The result that is stored at `path`. If there is none yet, it is made and stored."""
    if not path.exists():
        write_atomically(path, pickle.dumps(make()))
    kept: R = pickle.loads(path.read_bytes())
    return kept


def _run_jobs(job: Callable[[int], Any], stage: str, count: int, workers: int) -> list[Any]:
    """The job's result for `count` seeds. They are derived with the label `fitting`, so no simulation reuses them."""
    run = Runner(workers=workers).run
    return run(lambda index, _: job(derive_seed(index, "fitting", stage)), object, games=count, seed=0, settings=None)


def _build_vocabulary() -> Vocabulary:
    """The ids of all the built-in cards."""
    cards = get_catalog()
    sides = tuple(f"{hero.id}/{players}" for hero in cards.heroes for players in (1, 2) if hero.side(players))
    potions = tuple(name for name in cards.potions.by_id if name != HEALING)
    return Vocabulary(tuple(cards.skills.by_id), sides, tuple(cards.dungeons.by_id), potions)


def _fit_strength(work: Path, vocabulary: Vocabulary, parties: int, workers: int) -> Network:
    measure = partial(strength.measure_party, vocabulary)
    trials = _load_or_make(work / "trials.pickle", lambda: _run_jobs(measure, "strength", parties, workers))
    inputs, measured = map(np.stack, zip(*trials, strict=True))
    return strength.fit(inputs, measured, len(inputs) // 2, np.random.default_rng(0))


def main(
    work: Annotated[Path, typer.Argument(help="A folder of your own for the games played so far.")],
    out: Annotated[Path, typer.Option(help="Where the weights go.", show_default="into the package")] = WEIGHTS_FILE,
    parties: Annotated[int, typer.Option(min=1, help="Random parties to measure for the strength network.")] = 36_000,
    rounds: Annotated[int, typer.Option(min=1, help="Rounds of self-play.")] = 60,
    games: Annotated[int, typer.Option(min=1, help="Games a round.")] = 100,
    workers: Annotated[int, typer.Option(min=1, help="Processes to use.")] = 1,
) -> None:
    """Fit the advisor's networks."""
    work.mkdir(parents=True, exist_ok=True)
    vocabulary = _load_or_make(work / "vocabulary.pickle", _build_vocabulary)
    fitted = _load_or_make(work / "strength.pickle", lambda: _fit_strength(work, vocabulary, parties, workers))
    networks = Networks(vocabulary, fitted, selfplay.make_initial_network(vocabulary))
    episodes: list[selfplay.Episode] = []
    for number in range(rounds):
        play = partial(_run_jobs, partial(selfplay.play_episode, networks), f"round {number}", games, workers)
        played = _load_or_make(work / f"games-{number}.pickle", play)
        episodes = [*episodes, *played][-_REPLAY_BUFFER_GAMES:]
        learn = partial(selfplay.fit, networks, episodes, 3, np.random.default_rng(number))
        networks = Networks(vocabulary, fitted, _load_or_make(work / f"value-{number}.pickle", learn))
        save_networks(networks, out)
        print(f"round {number + 1}: won {np.mean([episode.result for episode in played]):.1%}", flush=True)


if __name__ == "__main__":
    typer.run(main)
