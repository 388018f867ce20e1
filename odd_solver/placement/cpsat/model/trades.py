"""Trades: two dice, or three against the Bandit, become an H die that shows the lowest of them (R12, R70, R114)."""

from collections.abc import Mapping

from odd_solver.placement.cpsat.model.bounds import DiceBounds
from odd_solver.placement.cpsat.model.rulebook import Rule
from odd_solver.placement.cpsat.model.variables import Builder, Counts, Expr, add_dice, count_dice
from odd_solver.rules.dice import FACES, Die, die


class TradeVars:
    """Any number of trades at one moment.

    The model does not say which dice go into which trade. Each new H die needs one die that shows its very face, and
    the rest of its dice must show at least that. The dice can be grouped so exactly if, from each face up, enough of
    them are given.

    Attributes:
        given: The dice that are given up.
        made: The H dice that come of it. They are the sum of `own` and `joint`.
        own: The H dice that go to the hero who gave the lowest die of their trade. A lone hero makes no others.
        joint: The H dice that go to the other hero. She must have put a die into the trade as well (R115).
        stakes: The faces of the dice that she puts in for that.
        repeats: How often a new H die is traded again, with dice no lower than itself, for an H die just like it.
        count: The number of trades.
    """

    def __init__(self, model: Builder, bounds: DiceBounds, limits: Mapping[Die, int], prefix: str = "") -> None:
        limits = {kind: most for kind, most in limits.items() if bounds.can_trade(kind)}
        by_face: dict[Die, int] = {}
        for kind, most in sorted(limits.items(), key=lambda pair: as_heroic(pair[0]).rank):
            by_face[as_heroic(kind)] = by_face.get(as_heroic(kind), 0) + most
        shared = by_face if len(bounds.seats) > 1 else {}

        self.size = size = bounds.trade_size
        self.given = model.new_counts(f"{prefix}traded", limits)
        self.own = model.new_counts(f"{prefix}got_by_trade", by_face)
        self.joint = model.new_counts(f"{prefix}got_by_joint_trade", {hand_over(k): n for k, n in shared.items()})
        self.stakes = model.new_counts(f"{prefix}put_into_joint_trade", shared)
        self.made = add_dice(self.own, self.joint)
        most_repeats = bounds.max_trades - 1 if bounds.allows_idle_trades else 0
        self.repeats = model.new_counts(f"{prefix}traded_again", dict.fromkeys(self.made, most_repeats))
        self.count = count_dice(self.made) + count_dice(self.repeats)

        offered = add_dice(*({as_heroic(kind): count} for kind, count in self.given.items()))
        for kind, count in self.own.items():
            lowest = count + self.joint.get(hand_over(kind), 0)
            model.require(Rule.TRADE, lowest + self.stakes.get(kind, 0) <= offered[kind])
        for kind, count in self.repeats.items():
            model.require(Rule.TRADE, count <= most_repeats * self.made[kind])
        needed = add_dice(_scale(size, self.own), _scale(size - 1, add_dice(self.joint, self.repeats)), self.stakes)
        _match_faces(model, needed, offered)
        for seat in bounds.seats if shared else ():
            _match_faces(model, _select_seat(seat, self.joint), _select_seat(seat, self.stakes))


def _match_faces(model: Builder, needed: Counts, offered: Counts) -> None:
    """State that each needed die can be given an offered one that shows at least as much, with none left over."""
    spare: Expr = 0
    for face in reversed(FACES):
        kinds = [kind for kind in (die("H", face), die("H", face, 1)) if kind in needed or kind in offered]
        if kinds:
            spare = spare + sum(offered.get(kind, 0) - needed.get(kind, 0) for kind in kinds)
            model.require(Rule.TRADE, spare >= 0)
    model.require(Rule.TRADE, spare == 0)


def as_heroic(kind: Die) -> Die:
    """The H die with the same face and owner. Colour does not count in a trade, so this stands for all such dice."""
    return die("H", kind.pips, kind.seat)


def hand_over(kind: Die) -> Die:
    """The same die in the other hero's pool."""
    return kind.held_by(1 - kind.seat)


def _scale(factor: int, dice: Counts) -> Counts:
    return {kind: factor * count for kind, count in dice.items()}


def _select_seat(seat: int, dice: Counts) -> Counts:
    return {kind: count for kind, count in dice.items() if kind.seat == seat}
