"""Playing games on a Dask cluster."""

import time
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.extras import refuse_without_extra
from odd_solver.tabletop.names import quote
from odd_solver.tabletop.workers import Job, LostWorkers, play_job

R = TypeVar("R")

_PATIENCE_SECONDS = 10.0
"""How long a scheduler may take to answer, or have no worker."""
_GAMES_IN_FLIGHT = 256


def play_on_cluster(
    play: Callable[[int, int], R], jobs: Sequence[Job], address: str
) -> Generator[tuple[int, R], None, None]:
    """Yield each game as it ends. Raises `LostWorkers` if the scheduler is lost or has no workers."""
    with _connect(address) as client:
        waiting, ended = iter(jobs), SimpleQueue[Any]()
        running: set[Any] = set()  # Dask drops a game unless its future is held.
        for _ in jobs:
            for job in islice(waiting, _GAMES_IN_FLIGHT - len(running)):
                if client.status != "running":
                    raise _report_loss(address)
                running.add(future := client.submit(play_job, play, job, pure=False))
                future.add_done_callback(ended.put)
            running.remove(future := _wait_for_game(client, ended, address))
            yield _fetch_result(future, address)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise refuse_without_extra("dask", "a Dask scheduler") from None
    connect: Any = Client
    try:
        return connect(address, timeout=_PATIENCE_SECONDS)
    except (OSError, ValueError) as error:
        raise BadRequest(f"cannot reach {quote(address)}: {error}", field="scheduler") from None


def _wait_for_game(client: Any, ended: SimpleQueue[Any], address: str) -> Any:
    """The future of the next game that ends. Meanwhile, check that the cluster can still play it."""
    had_workers_at = time.monotonic()
    while True:
        with suppress(Empty):
            return ended.get(timeout=_PATIENCE_SECONDS / 10)
        if _count_workers(client, address):
            had_workers_at = time.monotonic()
        elif time.monotonic() - had_workers_at > _PATIENCE_SECONDS:
            raise LostWorkers(
                f"the Dask scheduler at {quote(address)} has had no worker for {_PATIENCE_SECONDS:g} seconds "
                "(start one with: dask worker ADDRESS)"
            )


def _count_workers(client: Any, address: str) -> int:
    with suppress(OSError, CancelledError):
        if client.status == "running":
            return len(client.nthreads(callback_timeout=3 * _PATIENCE_SECONDS))
    raise _report_loss(address)


def _fetch_result(future: Any, address: str) -> Any:
    from distributed import KilledWorker

    try:
        return future.result()
    except KilledWorker:
        raise LostWorkers("each Dask worker that played one of the games died") from None
    except (OSError, CancelledError):
        if future.status == "error":  # The game itself raised it.
            raise
        raise _report_loss(address) from None


def _report_loss(address: str) -> LostWorkers:
    return LostWorkers(f"the connection to the Dask scheduler at {quote(address)} was lost")
