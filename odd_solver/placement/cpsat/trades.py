"""Trades for H dice (R12, R70, R114, R115)."""

from collections.abc import Mapping

from ortools.sat.python.cp_model import CpModel

from odd_solver.placement.cpsat.counts import Count, Counts, Reader, listed, number, plus, some
from odd_solver.placement.cpsat.stock import Stock
from odd_solver.rules.dice import FACES, Die, die, in_order
from odd_solver.rules.steps import Trade


class Trades:
    """Any number of trades at one moment: the dice `given` up and the H dice `made`.

    The dice are not paired. Each H needs one die that shows its very face, and the rest of its dice must show at least
    that; this can be arranged exactly if, from each face up, enough dice are given.

    With two heroes, an H is `own` if that lowest die comes from the hero who gets it. If not, it is `joint`, and she
    must put in a higher die, her `stake`.
    """

    def __init__(self, model: CpModel, stock: Stock, limits: Mapping[Die, int]) -> None:
        limits = {kind: most for kind, most in limits.items() if stock.tradable(kind)}
        showing: dict[Die, int] = {}
        for kind, most in limits.items():
            showing[_heroic(kind)] = showing.get(_heroic(kind), 0) + most
        shared = showing if len(stock.seats) > 1 else {}

        self.size = stock.trade_size
        self.given = some(model, limits)
        self.own = some(model, showing)
        self.joint = some(model, {_handed_over(kind): most for kind, most in shared.items()})
        self.stakes = some(model, shared)
        self.made = plus(self.own, self.joint)
        self.count = number(self.made)

        offered = plus(*({_heroic(kind): count} for kind, count in self.given.items()))
        for kind, count in offered.items():
            lowest = self.own[kind] + self.joint.get(_handed_over(kind), 0)
            model.add(lowest + self.stakes.get(kind, 0) <= count)
        needed = plus(_times(self.size, self.own), _times(self.size - 1, self.joint), self.stakes)
        _match(model, needed, offered)
        for seat in stock.seats if shared else ():
            _match(model, _of(seat, self.joint), _of(seat, self.stakes))

    def steps(self, read: Reader) -> list[Trade]:
        """The trades of a solution. Those that return an H die come first, as they need none in the supply (R13)."""
        given = list(listed(self.given, read))

        def pull(like: Die) -> Die:
            return given.pop(next(index for index, each in enumerate(given) if _heroic(each) == like))

        trades = [(made, [pull(made)]) for made in listed(self.own, read)]
        joint, stakes = in_order(listed(self.joint, read)), in_order(listed(self.stakes, read))
        trades += [(made, [pull(_handed_over(made)), pull(stake)]) for made, stake in zip(joint, stakes, strict=True)]
        given.sort(key=lambda each: each.pips)
        for _, dice in sorted(trades, key=lambda trade: -trade[0].pips):
            dice += [given.pop() for _ in range(self.size - len(dice))]
        steps = [Trade(in_order(dice), (made,)) for made, dice in trades]
        return sorted(steps, key=lambda step: all(each.color != "H" for each in step.give))


def _match(model: CpModel, needed: Counts, offered: Counts) -> None:
    """Each die needed gets an offered one that shows at least as much, and none is left over."""
    spare: Count = 0
    for face in reversed(FACES):
        kinds = [kind for kind in (die("H", face), die("H", face, 1)) if kind in needed or kind in offered]
        if kinds:
            spare += sum(offered.get(kind, 0) - needed.get(kind, 0) for kind in kinds)
            model.add(spare >= 0)
    model.add(spare == 0)


def _heroic(kind: Die) -> Die:
    """The H die with the same face and owner. In a trade, colour does not count."""
    return die("H", kind.pips, kind.seat)


def _handed_over(kind: Die) -> Die:
    return kind.held_by(1 - kind.seat)


def _times(factor: int, dice: Counts) -> Counts:
    return {kind: factor * count for kind, count in dice.items()}


def _of(seat: int, dice: Counts) -> Counts:
    return {kind: count for kind, count in dice.items() if kind.seat == seat}
