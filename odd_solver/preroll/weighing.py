"""From prospects to odds: by counting every roll where that is due, and otherwise by sampling."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from odd_solver.placement.goal import Distribution
from odd_solver.preroll.counting import count_all, counted_if_due
from odd_solver.preroll.intervals import Interval, half_width, mean_interval
from odd_solver.preroll.prospects import Branch, Lottery, Prospect, Stakes, branches, check_size, cost_range, decided
from odd_solver.preroll.results import Entry, Odds
from odd_solver.preroll.sampling import NODES, Sample, Sampler, Tally, needs_rule_of_thumb
from odd_solver.preroll.work import Work
from odd_solver.rules.outcome import Outcome
from odd_solver.tabletop.seeds import derive_seed
from odd_solver.tabletop.statistics import wilson_interval

DEFAULT_PRECISION = 0.005
"""As a share of the span from the best outcome's cost to the worst's."""

_DISCARD_SAMPLES = 400

Picks = tuple[int, ...]
"""The branch taken at each fork of a prospect."""


class Weighing(NamedTuple):
    """Prospects, weighed together. `sample` is None if they were counted exactly."""

    stakes: Stakes
    picks: list[Picks]
    lotteries: list[Lottery]
    tallies: list[Tally]
    proved: bool
    sample: Sample | None = None

    def odds(self, index: int, title: str, entry: Entry) -> Odds:
        """The odds of one prospect."""
        tally, size = self.tallies[index], self.sample.size if self.sample else 0
        whole, life = math.fsum(tally.values()), self.stakes.life
        chances: dict[Outcome, float] = defaultdict(float)
        for (branch, outcome), weight in tally.items():
            chances[branch.total(outcome)] += weight / whole
        ideals = {branch: branch.ideal() for branch, _ in self.lotteries[index]}
        sweep = math.fsum(weight for (branch, end), weight in tally.items() if _sweeps(end, ideals[branch])) / whole
        death = min(1.0, math.fsum(chance for end, chance in chances.items() if life and end.damage >= life))
        cost = math.fsum(chance * self.stakes.cost(end) for end, chance in chances.items())
        return Odds(
            title=title,
            distribution=tuple(sorted(chances.items())),
            cost=cost,
            interval=self._interval(index) if size else (cost, cost),
            sweep=sweep,
            sweep_interval=wilson_interval(sweep * size, size) if size else (sweep, sweep),
            death=death,
            death_interval=wilson_interval(death * size, size) if size and life else (death, death),
            life=life,
            entry=entry,
            exact=not size,
            proved=self.proved,
            samples=size,
        )

    def gap_interval(self, index: int, other: int) -> Interval | None:
        """The interval for how much more one prospect costs than another; None if that is known exactly."""
        if self.sample is None or self.lotteries[index] == self.lotteries[other]:
            return None
        mine, theirs = (cost_range(self.lotteries[each], self.stakes) for each in (index, other))
        gaps = ((row[index] - row[other], count) for row, count in self.sample.costs.items())
        return mean_interval(gaps, mine[0] - theirs[1], mine[1] - theirs[0])

    def _interval(self, index: int) -> Interval:
        assert self.sample is not None
        costs = ((row[index], count) for row, count in self.sample.costs.items())
        return mean_interval(costs, *cost_range(self.lotteries[index], self.stakes))

    def widest(self) -> float:
        """The half-width of the widest interval on a cost."""
        return max(half_width(self._interval(index)) for index in range(len(self.lotteries)))


def _sweeps(outcome: Outcome, ideal: Outcome) -> bool:
    return not outcome.damage and not outcome.time and outcome.loot and outcome.hits >= ideal.hits


def weigh(prospects: Sequence[Prospect], stakes: Stakes, work: Work) -> Weighing:
    """The prospects under best play, all counted or all sampled on the same rolls."""
    goals = {branch: branch.goal(stakes) for branch in branches(prospects)}
    for branch in goals:
        check_size(branch.position, branch.hand)
    if counted := counted_if_due(list(goals), work, lambda allowed: count_all(goals, allowed)):
        return _counted(prospects, stakes, *counted)
    return _sampled(prospects, stakes, work.with_nodes(NODES))


def _picks(prospects: Sequence[Prospect], cost: Callable[[Branch], float]) -> list[Picks]:
    """The cheapest branch of each fork. Of those that differ by rounding alone, the first."""

    def best(candidates: Sequence[Branch]) -> int:
        costs = [round(cost(branch), 9) for branch in candidates] if len(candidates) > 1 else [0.0]
        return costs.index(min(costs))

    return [tuple(best(fork.branches) for fork in prospect) for prospect in prospects]


def _counted(
    prospects: Sequence[Prospect], stakes: Stakes, found: Mapping[Branch, Distribution], proved: bool
) -> Weighing:
    picks = _picks(prospects, lambda branch: branch.cost(found[branch], stakes))
    lotteries = list(map(decided, prospects, picks))
    tallies = [
        {(branch, outcome): share * chance for branch, share in lottery for outcome, chance in found[branch]}
        for lottery in lotteries
    ]
    return Weighing(stakes, picks, lotteries, tallies, proved)


def _sampled(prospects: Sequence[Prospect], stakes: Stakes, work: Work) -> Weighing:
    quick = needs_rule_of_thumb(branches(prospects), stakes, work)
    open_forks = tuple(fork for prospect in prospects for fork in prospect if len(fork.branches) > 1)
    picks = _picks(prospects, _trial_costs(branches([open_forks]), stakes, work, quick).__getitem__)
    lotteries = list(map(decided, prospects, picks))
    span = max(highest - lowest for lowest, highest in (cost_range(lottery, stakes) for lottery in lotteries))
    precision = work.precision or DEFAULT_PRECISION * span or 1

    def weighing(sample: Sample) -> Weighing:
        return Weighing(stakes, picks, lotteries, sample.tallies, sample.proved and not open_forks, sample)

    sampler = Sampler(lotteries, stakes, work.seed, quick)
    return weighing(sampler.draw(work, lambda sample: weighing(sample).widest() / precision))


def _trial_costs(candidates: list[Branch], stakes: Stakes, work: Work, quick: bool) -> dict[Branch, float]:
    """Rough costs to settle discards by. They come from other rolls than the estimate, which so cannot flatter them."""
    if not candidates:
        return {}
    sampler = Sampler([((branch, 1.0),) for branch in candidates], stakes, derive_seed(work.seed, "discards"), quick)
    sample = sampler.draw(work.with_share_of_time(0.3)._replace(samples=_DISCARD_SAMPLES, progress=None), lambda _: 0)
    return {branch: sample.mean(index) for index, branch in enumerate(candidates)}
