"""An encounter or a boss round as a row of figures, which are taken from its boxes and its traits."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from msgspec import structs

from odd_solver.advisor.model.abilities import KINDS
from odd_solver.advisor.network import Array
from odd_solver.rules.boxes import BOX_COLORS, Box
from odd_solver.rules.cards import Boss, Card, Dungeon
from odd_solver.rules.dice import COLORS
from odd_solver.rules.rulings import Rules
from odd_solver.rules.scene import Encounter, build_boss_encounter, build_card_encounter

HIT_WEIGHTS = (60, 170, 450)
"""Three ways to play a boss round, from careful to bold: what a hit is worth, where a point of damage costs 100."""

_BOX_FIGURES = (
    *("single", "single pips", "high", "six", "wide", "wide pips", "armor", "armor pips"),
    *("single damage", "wide damage", "single time", "wide time", "single hits", "wide hits"),
)
ENCOUNTER_INPUTS = (
    *(f"rolls {color}" for color in COLORS),
    *KINDS,
    *(f"{color} {figure}" for color in BOX_COLORS for figure in _BOX_FIGURES),
    *("discarded faces", "discarded pips", "time per one", "heroic drop", "trade size", "time per skill"),
    *("no heroic on skulls", "first dice", "damage at time", "damage at damage", "time if open", "armor guards loot"),
    *("last hit", "last two hits", "hit weight", "mixture"),
)
"""The names of the figures. A `mixture` stands for a card that is drawn at random, and has the mean of their rows."""
COLUMN = {name: index for index, name in enumerate(ENCOUNTER_INPUTS)}

_PIPS_PER_DIE = 5


@lru_cache(maxsize=8192)
def describe_encounter(encounter: Encounter, hit_weight: int = 0) -> Array:
    """The figures of an encounter, apart from what it costs before the roll. The row is shared, so do not change it."""
    traits, faces = encounter.traits, set(encounter.traits.discard_rolled)
    figures: dict[str, float] = {
        **{f"rolls {color}": 1 for color in encounter.colors},
        encounter.kind: 1,
        "discarded faces": len(faces),
        "discarded pips": sum(faces) / 3,
        "time per one": traits.time_per_one,
        "heroic drop": traits.heroic_drop,
        "trade size": traits.trade_size - 2,
        "time per skill": traits.time_per_skill,
        "no heroic on skulls": traits.no_heroic_on_skulls,
        "first dice": sum(map(encounter.needs_first_die, encounter.boxes)) / 2,
        "damage at time": sum(2 / at for at in traits.damage_at_time),
        "damage at damage": sum(1 / at for at in traits.damage_at_damage),
        "time if open": traits.time_if_open / 2,
        "armor guards loot": traits.armor_guards_loot,
        "last hit": encounter.boss_health == 1,
        "last two hits": encounter.boss_health == 2,
        "hit weight": (hit_weight / 100) ** 0.5,
    }
    row = [0.0] * len(COLUMN)
    for name, amount in figures.items():
        row[COLUMN[name]] = amount
    for box in encounter.boxes:
        for name, amount in _describe_box(box):
            row[COLUMN[f"{box.color} {name}"]] += amount
    return np.array(row, np.float32)


def _describe_box(box: Box) -> Iterator[tuple[str, float]]:
    size, dice = "wide" if box.wide else "single", box.value / _PIPS_PER_DIE
    yield from ((size, 0.5), (f"{size} pips", dice / 2))
    yield from ((f"{size} damage", box.damage / 3), (f"{size} time", box.time / 3), (f"{size} hits", box.hits))
    if not box.wide:
        yield from (("high", 0.5 * (box.value >= 5)), ("six", box.value >= 6))
    if box.armor:
        yield from (("armor", 0.5), ("armor pips", dice / 2))


def list_ways_in(card: Card, dungeon: Dungeon | None, floor: int, rules: Rules, open_doors: int = 1) -> list[Encounter]:
    """The encounter of a combat, or that of each option of a peril."""
    options = range(len(card.options)) or [None]
    return [build_card_encounter(card, option, open_doors, dungeon, floor, rules) for option in options]


def describe_mixture(encounters: list[Encounter]) -> Array:
    """The figures that stand for one of these encounters, drawn at random. They are all 0 if there is none."""
    if not encounters:
        return np.zeros(len(COLUMN), np.float32)
    row: Array = np.mean([describe_encounter(each) for each in encounters], axis=0)
    row[COLUMN["mixture"]] = 1
    return row


def build_plain_round(boss: Boss, damage: int) -> Encounter:
    """A round in which the boss does not heal, so that its hits are simply the covered skulls that still count."""
    real = build_boss_encounter(boss, damage)
    skulls = sum(box.hits for box in real.boxes)
    needed = skulls + 1 if real.traits.open_skulls_heal else boss.health - damage
    traits = structs.replace(real.traits, open_skulls_heal=False)
    return structs.replace(real, traits=traits, boss_health=needed, boss_damage=0)
