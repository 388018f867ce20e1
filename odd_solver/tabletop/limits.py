"""How hard a search may work."""

import math
import sys
import time
from collections.abc import Callable

from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.names import quote
from odd_solver.tabletop.shorthands import to_builtin

MEMORY_MB = 512
MIN_MEMORY_MB = 16

Stop = Callable[[], bool]
"""Asked now and then during a search. Once it returns true, the search ends with its best answer so far."""


def never() -> bool:
    """The `Stop` of a search that nobody cancels."""
    return False


class Limit:
    """How much time, work and memory a search may use. The clock starts when the limit is made.

    `seconds` and `stop` count for all that is done under this limit. `nodes` counts the steps of the kernel's search on
    each position, of which it makes some ten million a second; unlike a time limit, it gives the same answer on every
    machine. `memory_mb` bounds the tables of a search. None means that there is no limit of that kind.
    """

    __slots__ = ("_end", "memory_mb", "nodes", "stop")

    def __init__(
        self,
        seconds: float | None = None,
        stop: Stop | None = None,
        *,
        nodes: int | None = None,
        memory_mb: int = MEMORY_MB,
    ) -> None:
        seconds, nodes, memory_mb = to_builtin(seconds), to_builtin(nodes), to_builtin(memory_mb)
        if seconds is not None and (isinstance(seconds, bool) or not isinstance(seconds, int | float)):
            raise BadRequest(f"expected a number of seconds, got {quote(seconds)}", field="time_limit")
        if seconds is not None and not seconds >= 0:
            raise BadRequest(f"expected 0 seconds or more, got {seconds}", field="time_limit")
        if stop is not None and not callable(stop):
            raise BadRequest("expected a function", field="stop")
        if nodes is not None and not (isinstance(nodes, int) and 0 < nodes < 2**62):
            raise BadRequest(f"expected a whole number from 1, got {quote(nodes)}", field="nodes")
        if not (isinstance(memory_mb, int) and MIN_MEMORY_MB <= memory_mb <= 2**20):
            raise BadRequest(f"expected a whole number from {MIN_MEMORY_MB}, got {quote(memory_mb)}", field="memory_mb")
        self.stop, self.nodes, self.memory_mb = stop or never, nodes, memory_mb
        self._end = math.inf if seconds is None or seconds > sys.float_info.max else time.monotonic() + seconds

    @property
    def remaining(self) -> float:
        """The seconds that are left, which are infinite without a time limit."""
        return max(0.0, self._end - time.monotonic())

    def is_reached(self) -> bool:
        """Whether the time is up or the caller has cancelled. This method is itself a `Stop`."""
        return time.monotonic() >= self._end or self.stop()

    def narrow(
        self,
        seconds: float | None = None,
        stop: Stop | None = None,
        *,
        nodes: int | None = None,
        memory_mb: int | None = None,
    ) -> "Limit":
        """A limit for a part of the work. Of each pair of bounds, this one's and the given one, the tighter holds."""
        either = (lambda: stop() or self.stop()) if stop else self.stop
        part = Limit(seconds, either, nodes=nodes, memory_mb=min(self.memory_mb, memory_mb or self.memory_mb))
        part._end = min(part._end, self._end)
        part.nodes = min(part.nodes, self.nodes) if part.nodes and self.nodes else part.nodes or self.nodes
        return part
