"""The data for the strength network: the outcomes of random parties' rolls, as the kernel plays them."""

from random import Random
from typing import NamedTuple

import numpy as np
from msgspec import structs

from odd_solver.advisor.fitting import parties
from odd_solver.advisor.forecast import SAMPLE_NODES, SAMPLE_WEIGHTS, build_sampling_position
from odd_solver.advisor.model.abilities import NO_ABILITY, list_abilities
from odd_solver.advisor.model.encounters import (
    HIT_WEIGHTS,
    build_plain_round,
    describe_encounter,
    describe_mixture,
    list_ways_in,
)
from odd_solver.advisor.network import Array
from odd_solver.game import encounter
from odd_solver.game.actions import Gather
from odd_solver.game.table import Room, Table
from odd_solver.placement import kernel
from odd_solver.placement.goal import Goal
from odd_solver.preroll.hands import count_hand
from odd_solver.rules.position import PendingDie, Position
from odd_solver.rules.supply import draw_dice
from odd_solver.tabletop.limits import Limit

_ROLLS = 6
_SLOTS = 10
_GAMES_PER_JOB = 40
_KINDS_PER_GAME = ("combat", "combat", "combat", "peril", "boss", "boss")
TRIALS_PER_JOB = _GAMES_PER_JOB * len(_KINDS_PER_GAME)
_LEVELS = (1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 4)
_FEAT_DICE = (0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3)
_SHARE_OF_MIXTURES = 0.15


class Trials(NamedTuple):
    """A row for each trial, in which a party plays a few rolls in one encounter.

    Attributes:
        dice: Each hero's S, A, M and H dice.
        abilities: The rows of `figures` that describe each hero's skills, and then those of the potions.
        encounter: The figures of the encounter.
        outcomes: The damage, time, tokens, loot and hits of each roll.
        figures: The figures of each ability. This alone has a row for each ability, and the first stands for none.
    """

    dice: Array
    abilities: Array
    encounter: Array
    outcomes: Array
    figures: Array


def run_trials(seed: int) -> Trials:
    """The trials of some random parties with one random set of cards."""
    rng = Random(seed)
    cards, known, rows = parties.draw_cards(rng), {NO_ABILITY: 0}, []
    for _ in range(_GAMES_PER_JOB):
        start = parties.draw_game(rng, cards)
        for kind in _KINDS_PER_GAME:
            level = max(rng.choice(_LEVELS) for _ in range(3 if kind == "boss" else 1))
            table = parties.equip_party(rng, start, level).but(tokens=rng.randint(0, 1))
            for seat in table.seats:
                table = table.with_hero(seat, stored=())
            position, hand, figures, goal = _set_up_boss(rng, table) if kind == "boss" else _set_up(rng, table, kind)
            if not kernel.fits(position):
                continue
            limit, numbers = Limit(nodes=SAMPLE_NODES), range(_ROLLS)
            found = kernel.play_sampled_rolls(position, hand, goal, limit, rng.getrandbits(53), numbers)
            outcomes = [structs.astuple(outcome)[:5] for outcome in found]
            slots = [[known.setdefault(each, len(known)) for each in held] for held in list_abilities(position.scene)]
            rows.append(((*hand, (0,) * 4)[:2], [(held + [0] * _SLOTS)[:_SLOTS] for held in slots], figures, outcomes))
    dice, abilities, encounters, results = map(np.array, zip(*rows, strict=True))
    return Trials(dice, abilities, encounters.astype(np.float16), results, np.array(list(known), np.float32))


def _set_up(rng: Random, table: Table, kind: str) -> tuple[Position, kernel.HandCounts, Array, Goal]:
    """A random room of this kind, in which a feat may have added some H dice to the hand."""
    floor = min(len(table.dungeon_card.floors), max(1, table.level + rng.choice((-2, -1, -1, 0, 0, 0, 1, 2))))
    cards = [card for card in table.catalog.deck if card.card.kind == kind]
    card, is_mixture = rng.choice(cards), rng.random() < _SHARE_OF_MIXTURES
    option = rng.randrange(len(card.card.options)) if card.card.options else None
    table = table.but(floor=floor, room=Room(card.id, option), doors=(card.id,))
    position = build_sampling_position(table, tokens=1)
    extra = [PendingDie(rng.choice(table.seats), "H") for _ in range(0 if is_mixture else rng.choice(_FEAT_DICE))]
    dice = draw_dice([*encounter.list_hand(table, Gather()), *extra], position.in_supply)
    figures = describe_encounter(position.scene.encounter)
    if is_mixture:
        ways = [way for each in cards for way in list_ways_in(each.card, table.dungeon_card, floor, table.rules)]
        figures = describe_mixture(ways)
    return position, count_hand(dice, len(table.heroes)), figures, Goal(SAMPLE_WEIGHTS)


def _set_up_boss(rng: Random, table: Table) -> tuple[Position, kernel.HandCounts, Array, Goal]:
    """A random round against the dungeon's boss."""
    damage, hit_weight = rng.randrange(table.boss.health), rng.choice(HIT_WEIGHTS)
    table = table.but(room=Room(), boss_damage=damage)
    scene = build_sampling_position(table, tokens=1).scene
    position = Position.start(structs.replace(scene, encounter=build_plain_round(table.boss, damage)))
    hand = count_hand(encounter.list_hand(table, Gather()), len(table.heroes))
    goal = Goal(structs.replace(SAMPLE_WEIGHTS, hit=hit_weight, kill=0))
    return position, hand, describe_encounter(position.scene.encounter, hit_weight), goal


def join_trials(several: list[Trials]) -> Trials:
    """All the trials in one, in which equal abilities share a row."""
    joined = Trials(*map(np.concatenate, zip(*several, strict=True)))
    figures, numbers = np.unique(joined.figures, axis=0, return_inverse=True)
    starts = np.cumsum([0, *(len(each.figures) for each in several)])
    abilities = [numbers.ravel()[each.abilities + start] for each, start in zip(several, starts, strict=False)]
    dice = joined.dice.astype(np.float32)
    return joined._replace(dice=dice, abilities=np.concatenate(abilities).astype(np.int32), figures=figures)
