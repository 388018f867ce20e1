"""Many games on many cores, with results that depend on the seed alone."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from odd_solver.tabletop.checkpoint import Checkpoint
from odd_solver.tabletop.errors import BadRequest, TooLarge, Unsupported
from odd_solver.tabletop.files import StrPath
from odd_solver.tabletop.names import quote
from odd_solver.tabletop.seeds import derive_seed

MAX_GAMES = 1_000_000
MAX_WORKERS = 256
_DASK_BATCH = 256

R = TypeVar("R")


@dataclass(frozen=True, kw_only=True)
class Runner:
    """How games are run. None of this changes their results.

    `workers` is a number of processes, by default one for each core. `scheduler` is the address of a Dask scheduler
    to use in their place. `checkpoint` is a file that records each game, from which the same run resumes. `progress` is
    called with the number of games done and the total.
    """

    workers: int | None = None
    scheduler: str | None = None
    checkpoint: StrPath | None = None
    progress: Callable[[int, int], None] | None = None

    def run(
        self, play: Callable[[int, int], R], result_type: type[R], *, games: int, seed: int, settings: Any
    ) -> list[R]:
        """The results of `play(index, game_seed)` for each game, in order.

        `play` must be picklable. `settings`, any JSON value, tells this run's checkpoint from another's.
        """
        if games < 1:
            raise BadRequest(f"expected 1 or more, got {games}", field="games")
        if games > MAX_GAMES:
            raise TooLarge(f"{games:,} is more than the limit of {MAX_GAMES:,}", field="games")
        if self.workers is not None and not 1 <= self.workers <= MAX_WORKERS:
            raise BadRequest(f"expected 1 to {MAX_WORKERS}, got {self.workers}", field="workers")
        record = None
        if self.checkpoint is not None:
            record = Checkpoint(self.checkpoint, {"seed": seed, "run": settings}, result_type)
        results = record.results[:games] if record else []
        jobs = [(index, derive_seed(seed, "game", index)) for index in range(len(results), games)]
        for result in (
            _run_on_dask(play, jobs, self.scheduler) if self.scheduler else _run_on_cores(play, jobs, self.workers)
        ):
            results.append(result)
            if record:
                record.add(result)
            if self.progress:
                self.progress(len(results), games)
        return results


def _run_on_cores(play: Callable[[int, int], R], jobs: list[tuple[int, int]], workers: int | None) -> Iterator[R]:
    if workers == 1 or len(jobs) <= 1:
        yield from (play(*job) for job in jobs)
        return
    from joblib import Parallel, delayed

    yield from Parallel(n_jobs=workers or -1, return_as="generator")(delayed(play)(*job) for job in jobs)


def _run_on_dask(play: Callable[[int, int], R], jobs: list[tuple[int, int]], address: str) -> Iterator[R]:
    try:
        from distributed import Client
    except ImportError:
        raise Unsupported("a Dask scheduler needs the 'dask' extra: pip install '.[dask]' in a checkout") from None
    connect: Any = Client
    try:
        client = connect(address, timeout=10)
    except (OSError, ValueError) as error:
        raise BadRequest(f"cannot reach {quote(address)}: {error}", field="scheduler") from None
    with client:
        for first in range(0, len(jobs), _DASK_BATCH):
            futures = [client.submit(play, *job, pure=False) for job in jobs[first : first + _DASK_BATCH]]
            yield from (future.result() for future in futures)
