"""Fits the strength network to the outcomes of random parties' rolls, as the kernel plays them."""

from random import Random

import numpy as np

from odd_solver.advisor.fitting import parties, training
from odd_solver.advisor.forecast import SAMPLE_NODES, SAMPLE_WEIGHTS, build_sampling_position
from odd_solver.advisor.network import Array, Network, Vocabulary
from odd_solver.advisor.party_features import STRENGTHS, encode_dice, extract_party_features
from odd_solver.game import encounter
from odd_solver.game.actions import Gather
from odd_solver.game.table import Room, Table
from odd_solver.placement import kernel
from odd_solver.placement.goal import Goal
from odd_solver.preroll.hands import count_hand
from odd_solver.rules.cards import FLOORS
from odd_solver.rules.catalog import get_catalog
from odd_solver.rules.outcome import Outcome
from odd_solver.tabletop.limits import Limit

_ROOM_ROLLS, _BOSS_ROLLS = 4, 8
_DUNGEONS_PER_PARTY = 3
_WEIGHT_DECAY = 20


def _play_rolls(table: Table, rolls: int, rng: Random) -> list[Outcome]:
    hand = count_hand(encounter.list_hand(table, Gather()), len(table.heroes))
    job = (
        build_sampling_position(table, tokens=0),
        hand,
        Goal(SAMPLE_WEIGHTS),
        Limit(nodes=SAMPLE_NODES),
        rng.getrandbits(53),
    )
    return [sample[0][0] for sample in kernel.solve_sampled_rolls(*job, range(rolls), quick=True)[0]]


def _measure_room_cost(table: Table, kind: str, rng: Random) -> float:
    """What a random card of this kind costs, counted in damage. A peril is entered by its better option."""
    copy = rng.choice([copy for copy in get_catalog().deck if copy.card.kind == kind])
    costs = []
    for option in range(len(copy.card.options)) or [None]:
        entered = table.but(doors=(copy.id,), room=Room(copy.id, option))
        total = sum(map(SAMPLE_WEIGHTS.cost, _play_rolls(entered, _ROOM_ROLLS, rng)))
        costs.append(total / _ROOM_ROLLS + SAMPLE_WEIGHTS.time * encounter.build_encounter(entered).option_time)
    return min(costs) / SAMPLE_WEIGHTS.damage


def measure_party(vocabulary: Vocabulary, seed: int) -> tuple[Array, Array]:
    """A random party's inputs, and a noisy measurement of a few of its strengths. The others are NaN."""
    rng = Random(seed)
    level = rng.choice((1, 2, 2, 3, 3, 3, 4, 4, 4))
    party = parties.draw_party(rng, level, floor=1)
    for seat in party.seats:
        party = party.with_hero(seat, stored=())
    measured = np.full((len(vocabulary.dungeon), len(STRENGTHS)), np.nan, np.float32)
    for number in rng.sample(range(len(vocabulary.dungeon)), _DUNGEONS_PER_PARTY):
        floor = rng.randint(max(1, level - 2), FLOORS)
        table = party.but(dungeon=vocabulary.dungeon[number], floor=floor)
        for kind in ("combat", "peril"):
            measured[number, STRENGTHS.index(f"{kind} {floor}")] = _measure_room_cost(table, kind, rng)
        fight = table.but(room=Room(), boss_damage=table.boss.health // 2)
        rounds = _play_rolls(fight, _BOSS_ROLLS, rng)
        measured[number, -2:] = np.mean([(outcome.damage, outcome.hits) for outcome in rounds], axis=0)
    return encode_dice(vocabulary, extract_party_features(party)), measured.ravel()


def fit(inputs: Array, measured: Array, steps: int, rng: np.random.Generator) -> Network:
    """The network of least squared error, with each output weighted by the inverse of its standard deviation."""
    network = training.make_network(rng, inputs.shape[1], 96, 64, measured.shape[1])
    network.last_bias[:] = np.nan_to_num(np.ma.masked_invalid(measured).mean(0).filled(0))
    weights = 1 / (np.ma.masked_invalid(measured).std(0).filled(0) + 0.5)

    def loss_gradient(outputs: Array, rows: Array) -> Array:
        errors: Array = np.nan_to_num(outputs - measured[rows]) * weights
        return errors

    return training.train(
        network, inputs, loss_gradient, training.Schedule(steps, 3e-3, network, _WEIGHT_DECAY / len(inputs)), rng
    )
