"""Fits the value network to the advisor's own games, by TD(lambda).

The luck of each roll, its value less the mean value, is subtracted from the targets as a control variate.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from odd_solver.advisor.boss_evaluator import BossEvaluator
from odd_solver.advisor.fitting import parties, training
from odd_solver.advisor.floor_evaluator import FloorEvaluator, is_leaf, skip_forced_stages
from odd_solver.advisor.network import Array, Network, Networks, Vocabulary, sigmoid
from odd_solver.advisor.policies import POLICY_LIMIT, POLICY_SAMPLES
from odd_solver.advisor.value import encode_tables, list_value_inputs
from odd_solver.game import State, encounter, phases
from odd_solver.game.actions import Action, Enter, Gather, Pass
from odd_solver.game.phases import CHANCE_PHASES
from odd_solver.game.table import Table
from odd_solver.rules.outcome import Outcome
from odd_solver.tabletop.game import OVER

_LAMBDA = 0.75
_EXPLORATION_NOISE = 0.05
_EXTRA_FIGHTS = 6
_WEIGHT_DECAY = 0.5

# The value network starts as a linear networks with these common-sense weights, by which the first round is played.
_INITIAL_WEIGHTS = {
    "log effective health": 0.8,
    "max health": 0.6,
    "stored": 0.12,
    "tokens": 0.1,
    "time left": 0.9,
    "stairs": 0.1,
    "closed": 0.14,
    "open": 0.02,
    "opening": 0.25,
    "total xp": 1.1,
    "strength": 0.8,
    "agility": 0.8,
    "magic": 0.8,
    "combat here": -0.3,
    "combat last": -0.6,
    "boss total projected": -0.8,
}


class Episode(NamedTuple):
    """The training data of one game.

    Attributes:
        inputs: The value network's inputs at each leaf of the search (mostly the end of a turn) that the game reached.
        luck: After each leaf, how far the rolls and any exploratory choice moved the chance of winning.
        result: The chance of winning the boss fight, or 0 if the party died before it.
        fights: The inputs for the start of the same boss fight, with other amounts of health and tokens.
        fight_chances: The chance of winning each of those.
    """

    inputs: Array
    luck: Array
    result: float
    fights: Array
    fight_chances: Array


def make_initial_network(vocabulary: Vocabulary) -> Network:
    """The value network before any game."""
    names = list_value_inputs(vocabulary)
    network = training.make_network(np.random.default_rng(0), len(names), 64, 32, 1)
    network.last_bias[:] = 2
    for name, weight in _INITIAL_WEIGHTS.items():
        network.direct[names.index(name)] = weight
    return network


def _choose_with_noise(state: State, evaluator: FloorEvaluator, rng: Random) -> tuple[Action, float]:
    """The best action after noise is added to each one's log-odds, and the chance of winning that this gives up."""
    actions = evaluator.list_candidates(state, state.phase)
    if len(actions) == 1:
        return actions[0], 0.0
    values = np.clip(evaluator.evaluate_actions(state, actions), 1e-12, 1 - 1e-12)
    chosen = int(np.argmax(np.log(values / (1 - values)) + [rng.gauss(0, _EXPLORATION_NOISE) for _ in actions]))
    return actions[chosen], float(values.max() - values[chosen])


def _play_room(entered: State, evaluator: FloorEvaluator, rng: Random) -> tuple[State, float]:
    """The state after an outcome that is drawn from the room's forecast, and the luck of that outcome."""
    table, _ = evaluator.play_until_roll(entered)
    forecast = evaluator.forecast_roll(table)
    chances, (drawn,) = (
        evaluator.evaluate_outcomes(table, forecast.outcomes),
        rng.choices(range(len(forecast.chance)), forecast.chance.tolist()),
    )
    damage, time, tokens, _, loot = (int(column[drawn]) for column in forecast.outcomes)
    outcome = Outcome(damage, time, tokens, bool(loot))
    return encounter.suffer_consequences(table, outcome), float(chances[drawn] - chances @ forecast.chance)


def play_episode(networks: Networks, seed: int) -> Episode:
    """One game. For speed, no dice are placed: a room takes a sampled outcome, and the boss fight is only solved."""
    rng, sampling = Random(seed), (POLICY_LIMIT, POLICY_SAMPLES, seed)
    state, evaluator = parties.draw_game(rng), FloorEvaluator(networks, *sampling)
    leaves: list[Table] = []
    luck = [0.0]
    while state.to_move != OVER and not state.at_boss:
        if (now := state.phase) in CHANCE_PHASES:
            state = state.apply(Pass() if now == "time" else state.sample(rng))
            continue
        action, regret = _choose_with_noise(state, evaluator, rng)
        state, roll_luck = phases.apply_action(state, action), 0.0
        if isinstance(action, Enter):
            state, roll_luck = _play_room(state, evaluator, rng)
        luck[-1] += roll_luck - regret
        if now not in ("rescue", "assign") and is_leaf(leaf := skip_forced_stages(state)):
            leaves.append(leaf)
            luck.append(0.0)
            evaluator = FloorEvaluator(networks, *sampling)
        state = phases.settle(state)
    return _build_episode(networks, leaves, luck[1:], state, BossEvaluator(*sampling), rng)


def _build_episode(
    networks: Networks, leaves: list[Table], luck: list[float], end: State, evaluator: BossEvaluator, rng: Random
) -> Episode:
    """The data of a game that has reached its `end`. A last leaf at which death was already certain is dropped."""
    inputs, alive = encode_tables(networks, leaves)
    living = int(alive.sum())
    luck[living - 1] = sum(luck[living - 1 :])
    if not end.at_boss:
        return Episode(inputs[:living], np.array(luck[:living]), 0.0, inputs[:0], np.zeros(0))
    others = []
    for _ in range(_EXTRA_FIGHTS):
        other = end.but(tokens=rng.randint(0, max(2, end.tokens)))
        for seat in end.seats:
            other = other.with_hero(seat, damage=rng.randrange(end.kit(seat).stats.health))
        others.append(other)
    result, *chances = (evaluator.evaluate(phases.apply_action(table, Gather())) for table in (end, *others))
    return Episode(inputs, np.array(luck), result, encode_tables(networks, others)[0], np.array(chances))


def _compute_returns(episodes: Sequence[Episode], values: Array) -> Array:
    """Each leaf's lambda-return: a blend of the values of the leaves after it, less the luck on the way to them."""
    targets, listed, end = [], values.tolist(), len(values)
    for episode in reversed(episodes):
        onward = episode.result
        for luck in reversed(episode.luck.tolist()):
            end -= 1
            targets.append(onward - luck)
            onward = (1 - _LAMBDA) * listed[end] + _LAMBDA * targets[-1]
    return np.array(targets[::-1])


def fit(networks: Networks, episodes: Sequence[Episode], sweeps: int, rng: np.random.Generator) -> Network:
    """The value network after some sweeps over the episodes. Each sweep takes its targets from the one before."""
    network = networks.value
    leaves = np.concatenate([episode.inputs for episode in episodes])
    inputs = np.concatenate([leaves, *(episode.fights for episode in episodes)])
    fight_chances = np.concatenate([episode.fight_chances for episode in episodes])
    prior = make_initial_network(networks.vocabulary)._replace(first=np.zeros_like(network.first))
    schedule = training.Schedule(min(800, 150 + len(inputs) // 200), 3e-3, prior, _WEIGHT_DECAY / len(episodes))
    for _ in range(sweeps):
        targets = np.concatenate([_compute_returns(episodes, sigmoid(network(leaves)[:, 0])), fight_chances])[:, None]

        def loss_gradient(outputs: Array, rows: Array, targets: Array = targets) -> Array:
            errors: Array = sigmoid(outputs) - targets[rows]
            return errors

        network = training.train(network, inputs, loss_gradient, schedule, rng)
    return network
