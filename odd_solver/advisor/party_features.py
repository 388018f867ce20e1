"""The networks' inputs that describe a party's cards. Only loot, a new level or a new floor changes them.

A skill, hero, dungeon or potion that is not in the networks' vocabulary is encoded as the average of its kind.
The networks have no input for talents, so each is expressed through the inputs that come nearest to what it does.
"""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from odd_solver.advisor.network import Array, Networks, Vocabulary
from odd_solver.game.loot import count_free_slots, count_level_slots
from odd_solver.game.party import Kit
from odd_solver.game.table import LAST_LEVEL, Table
from odd_solver.rules.cards import FLOORS
from odd_solver.rules.catalog import get_level_card
from odd_solver.rules.effects import Skill
from odd_solver.rules.scene import SUPPLY

STRENGTHS = (*(f"{kind} {floor}" for floor in range(1, FLOORS + 1) for kind in ("combat", "peril")), "damage", "hits")
"""The strength network's outputs for each dungeon.

They are the mean cost, counted in damage, of a combat and a peril on each floor, and the mean damage and hits of a boss
round.
"""

_COLORS = ("strength", "agility", "magic")
_DICE_SCALE = 4
_BONUS_DIE = 2  # In its input, a bonus die counts as this many dice.
_UNAFFORDABLE_SKILL = 0.3
_TALENT_AS_SKILL = 0.5  # A talent that acts on dice is free, but mostly does less than a skill.
# The value network learns what a skill does from the strength network's outputs. Its own input for the skill is scaled
# down, which keeps it from overfitting to the few games in which that skill was held.
_SKILL_INPUT_SCALE = 0.3


class PartyFeatures(NamedTuple):
    """What the networks see of a party's cards. Against the boss, `floor` is 4."""

    dungeon: str
    floor: int
    level: int
    heroes: tuple[str, ...]
    kits: tuple[Kit, ...]
    free_items: int
    free_skills: int
    potions: tuple[str, ...]
    boss_health: int
    supply: tuple[int, ...]


def extract_party_features(table: Table) -> PartyFeatures:
    """The features of the party at a table. A dungeon with fewer than three floors counts as the last of three."""
    return PartyFeatures(
        table.dungeon,
        FLOORS - len(table.dungeon_card.floors) + table.floor + table.at_boss,
        table.level,
        tuple([member.hero for member in table.heroes]),
        tuple(map(table.kit, table.seats)),
        sum([count_free_slots(table, seat, "item") for seat in table.seats]),
        sum([max(0, count_level_slots(table, seat, "skill")) for seat in table.seats]),
        tuple([potion.id for potion in table.potion_types[1:]]),
        table.boss.health,
        table.dice_totals,
    )


def list_strength_inputs(vocabulary: Vocabulary) -> list[str]:
    """The names of the inputs that `encode_dice` computes."""
    return [*_COLORS, "bonus", *vocabulary.list_inputs("skill", "side")]


def encode_dice(vocabulary: Vocabulary, party: PartyFeatures) -> Array:
    """The inputs of the strength network: the party's dice, skills and heroes."""
    players = len(party.kits)
    dice = [sum([getattr(kit.stats, color) for kit in party.kits]) for color in _COLORS]
    *colored, bonus = map(min, [*dice, get_level_card(party.level, players).bonus_dice], party.supply)
    hand = np.minimum([*colored, _BONUS_DIE * bonus], SUPPLY["S"]) / _DICE_SCALE - 1
    skills = [(s.id, _weigh_skill(s, kit)) for kit in party.kits for s in kit.skills if s != kit.side.skill]
    skills += [("", _TALENT_AS_SKILL) for kit in party.kits for talent in kit.talents if talent.effects]
    sides = ((f"{hero}/{players}", 1) for hero in party.heroes)
    return np.concatenate([hand, _one_hot(vocabulary.skill, skills), _one_hot(vocabulary.side, sides)], dtype="f4")


def _one_hot(known: Sequence[str], weighted_ids: Iterable[tuple[str, float]]) -> Array:
    """A vector with each id's weight at that id's index. The weight of an unknown id is spread over all of them."""
    vector = np.zeros(len(known), np.float32)
    for name, weight in weighted_ids:
        if name in known:
            vector[known.index(name)] += weight
        else:
            vector += weight / len(known)
    return vector


def _weigh_skill(skill: Skill, kit: Kit) -> float:
    """1, or less if the hero rolls too few dice to pay for the skill. So it matters which of two heroes holds it."""
    cost, stats = skill.cost, kit.stats
    short = stats.strength < cost.strength or stats.agility < cost.agility or 4 * stats.magic < cost.magic
    return _UNAFFORDABLE_SKILL if short else 1


def predict_strengths(networks: Networks, party: PartyFeatures) -> dict[str, float]:
    """The party's `STRENGTHS` in its dungeon."""
    by_dungeon = networks.strength(encode_dice(networks.vocabulary, party)[None]).reshape(-1, len(STRENGTHS))
    figures = np.maximum(_one_hot(networks.vocabulary.dungeon, [(party.dungeon, 1)]) @ by_dungeon, 0)
    return dict(zip(STRENGTHS, figures.tolist(), strict=True))


def list_party_inputs(vocabulary: Vocabulary) -> list[str]:
    """The names of the inputs that `encode_party` computes."""
    return [
        *list_strength_inputs(vocabulary),
        *vocabulary.list_inputs("dungeon", "potion"),
        *(f"floor {floor}" for floor in range(1, FLOORS + 2)),
        *(f"level {level}" for level in range(1, LAST_LEVEL + 1)),
        *("max health", "item slots", "skill slots"),
        *("combat here", "peril here", "combat next", "combat last", "peril last"),
        *(f"boss {figure} {when}" for when in ("now", "projected") for figure in ("damage", "hits", "total")),
    ]


@lru_cache(maxsize=4096)
def encode_party(networks: Networks, party: PartyFeatures) -> Array:
    """The value network's inputs for a party's cards, which include the strength network's outputs for them."""
    vocabulary = networks.vocabulary
    dice, dungeon = encode_dice(vocabulary, party), _one_hot(vocabulary.dungeon, [(party.dungeon, 1)])
    by_dungeon = networks.strength(np.stack([dice, _project_to_boss(party, dice)])).reshape(2, -1, len(STRENGTHS))
    now, projected = dungeon @ by_dungeon
    rooms, here = now[:-2].reshape(FLOORS, 2) / 2 - 1, min(party.floor, FLOORS)
    ahead = (party.free_items / 2, party.free_skills / 2, *rooms[here - 1], rooms[min(here, FLOORS - 1), 0], *rooms[-1])
    rest = [
        *(party.floor == floor for floor in range(1, FLOORS + 2)),
        *(party.level == level for level in range(1, LAST_LEVEL + 1)),
        sum([kit.stats.health for kit in party.kits]) / 3 - 2.5,
        *(figure * (party.floor <= FLOORS) for figure in ahead),
        *_encode_boss_round(now, party.boss_health),
        *_encode_boss_round(projected, party.boss_health),
    ]
    dice[len(_COLORS) + 1 :][: len(vocabulary.skill)] *= np.float64(_SKILL_INPUT_SCALE)
    potions = _one_hot(vocabulary.potion, ((potion, 1) for potion in party.potions))
    return np.concatenate([dice, dungeon, potions, rest], dtype="f4")


def _project_to_boss(party: PartyFeatures, inputs: Array) -> Array:
    """The strength network's inputs as they may be at the boss, once most items and bonus dice to come are won."""
    players, projected = len(party.kits), inputs.copy()
    share = min(1, (FLOORS + 1 - party.floor) / 2) * 0.8
    new_slots = players * (get_level_card(LAST_LEVEL, players).items - get_level_card(party.level, players).items)
    projected[:3] += share * (new_slots + party.free_items) / 3 / _DICE_SCALE
    projected[3] -= share * inputs[3]  # The input for the bonus dice is 0 at the last level.
    talent_dice = sum(talent.heroic_dice for kit in party.kits for talent in kit.talents if "boss" in talent.where)
    projected[3] += _BONUS_DIE * talent_dice / _DICE_SCALE
    return projected


def _encode_boss_round(strengths: Array, boss_health: int) -> tuple[float, float, float]:
    """Inputs for a round's damage, its hits, and the logarithm of all the damage taken until the boss is dead."""
    damage, hits = map(float, strengths[-2:])
    return damage / 4 - 1, hits - 1, math.log((max(damage, 0) + 0.3) * boss_health / (max(hits, 0) + 0.15) / 15)
