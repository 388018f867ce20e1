"""Drawing dice from a supply that may run short (R1, R7), and the order in which a party draws."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TypeVar

from msgspec import structs

from odd_solver.rules.dice import COLORS, Color, Die
from odd_solver.rules.position import PendingDie, Position

D = TypeVar("D", Die, PendingDie)

InSupply = Callable[[Color], int]
"""Tells how many dice of a colour the supply holds, as `Position.in_supply` does."""


def draw_dice(wanted: Iterable[D], in_supply: InSupply) -> tuple[D, ...]:
    """Those of the wanted dice that the supply holds. The dice that are listed first are drawn first."""
    left: dict[Color, int] = {}
    drawn = []
    for each in wanted:
        left[each.color] = (left[each.color] if each.color in left else in_supply(each.color)) - 1
        if left[each.color] >= 0:
            drawn.append(each)
    return tuple(drawn)


def draw_hands(
    hands: Sequence[Sequence[int]],
    in_supply: InSupply,
    colors: Collection[Color] = COLORS,
    feat_dice: Sequence[Sequence[int]] = (),
) -> tuple[PendingDie, ...]:
    """The dice that a party picks up for its opening roll.

    `hands` and `feat_dice` count each hero's S, A, M and H dice. The dice of feats are drawn before the hands (R25),
    and the first hero draws before her partner. Of the hands, only `colors` are rolled (R28).
    """
    wanted = [
        PendingDie(seat, color)
        for counts, rolled in ((feat_dice, COLORS), (hands, colors))
        for seat, own in enumerate(counts)
        for color, count in zip(COLORS, own, strict=True)
        for _ in range(count if color in rolled else 0)
    ]
    return draw_dice(wanted, in_supply)


def draw_to_roll(position: Position, wanted: Iterable[PendingDie]) -> Position:
    """The position after a skill has drawn dice to roll.

    A die that the supply lacks is queued if a die of its colour is being rerolled, since a roll effect may discard that
    one and so refill the supply.
    """
    rerolled = {each.color for each in position.rolling}
    for each in wanted:
        if position.in_supply(each.color) > 0:
            position = structs.replace(position, rolling=(*position.rolling, each))
        elif each.color in rerolled:
            position = structs.replace(position, queued=(*position.queued, each))
    return position
