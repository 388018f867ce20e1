"""A fight as a bet: every roll, each with the choice that is worth most at given prices."""

from functools import cache
from typing import NamedTuple

from odd_solver.karak.actions import Strike
from odd_solver.karak.rules.components import Monster
from odd_solver.karak.rules.fighter import Fighter, Result, health_cost


class Stakes(NamedTuple):
    """What a win brings, and the cost of a bolt and of losing 0, 1 or 2 health after a win and after a retreat."""

    prize: float
    bolt: float
    wounds_if_won: tuple[float, ...] = (0.0, 0.0, 0.0)
    wounds_if_not: tuple[float, ...] = (0.0, 0.0, 0.0)


class Bet(NamedTuple):
    """A fight's expected gain, and its chance of a win, when it is played for gain."""

    gain: float
    win: float


class _Finish(NamedTuple):
    won: bool
    bolts: int
    health: int


def _finish(fighter: Fighter, monster: Monster, result: Result, strike: Strike) -> _Finish:
    if (monster, result) == ("dragon", "win"):
        return _Finish(True, 0, 0)  # The game is over, so nothing that was spent is missed.
    return _Finish(result == "win", fighter.bolts_spent(strike), health_cost(result, strike))


def _settle(finish: _Finish, stakes: Stakes) -> tuple[float, float]:
    won, bolts, health = finish
    wounds = stakes.wounds_if_won if won else stakes.wounds_if_not
    return stakes.prize * won - stakes.bolt * bolts - wounds[health], won


def strike_bet(fighter: Fighter, monster: Monster, result: Result, strike: Strike, stakes: Stakes) -> Bet:
    """The sure outcome of one strike."""
    return Bet(*_settle(_finish(fighter, monster, result, strike), stakes))


@cache
def _finishes(fighter: Fighter, monster: Monster) -> tuple[tuple[frozenset[_Finish], float], ...]:
    """The rolls, grouped by the finishes that they allow, without those that only waste a bolt."""
    groups: dict[frozenset[_Finish], float] = {}
    for dice, chance in fighter.rolls().items():
        found = {_finish(fighter, monster, fighter.result(monster, dice, s), s) for s in fighter.strikes()}
        frugal = frozenset(finish for finish in found if finish._replace(bolts=finish.bolts - 1) not in found)
        groups[frugal] = groups.get(frugal, 0.0) + float(chance)
    return tuple(groups.items())


def bet(fighter: Fighter, monster: Monster, stakes: Stakes, rerolled: bool = False) -> Bet:
    """The fight before its roll."""
    rolls = [(max([_settle(way, stakes) for way in ways]), chance) for ways, chance in _finishes(fighter, monster)]
    once = _mean(rolls)
    return _mean([(max(best, once), chance) for best, chance in rolls]) if fighter.rerolls and not rerolled else once


def _mean(rolls: list[tuple[tuple[float, float], float]]) -> Bet:
    gain = win = 0.0
    for (gained, won), chance in rolls:
        gain += chance * gained
        win += chance * won
    return Bet(gain, win)
