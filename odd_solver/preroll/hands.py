"""A party's hand: the dice that it is about to roll, counted by hero and colour."""

from collections import Counter
from collections.abc import Collection, Iterable

from odd_solver.placement.kernel import HandCounts
from odd_solver.rules.dice import COLORS, Color
from odd_solver.rules.dice_counts import Counts, format_counts, to_counts
from odd_solver.rules.position import PendingDie

NO_DICE: Counts = (0, 0, 0, 0)


def add_counts(*several: Counts) -> Counts:
    return to_counts({color: sum(each[index] for each in several) for index, color in enumerate(COLORS)})


def add_to_hero(hand: HandCounts, seat: int, more: Counts) -> HandCounts:
    return (*hand[:seat], add_counts(hand[seat], more), *hand[seat + 1 :])


def keep_colors(hand: HandCounts, colors: Collection[Color]) -> HandCounts:
    """Keep only the dice of these colours, as when a peril rolls no others (R28)."""
    return tuple(to_counts({color: own[COLORS.index(color)] for color in colors}) for own in hand)


def count_hand(dice: Iterable[PendingDie], seats: int) -> HandCounts:
    """Count dice by hero and colour."""
    tally = Counter((each.seat, each.color) for each in dice)
    return tuple([to_counts({color: tally[seat, color] for color in COLORS}) for seat in range(seats)])


def format_hand(hand: HandCounts) -> str:
    """Write a hand as in `3S 1A and 1A 3M`."""
    return " and ".join(map(format_counts, hand))
