"""The components of the base game. The mix of tiles is what fans' counts agree on; see docs/guide/karak.md."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Final, Literal, TypeVar, get_args

Hero = Literal["warrior", "thief", "wizard", "warlock", "swordsman", "oracle"]
Monster = Literal[
    "giant_rat", "giant_spider", "mummy", "skeleton_turnkey", "skeleton_warrior", "skeleton_king", "fallen", "dragon"
]
Token = Literal[Monster, "chest"]
Item = Literal["daggers", "sword", "axe", "magic_bolt", "healing_portal", "key"]
Loot = Literal[Item, "treasure", "dragon_treasure"]
Slot = Literal["weapon", "spell", "key"]
Kind = Literal["start", "room", "corridor", "portal", "fountain"]
Shape = Literal["straight", "corner", "t_junction", "cross"]

MIN_PLAYERS: Final = 2
MAX_PLAYERS: Final = 5
STEPS: Final = 4
MAX_HEALTH: Final = 5
DRAGON_POINTS: Final = 1.5

HEROES: Final[tuple[Hero, ...]] = get_args(Hero)

STRENGTH: Final[Mapping[Monster, int]] = {
    "giant_rat": 5,
    "giant_spider": 6,
    "mummy": 7,
    "skeleton_turnkey": 8,
    "skeleton_warrior": 9,
    "skeleton_king": 10,
    "fallen": 12,
    "dragon": 15,
}
TOKENS: Final[Mapping[Token, int]] = {
    "giant_rat": 8,
    "giant_spider": 4,
    "mummy": 8,
    "skeleton_turnkey": 12,
    "skeleton_warrior": 5,
    "skeleton_king": 3,
    "fallen": 2,
    "dragon": 1,
    "chest": 10,
}
LOOT: Final[Mapping[Token, Loot]] = {
    "giant_rat": "daggers",
    "giant_spider": "healing_portal",
    "mummy": "magic_bolt",
    "skeleton_turnkey": "key",
    "skeleton_warrior": "sword",
    "skeleton_king": "axe",
    "fallen": "treasure",
    "dragon": "dragon_treasure",
    "chest": "treasure",
}
POINTS: Final[Mapping[Loot, float]] = {"treasure": 1, "dragon_treasure": DRAGON_POINTS}
WEAPON_BONUS: Final[Mapping[Item, int]] = {"daggers": 1, "sword": 2, "axe": 3}
SLOT_OF: Final[Mapping[Item, Slot]] = {
    "daggers": "weapon",
    "sword": "weapon",
    "axe": "weapon",
    "magic_bolt": "spell",
    "healing_portal": "spell",
    "key": "key",
}
SLOTS: Final[Mapping[Slot, int]] = {"weapon": 2, "spell": 3, "key": 1}

TILES: Final[Mapping[tuple[Kind, Shape], int]] = {
    ("start", "cross"): 1,
    ("room", "straight"): 13,
    ("room", "corner"): 13,
    ("room", "t_junction"): 13,
    ("room", "cross"): 14,
    ("corridor", "straight"): 4,
    ("corridor", "corner"): 4,
    ("corridor", "t_junction"): 5,
    ("corridor", "cross"): 7,
    ("portal", "straight"): 4,
    ("fountain", "corner"): 2,
}

FULL_BAG: Final[tuple[Token, ...]] = tuple(token for token, count in TOKENS.items() for _ in range(count))

T = TypeVar("T")


def format_id(name: str) -> str:
    """Write an id as words, such as `giant rat`."""
    return "T-junction" if name == "t_junction" else name.replace("_", " ")


def pick_commonest(tokens: Iterable[Token]) -> Token | None:
    """Return the commonest of some tokens, other than the dragon, or None if there is none."""
    counts = Counter(sorted(token for token in tokens if token != "dragon"))
    return max(counts, key=counts.__getitem__, default=None)


def remove_one(things: tuple[T, ...], thing: T) -> tuple[T, ...]:
    """Return the tuple without one copy of `thing`."""
    index = things.index(thing)
    return things[:index] + things[index + 1 :]
