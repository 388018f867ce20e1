"""The kernel's entry points. Each releases the GIL, and stops on Ctrl-C, or when its `Limit` is reached."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from odd_solver.placement.goal import Distribution, EngineResult, Goal
from odd_solver.placement.kernel.encoding import decode_distribution, decode_outcome, decode_steps, encode
from odd_solver.placement.kernel.pruning import pruned
from odd_solver.rules.outcome import Outcome
from odd_solver.rules.position import Position
from odd_solver.tabletop.errors import Unsupported
from odd_solver.tabletop.limits import Limit

if TYPE_CHECKING:
    from odd_solver.placement.kernel._kernel import Solver

BOX_CAPACITY = 14
DICE_CAPACITY = 48
SKILL_CAPACITY = 32
SUPPLY_CAPACITY = 120

_MODULE = "odd_solver.placement.kernel._kernel"

HandCounts = tuple[tuple[int, int, int, int], ...]
"""For each hero, how many S, A, M and H dice she rolls."""
Frontier = tuple[Outcome, ...]
"""The best trade-offs of one roll, in order."""


@cache
def is_available() -> bool:
    """Whether the kernel was built when the package was installed."""
    return find_spec(_MODULE) is not None


def require(what: str) -> None:
    """Say how to get the kernel, if `what` needs it and it is missing."""
    if not is_available():
        raise Unsupported(
            f"{what} needs the C++ kernel, which was not built; install a C++20 compiler, then reinstall odd-solver "
            "with pip's --force-reinstall --no-cache-dir"
        )


def fits(position: Position) -> bool:
    """Whether the kernel can hold a position. Each real one fits."""
    boxes, scene = position.boxes, position.scene
    dice = len(position.pool) + len(position.rolling)
    small = len(boxes) <= BOX_CAPACITY and dice <= DICE_CAPACITY and len(scene.offers) <= SKILL_CAPACITY
    return small and (sum(scene.supply) <= SUPPLY_CAPACITY or not scene.offers)


@cache
def _native() -> Any:
    require("this question")
    return import_module(_MODULE)


def _solver(position: Position, goal: Goal, limit: Limit) -> "Solver":
    objective = goal.objective
    price = None if objective is None else lambda *fields: float(objective(Outcome(*fields)))
    limits = (limit.remaining, limit.nodes or 0, limit.memory_mb)
    solver: Solver = _native().Solver(encode(position, goal), price, *limits, limit.stop)
    return solver


def search(position: Position, goal: Goal, limit: Limit, *, rolling_with: int | None = None) -> EngineResult:
    """The best plan up to the next roll. `rolling_with`, an index into `position.offers`, must make that roll."""
    first = -1 if rolling_with is None else position.scene.offers.index(position.offers[rolling_with])
    rows, distribution, proved, bound, rough = _solver(position, goal, limit).solve(first)
    if not distribution:
        return EngineResult(None, (), proved, bound)
    steps = decode_steps(position, rows)
    return EngineResult(
        pruned(position, goal, steps) if rough else steps, decode_distribution(distribution), proved, bound
    )


def count_rolls(position: Position, hand: HandCounts) -> int:
    """How many different rolls `all_rolls` has to solve."""
    return _solver(position, Goal(), Limit()).count_rolls(hand)


def solve_all_rolls(
    position: Position, hand: HandCounts, goal: Goal, limit: Limit, part: int = 0, parts: int = 1
) -> tuple[Distribution, bool] | None:
    """The outcomes under best play when `hand` is rolled into the position, and whether every roll was proved.

    The rolls are cut into `parts` shares, some perhaps empty; the probabilities of all shares add up to 1. Gives None
    if the limit passes first. The supply must hold the hand.
    """
    distribution, proved, done = _solver(position, goal, limit).all_rolls(hand, part, parts)
    return (decode_distribution(distribution), proved) if done else None


def solve_sampled_rolls(
    position: Position, hand: HandCounts, goal: Goal, limit: Limit, seed: int, samples: range, *, quick: bool = False
) -> tuple[list[Distribution], bool]:
    """The outcomes of each numbered sample of a roll of `hand`, and whether all were proved best.

    A die's face depends only on the seed, the sample's number, and its hero, colour and place in the hand, so calls
    with one seed share their random numbers. The list is cut short if the limit passes. With `quick`, skills that
    roll are played by a rule of thumb with sampled dice, so each sample has one outcome, never better on average than
    best play.
    """
    found, proved = _solver(position, goal, limit).sampled_rolls(hand, seed % 2**64, samples.start, samples.stop, quick)
    return list(map(decode_distribution, found)), proved


def find_all_frontiers(position: Position, hand: HandCounts, limit: Limit) -> tuple[dict[Frontier, float], bool] | None:
    """The probability of each frontier when `hand` is rolled, leaving out what rolls dice; otherwise as `all_rolls`."""
    found, proved, done = _solver(position.without_chance(), Goal(), limit).all_frontiers(hand)
    return ({_frontier(outcomes): chance for outcomes, chance in found}, proved) if done else None


def find_sampled_frontiers(
    position: Position, hand: HandCounts, goal: Goal, limit: Limit, seed: int, samples: range
) -> tuple[list[Frontier], bool]:
    """The frontier of each sample, as in `sampled_rolls`, once the rule of thumb has rolled what suits `goal`."""
    found, proved = _solver(position, goal, limit).sampled_frontiers(hand, seed % 2**64, samples.start, samples.stop)
    return list(map(_frontier, found)), proved


def _frontier(outcomes: list[int]) -> Frontier:
    return tuple(map(decode_outcome, outcomes))
