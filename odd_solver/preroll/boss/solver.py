"""Solves a boss fight within a limit: exactly where that is asked for or quick, and otherwise from sampled rolls."""

import math
from contextlib import closing
from functools import partial
from typing import NamedTuple

from msgspec import structs

from odd_solver.placement import kernel
from odd_solver.placement.goal import Distribution, Goal
from odd_solver.placement.kernel.calls import Frontier
from odd_solver.preroll.boss.interval import compute_win_interval
from odd_solver.preroll.boss.rounds import (
    RoundPositions,
    build_frontier_rounds,
    count_frequencies,
    list_boss_damages,
    list_round_positions,
)
from odd_solver.preroll.boss.win_chances import FightState, Rounds, WinChanceFn, WinChances, solve_win_chances
from odd_solver.preroll.counting import count_outcomes, try_counting
from odd_solver.preroll.decision_tree import HandToRoll
from odd_solver.preroll.intervals import Interval, compute_half_width
from odd_solver.preroll.sampling import FALLBACK_SAMPLES, NODES_PER_SAMPLE, make_fallback_limit, split_into_batches
from odd_solver.preroll.settings import RunSettings
from odd_solver.preroll.threads import map_in_threads
from odd_solver.rules.cards import Boss
from odd_solver.rules.damage import PerHero
from odd_solver.rules.position import Position
from odd_solver.rules.scene import Scene, build_boss_encounter
from odd_solver.tabletop.limits import Limit, Stop, never

DEFAULT_PRECISION = 0.01
MAX_SAMPLES = 10**6

_FIRST_SAMPLES = 100
_MAX_GROWTH = 8
# Sampling gets this share of the time that is left. The rest is for the dynamic programming.
_SAMPLING_SHARE = 0.7


class FightSolution(NamedTuple):
    """A solved fight. `samples` is 0 if it is exact. `proved` says that every roll got its best play."""

    chances: WinChances
    interval: Interval
    proved: bool
    samples: int = 0


class BossFightSolver(NamedTuple):
    """A party that faces a boss: what it can use, the dice that it rolls each round, and how the fight stands."""

    scene: Scene
    boss: Boss
    hand: kernel.HandCounts
    health: PerHero
    start: FightState

    def count_states(self) -> int:
        boss_damages = list_boss_damages(self.boss, self.start.boss_damage)
        return len(boss_damages) * math.prod(self.health) * (self.start.tokens + 1)

    def solve(self, limit: Limit, settings: RunSettings) -> FightSolution:
        positions = list_round_positions(self.scene, self.boss, self.start.boss_damage)
        if not self._frontiers_suffice(positions):
            exact = self._try_expectimax(limit, settings)
        else:
            hands = [HandToRoll(position, self.hand) for position in positions]
            exact = try_counting(partial(self._solve_by_frontiers, positions), hands, limit, settings)
            if exact and not exact.chances.hits_never_hurt:
                exact = self._try_expectimax(limit, settings._replace(exact=None)) or exact
        return exact or self._solve_by_sampling(
            positions, limit.narrow(nodes=limit.nodes or NODES_PER_SAMPLE), settings
        )

    def _frontiers_suffice(self, positions: RoundPositions) -> bool:
        """Whether frontiers hold every good play. They weigh neither skills that roll nor who drinks a potion."""
        can_drink = self.scene.tokens and any(offer.potion for offer in self.scene.offers)
        return not (can_drink and self.scene.tracks_drinker) and not any(each.has_chance for each in positions)

    def _try_expectimax(self, limit: Limit, settings: RunSettings) -> FightSolution | None:
        first = HandToRoll(Position.start(self.scene), self.hand)
        return try_counting(self._solve_by_expectimax, [first], limit, settings, passes=2 * self.count_states())

    def _solve_rounds(self, rounds: Rounds, stop: Stop) -> WinChances | None:
        return solve_win_chances(self.scene, self.boss, self.health, rounds, stop)

    def _to_exact_solution(self, chances: WinChances | None, proved: bool) -> FightSolution | None:
        return None if chances is None else FightSolution(chances, (chances.table[self.start],) * 2, proved)

    def _solve_by_frontiers(
        self, positions: RoundPositions, limit: Limit, settings: RunSettings
    ) -> FightSolution | None:
        """Find each roll's frontier once. A frontier holds no hit back, so the proof needs that no hit can hurt."""
        frontiers, proved = {}, True
        results = map_in_threads(
            lambda position, limit: kernel.find_all_frontiers(position, self.hand, limit),
            positions,
            limit,
            settings.threads,
        )
        with closing(results):
            for position, result in zip(positions, results, strict=True):
                if result is None:
                    return None
                frontiers[position], proved = result[0], proved and result[1]
                settings.report(len(frontiers), len(positions))
        chances = self._solve_rounds(build_frontier_rounds(self.boss, positions, frontiers), limit.is_reached)
        return self._to_exact_solution(chances, proved and chances is not None and chances.hits_never_hurt)

    def _solve_by_expectimax(self, limit: Limit, settings: RunSettings) -> FightSolution | None:
        """Solve every roll again in each state, since the state decides whether to roll a skill or hold back a hit."""
        proved: dict[FightState, bool] = {}

        def play_round(state: FightState, win_chance: WinChanceFn) -> Distribution:
            encounter = build_boss_encounter(self.boss, state.boss_damage)
            scene = structs.replace(self.scene, encounter=encounter, tokens=state.tokens)
            hand, goal = HandToRoll(Position.start(scene), self.hand), Goal(objective=lambda end: 1 - win_chance(end))
            counted = count_outcomes({hand: goal}, limit, settings._replace(progress=None))
            if counted is None:
                raise TimeoutError
            proved[state] = counted[1]
            settings.report(len(proved), self.count_states())
            return counted[0][hand]

        rounds = {damage: [play_round] for damage in list_boss_damages(self.boss, self.start.boss_damage)}
        chances = self._solve_rounds(rounds, limit.is_reached)
        # The kernel assumes that damage never helps. With healing between rounds, that has to be checked afterwards.
        return self._to_exact_solution(chances, all(proved.values()) and bool(chances and chances.damage_never_helps))

    def _solve_by_sampling(self, positions: RoundPositions, limit: Limit, settings: RunSettings) -> FightSolution:
        """Solve the fight on more and more samples. Once time is up, the last finished answer stands."""
        sample = _FrontierSample(positions, self.hand)
        most = min(settings.samples or MAX_SAMPLES, MAX_SAMPLES)
        target = min(most, _FIRST_SAMPLES)
        sample.extend(target, limit, settings)
        if not sample.size:
            sample.extend(min(target, FALLBACK_SAMPLES), make_fallback_limit(limit), settings._replace(threads=1))
        solution = self._solve_sample(positions, sample, never)
        assert solution is not None
        while solution.samples == target < most:
            excess = compute_half_width(solution.interval) / (settings.precision or DEFAULT_PRECISION)
            if excess <= 1 and not settings.samples:
                break
            expected = most if settings.samples else min(most, math.ceil(1.1 * target * min(excess, most) ** 2))
            target = min(expected, _MAX_GROWTH * target)
            sample.extend(target, limit, settings, expected)
            solution = self._solve_sample(positions, sample, limit.is_reached) or solution
        settings.report(solution.samples, solution.samples)
        return solution

    def _solve_sample(self, positions: RoundPositions, sample: "_FrontierSample", stop: Stop) -> FightSolution | None:
        frequencies = {position: count_frequencies(rolls) for position, rolls in sample.frontiers.items()}
        rounds = build_frontier_rounds(self.boss, positions, frequencies)
        if (chances := self._solve_rounds(rounds, stop)) is None:
            return None
        proved = sample.proved and chances.hits_never_hurt and self._frontiers_suffice(positions)
        interval = compute_win_interval(chances, self.start, rounds, sample.frontiers)
        return FightSolution(chances, interval, proved, sample.size)


class _FrontierSample:
    """The frontier of each roll that has been sampled so far, in every round position."""

    def __init__(self, positions: RoundPositions, hand: kernel.HandCounts) -> None:
        self.frontiers: dict[Position, list[Frontier]] = {position: [] for position in positions}
        self.hand, self.size, self.proved = hand, 0, True
        self._interned: dict[Frontier, Frontier] = {}  # Most frontiers repeat, so equal ones share one object.

    def extend(self, size: int, limit: Limit, settings: RunSettings, expected: int = 0) -> None:
        """Sample until there are `size` rolls or time runs out. Report progress if the `expected` total is known."""

        def sample_batch(numbers: range, limit: Limit) -> list[tuple[list[Frontier], bool]] | None:
            found = [
                kernel.find_sampled_frontiers(position, self.hand, Goal(), limit, settings.seed, numbers)
                for position in self.frontiers
            ]
            return None if limit.is_reached() or any(len(rolls) < len(numbers) for rolls, _ in found) else found

        batches, limit = split_into_batches(self.size, size, 256), limit.narrow(limit.remaining * _SAMPLING_SHARE)
        with closing(map_in_threads(sample_batch, batches, limit, settings.threads)) as results:
            for result in results:
                if result is None:
                    return
                for rolls, (more, proved) in zip(self.frontiers.values(), result, strict=True):
                    rolls += map(self._interned.setdefault, more, more)
                    self.size, self.proved = len(rolls), self.proved and proved
                if expected:
                    settings.report(self.size, expected)
