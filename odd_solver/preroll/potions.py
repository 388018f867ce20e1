"""The two potions that touch no dice: Invisibility and Healing."""

from functools import lru_cache
from itertools import permutations

from odd_solver.rules.outcome import Outcome

INVISIBLE = Outcome(time=2, tokens=1)
"""All that an encounter costs with Invisibility (R50)."""
HEALING_AT_START = 3
HEALING_OTHERWISE = 2

Each = tuple[int, ...]
"""One number for each hero."""


def healed(damage: Each, seat: int, amount: int) -> Each:
    return (*damage[:seat], max(0, damage[seat] - amount), *damage[seat + 1 :])


@lru_cache(maxsize=1 << 14)
def survivals(health: Each, damage: Each, taken: int) -> tuple[tuple[Each, int], ...]:
    """Each way to share out `taken` damage (R117): the heroes' damage after it, and the tokens needed to live (R65).

    Healing waits for the fatal moment. It does as much then as at any time but a turn's start, and none is wasted.
    """
    even, odd = divmod(taken, len(health))
    ways = []
    for shares in dict.fromkeys(permutations([even + (seat < odd) for seat in range(len(health))])):
        after, tokens = tuple(old + share for old, share in zip(damage, shares, strict=True)), 0
        for seat, limit in enumerate(health):
            needed = max(0, (after[seat] - limit) // HEALING_OTHERWISE + 1)
            after, tokens = healed(after, seat, needed * HEALING_OTHERWISE), tokens + needed
        ways.append((after, tokens))
    return tuple(ways)
