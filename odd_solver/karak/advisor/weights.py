"""The advisor's estimates. None of them is exact.

Those for the base game were fitted to two-player games between advisors, as docs/internals/sister-games.md describes.
"""

from collections.abc import Mapping
from typing import Final

from odd_solver.karak.rules.components import Hero

# A hero's rating is the sum of these terms. A lead of 1 in rating multiplies her odds of winning by e.

POINT: Final = 1.7
"""A point of treasure adds this much, divided by the square root of one more than the treasures that are left."""
KEY_SHARE: Final = 0.3
"""While a chest is left, a key adds this share of a point."""
BONUS: Final = 0.23
"""Each +1 of a weapon adds this much, and so does each of the wizard's bolts."""
BEST_WEAPON: Final = 0.2
"""While the bag is full, each +1 of the best weapon adds this much more, since the other slot can still be improved."""
BOLT: Final = 0.18
HEALING_PORTAL: Final = 0.15
IDLE_ATTACK: Final = 0.065
"""Each +1 and each bolt adds this much less while the hero would lose the game by killing the dragon."""
CURSE: Final[Mapping[Hero, float]] = {
    "warrior": 0.32,
    "thief": 0.32,
    "swordsman": 0.32,
    "wizard": 0.14,
    "warlock": 0.14,
    "oracle": 0.14,
}
"""The curse takes this much from each hero."""
BLOCKED_WEAPON: Final = 0.15
"""In the expert variant, a treasure in a weapon's slot takes this much."""
BLOCKED_KEY_SHARE: Final = 0.8
"""In the expert variant, a treasure in the key's slot takes this share of a key."""

# The rest are values in points of treasure, and shares of such values.

VICTORY: Final = 1.5
"""Winning now is worth this much more than a sure win later, so that a hero who is far ahead still ends the game."""
CONCESSION: Final = 0.01
"""This is the value of ending a lost game when nothing else is left to gain. It is above 0 so that games end."""
DISCOVERY: Final = 0.015
"""This is the value of opening a room, on top of what the room holds."""
FOUND_CHEST: Final = 0.08
"""This is the value of finding a chest and leaving it locked."""

TURN_DISCOUNT: Final = 0.55
"""A gain that comes one turn later is worth this share of its value."""
STEP_DISCOUNT: Final = 0.92
"""A gain that is one step further away is worth this share of its value."""
EXTRA_TURN_DISCOUNT: Final = 0.78
"""On top of its steps, each further turn of a walk leaves this share of a gain."""
OPEN_EXIT_SHARE: Final = 1.02
"""An open exit on the hero's tile is worth this share of a new room."""
ONWARD_SHARE: Final = 0.82
"""Exploring on from a tile that is not yet drawn is worth this share of what it would be in open space."""

TURNS_LOST: Final = (2.5, 1.2, 0.75, 0.4, 0.16, 0.0)
"""At each health from 0 to 5, a hero's wounds cost as much as losing this many turns."""
LEAST_TURN_VALUE: Final = 0.07
TURN_SHARE: Final = 0.5
"""A turn is worth `LEAST_TURN_VALUE` plus this share of the value of the hero's place on the map."""
SETBACK_SHARE: Final = 0.45
"""Moving a rival gains this share of the value that his place on the map loses, counted up to `MOST_SETBACK`."""
MOST_SETBACK: Final = 2.0
