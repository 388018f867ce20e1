"""Sampled odds. Every lottery meets the same rolls, so differences are far more precise than the costs themselves."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import accumulate
from typing import NamedTuple

from odd_solver.placement import kernel
from odd_solver.placement.goal import Distribution
from odd_solver.preroll.prospects import Branch, Lottery, Stakes
from odd_solver.preroll.work import MAX_SAMPLES, Work
from odd_solver.rules.outcome import Outcome
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.seeds import derive_seed, make_rng

NODES = 200_000
"""The search that a sampled roll gets, unless the caller says otherwise: some 20 ms."""

_LEAST_SAMPLES = 200
_TRIALS = range(8)

Tally = dict[tuple[Branch, Outcome], float]
"""The weight of each outcome of each branch."""


def batches(start: int, stop: int, largest: int = 2048) -> Iterator[range]:
    """Runs of sample numbers. They start short and grow, so a deadline wastes little whatever a sample costs."""
    while start < stop:
        end = min(stop, start + max(4, min(largest, start // 8)))
        yield range(start, end)
        start = end


class Sample:
    """The rolls so far. `costs` counts each row of costs, one for each lottery, that a roll came to."""

    def __init__(self, lotteries: int) -> None:
        self.size = 0
        self.proved = True
        self.costs: Counter[tuple[float, ...]] = Counter()
        self.tallies: list[Tally] = [defaultdict(float) for _ in range(lotteries)]

    def add(self, other: "Sample") -> None:
        self.size += other.size
        self.proved &= other.proved
        self.costs.update(other.costs)
        for mine, theirs in zip(self.tallies, other.tallies, strict=True):
            for key, weight in theirs.items():
                mine[key] += weight

    def mean(self, index: int) -> float:
        return math.fsum(row[index] * count for row, count in self.costs.items()) / self.size


class Sampler(NamedTuple):
    """Rolls lotteries from a seed. With `quick`, skills that roll are played by the kernel's rule of thumb."""

    lotteries: Sequence[Lottery]
    stakes: Stakes
    seed: int
    quick: bool = False

    def batch(self, numbers: range, limit: Limit) -> Sample | None:
        """These samples of every lottery; None if time runs out."""
        sample, columns = Sample(len(self.lotteries)), []
        offset = make_rng(self.seed, "feat", numbers.start).random()
        for lottery, tally in zip(self.lotteries, sample.tallies, strict=True):
            costs: list[float] = []
            for branch, share in _shares(lottery, numbers, offset):
                job = (branch.position, branch.hand, branch.goal(self.stakes), limit)
                quick = self.quick and branch.position.has_chance
                found, proved = kernel.solve_sampled_rolls(*job, self.seed, share, quick=quick)
                if len(found) < len(share) or (not proved and limit.is_reached()):
                    return None
                sample.proved &= proved and not quick
                costs += self._tallied(branch, found, tally)
            columns.append(costs)
        sample.size = len(numbers)
        sample.costs.update(zip(*columns, strict=True))
        return sample

    def _tallied(self, branch: Branch, found: list[Distribution], tally: Tally) -> Iterator[float]:
        """Add the samples to the tally, and give the cost of each."""
        costs = {}
        for distribution, count in Counter(found).items():
            costs[distribution] = branch.cost(distribution, self.stakes)
            for outcome, chance in distribution:
                tally[branch, outcome] += count * chance
        return map(costs.__getitem__, found)

    def draw(self, work: Work, excess: Callable[[Sample], float]) -> Sample:
        """`work.samples` samples or, without that, enough for `excess` to fall to 1; fewer if time runs out.

        `excess` says how many times too wide the intervals are. Where it is asked depends on no thread or clock.
        """
        sample, expected = Sample(len(self.lotteries)), work.samples or _LEAST_SAMPLES
        check_at: float = expected
        with closing(work.each(self.batch, batches(0, work.samples or MAX_SAMPLES))) as results:
            for result in results:
                if result is None:
                    break
                sample.add(result)
                if sample.size >= check_at and not work.samples:
                    if (ratio := excess(sample)) <= 1:
                        break
                    expected = math.ceil(min(MAX_SAMPLES, sample.size * min(ratio, MAX_SAMPLES) ** 2))
                    check_at = max(sample.size * 1.05, min(expected, sample.size * 1.5))
                work.report(sample.size, max(sample.size, expected))
                if work.limit.is_reached():
                    break
        if not sample.size:
            return self._replace(quick=True).draw(work.hurried()._replace(samples=4), excess)
        work.report(sample.size, sample.size)
        return sample


def _shares(lottery: Lottery, numbers: range, offset: float) -> Iterator[tuple[Branch, range]]:
    """The samples that fall to each branch. A random `offset` from 0 to 1 makes each share right on average."""
    start = 0
    for number, reached in enumerate(accumulate(chance for _, chance in lottery), 1):
        stop = len(numbers) if number == len(lottery) else int(reached * len(numbers) + offset)
        if share := numbers[start:stop]:
            yield lottery[number - 1][0], share
        start = stop


def needs_rule_of_thumb(candidates: Sequence[Branch], stakes: Stakes, work: Work) -> bool:
    """Whether the skills that roll are too much to search on each sample, going by a few trial rolls.

    A search that is cut short plays far worse than the rule of thumb, so the trials must do with a tenth of the nodes.
    """
    rolling = [branch for branch in candidates if branch.position.has_chance]
    if not rolling:
        return False
    branch = max(rolling, key=lambda each: (len(each.position.offers), sum(map(sum, each.hand))))
    limit = work.with_share_of_time(0.25).limit.narrow(nodes=(work.limit.nodes or NODES) // 10 + 1)
    job = (branch.position, branch.hand, branch.goal(stakes), limit)
    found, proved = kernel.solve_sampled_rolls(*job, derive_seed(work.seed, "trial"), _TRIALS)
    return not proved or len(found) < len(_TRIALS)
