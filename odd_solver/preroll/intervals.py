"""A 95% interval for a sampled mean that allows for rare values which the sample has missed."""

import math
from collections.abc import Iterable

from odd_solver.tabletop.statistics import Z95

Interval = tuple[float, float]


def compute_mean_interval(counted: Iterable[tuple[float, int]], lowest: float, highest: float) -> Interval:
    """Compute the interval for the mean of values that lie between two bounds. Each value comes with its count.

    The usual mean and standard error say too little when a costly value such as death is rare, and nothing at all when
    every sample is alike. So each end is that of the sample with one more value, at that end's bound. For a value that
    was never seen this gives the rule of three, and its effect fades as the sample grows.
    """
    rows = list(counted)
    size = sum(count for _, count in rows)
    mean = math.fsum(value * count for value, count in rows) / size
    squares = math.fsum((value - mean) ** 2 * count for value, count in rows)

    def compute_end(bound: float, sign: int) -> float:
        gap = bound - mean
        error = math.sqrt((squares + gap**2 * size / (size + 1)) / (size * (size + 1)))
        return mean + gap / (size + 1) + sign * Z95 * error

    lowest, highest = min(lowest, mean), max(highest, mean)
    return max(lowest, compute_end(lowest, -1)), min(highest, compute_end(highest, 1))


def compute_half_width(interval: Interval) -> float:
    return (interval[1] - interval[0]) / 2
