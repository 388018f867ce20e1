"""A party's cards as numbers: the part of the networks' input that only loot, a level or the stairs can change.

The networks know the cards of the box. A user's own skill, hero or dungeon counts as the average of its kind.
"""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from odd_solver.advisor.network import Array, Model
from odd_solver.game.party import Kit
from odd_solver.game.table import LAST_LEVEL, Table
from odd_solver.rules.cards import FLOORS, HEALING
from odd_solver.rules.catalog import get_catalog, get_level_card
from odd_solver.rules.effects import Skill
from odd_solver.rules.scene import SUPPLY

SKILLS = tuple(get_catalog().skills.by_id)
POTIONS = tuple(name for name in get_catalog().potions.by_id if name != HEALING)
DUNGEONS = tuple(get_catalog().dungeons.by_id)
SIDES = tuple(f"{hero.id}/{players}" for hero in get_catalog().heroes for players in (1, 2) if hero.side(players))

DICE_INPUTS = ("strength", "agility", "magic", "bonus", *SKILLS, *SIDES)
"""The inputs of the strength network."""
STRENGTHS = (*(f"{kind} {floor}" for floor in range(1, FLOORS + 1) for kind in ("combat", "peril")), "damage", "hits")
"""Its outputs for each dungeon: the mean cost of a room on each floor, and the mean damage and hits of a boss round."""

_BOSS = ("damage", "hits", "price")
BUILD_INPUTS = (
    *DICE_INPUTS,
    *DUNGEONS,
    *POTIONS,
    *(f"floor {floor}" for floor in range(1, FLOORS + 2)),
    *(f"level {level}" for level in range(1, LAST_LEVEL + 1)),
    *("health", "item slots", "skill slots", "combat here", "peril here", "combat next", "combat last", "peril last"),
    *(f"{when} {figure}" for when in ("boss", "grown boss") for figure in _BOSS),
)

_DICE_SCALE = 4
_UNPAYABLE = 0.3
# The strengths already tell what a skill does. Faint marks keep the value network from fitting noise to its name.
_SAY = np.array([0.3 if name in SKILLS else 1 for name in DICE_INPUTS])


class Build(NamedTuple):
    """What the networks see of a party's cards. `floor` is 4 against the boss."""

    dungeon: str
    floor: int
    level: int
    heroes: tuple[str, ...]
    kits: tuple[Kit, ...]
    free_items: int
    potions: tuple[str, ...]
    boss_health: int


def build_of(table: Table) -> Build:
    floors_left = len(table.dungeon_card.floors) - table.floor
    return Build(
        table.dungeon,
        FLOORS - floors_left + table.at_boss,
        table.level,
        tuple([member.hero for member in table.heroes]),
        tuple(map(table.kit, table.seats)),
        sum([table.level_card.items - len(member.items) for member in table.heroes]),
        tuple([potion.id for potion in table.potion_types[1:]]),
        table.boss.health,
    )


def _marks(known: Sequence[str], names: Iterable[tuple[str, float]]) -> Array:
    """Each known name's weight. That of an unknown one is spread over them all."""
    marks = np.zeros(len(known), np.float32)
    for name, weight in names:
        if name in known:
            marks[known.index(name)] += weight
        else:
            marks += weight / len(known)
    return marks


def _use(skill: Skill, kit: Kit) -> float:
    """A skill counts for little while its owner lacks the dice to pay for it, which tells partners apart."""
    cost, stats = skill.cost, kit.stats
    short = stats.strength < cost.strength or stats.agility < cost.agility or 4 * stats.magic < cost.magic
    return _UNPAYABLE if short else 1


def dice_inputs(build: Build) -> Array:
    """A row of `DICE_INPUTS`."""
    players = len(build.kits)
    dice = [sum([getattr(kit.stats, color) for kit in build.kits]) for color in DICE_INPUTS[:3]]
    hand = np.minimum([*dice, 2 * get_level_card(build.level, players).bonus_dice], SUPPLY["S"]) / _DICE_SCALE - 1
    skills = ((skill.id, _use(skill, kit)) for kit in build.kits for skill in kit.skills if skill != kit.side.skill)
    sides = ((f"{hero}/{players}", 1) for hero in build.heroes)
    return np.concatenate([hand, _marks(SKILLS, skills), _marks(SIDES, sides)], dtype=np.float32)


def _grown(build: Build, inputs: Array) -> Array:
    """The dice inputs as they may be at the boss: with most of the items and bonus dice that are still to come."""
    players, grown = len(build.kits), inputs.copy()
    share = min(1, (FLOORS + 1 - build.floor) / 2) * 0.8
    to_come = players * (get_level_card(LAST_LEVEL, players).items - get_level_card(build.level, players).items)
    grown[:3] += share * (to_come + build.free_items) / 3 / _DICE_SCALE
    grown[3] += share * (0 - inputs[3])
    return grown


def _against_boss(strengths: Array, health: int) -> tuple[float, float, float]:
    """A round's damage and hits, and the logarithm of all the damage that killing the boss would cost."""
    damage, hits = map(float, strengths[-2:])
    return damage / 4 - 1, hits - 1, math.log((max(damage, 0) + 0.3) * health / (max(hits, 0) + 0.15) / 15)


def strengths(model: Model, build: Build) -> dict[str, float]:
    """The party's `STRENGTHS` in its dungeon."""
    by_dungeon = model.strength(dice_inputs(build)[None]).reshape(len(DUNGEONS), -1)
    figures = np.maximum(_marks(DUNGEONS, [(build.dungeon, 1)]) @ by_dungeon, 0)
    return dict(zip(STRENGTHS, figures.tolist(), strict=True))


@lru_cache(maxsize=4096)
def build_inputs(model: Model, build: Build) -> Array:
    """A row of `BUILD_INPUTS`."""
    dice, dungeon = dice_inputs(build), _marks(DUNGEONS, [(build.dungeon, 1)])
    now, grown = dungeon @ model.strength(np.stack([dice, _grown(build, dice)])).reshape(2, len(DUNGEONS), -1)
    rooms = now[:-2].reshape(FLOORS, 2) / 2 - 1
    delving, here, skill_limit = (
        build.floor <= FLOORS,
        min(build.floor, FLOORS),
        get_level_card(build.level, len(build.kits)),
    )
    free_skills = sum([skill_limit.skills - len(kit.skills) + bool(kit.side.skill) for kit in build.kits])
    ahead = (build.free_items / 2, free_skills / 2, *rooms[here - 1], rooms[min(here, FLOORS - 1), 0], *rooms[-1])
    rest = [
        *(build.floor == floor for floor in range(1, FLOORS + 2)),
        *(build.level == level for level in range(1, LAST_LEVEL + 1)),
        sum([kit.stats.health for kit in build.kits]) / 3 - 2.5,
        *(figure * delving for figure in ahead),
        *_against_boss(now, build.boss_health),
        *_against_boss(grown, build.boss_health),
    ]
    potions = _marks(POTIONS, ((potion, 1) for potion in build.potions))
    return np.concatenate([dice * _SAY, dungeon, potions, rest], dtype=np.float32)
