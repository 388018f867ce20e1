"""Dice as counts, which may be unknowns of the model."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeAlias

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from odd_solver.rules.dice import Color, Dice, Die

Count: TypeAlias = LinearExpr | int
Counts = Mapping[Die, Count]
"""How many dice there are of each kind. A kind that is missing has none."""
Reader = Callable[[Count], int]
"""Gives the value of a count in a solution."""


class Amount(NamedTuple):
    """A count, and the range in which it lies."""

    value: Count
    most: int
    least: int = 0


def weighed(*terms: tuple[int, Amount]) -> Amount:
    """The sum of amounts, each times a weight."""
    ends = [sorted((weight * amount.least, weight * amount.most)) for weight, amount in terms]
    value = sum(weight * amount.value for weight, amount in terms if weight)
    return Amount(value, sum(most for _, most in ends), sum(least for least, _ in ends))


def unknown(model: CpModel, most: int, least: int = 0) -> IntVar:
    return model.new_int_var(least, most, "")


def flag(model: CpModel) -> IntVar:
    return model.new_bool_var("")


def some(model: CpModel, limits: Mapping[Die, int]) -> dict[Die, IntVar]:
    """An unknown number of each kind of die, up to its limit."""
    return {kind: unknown(model, most) for kind, most in limits.items() if most > 0}


def plus(*parts: Counts) -> dict[Die, Count]:
    together: dict[Die, Count] = {}
    for part in parts:
        for kind, count in part.items():
            together[kind] = together[kind] + count if kind in together else count
    return together


def minus(pool: Counts, taken: Counts) -> dict[Die, Count]:
    return {**pool, **{kind: pool.get(kind, 0) - count for kind, count in taken.items()}}


def take(model: CpModel, pool: Counts, taken: Counts, *when: IntVar) -> dict[Die, Count]:
    """What is left of the pool, which must hold the dice that are taken if every flag of `when` is set."""
    for kind, count in taken.items():
        model.add(count <= pool.get(kind, 0)).only_enforce_if(when)
    return minus(pool, taken)


def number(dice: Counts, color: Color | None = None) -> Count:
    """How many dice there are, in all or of one colour."""
    return sum(count for kind, count in dice.items() if color in (None, kind.color))


def pips(dice: Counts, enough: int) -> Count:
    """The total that the dice show. No die counts for more than `enough`, which tightens the linear relaxation."""
    return sum(min(kind.pips, enough) * count for kind, count in dice.items())


def fewest(need: int, kinds: Iterable[Die]) -> int:
    """How many dice of these kinds it takes, at the least, to total `need`."""
    return -(-need // max((kind.pips for kind in kinds), default=1))


def listed(dice: Counts, read: Reader) -> Dice:
    """The dice in a solution, one by one."""
    return tuple(kind for kind, count in dice.items() for _ in range(read(count)))
