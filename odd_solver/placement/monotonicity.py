"""Checks that a caller's objective is one that the engines can prove anything about.

Both engines skip plans that suffer more than another for nothing. That is sound only if the objective is monotone:
more damage, time or tokens, or lost loot, never costs less.
"""

from contextlib import suppress
from itertools import product

from odd_solver.placement.goal import Goal, Objective, RoundObjective
from odd_solver.rules.outcome import Outcome, list_outcomes
from odd_solver.rules.position import Position

# Of a figure with more values than this, the check takes evenly spaced ones. No printed card comes near it.
_MOST_VALUES = 40


def find_bound_if_not_monotone(position: Position, goal: Goal) -> float | None:
    """The least cost of any outcome that the position might have, if the objective is not monotone; otherwise None."""
    if goal.objective is None or isinstance(goal.objective, RoundObjective):
        return None
    costs = _price_outcomes(goal.objective, _list_ranges(position))
    for (damage, time, tokens, lost, hits), cost in costs.items():
        better = ((damage - 1, time, tokens, lost), (damage, time - 1, tokens, lost))
        for index in (*better, (damage, time, tokens - 1, lost), (damage, time, tokens, lost - 1)):
            if costs.get((*index, hits), cost) > cost:
                return min(costs.values())
    return None


def _list_ranges(position: Position) -> tuple[range, ...]:
    """The values that damage, time, tokens, lost loot and hits can take, or a few more."""
    scene, traits = position.scene, position.scene.encounter.traits
    worst, best = list_outcomes(position)[0], list_outcomes(position, [True] * len(position.boxes))[0]
    time = worst.time + traits.time_per_skill * (len(position.offers) + 1) + (worst.damage if scene.guard else 0)
    time += traits.time_per_one * sum(scene.supply) * position.has_chance
    tokens = scene.tokens if scene.potions else 0
    spans = ((0, worst.damage), (0, time), (0, tokens), (0, int(not worst.loot)), (worst.hits, best.hits))
    return tuple(range(low, high + 1, (high - low) // _MOST_VALUES + 1) for low, high in spans)


def _price_outcomes(objective: Objective, ranges: tuple[range, ...]) -> dict[tuple[int, ...], float]:
    """The cost of each outcome, by its place in each range."""
    costs = {}
    for point in product(*map(enumerate, ranges)):
        index, (damage, time, tokens, lost, hits) = zip(*point, strict=True)
        with suppress(Exception):  # An objective need not be defined for an outcome that cannot happen.
            costs[index] = objective(Outcome(damage, time, tokens, not lost, hits))
    return costs
