"""The value network's inputs that describe a party and what lies ahead of it. Only loot and descending change them."""

from typing import NamedTuple

import numpy as np

from odd_solver.advisor.model import heroes
from odd_solver.advisor.model.heroes import GAMBLE_FIGURES, TRAIT, TRAITS
from odd_solver.advisor.model.settings import BOSS, COMBAT, PERIL, Model, Settings, predict_rolls
from odd_solver.advisor.network import EMBEDDING, Array
from odd_solver.game.table import LAST_LEVEL
from odd_solver.rules.boxes import BOX_COLORS
from odd_solver.rules.cards import FLOORS
from odd_solver.rules.dice import COLORS

_FLOOR_RULES = ("arrival time", "turn time", "explore time", "door limit")
_ROOMS = ("combat", "peril", "last combat when grown")
_ROUNDS = ("boss", "boss when grown")
PARTY_INPUTS = (
    *(f"{room} {figure}" for room in _ROOMS for figure in ("cost", "time")),
    *(f"{boss} {figure}" for boss in _ROUNDS for figure in ("cost", "hits", "log total")),
    *("strength", "agility", "magic", "full health", "least full health", "two heroes", "potion types", "can sneak"),
    *("free item slots", "free skill slots", "items to come", "skills to come"),
    *(f"level {level}" for level in range(1, LAST_LEVEL + 1)),
    *(f"{count} floors to go" for count in range(FLOORS + 1)),
    *(f"{kind} {index}" for kind in ("combat skills", "peril skills", "potions") for index in range(EMBEDDING)),
    *TRAITS,
    *(f"gamble {figure}" for figure in GAMBLE_FIGURES),
    *(f"{rule} {where}" for where in ("here", "last") for rule in _FLOOR_RULES),
    *("log boss health", "boss heals", *(f"boss {color} pips" for color in BOX_COLORS)),
)
"""The names of the inputs. A party that is `grown` has the last level, and typical cards in its free slots."""
INPUT = {name: index for index, name in enumerate(PARTY_INPUTS)}

BONUS_DICE, PRICE = 2, 3
"""Columns of `Settings.levels`, after the two limits."""

_SHARE_OF_SKILL_SLOTS_FILLED = 0.75
# Real games are won more often than fast ones, since their dice are played for the table at hand and with more care.
# This part of an H die for each hero closes that gap.
_EDGE_OF_REAL_PLAY = 0.17
_LEAST_HITS = 0.1
_MOST_COST = 25


class Parties(NamedTuple):
    """Some parties, each with the number of its setting and the rows of its heroes.

    `floor` and `level` count from 0. In the boss fight, `floor` is the number of floors.
    """

    setting: Array
    floor: Array
    level: Array
    heroes: Array

    def take(self, rows: Array) -> "Parties":
        """A copy of some of the parties."""
        return Parties(*[array[rows] for array in self])


def count_free_slots(settings: Settings, parties: Parties) -> Array:
    """How many more items and skills each hero can hold. A slot from a talent counts for both until one fills it."""
    free = settings.levels[parties.setting, parties.level, None, :BONUS_DICE] - parties.heroes[:, :, heroes.HELD]
    spare = settings.traits[parties.setting, :, TRAIT["slots"], None] + np.minimum(free[:, :, ::-1], 0)
    slots: Array = np.maximum(free + np.maximum(spare, 0), 0) * (parties.heroes[:, :, heroes.FULL_HEALTH, None] > 0)
    return slots


def give_bonus_dice(settings: Settings, setting: Array, level: Array) -> Array:
    """Each hero's numbers of S, A, M and H dice, with the level's bonus dice in the first one's hand and no others."""
    dice = np.zeros((len(setting), 2, len(COLORS)), np.float32)
    dice[:, 0, -1] = settings.levels[setting, level, BONUS_DICE]
    return dice


def give_fast_game_dice(settings: Settings, setting: Array, level: Array) -> Array:
    """The bonus dice of the fast game, which make up for its simpler play."""
    dice = give_bonus_dice(settings, setting, level)
    dice[:, 0, -1] += _EDGE_OF_REAL_PLAY * settings.players[setting]
    return dice


def encode_parties(model: Model, parties: Parties) -> Array:
    """A row of `PARTY_INPUTS` for each party."""
    settings, (setting, floor, level, rows) = model.settings, parties
    to_go = settings.floors[setting] - floor
    on_floors, here = (to_go > 0)[:, None], np.minimum(floor, FLOORS - 1)
    to_come = (
        count_free_slots(settings, parties._replace(level=np.full_like(level, LAST_LEVEL - 1))) * on_floors[:, None]
    )
    free = count_free_slots(settings, parties)
    both, full = rows[:, 0] + rows[:, 1], rows[:, :, heroes.FULL_HEALTH]
    gambles, traits = settings.gambles[setting, :, 1], settings.traits[setting]
    columns = [
        _predict_strengths(model, parties, to_come),
        both[:, : heroes.FULL_HEALTH + 1],
        np.where(full[:, 1:] > 0, np.minimum(full[:, :1], full[:, 1:]), full[:, :1]),
        full[:, 1:] > 0,
        both[:, heroes.POTION_TYPES : heroes.CAN_SNEAK + 1],
        (free[:, 0] + free[:, 1]) * on_floors,
        to_come[:, 0] + to_come[:, 1],
        level[:, None] == np.arange(LAST_LEVEL),
        to_go[:, None] == np.arange(FLOORS + 1),
        both[:, heroes.ABILITIES][:, : BOSS * EMBEDDING],
        both[:, heroes.POTIONS][:, :EMBEDDING],
        traits[:, 0] + traits[:, 1],
        (gambles[:, 0] + gambles[:, 1]) * on_floors,
        settings.floor_rules[setting, here] * on_floors,
        settings.floor_rules[setting, -1] * on_floors,
        np.log(settings.boss_health[setting, None]),
        settings.healing_skulls[setting, None] > 0,
        np.sqrt(settings.boss_pips[setting]),
    ]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def _grow(settings: Settings, parties: Parties, to_come: Array) -> Array:
    """The heroes' rows once the slots to come are filled, with dice of the colours that the boss asks for."""
    pips = settings.boss_pips[parties.setting, None, heroes.DICE] + 1
    skills = _SHARE_OF_SKILL_SLOTS_FILLED * to_come[:, :, 1:]
    grown: Array = parties.heroes + skills * settings.typical_skill[parties.setting, None]
    grown[:, :, heroes.DICE] += to_come[:, :, :1] * pips / pips.sum(-1, keepdims=True)
    return grown


def _keep_best_color(rows: Array) -> Array:
    """The heroes' rows with only the colour of which they have most dice, as they would choose for a peril."""
    dice, kept = rows[:, :, heroes.DICE], rows.copy()
    best = (dice[:, 0] + dice[:, 1]).argmax(1)
    kept[:, :, heroes.DICE] *= best[:, None, None] == np.arange(dice.shape[-1])
    return kept


def _predict_strengths(model: Model, parties: Parties, to_come: Array) -> Array:
    """The inputs that say how each party would fare in typical rooms and against the boss."""
    settings, (setting, floor, level, now) = model.settings, parties
    on_floors, health = floor < settings.floors[setting], settings.boss_health[setting]
    grown, last = _grow(settings, parties, to_come), np.where(on_floors, LAST_LEVEL - 1, level)
    rooms, boss = (
        settings.typical_rooms[setting, np.minimum(floor, FLOORS - 1)],
        settings.rounds[setting, health // 2, 1],
    )
    trials = [
        (now, level, COMBAT, rooms[:, COMBAT]),
        (_keep_best_color(now), level, PERIL, rooms[:, PERIL]),
        (grown, last, COMBAT, settings.typical_rooms[setting, -1, COMBAT]),
        (now, level, BOSS, boss),
        (grown, last, BOSS, boss),
    ]
    party, levels, kinds, encounters = zip(*trials, strict=True)
    each = np.concatenate([setting] * len(trials))
    added, kind = give_bonus_dice(settings, each, np.concatenate(levels)), np.repeat(kinds, len(setting))
    hidden = predict_rolls(model, each, np.concatenate(party), kind, added, np.concatenate(encounters))
    logs = np.minimum(model.networks.strength.means(hidden), np.log(_MOST_COST))
    means = np.exp(logs).reshape(len(trials), len(setting), -1)
    cost, hits, skulls = means[len(_ROOMS) :, :, 0], means[len(_ROOMS) :, :, 2], settings.healing_skulls[setting]
    net_hits = np.maximum(np.where(skulls > 0, 2 * hits - skulls, hits), hits / 4) + _LEAST_HITS
    rounds = np.stack([np.sqrt(cost), hits, np.log((cost + 0.2) * health / net_hits)], axis=-1)
    return np.concatenate([*(np.sqrt(means[: len(_ROOMS), :, :2]) * on_floors[:, None]), *rounds], axis=1)
