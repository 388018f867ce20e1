"""Playing games in other processes on this machine, none of which outlives the one that started it."""

import os
import signal
import threading
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

R = TypeVar("R")

Job = tuple[int, int]
"""The number of a game and its seed."""


class LostWorkers(OSError):
    """The processes that play the games have died, or cannot be reached."""


def play_job(play: Callable[[int, int], R], job: Job) -> tuple[int, R]:
    """The number of a game with its result, since games may end in any order."""
    return job[0], play(*job)


def play_on_cores(
    play: Callable[[int, int], R], jobs: Sequence[Job], workers: int | None
) -> Generator[tuple[int, R], None, None]:
    """Yield each game as it ends. Raises `LostWorkers` if a worker dies."""
    if workers == 1 or len(jobs) <= 1:
        yield from (play_job(play, job) for job in jobs)
        return
    from joblib import Parallel, delayed
    from joblib.externals.loky.process_executor import TerminatedWorkerError

    lifeline, _ = _open_lifeline()
    pool = Parallel(workers or -1, return_as="generator_unordered", initializer=_start_worker, initargs=(lifeline,))
    try:
        yield from pool(delayed(play_job)(play, job) for job in jobs)
    except TerminatedWorkerError:
        raise LostWorkers("a worker process was killed, or ran out of memory") from None


@cache
def _open_lifeline() -> tuple[Any, Any]:
    """The two ends of a pipe that is never written to. The system closes it when this process ends, in whatever way.

    One pipe serves all runs, since joblib keeps its workers from one run to the next.
    """
    from multiprocessing import Pipe

    return Pipe(duplex=False)


def _start_worker(lifeline: Any) -> None:
    def exit_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the parent too, which then ends its workers.
    threading.Thread(target=exit_with_parent, daemon=True).start()
