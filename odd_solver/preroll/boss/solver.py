"""Working out a boss fight within a call's limits: exactly where that is due, and otherwise from sampled rolls."""

import math
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from functools import partial
from typing import NamedTuple

from msgspec import structs

from odd_solver.placement import kernel
from odd_solver.placement.goal import Distribution, Goal
from odd_solver.placement.kernel.calls import Frontier
from odd_solver.preroll.boss.error import win_interval
from odd_solver.preroll.boss.rounds import Stages, boss_damages, frontier_rounds, shares, stages
from odd_solver.preroll.boss.win_chances import FightState, Round, Rounds, WinChanceFn, WinChances, solve_win_chances
from odd_solver.preroll.counting import count_all, counted_if_due
from odd_solver.preroll.intervals import Interval, half_width
from odd_solver.preroll.potions import Each
from odd_solver.preroll.prospects import Branch
from odd_solver.preroll.sampling import NODES, batches
from odd_solver.preroll.work import Work
from odd_solver.rules.cards import Boss
from odd_solver.rules.outcome import Outcome
from odd_solver.rules.position import Position
from odd_solver.rules.scene import Scene, build_boss_encounter
from odd_solver.tabletop.limits import Limit, Stop, never

DEFAULT_PRECISION = 0.01
MAX_SAMPLES = 10**6

_FIRST_SAMPLES = 100
_GROWTH = 8
_ROLLING_SHARE = 0.7  # The rest of the time is for the dynamic programming.


class Verdict(NamedTuple):
    """A solved fight. `samples` is 0 if it is exact. `proved` says that every roll got its best play."""

    chances: WinChances
    interval: Interval
    proved: bool
    samples: int = 0


class _OutOfTime(Exception):
    """Ends the dynamic programming, which has no partial answer."""


class Siege(NamedTuple):
    """A party before a boss: what it can use, the dice that it rolls each round, and how the fight stands."""

    scene: Scene
    boss: Boss
    hand: kernel.HandCounts
    health: Each
    start: FightState

    @property
    def standings(self) -> int:
        boss = boss_damages(self.boss, self.start.boss_damage)
        return len(boss) * math.prod(self.health) * (self.start.tokens + 1)

    def verdict(self, work: Work) -> Verdict:
        needed = stages(self.scene, self.boss, self.start.boss_damage)
        if any(stage.has_chance for stage in needed):
            exact = self._searched_if_due(work)
        else:
            jobs = [Branch(stage, self.hand) for stage in needed]
            exact = counted_if_due(jobs, work, partial(self._by_frontiers, needed))
            if exact and not exact.chances.hits_never_hurt:
                exact = self._searched_if_due(work._replace(exact=None)) or exact
        return exact or self._by_sampling(needed, work.with_nodes(NODES))

    def _searched_if_due(self, work: Work) -> Verdict | None:
        first = Branch(Position.start(self.scene), self.hand)
        return counted_if_due([first], work, self._by_expectimax, times=2 * self.standings)

    def _solved(self, rounds: Rounds, stop: Stop) -> WinChances | None:
        """The chances, unless `stop` comes first."""

        def watched(play: Round, standing: FightState, prize: WinChanceFn) -> Iterable[tuple[Outcome, float]]:
            if stop():
                raise _OutOfTime
            return play(standing, prize)

        rounds = {damage: [partial(watched, play) for play in ways] for damage, ways in rounds.items()}
        early_healing = self.scene.rules.boss_round_is_turn
        with suppress(_OutOfTime):
            return solve_win_chances(self.boss, self.health, self.start.tokens, rounds, early_healing)
        return None

    def _exact(self, chances: WinChances | None, proved: bool) -> Verdict | None:
        return None if chances is None else Verdict(chances, (chances.table[self.start],) * 2, proved)

    def _by_frontiers(self, needed: Stages, work: Work) -> Verdict | None:
        """Every roll once for each stage. If nothing rolls and no hit can hurt, the frontier holds the best play."""
        frontiers, proved = {}, True
        results = work.each(lambda stage, limit: kernel.find_all_frontiers(stage, self.hand, limit), needed)
        with closing(results):
            for stage, result in zip(needed, results, strict=True):
                if result is None:
                    return None
                frontiers[stage], proved = result[0], proved and result[1]
                work.report(len(frontiers), len(needed))
        chances = self._solved(frontier_rounds(self.boss, needed, frontiers), work.limit.is_reached)
        return self._exact(chances, proved and chances is not None and chances.hits_never_hurt)

    def _by_expectimax(self, work: Work) -> Verdict | None:
        """Every roll anew for each standing, as the stakes decide whether to roll a skill or to hold back a hit."""
        proofs: dict[FightState, bool] = {}

        def play(standing: FightState, prize: WinChanceFn) -> Distribution:
            encounter = build_boss_encounter(self.boss, standing.boss_damage)
            scene = structs.replace(self.scene, encounter=encounter, tokens=standing.tokens)
            job = Branch(Position.start(scene), self.hand)
            counted = count_all({job: Goal(objective=lambda outcome: 1 - prize(outcome))}, work._replace(progress=None))
            if counted is None:
                raise _OutOfTime
            proofs[standing] = counted[1]
            work.report(len(proofs), self.standings)
            return counted[0][job]

        rounds = {damage: [play] for damage in boss_damages(self.boss, self.start.boss_damage)}
        chances = self._solved(rounds, work.limit.is_reached)
        return self._exact(chances, all(proofs.values()))

    def _by_sampling(self, needed: Stages, work: Work) -> Verdict:
        """Solve the fight on ever more samples. Once time is up, the last finished answer stands."""
        drawn = _Drawn({stage: [] for stage in needed}, self.hand)
        most = min(work.samples or MAX_SAMPLES, MAX_SAMPLES)
        target = min(most, _FIRST_SAMPLES)
        drawn.fill(target, work.with_share_of_time(_ROLLING_SHARE), lambda: None)
        if not drawn.size:
            drawn.fill(min(target, 4), work.hurried(), lambda: None)
        verdict = self._estimate(needed, drawn, never)
        assert verdict is not None
        while verdict.samples == target < most:
            excess = half_width(verdict.interval) / (work.precision or DEFAULT_PRECISION)
            if excess <= 1 and not work.samples:
                break
            expected = most if work.samples else min(most, math.ceil(1.1 * target * min(excess, most) ** 2))
            target = min(expected, _GROWTH * target)
            drawn.fill(target, work.with_share_of_time(_ROLLING_SHARE), partial(drawn.report, work, expected))
            verdict = self._estimate(needed, drawn, work.limit.is_reached) or verdict
        work.report(verdict.samples, verdict.samples)
        return verdict

    def _estimate(self, needed: Stages, drawn: "_Drawn", stop: Stop) -> Verdict | None:
        rounds = frontier_rounds(self.boss, needed, {stage: shares(rolls) for stage, rolls in drawn.frontiers.items()})
        if (chances := self._solved(rounds, stop)) is None:
            return None
        proved = drawn.proved and chances.hits_never_hurt and not any(stage.has_chance for stage in needed)
        return Verdict(chances, win_interval(chances, self.start, rounds, drawn.frontiers), proved, drawn.size)


class _Drawn:
    """The frontier of each sampled roll so far, in every stage."""

    def __init__(self, frontiers: dict[Position, list[Frontier]], hand: kernel.HandCounts) -> None:
        self.frontiers, self.hand = frontiers, hand
        self.size, self.proved = 0, True
        self._known: dict[Frontier, Frontier] = {}

    def report(self, work: Work, expected: int) -> None:
        work.report(self.size, expected)

    def fill(self, size: int, work: Work, on_batch: Callable[[], None]) -> None:
        """Draw until there are `size` samples, or time runs out."""

        def batch(numbers: range, limit: Limit) -> list[tuple[list[Frontier], bool]] | None:
            found = [
                kernel.find_sampled_frontiers(s, self.hand, Goal(), limit, work.seed, numbers) for s in self.frontiers
            ]
            return None if limit.is_reached() or any(len(rolls) < len(numbers) for rolls, _ in found) else found

        with closing(work.each(batch, batches(self.size, size, largest=256))) as results:
            for result in results:
                if result is None:
                    return
                for rolls, (more, proved) in zip(self.frontiers.values(), result, strict=True):
                    rolls += map(self._known.setdefault, more, more)
                    self.size, self.proved = len(rolls), self.proved and proved
                on_batch()
