"""How much work a question may take, and sharing it between threads without changing its result."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent import futures
from typing import NamedTuple, TypedDict, TypeVar

from odd_solver.tabletop.limits import Limit, Stop

MAX_SAMPLES = 10**7
MAX_THREADS = 64

_LEAST_MB = 16
_HEAD_START = 0.15

Progress = Callable[[int, int], None]
"""Told the work done and the total expected. The total of a sampling may be revised."""

T = TypeVar("T")
R = TypeVar("R")


class Hooks(TypedDict, total=False):
    """What the caller, rather than the question, decides."""

    memory_mb: int
    stop: Stop | None
    progress: Progress | None


class Work(NamedTuple):
    """One call's limits. `exact` is True to count every roll, False to sample, and None to count if that is quick."""

    limit: Limit
    exact: bool | None = None
    precision: float | None = None
    samples: int | None = None
    seed: int = 0
    threads: int = 1
    progress: Progress | None = None

    def report(self, done: int, total: int) -> None:
        if self.progress:
            self.progress(done, total)

    def with_nodes(self, nodes: int) -> "Work":
        """The work with a limit on each roll, unless the caller set one."""
        return self._replace(limit=self.limit.narrow(nodes=self.limit.nodes or nodes))

    def with_share_of_time(self, share: float) -> "Work":
        return self._replace(limit=self.limit.narrow(self.limit.remaining * share))

    def while_on_pace(self, share: float) -> "Work":
        """The work with a share of the time, given up early if its reports show that it will not finish in that."""
        finished = 1.0
        allowed, began = self.limit.remaining * share, time.monotonic()

        def report(done: int, total: int) -> None:
            nonlocal finished
            finished = (done + self.threads) / total
            self.report(done, total)

        def stop() -> bool:
            return time.monotonic() - began > allowed * (finished + _HEAD_START)

        return self._replace(limit=self.limit.narrow(allowed, stop), progress=report)

    def hurried(self) -> "Work":
        """Next to no search and no deadline: enough for a first figure when the time is already up."""
        return self._replace(limit=Limit(nodes=2000, memory_mb=self.limit.memory_mb), threads=1)

    def each(self, task: Callable[[T, Limit], R], items: Iterable[T]) -> Generator[R, None, None]:
        """The result for each item, in order. Close the generator to stop the threads that have run ahead."""
        threads = min(self.threads, self.limit.memory_mb // _LEAST_MB)
        if threads == 1:
            yield from (task(item, self.limit) for item in items)
            return
        closed = False
        limit = self.limit.narrow(stop=lambda: closed, memory_mb=self.limit.memory_mb // threads)
        pool, running = futures.ThreadPoolExecutor(threads), deque[futures.Future[R]]()
        try:
            for item in items:
                running.append(pool.submit(task, item, limit))
                if len(running) >= 4 * threads:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        finally:
            closed = True
            pool.shutdown(cancel_futures=True)
