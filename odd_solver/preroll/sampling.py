"""Sampled odds. All choices meet the same rolls, so their differences are far more precise than their costs."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import accumulate
from typing import NamedTuple

from odd_solver.placement import kernel
from odd_solver.placement.goal import Distribution, Goal
from odd_solver.preroll.decision_tree import HandToRoll, WeightedHands
from odd_solver.preroll.settings import MAX_SAMPLES, RunSettings
from odd_solver.preroll.threads import map_in_threads
from odd_solver.rules.outcome import Outcome
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.seeds import derive_seed, make_rng

NODES_PER_SAMPLE = 200_000
"""The search that a sampled roll gets unless the caller says otherwise. It takes up to about 20 ms."""
FALLBACK_SAMPLES = 4
"""The rolls that are still sampled when the time was up before the first, so that there is always an answer."""

_MIN_SAMPLES = 200
_TRIAL_ROLLS = range(8)

Tally = dict[tuple[HandToRoll, Outcome], float]
"""How often each hand led to each outcome."""


def make_fallback_limit(limit: Limit) -> Limit:
    """Make the limit for the fallback samples: almost no search, and so no need for a deadline."""
    return Limit(nodes=2000, memory_mb=limit.memory_mb)


def split_into_batches(start: int, stop: int, largest: int = 2048) -> Iterator[range]:
    """Yield runs of sample numbers. They start short and grow, so a deadline wastes little whatever a sample costs."""
    while start < stop:
        end = min(stop, start + max(4, min(largest, start // 8)))
        yield range(start, end)
        start = end


class Sample:
    """The results of the rolls sampled so far.

    Attributes:
        costs: Each roll gives a row with its cost under every choice. This counts how often each row came up.
        tallies: The outcomes of each choice.
    """

    def __init__(self, choices: int) -> None:
        self.size = 0
        self.proved = True
        self.costs: Counter[tuple[float, ...]] = Counter()
        self.tallies: list[Tally] = [defaultdict(float) for _ in range(choices)]

    def add(self, other: "Sample") -> None:
        self.size += other.size
        self.proved &= other.proved
        self.costs.update(other.costs)
        for mine, theirs in zip(self.tallies, other.tallies, strict=True):
            for key, weight in theirs.items():
                mine[key] += weight

    def compute_mean_cost(self, index: int) -> float:
        return math.fsum(row[index] * count for row, count in self.costs.items()) / self.size


class Sampler(NamedTuple):
    """Samples the rolls of several choices. With `heuristic`, the kernel does not search the skills that roll dice."""

    choices: Sequence[WeightedHands]
    goal: Goal
    seed: int
    heuristic: bool = False

    def sample_batch(self, numbers: range, limit: Limit) -> Sample | None:
        """Solve the samples with these numbers under every choice. Return None if time runs out."""
        sample, columns = Sample(len(self.choices)), []
        offset = make_rng(self.seed, "feat", numbers.start).random()
        for hands, tally in zip(self.choices, sample.tallies, strict=True):
            costs: list[float] = []
            for hand, share in _share_samples(hands, numbers, offset):
                goal, quick = hand.adapt_goal(self.goal), self.heuristic and hand.position.has_chance
                found, proved = kernel.solve_sampled_rolls(
                    hand.position, hand.hand, goal, limit, self.seed, share, quick=quick
                )
                if len(found) < len(share) or (not proved and limit.is_reached()):
                    return None
                sample.proved &= proved and not quick
                costs += self._add_to_tally(hand, found, tally)
            columns.append(costs)
        sample.size = len(numbers)
        sample.costs.update(zip(*columns, strict=True))
        return sample

    def _add_to_tally(self, hand: HandToRoll, found: list[Distribution], tally: Tally) -> Iterator[float]:
        """Add the outcomes of some samples to the tally, and return the cost of each sample."""
        costs = {}
        for distribution, count in Counter(found).items():
            costs[distribution] = hand.compute_mean_cost(distribution, self.goal)
            for outcome, chance in distribution:
                tally[hand, outcome] += count * chance
        return map(costs.__getitem__, found)

    def draw(self, limit: Limit, settings: RunSettings, measure_excess: Callable[[Sample], float]) -> Sample:
        """Draw `settings.samples` samples, or else as many as the precision needs. Draw fewer if time runs out.

        `measure_excess` says how many times too wide the intervals still are. The sample sizes at which it is called
        depend on no thread or clock, so a seed always gives the same answer.
        """
        sample, expected = Sample(len(self.choices)), settings.samples or _MIN_SAMPLES
        check_at: float = expected
        batches = split_into_batches(0, settings.samples or MAX_SAMPLES)
        with closing(map_in_threads(self.sample_batch, batches, limit, settings.threads)) as results:
            for result in results:
                if result is None:
                    break
                sample.add(result)
                if sample.size >= check_at and not settings.samples:
                    if (excess := measure_excess(sample)) <= 1:
                        break
                    expected = math.ceil(min(MAX_SAMPLES, sample.size * min(excess, MAX_SAMPLES) ** 2))
                    check_at = max(sample.size * 1.05, min(expected, sample.size * 1.5))
                settings.report(sample.size, max(sample.size, expected))
                if limit.is_reached():
                    break
        if not sample.size:
            fallback = settings._replace(samples=FALLBACK_SAMPLES, threads=1)
            return self._replace(heuristic=True).draw(make_fallback_limit(limit), fallback, measure_excess)
        settings.report(sample.size, sample.size)
        return sample


def _share_samples(hands: WeightedHands, numbers: range, offset: float) -> Iterator[tuple[HandToRoll, range]]:
    """Give each hand its share of the samples. A random `offset` from 0 to 1 makes the rounding fair on average."""
    start = 0
    for number, reached in enumerate(accumulate(chance for _, chance in hands), 1):
        stop = len(numbers) if number == len(hands) else int(reached * len(numbers) + offset)
        if share := numbers[start:stop]:
            yield hands[number - 1][0], share
        start = stop


def needs_heuristic(hands: Sequence[HandToRoll], goal: Goal, limit: Limit, seed: int) -> bool:
    """Whether the skills that roll dice are too much to search on every sample, going by a few trial rolls.

    A search that is cut short plays far worse than the heuristic, so the trials must finish in a tenth of the nodes.
    """
    rolling = [hand for hand in hands if hand.position.has_chance]
    if not rolling:
        return False
    hardest = max(rolling, key=lambda each: (len(each.position.offers), sum(map(sum, each.hand))))
    limit = limit.narrow(limit.remaining / 4, nodes=(limit.nodes or NODES_PER_SAMPLE) // 10 + 1)
    found, proved = kernel.solve_sampled_rolls(
        hardest.position, hardest.hand, hardest.adapt_goal(goal), limit, derive_seed(seed, "trial"), _TRIAL_ROLLS
    )
    return not proved or len(found) < len(_TRIAL_ROLLS)
