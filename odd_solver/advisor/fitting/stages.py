"""The stages of the fitting, each of which is stored in the work folder as it ends."""

import math
import pickle
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from odd_solver.advisor.caveats import list_content
from odd_solver.advisor.fitting import parties, selfplay, training, trials
from odd_solver.advisor.model.parties import PARTY_INPUTS
from odd_solver.advisor.model.turns import TURN_INPUTS
from odd_solver.advisor.network import Array, Networks, StrengthNetwork
from odd_solver.advisor.weights import save_networks
from odd_solver.tabletop.errors import BadFile
from odd_solver.tabletop.files import write_atomically
from odd_solver.tabletop.seeds import derive_seed, make_rng
from odd_solver.tabletop.simulation import Runner

R = TypeVar("R")

_JOBS_PER_FILE = 50
_GAMES_PER_JOB = 512
_REPLAYED_ROUNDS = 10
_FINAL_PACE = 0.04
_GAMES_FOR_RANGES = 400
_USUAL_QUANTILE = 0.98


def fit_networks(work: Path, out: Path, runner: Runner, party_count: int, rounds: int, games: int) -> Iterator[str]:
    """Fit both networks and write them to `out`. It yields a line on each stage that ends."""
    try:
        work.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadFile(f"cannot make the folder {work}: {error.strerror}") from None
    jobs, measured = math.ceil(party_count / trials.TRIALS_PER_JOB), []
    for number, first in enumerate(range(0, jobs, _JOBS_PER_FILE)):
        run = partial(_run_jobs, runner, trials.run_trials, f"trials {number}", min(_JOBS_PER_FILE, jobs - first))
        measured += _load_or_make(work / f"trials-{number}.pickle", run)
        yield f"measured {sum(len(each.dice) for each in measured):,} parties"
    rng = np.random.default_rng(0)
    strength = _load_or_make(work / "strength.pickle", lambda: training.fit_strength(trials.join_trials(measured), rng))
    ranges = _load_or_make(work / "ranges.pickle", _measure_ranges)
    yield "fitted the strength network"
    yield from _fit_value(work / "value.pickle", out, runner, strength, ranges, rounds, games)


def _load_or_make(path: Path, make: Callable[[], R]) -> R:
    """The result that is stored at `path`. If there is none yet, it is made and stored."""
    if not path.exists():
        write_atomically(path, pickle.dumps(make()))
    kept: R = pickle.loads(path.read_bytes())
    return kept


def _run_jobs(runner: Runner, job: Callable[[int], Any], stage: str, count: int) -> list[Any]:
    """The job's result for `count` seeds. They are derived with the label `fitting`, so no simulation reuses them."""
    play = partial(_run_job, job, stage)
    return runner.run(play, object, games=count, seed=0, settings=None)


def _run_job(job: Callable[[int], R], stage: str, index: int, _: int) -> R:
    return job(derive_seed(index, "fitting", stage))


def _measure_ranges() -> dict[str, Array]:
    """For each kind of content, the highest usual value of each figure, among the cases in which it is not 0."""
    rng, rows = make_rng(0, "fitting", "ranges"), defaultdict(list)
    for _ in range(_GAMES_FOR_RANGES):
        for kind, _, row in list_content(parties.draw_game(rng, parties.draw_cards(rng))):
            rows[kind].append(row)
    return {
        kind: np.array([np.quantile(each[each > 0], _USUAL_QUANTILE) if each.any() else 0 for each in np.array(seen).T])
        for kind, seen in rows.items()
    }


def _fit_value(
    path: Path, out: Path, runner: Runner, strength: StrengthNetwork, ranges: dict[str, Array], rounds: int, games: int
) -> Iterator[str]:
    """Play and learn in turn. The file at `path` holds the rounds done, the learner and the latest experience."""
    value = training.make_value_network(np.random.default_rng(0), len(PARTY_INPUTS), len(TURN_INPUTS))
    start: tuple[int, Any, list[selfplay.Experience]] = (0, None, [])
    done, learner, recent = _load_or_make(path, lambda: start)
    jobs = math.ceil(games / _GAMES_PER_JOB)
    for number in range(done, rounds):
        networks = Networks(strength, learner.export() if learner else value, ranges)
        play = partial(selfplay.play_round, networks, math.ceil(games / jobs))
        played = _run_jobs(runner, play, f"round {number}", jobs)
        recent = [*recent, *played][-_REPLAYED_ROUNDS * jobs :]
        inputs, targets = (np.concatenate([getattr(each, name) for each in recent]) for name in ("inputs", "targets"))
        pace, rng = max(_FINAL_PACE, 1 - number / rounds), np.random.default_rng(number)
        learner = training.fit_value(learner or training.make_learner(value, inputs), inputs, targets, pace, rng)
        write_atomically(path, pickle.dumps((number + 1, learner, recent)))
        yield f"round {number + 1} of {rounds}: won {np.mean([each.winning for each in played]):.1%}"
    save_networks(Networks(strength, learner.export(), ranges), out)
    yield f"wrote {out}"
