"""How far sampled rolls may have moved the chance of winning a boss fight."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from odd_solver.placement.kernel.calls import Frontier
from odd_solver.preroll.boss.rounds import FrontierRound
from odd_solver.preroll.boss.win_chances import FightState, WinChances
from odd_solver.preroll.intervals import Interval, mean_interval
from odd_solver.rules.position import Position

_MOST_ROUNDS = 1000
_NEGLIGIBLE = 1e-6


class _Play(NamedTuple):
    """The best round from a standing: where it leads, and the chance of winning after each of its frontiers."""

    used: FrontierRound
    leads: Mapping[FightState, float]
    prizes: Sequence[float]


def win_interval(
    chances: WinChances,
    start: FightState,
    rounds: Mapping[int, Sequence[FrontierRound]],
    sampled: Mapping[Position, Sequence[Frontier]],
) -> Interval:
    """The 95% interval for the chance from `start`, by the delta method.

    To first order a sample moves that chance by the sum, over the standings, of how often the fight is there times the
    chance of winning after that roll. So the error is that of a mean of one number for each sample.
    """
    visits, plays = _visits(chances, start, rounds)
    pull: dict[Position, dict[Frontier, float]] = {stage: defaultdict(float) for stage in sampled}
    for standing, times in visits.items():
        used, _, prizes = plays[standing]
        for frontier, prize in zip(used.frontiers, prizes, strict=True):
            pull[used.stage][frontier] += times * prize
    pulls = list(map(sum, zip(*(map(pull[stage].__getitem__, rolls) for stage, rolls in sampled.items()), strict=True)))
    low, high = mean_interval(Counter(pulls).items(), 0, sum(visits.values()))
    shift = chances.table[start] - sum(pulls) / len(pulls)
    return max(0.0, low + shift), min(1.0, high + shift)


def _visits(
    chances: WinChances, start: FightState, rounds: Mapping[int, Sequence[FrontierRound]]
) -> tuple[dict[FightState, float], dict[FightState, _Play]]:
    """How many rounds are played from each standing on average, and how."""
    visits: dict[FightState, float] = defaultdict(float)
    plays: dict[FightState, _Play] = {}
    now: Mapping[FightState, float] = {chances.heal_before_round(start): 1.0}
    for _ in range(_MOST_ROUNDS):
        later: dict[FightState, float] = defaultdict(float)
        for standing, reached in now.items():
            if standing not in plays:
                plays[standing] = _best_play(chances, standing, rounds[standing.boss_damage])
            visits[standing] += reached
            for after, chance in plays[standing].leads.items():
                later[after] += reached * chance
        if not (now := {standing: reached for standing, reached in later.items() if reached > _NEGLIGIBLE}):
            break
    return visits, plays


def _best_play(chances: WinChances, standing: FightState, ways: Sequence[FrontierRound]) -> _Play:
    prize = chances.prize(standing)
    used = max(ways, key=lambda way: sum(chance * prize(outcome) for outcome, chance in way(standing, prize)))
    picks = used.picks(prize)
    ends = {outcome: chances.follow(standing, outcome) for outcome in set(picks)}
    leads: dict[FightState, float] = defaultdict(float)
    for outcome, chance in used(standing, prize):
        if after := ends[outcome][1]:
            leads[chances.heal_before_round(after)] += chance
    return _Play(used, leads, [ends[outcome][0] for outcome in picks])
