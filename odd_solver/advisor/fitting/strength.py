"""Fits the strength network to what the kernel makes of random parties' rolls."""

from random import Random

import numpy as np

from odd_solver.advisor.build import DICE_INPUTS, DUNGEONS, STRENGTHS, build_of, dice_inputs
from odd_solver.advisor.fitting import descent, parties
from odd_solver.advisor.network import Array, Network
from odd_solver.advisor.policies import PLAYING
from odd_solver.advisor.rolls import PRICES, hand_of, unrolled
from odd_solver.game import encounter
from odd_solver.game.actions import Gather
from odd_solver.game.table import Room, Table
from odd_solver.placement import kernel
from odd_solver.placement.goal import Goal
from odd_solver.rules.cards import FLOORS
from odd_solver.rules.catalog import get_catalog
from odd_solver.rules.outcome import Outcome

_ROOM_ROLLS, _BOSS_ROLLS = 4, 8
_SUBJECTS = 3
_PULL = 20


def _rolled(table: Table, rolls: int, rng: Random) -> list[Outcome]:
    hand = hand_of(encounter.list_hand(table, Gather()), len(table.heroes))
    job = (unrolled(table, tokens=0), hand, Goal(PRICES), PLAYING.sampling, rng.getrandbits(53), range(rolls))
    return [sample[0][0] for sample in kernel.solve_sampled_rolls(*job, quick=True)[0]]


def _room_cost(table: Table, kind: str, rng: Random) -> float:
    """What a random card of this kind costs, in points of damage; a peril by its better option."""
    copy = rng.choice([copy for copy in get_catalog().deck if copy.card.kind == kind])
    costs = []
    for option in range(len(copy.card.options)) or [None]:
        entered = table.but(doors=(copy.id,), room=Room(copy.id, option))
        total = sum(map(PRICES.cost, _rolled(entered, _ROOM_ROLLS, rng)))
        costs.append(total / _ROOM_ROLLS + PRICES.time * encounter.build_encounter(entered).option_time)
    return min(costs) / PRICES.damage


def trial(seed: int) -> tuple[Array, Array]:
    """A random party's inputs, and a rough measure of a few of its strengths; the others are NaN."""
    rng = Random(seed)
    level = rng.choice((1, 2, 2, 3, 3, 3, 4, 4, 4))
    party = parties.equipped(rng, level, floor=1)
    for seat in party.seats:
        party = party.with_hero(seat, stored=())
    measured = np.full((len(DUNGEONS), len(STRENGTHS)), np.nan, np.float32)
    for number in rng.sample(range(len(DUNGEONS)), _SUBJECTS):
        floor = rng.randint(max(1, level - 2), FLOORS)
        table = party.but(dungeon=DUNGEONS[number], floor=floor)
        for kind in ("combat", "peril"):
            measured[number, STRENGTHS.index(f"{kind} {floor}")] = _room_cost(table, kind, rng)
        fight = table.but(room=Room(), boss_damage=table.boss.health // 2)
        rounds = _rolled(fight, _BOSS_ROLLS, rng)
        measured[number, -2:] = np.mean([(outcome.damage, outcome.hits) for outcome in rounds], axis=0)
    return dice_inputs(build_of(party)), measured.ravel()


def fit(inputs: Array, measured: Array, steps: int, rng: np.random.Generator) -> Network:
    """The network of least squared error, with each output weighed by its own spread."""
    network = descent.fresh(rng, len(DICE_INPUTS), 96, 64, measured.shape[1])
    network.last_bias[:] = np.nan_to_num(np.ma.masked_invalid(measured).mean(0).filled(0))
    weights = 1 / (np.ma.masked_invalid(measured).std(0).filled(0) + 0.5)

    def slope(outputs: Array, rows: Array) -> Array:
        errors: Array = np.nan_to_num(outputs - measured[rows]) * weights
        return errors

    return descent.fitted(network, inputs, slope, descent.Schedule(steps, 3e-3, network, _PULL / len(inputs)), rng)
