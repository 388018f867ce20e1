"""When a search must stop."""

import math
import sys
import time
from collections.abc import Callable

from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.names import quoted

Stop = Callable[[], bool]
"""Asked now and then during a search. Once it returns true, the search ends with its best answer so far."""


def never() -> bool:
    """The `Stop` of a search that nobody cancels."""
    return False


class Deadline:
    """A time limit and a caller's `Stop` as one `Stop`."""

    def __init__(self, seconds: float | None, stop: Stop | None = None) -> None:
        if seconds is not None and (isinstance(seconds, bool) or not isinstance(seconds, int | float)):
            raise BadRequest(f"time_limit: expected a number of seconds, got {quoted(seconds)}")
        if seconds is not None and not seconds >= 0:
            raise BadRequest(f"time_limit: expected 0 seconds or more, got {seconds}")
        if stop is not None and not callable(stop):
            raise BadRequest("stop: expected a function")
        self.stop = stop or never
        self._end = math.inf if seconds is None or seconds > sys.float_info.max else time.monotonic() + seconds

    @property
    def remaining(self) -> float:
        """Seconds left; infinite without a limit."""
        return max(0.0, self._end - time.monotonic())

    def __call__(self) -> bool:
        return time.monotonic() >= self._end or self.stop()
