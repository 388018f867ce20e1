"""Exact odds: every different roll, solved once and weighted by the ways to roll it."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from typing import TypeVar

from odd_solver.odds.prospects import Branch
from odd_solver.odds.work import Work
from odd_solver.placement import kernel
from odd_solver.placement.goal import Distribution, Goal
from odd_solver.rules.outcome import Outcome
from odd_solver.tabletop.errors import TooLarge

MAX_ROLLS = 10**9

# What counts as quick, at about a second: this many rolls without skills, or this many nodes with them.
_QUICK_ROLLS = 3_000_000
_QUICK_NODES = 30_000_000
_LEAST_NODES = 30
_TRIALS = range(8)

# The parts depend on the question alone, so the sums are made in the same order on any number of threads.
_MOST_PARTS = 32
_ROLLS_A_PART = {False: 30_000, True: 300}

T = TypeVar("T")


def counted_if_due(jobs: Sequence[Branch], work: Work, count: Callable[[Work], T | None], times: int = 1) -> T | None:
    """What `count` gives, if an exact answer is demanded or looks quick; None if it is for sampling to answer.

    `count` solves every roll of the jobs `times` over, and gives None if it runs out of time.
    """
    if work.exact is False:
        return None
    rolls = times * sum(kernel.count_rolls(job.position, job.hand) for job in jobs)
    if work.exact is None:
        return count(work.with_share_of_time(0.5)) if _quick(jobs, rolls, work) else None
    if rolls > MAX_ROLLS:
        raise TooLarge(f"exact: there are more than {MAX_ROLLS:,} rolls to solve; leave 'exact' out to sample them")
    if (result := count(work)) is None:
        raise TooLarge(f"exact: stopped before all {rolls:,} rolls were solved; allow more time, or leave 'exact' out")
    return result


def _quick(jobs: Sequence[Branch], rolls: int, work: Work) -> bool:
    """Whether a few trial rolls need no more than their share of nodes. Unlike a clock, nodes are alike everywhere."""
    skilled = [job for job in jobs if job.position.offers]
    if not skilled:
        return rolls <= _QUICK_ROLLS
    if rolls * _LEAST_NODES > _QUICK_NODES:
        return False
    job = max(skilled, key=lambda job: len(job.position.pool) + sum(map(sum, job.hand)))
    budget = work.with_share_of_time(0.25).budget._replace(nodes=_QUICK_NODES // max(rolls, len(_TRIALS)))
    found, proved = kernel.sampled_rolls(job.position, job.hand, Goal(), budget, 0, _TRIALS)
    return proved and len(found) == len(_TRIALS)


def count_all(goals: Mapping[Branch, Goal], work: Work) -> tuple[dict[Branch, Distribution], bool] | None:
    """The outcomes of each branch, and whether every roll's play was proved best. None if time runs out."""
    tasks = [(branch, part, parts) for branch in goals for parts in [_parts(branch)] for part in range(parts)]
    sums: dict[Branch, dict[Outcome, float]] = {branch: defaultdict(float) for branch in goals}
    proved = True

    def solved(task: tuple[Branch, int, int], budget: kernel.Budget) -> tuple[Distribution, bool] | None:
        branch, part, parts = task
        return kernel.all_rolls(branch.position, branch.hand, goals[branch], budget, part, parts)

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
    rolls = kernel.count_rolls(branch.position, branch.hand)
    return max(1, min(_MOST_PARTS, rolls // _ROLLS_A_PART[bool(branch.position.offers)]))
