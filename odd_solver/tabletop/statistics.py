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
