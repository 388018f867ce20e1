"""The confidence interval for a chance of winning a boss fight that was found from sampled rolls."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from odd_solver.placement.kernel.calls import Frontier
from odd_solver.preroll.boss.rounds import FrontierRound
from odd_solver.preroll.boss.win_chances import FightState, WinChances
from odd_solver.preroll.intervals import Interval, compute_mean_interval
from odd_solver.rules.position import Position

_MAX_ROUNDS = 1000
_NEGLIGIBLE = 1e-6


class _BestRound(NamedTuple):
    """The best way to play a round from a state, where it leads, and the chance of winning after each frontier."""

    round: FrontierRound
    next_states: Mapping[FightState, float]
    win_chances: Sequence[float]


def compute_win_interval(
    chances: WinChances,
    start: FightState,
    rounds: Mapping[int, Sequence[FrontierRound]],
    sampled: Mapping[Position, Sequence[Frontier]],
) -> Interval:
    """Compute the 95% interval for the chance of winning from `start`, by the delta method.

    To first order, one sampled roll's influence on that chance is a sum over the states: how often the fight visits the
    state, times the chance of winning from it with that roll. The error is then that of the mean of these influences.
    """
    visits, best_rounds = _count_visits(chances, start, rounds)
    influence: dict[Position, dict[Frontier, float]] = {position: defaultdict(float) for position in sampled}
    for state, times in visits.items():
        best = best_rounds[state]
        for frontier, win_chance in zip(best.round.frontiers, best.win_chances, strict=True):
            influence[best.round.position][frontier] += times * win_chance
    by_position = (map(influence[position].__getitem__, rolls) for position, rolls in sampled.items())
    by_roll = list(map(sum, zip(*by_position, strict=True)))
    low, high = compute_mean_interval(Counter(by_roll).items(), 0, sum(visits.values()))
    shift = chances.table[start] - sum(by_roll) / len(by_roll)
    return max(0.0, low + shift), min(1.0, high + shift)


def _count_visits(
    chances: WinChances, start: FightState, rounds: Mapping[int, Sequence[FrontierRound]]
) -> tuple[dict[FightState, float], dict[FightState, _BestRound]]:
    """Find the mean number of rounds that are played from each state, and how each is played."""
    visits: dict[FightState, float] = defaultdict(float)
    best_rounds: dict[FightState, _BestRound] = {}
    now: Mapping[FightState, float] = {chances.heal_before_round(start): 1.0}
    for _ in range(_MAX_ROUNDS):
        later: dict[FightState, float] = defaultdict(float)
        for state, reached in now.items():
            if state not in best_rounds:
                best_rounds[state] = _find_best_round(chances, state, rounds[state.boss_damage])
            visits[state] += reached
            for after, chance in best_rounds[state].next_states.items():
                later[after] += reached * chance
        if not (now := {state: reached for state, reached in later.items() if reached > _NEGLIGIBLE}):
            break
    return visits, best_rounds


def _find_best_round(chances: WinChances, state: FightState, ways: Sequence[FrontierRound]) -> _BestRound:
    win_chance = chances.make_win_chance_fn(state)
    best = max(ways, key=lambda way: sum(chance * win_chance(outcome) for outcome, chance in way(state, win_chance)))
    picked = best.pick_outcomes(win_chance)
    followed = {outcome: chances.follow(state, outcome) for outcome in set(picked)}
    next_states: dict[FightState, float] = defaultdict(float)
    for outcome, chance in best(state, win_chance):
        if after := followed[outcome][1]:
            next_states[chances.heal_before_round(after)] += chance
    return _BestRound(best, next_states, [followed[outcome][0] for outcome in picked])
