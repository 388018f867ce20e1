"""The C++ search: one position, or every roll of a hand."""

from odd_solver.placement.kernel.calls import (
    HOW_TO_BUILD,
    HandCounts,
    count_rolls,
    find_all_frontiers,
    find_problem,
    find_sampled_frontiers,
    fits,
    is_available,
    play_sampled_frontiers,
    play_sampled_rolls,
    require,
    search,
    solve_all_rolls,
    solve_sampled_rolls,
    warn_if_missing,
)

__all__ = [
    "HOW_TO_BUILD",
    "HandCounts",
    "count_rolls",
    "find_all_frontiers",
    "find_problem",
    "find_sampled_frontiers",
    "fits",
    "is_available",
    "play_sampled_frontiers",
    "play_sampled_rolls",
    "require",
    "search",
    "solve_all_rolls",
    "solve_sampled_rolls",
    "warn_if_missing",
]
