"""The expected value of a fight, for a hero who weighs its loot against her bolts and health."""

from functools import cache
from typing import NamedTuple

from odd_solver.karak.actions import Strike
from odd_solver.karak.rules.components import Monster
from odd_solver.karak.rules.fighter import Fighter, Result, count_health_lost


class Payoffs(NamedTuple):
    """What a fight can gain and cost, in points of treasure.

    `won` and `not_won` give the gain for each number of bolts spent, from 0. A win gains `advantage` on top of that.
    The last two tuples give the cost of losing 0, 1 or 2 health.
    """

    won: tuple[float, ...]
    not_won: tuple[float, ...]
    advantage: float = 0.0
    wounds_if_won: tuple[float, ...] = (0.0, 0.0, 0.0)
    wounds_if_retreated: tuple[float, ...] = (0.0, 0.0, 0.0)


class FightValue(NamedTuple):
    """The expected `gain` of a fight and the chance to `win` it, if every choice aims at the greatest gain."""

    gain: float
    win: float


class _Outcome(NamedTuple):
    """How a fight ended: whether it was won, and the bolts and health that it cost."""

    won: bool
    bolts: int
    health: int


def _make_outcome(fighter: Fighter, monster: Monster, result: Result, strike: Strike) -> _Outcome:
    if (monster, result) == ("dragon", "win"):
        return _Outcome(True, 0, 0)  # The game is over, so spent bolts and health no longer matter.
    return _Outcome(result == "win", fighter.count_spent_bolts(strike), count_health_lost(result, strike))


def _evaluate_outcome(outcome: _Outcome, payoffs: Payoffs) -> tuple[float, float]:
    """Return the gain of an outcome, and 1 if it is a win or else 0."""
    won, bolts, health = outcome
    if won:
        return payoffs.won[bolts] + payoffs.advantage - payoffs.wounds_if_won[health], 1
    return payoffs.not_won[bolts] - payoffs.wounds_if_retreated[health], 0


def evaluate_strike(fighter: Fighter, monster: Monster, result: Result, strike: Strike, payoffs: Payoffs) -> FightValue:
    """Return the value of one strike, whose result is already known."""
    return FightValue(*_evaluate_outcome(_make_outcome(fighter, monster, result, strike), payoffs))


@cache
def _group_rolls(fighter: Fighter, monster: Monster) -> tuple[tuple[frozenset[_Outcome], float], ...]:
    """Group the rolls by the outcomes that the hero can choose from, and return each group with its chance.

    An outcome is left out if the same can be had with one bolt fewer.
    """
    groups: dict[frozenset[_Outcome], float] = {}
    for dice, chance in fighter.get_roll_chances().items():
        found = {_make_outcome(fighter, monster, fighter.resolve(monster, dice, s), s) for s in fighter.list_strikes()}
        undominated = frozenset(outcome for outcome in found if outcome._replace(bolts=outcome.bolts - 1) not in found)
        groups[undominated] = groups.get(undominated, 0.0) + float(chance)
    return tuple(groups.items())


def evaluate_fight(fighter: Fighter, monster: Monster, payoffs: Payoffs, rerolled: bool = False) -> FightValue:
    """Return the value of a fight before the dice are rolled."""
    rolls = [
        (max([_evaluate_outcome(outcome, payoffs) for outcome in outcomes]), chance)
        for outcomes, chance in _group_rolls(fighter, monster)
    ]
    once = _average(rolls)
    return _average([(max(best, once), chance) for best, chance in rolls]) if fighter.rerolls and not rerolled else once


def _average(rolls: list[tuple[tuple[float, float], float]]) -> FightValue:
    gain = win = 0.0
    for (gained, won), chance in rolls:
        gain += chance * gained
        win += chance * won
    return FightValue(gain, win)
