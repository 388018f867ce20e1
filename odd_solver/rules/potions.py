"""The two potions that touch no dice: Invisibility and Healing."""

from functools import lru_cache
from operator import sub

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


def heal_to_survive(health: PerHero, max_health: PerHero, first_aid: PerHero = ()) -> tuple[PerHero, int]:
    """Heal every hero whose health is 0 or below. Return their health afterwards, and the tokens that it takes (R65).

    Healing waits for the fatal moment. It does as much then as at any time but a turn's start, and none is wasted.
    """
    healed, tokens = [], 0
    for left, full, extra in zip(health, max_health, first_aid or (0,) * len(health), strict=True):
        needed = count_healing_tokens(left, HEALING_OTHERWISE + extra)
        healed.append(min(full, left + needed * (HEALING_OTHERWISE + extra)))
        tokens += needed
    return tuple(healed), tokens


@lru_cache(maxsize=1 << 14)
def list_survivals(
    max_health: PerHero, damage: PerHero, taken: int, first_aid: PerHero = ()
) -> tuple[tuple[PerHero, int], ...]:
    """Each way to survive `taken` more damage: the heroes' damage afterwards, and the tokens spent on Healing."""
    ways = []
    for shares in list_splits(taken, len(max_health)):
        left = tuple(full - old - share for full, old, share in zip(max_health, damage, shares, strict=True))
        healed, tokens = heal_to_survive(left, max_health, first_aid)
        ways.append((tuple(map(sub, max_health, healed)), tokens))
    return tuple(ways)
