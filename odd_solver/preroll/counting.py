"""Exact odds: every different roll, solved once and weighted by the ways to roll it."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from math import prod
from typing import TypeVar

from odd_solver.placement import kernel
from odd_solver.placement.goal import Distribution, Goal
from odd_solver.preroll.prospects import Branch
from odd_solver.preroll.work import Work
from odd_solver.rules.effects import rolls_dice
from odd_solver.rules.outcome import Outcome
from odd_solver.tabletop.errors import TooLarge
from odd_solver.tabletop.limits import Limit

MAX_ROLLS = 10**9

# What looks quick: this many rolls with nothing on offer. Each skill or potion makes a roll dearer by a factor.
_QUICK_ROLLS = 3_000_000
_FACTOR = 3
_FACTOR_IF_IT_ROLLS = 20

# The parts depend on the question alone, so the sums are made in the same order on any number of threads.
_MOST_PARTS = 64
_EFFORT_A_PART = 20_000

T = TypeVar("T")


def counted_if_due(jobs: Sequence[Branch], work: Work, count: Callable[[Work], T | None], times: int = 1) -> T | None:
    """What `count` gives, if an exact answer is demanded or looks quick; None if it is for sampling to answer.

    `count` solves every roll of the jobs `times` over, and gives None if it runs out of time.
    """
    if work.exact is False:
        return None
    if work.exact is None:
        return count(work.while_on_pace(0.5)) if times * sum(map(_effort, jobs)) <= _QUICK_ROLLS else None
    if times * sum(kernel.count_rolls(job.position, job.hand) for job in jobs) > MAX_ROLLS:
        raise TooLarge(f"exact: there are more than {MAX_ROLLS:,} rolls to solve; leave 'exact' out to sample them")
    if (result := count(work)) is None:
        raise TooLarge("exact: stopped before every roll was solved; allow more time, or leave 'exact' out")
    return result


def _effort(job: Branch) -> int:
    """The work of counting a branch, in rolls with nothing on offer."""
    rolling = (any(rolls_dice(variant) for _, variant in offer.variants) for offer in job.position.offers)
    factors = (_FACTOR_IF_IT_ROLLS if each else _FACTOR for each in rolling)
    return kernel.count_rolls(job.position, job.hand) * prod(factors)


def count_all(goals: Mapping[Branch, Goal], work: Work) -> tuple[dict[Branch, Distribution], bool] | None:
    """The outcomes of each branch, and whether every roll's play was proved best. None if time runs out."""
    tasks = [(branch, part, parts) for branch in goals for parts in [_parts(branch)] for part in range(parts)]
    sums: dict[Branch, dict[Outcome, float]] = {branch: defaultdict(float) for branch in goals}
    proved = True

    def solved(task: tuple[Branch, int, int], limit: Limit) -> tuple[Distribution, bool] | None:
        branch, part, parts = task
        return kernel.solve_all_rolls(branch.position, branch.hand, goals[branch], limit, part, parts)

    work.report(0, len(tasks))
    with closing(work.each(solved, tasks)) as results:
        for done, ((branch, _, _), result) in enumerate(zip(tasks, results, strict=True), 1):
            if result is None:
                return None
            proved &= result[1]
            for outcome, chance in result[0]:
                sums[branch][outcome] += chance
            work.report(done, len(tasks))
    return {branch: tuple(sorted(chances.items())) for branch, chances in sums.items()}, proved


def _parts(branch: Branch) -> int:
    return max(1, min(_MOST_PARTS, _effort(branch) // _EFFORT_A_PART))
