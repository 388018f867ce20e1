"""How a question goes through the rolls of a hand: by counting or by sampling, and on how many threads."""

from collections.abc import Callable
from typing import NamedTuple

MAX_SAMPLES = 10**7
MAX_THREADS = 64

Progress = Callable[[int, int], None]
"""Is called with the work done and the total expected. While sampling, the total may be revised."""


class RunSettings(NamedTuple):
    """A caller's choice of method. How long the work may take is a separate `Limit`.

    Attributes:
        exact: True to count every roll, False to sample, and None to count if that is quick.
        precision: Sampling ends once no interval reaches further than this either way.
        samples: A fixed number of rolls to sample, in place of a precision.
    """

    exact: bool | None = None
    precision: float | None = None
    samples: int | None = None
    seed: int = 0
    threads: int = 1
    progress: Progress | None = None

    def report(self, done: int, total: int) -> None:
        if self.progress:
            self.progress(done, total)
