"""How one plan's result differs from another's."""

from odd_solver.placement.solution import Solution

_COUNTS = {
    "damage": "damage",
    "time": "time",
    "tokens": "tokens",
    "hits": "hits",
    "stairs_damage": "damage from the stairs",
    "healing": "tokens for Healing",
}
# The words for a figure that is 0 or 1, when it goes down and when it goes up.
_EVENTS = {
    "loot": ("losing the loot", "keeping the loot"),
    "death": ("surviving", "dying"),
    "kill": ("missing the win", "winning"),
}


def list_differences(plan: Solution, other: Solution) -> list[str]:
    """What choosing a complete plan in place of another means, such as `+1 damage` and `losing the loot`."""
    gaps = {name: getattr(plan, name) - getattr(other, name) for name in (*_COUNTS, *_EVENTS)}
    counts = [f"{gaps[name]:+g} {words}" for name, words in _COUNTS.items() if gaps[name]]
    return counts + [words[gaps[name] > 0] for name, words in _EVENTS.items() if gaps[name]]
