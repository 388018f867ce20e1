"""The two potions that touch no dice: Invisibility and Healing."""

from functools import lru_cache

from odd_solver.rules.damage import PerHero, list_splits
from odd_solver.rules.outcome import Outcome

INVISIBLE = Outcome(time=2, tokens=1)
"""All that an encounter costs with Invisibility (R50)."""
HEALING_AT_START = 3
"""The damage that Healing removes at the start of a turn (R64)."""
HEALING_OTHERWISE = 2
"""The damage that Healing removes at any other moment (R64)."""


def heal_hero(damage: PerHero, seat: int, amount: int) -> PerHero:
    """The heroes' damage after one of them has healed."""
    return (*damage[:seat], max(0, damage[seat] - amount), *damage[seat + 1 :])


def count_healing_tokens(health: int, per_token: int = HEALING_OTHERWISE) -> int:
    """The tokens that it takes to leave a hero at least 1 health. What she has left may be below 0 (R65)."""
    return 0 if health > 0 else -health // per_token + 1


@lru_cache(maxsize=1 << 14)
def list_survivals(max_health: PerHero, damage: PerHero, taken: int) -> tuple[tuple[PerHero, int], ...]:
    """Each way to survive `taken` more damage: the heroes' damage afterwards, and the tokens spent on Healing.

    Healing waits for the fatal moment. It does as much then as at any time but a turn's start, and none is wasted.
    """
    ways = []
    for shares in list_splits(taken, len(max_health)):
        after, tokens = tuple(old + share for old, share in zip(damage, shares, strict=True)), 0
        for seat, full in enumerate(max_health):
            needed = count_healing_tokens(full - after[seat])
            after, tokens = heal_hero(after, seat, needed * HEALING_OTHERWISE), tokens + needed
        ways.append((after, tokens))
    return tuple(ways)
