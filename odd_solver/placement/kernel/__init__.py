"""The C++ search: one position, or every roll of a hand."""

from odd_solver.placement.kernel.calls import (
    HandCounts,
    count_rolls,
    find_all_frontiers,
    find_sampled_frontiers,
    fits,
    is_available,
    require,
    search,
    solve_all_rolls,
    solve_sampled_rolls,
)

__all__ = [
    "HandCounts",
    "count_rolls",
    "find_all_frontiers",
    "find_sampled_frontiers",
    "fits",
    "is_available",
    "require",
    "search",
    "solve_all_rolls",
    "solve_sampled_rolls",
]
