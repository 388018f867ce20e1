"""Confidence intervals for sampled figures."""

import math

Z95 = 1.959963984540054


def wilson_interval(successes: float, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval for a proportion."""
    if trials == 0:
        return 0.0, 1.0
    rate, spread = successes / trials, Z95**2 / trials
    centre = (rate + spread / 2) / (1 + spread)
    half = math.sqrt(spread * rate * (1 - rate) + spread**2 / 4) / (1 + spread)
    return (centre - half if successes > 0 else 0.0), (centre + half if successes < trials else 1.0)


def paired_interval(gained: int, lost: int, pairs: int, z: float = Z95) -> tuple[float, float]:
    """Bonett and Price's interval for the difference of two proportions that were measured on the same trials.

    Of the `pairs` of trials, only the second succeeded in `gained`, and only the first in `lost`. `z` is the quantile
    of the normal distribution that sets the confidence, which is 95% by default.
    """
    up, down = (gained + 1) / (pairs + 2), (lost + 1) / (pairs + 2)
    half = z * math.sqrt((up + down - (up - down) ** 2) / (pairs + 2))
    return max(-1.0, up - down - half), min(1.0, up - down + half)
