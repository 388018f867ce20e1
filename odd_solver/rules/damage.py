"""How damage is split between the heroes, and how time on the stairs becomes damage."""

from collections.abc import Sequence

TIME_PER_STAIRS_DAMAGE = 3

PerHero = tuple[int, ...]
"""One number for each hero of the party."""


def split_evenly(damage: int, heroes: int) -> tuple[int, int]:
    """What each hero takes of a batch of damage, and the odd point that the players assign (R117, R118)."""
    return divmod(damage, heroes)


def list_splits(damage: int, heroes: int, single_points: int = 0) -> list[PerHero]:
    """Each way to split a batch of damage. `single_points` is more damage, of which any hero may take any part."""
    if heroes == 1:
        return [(damage + single_points,)]
    each, odd = split_evenly(damage, heroes)
    free = odd + single_points
    return [(each + free - partners, each + partners) for partners in range(free + 1)]


def find_fatal_damage(health: Sequence[int]) -> int:
    """The least batch of damage that kills a hero however it is split, given the health that each has left."""
    return min(health) if len(health) == 1 else 2 * min(health) - (min(health) == max(health))


def spend_time_on_stairs(stairs: int, time: int) -> tuple[int, int]:
    """The damage that time deals when the stairs show and hold `stairs` tokens, and the tokens left on them (R128).

    Each point of this damage goes to a hero of the players' choice.
    """
    return divmod(stairs + time, TIME_PER_STAIRS_DAMAGE)
