"""The C++ search: one position, or every roll of a hand."""

from odd_solver.placement.kernel.calls import (
    Budget,
    Hand,
    all_frontiers,
    all_rolls,
    available,
    count_rolls,
    fits,
    require,
    sampled_frontiers,
    sampled_rolls,
    search,
)

__all__ = [
    "Budget",
    "Hand",
    "all_frontiers",
    "all_rolls",
    "available",
    "count_rolls",
    "fits",
    "require",
    "sampled_frontiers",
    "sampled_rolls",
    "search",
]
