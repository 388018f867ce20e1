"""The building blocks of the model: named variables, constraints filed under rules, and sums of dice."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeAlias

from ortools.sat.python.cp_model import BoundedLinearExpression, CpModel, IntVar, LinearExpr, LiteralT

from odd_solver.placement.cpsat.model.rulebook import Rule
from odd_solver.rules.dice import Color, Die

Expr: TypeAlias = LinearExpr | int
Counts = Mapping[Die, Expr]
"""How many dice there are of each kind. A kind that is missing has none."""
Reader = Callable[[Expr], int]
"""Gives the value of an expression in a solution."""


class BoundedExpr(NamedTuple):
    """An expression, with the most and the least that it can be."""

    value: Expr
    most: int
    least: int = 0


ZERO = BoundedExpr(0, 0)


def tally(terms: Iterable[tuple[int, Expr]], start: int = 0) -> BoundedExpr:
    """`start`, plus each amount whose condition is 1 and not 0."""
    value: Expr = start
    most = least = start
    for amount, condition in terms:
        if isinstance(condition, int):
            value, most, least = value + amount * condition, most + amount * condition, least + amount * condition
        elif amount:
            value, most = value + amount * condition, most + amount
    return BoundedExpr(value, most, least)


def add_up(*amounts: BoundedExpr) -> BoundedExpr:
    return weighted_sum(*((1, amount) for amount in amounts))


def weighted_sum(*terms: tuple[int, BoundedExpr]) -> BoundedExpr:
    """The sum of expressions, each times a weight."""
    ends = [sorted((weight * term.least, weight * term.most)) for weight, term in terms]
    value = sum(weight * term.value for weight, term in terms if weight)
    return BoundedExpr(value, sum(most for _, most in ends), sum(least for least, _ in ends))


class Builder:
    """Adds variables and constraints to the model `cp`. `rules` holds the rule that each constraint states."""

    def __init__(self) -> None:
        self.cp = CpModel()
        self.rules: list[Rule] = []

    def new_int(self, name: str, most: int, least: int = 0) -> IntVar:
        return self.cp.new_int_var(least, most, name)

    def new_bool(self, name: str) -> IntVar:
        return self.cp.new_bool_var(name)

    def new_counts(self, name: str, limits: Mapping[Die, int]) -> dict[Die, IntVar]:
        """A variable for each kind of die, such as `name[S5]`, from 0 to that kind's limit."""
        return {kind: self.cp.new_int_var(0, most, f"{name}[{kind}]") for kind, most in limits.items() if most > 0}

    def define(self, rule: Rule, name: str, amount: BoundedExpr) -> IntVar:
        """A variable that equals an amount."""
        variable = self.new_int(name, amount.most, amount.least)
        if not isinstance(amount.value, int):
            self.require(rule, variable == amount.value)
        return variable

    def require(self, rule: Rule, condition: BoundedLinearExpression | bool, *when: LiteralT) -> None:
        """State that the condition holds whenever all of `when` are true."""
        if condition is not True:
            self.rules.append(rule)
            constraint = self.cp.add_bool_or([]) if condition is False else self.cp.add(condition)
            if when:
                constraint.only_enforce_if(when)

    def require_any(self, rule: Rule, *literals: LiteralT) -> None:
        """State that at least one of the literals is true."""
        self.rules.append(rule)
        self.cp.add_bool_or(literals)

    def take_dice(self, rule: Rule, pool: Counts, taken: Counts, *when: IntVar) -> dict[Die, Expr]:
        """State that the pool holds the `taken` dice whenever all of `when` are true, and return the rest of it."""
        for kind, count in taken.items():
            self.require(rule, count <= pool.get(kind, 0), *when)
        return subtract_dice(pool, taken)

    def subtract_down_to_zero(self, rule: Rule, name: str, amount: BoundedExpr, less: BoundedExpr) -> BoundedExpr:
        """One amount less another, but never below 0."""
        difference = weighted_sum((1, amount), (-1, less))
        if difference.least >= 0:
            return difference
        if difference.most <= 0:
            return ZERO
        left = self.new_int(name, difference.most)
        self.rules.append(rule)
        self.cp.add_max_equality(left, [difference.value, 0])
        return BoundedExpr(left, difference.most)

    def divide(self, rule: Rule, name: str, amount: BoundedExpr, divisor: int) -> BoundedExpr:
        """An amount that is never negative, divided and rounded down."""
        most, least = amount.most // divisor, amount.least // divisor
        if most == least:
            return tally([], most)
        quotient = self.new_int(name, most, least)
        self.require(rule, divisor * quotient <= amount.value)
        self.require(rule, divisor * quotient >= amount.value - (divisor - 1))
        return BoundedExpr(quotient, most, least)

    def indicate_at_least(self, rule: Rule, name: str, amount: BoundedExpr, threshold: int) -> Expr:
        """An expression that is 1 if the amount reaches the threshold, and 0 if it does not."""
        if not amount.least < threshold <= amount.most:
            return int(amount.least >= threshold)
        reached = self.new_bool(name)
        self.require(rule, amount.value >= amount.least + (threshold - amount.least) * reached)
        self.require(rule, amount.value <= threshold - 1 + (amount.most - threshold + 1) * reached)
        return reached


def add_dice(*parts: Counts) -> dict[Die, Expr]:
    """The dice of all the parts together."""
    together: dict[Die, Expr] = {}
    for part in parts:
        for kind, count in part.items():
            together[kind] = together[kind] + count if kind in together else count
    return together


def subtract_dice(pool: Counts, taken: Counts) -> dict[Die, Expr]:
    """The pool without the taken dice. Nothing here keeps a count from going below 0."""
    return {**pool, **{kind: pool.get(kind, 0) - count for kind, count in taken.items()}}


def count_dice(dice: Counts, color: Color | None = None) -> Expr:
    """How many dice there are, in all or of one colour."""
    return _sum_terms([count for kind, count in dice.items() if color is None or kind.color == color])


def sum_pips(dice: Counts, target: int) -> Expr:
    """The total that the dice show toward a target. A die that reaches the target alone counts as just that much."""
    return LinearExpr.weighted_sum(list(dice.values()), [min(kind.pips, target) for kind in dice]) if dice else 0


def _sum_terms(terms: list[Expr]) -> Expr:
    return LinearExpr.sum(terms) if terms else 0


def count_fewest_dice(target: int, kinds: Iterable[Die]) -> int:
    """How many dice of these kinds it takes, at the least, to total the target."""
    return -(-target // max((kind.pips for kind in kinds), default=1))
