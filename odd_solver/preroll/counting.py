"""Exact odds: every different roll is solved once, and weighted by the number of ways to roll it."""

import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from math import prod
from typing import TypeVar

from odd_solver.placement import kernel
from odd_solver.placement.goal import Distribution, Goal
from odd_solver.preroll.decision_tree import HandToRoll
from odd_solver.preroll.settings import RunSettings
from odd_solver.preroll.threads import map_in_threads
from odd_solver.rules.effects import rolls_dice
from odd_solver.rules.outcome import Outcome
from odd_solver.tabletop.errors import TooLarge
from odd_solver.tabletop.limits import Limit

MAX_ROLLS = 10**9

# Effort is measured in rolls with no skill or potion. Each skill or potion multiplies the effort of a roll by a factor.
_QUICK_EFFORT = 3_000_000
_SKILL_FACTOR = 3
_ROLLING_SKILL_FACTOR = 20

# The rolls are cut into parts by the question alone, so the sums are made in the same order on any number of threads.
_MAX_PARTS = 64
_EFFORT_PER_PART = 20_000

# Counting is given up once it has used this much more of its time than it has done of its work.
_ALLOWED_LAG = 0.15

T = TypeVar("T")


def try_counting(
    count: Callable[[Limit, RunSettings], T | None],
    hands: Sequence[HandToRoll],
    limit: Limit,
    settings: RunSettings,
    passes: int = 1,
) -> T | None:
    """Call `count` if an exact answer is demanded or looks quick. None means that the caller should sample instead.

    `count` solves every roll of the hands `passes` times, and returns None if it runs out of time.
    """
    if settings.exact is False:
        return None
    if settings.exact is None:
        is_quick = passes * sum(map(_estimate_effort, hands)) <= _QUICK_EFFORT
        return count(*limit_to_pace(limit, settings)) if is_quick else None
    if passes * sum(kernel.count_rolls(each.position, each.hand) for each in hands) > MAX_ROLLS:
        cause = f"there are more than {MAX_ROLLS:,} rolls to solve; leave 'exact' out to sample them"
        raise TooLarge(cause, field="exact")
    if (result := count(limit, settings)) is None:
        raise TooLarge("stopped before every roll was solved; allow more time, or leave 'exact' out", field="exact")
    return result


def limit_to_pace(limit: Limit, settings: RunSettings) -> tuple[Limit, RunSettings]:
    """Allow half of the time left, and stop sooner if the progress reports show that this will not be enough."""
    share_done = 1.0
    allowed, began = limit.remaining / 2, time.monotonic()

    def report(done: int, total: int) -> None:
        nonlocal share_done
        share_done = (done + settings.threads) / total
        settings.report(done, total)

    def is_behind() -> bool:
        return time.monotonic() - began > allowed * (share_done + _ALLOWED_LAG)

    return limit.narrow(allowed, is_behind), settings._replace(progress=report)


def _estimate_effort(hand: HandToRoll) -> int:
    rolling = (any(rolls_dice(variant) for _, variant in offer.variants) for offer in hand.position.offers)
    factors = (_ROLLING_SKILL_FACTOR if each else _SKILL_FACTOR for each in rolling)
    return kernel.count_rolls(hand.position, hand.hand) * prod(factors)


def count_outcomes(
    goals: Mapping[HandToRoll, Goal], limit: Limit, settings: RunSettings
) -> tuple[dict[HandToRoll, Distribution], bool] | None:
    """Find the outcomes of each hand, and whether every roll's play was proved best. Return None if time runs out."""
    part_counts = {hand: max(1, min(_MAX_PARTS, _estimate_effort(hand) // _EFFORT_PER_PART)) for hand in goals}
    tasks = [(hand, part) for hand, parts in part_counts.items() for part in range(parts)]
    sums: dict[HandToRoll, dict[Outcome, float]] = {hand: defaultdict(float) for hand in goals}
    proved = True

    def solve_part(task: tuple[HandToRoll, int], limit: Limit) -> tuple[Distribution, bool] | None:
        hand, part = task
        return kernel.solve_all_rolls(hand.position, hand.hand, goals[hand], limit, part, part_counts[hand])

    settings.report(0, len(tasks))
    with closing(map_in_threads(solve_part, tasks, limit, settings.threads)) as results:
        for done, ((hand, _), result) in enumerate(zip(tasks, results, strict=True), 1):
            if result is None:
                return None
            proved &= result[1]
            for outcome, chance in result[0]:
                sums[hand][outcome] += chance
            settings.report(done, len(tasks))
    return {hand: tuple(sorted(chances.items())) for hand, chances in sums.items()}, proved
