"""Runs kernel calls on several threads, and gives the same results in the same order as one thread would."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent import futures
from typing import TypeVar

from odd_solver.tabletop.limits import MIN_MEMORY_MB, Limit

T = TypeVar("T")
R = TypeVar("R")


def map_in_threads(
    task: Callable[[T, Limit], R], items: Iterable[T], limit: Limit, threads: int
) -> Generator[R, None, None]:
    """Yield the task's result for each item. The threads share the limit's memory; close the generator to stop them."""
    threads = min(threads, limit.memory_mb // MIN_MEMORY_MB)
    if threads == 1:
        yield from (task(item, limit) for item in items)
        return
    closed = False
    thread_limit = limit.narrow(stop=lambda: closed, memory_mb=limit.memory_mb // threads)
    pool, running = futures.ThreadPoolExecutor(threads), deque[futures.Future[R]]()
    try:
        for item in items:
            running.append(pool.submit(task, item, thread_limit))
            if len(running) >= 4 * threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        closed = True
        pool.shutdown(cancel_futures=True)
