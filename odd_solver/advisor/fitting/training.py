"""Trains the networks by stochastic gradient descent. This is the only module that needs JAX and Optax."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from odd_solver.advisor.fitting.trials import Trials
from odd_solver.advisor.model.abilities import ABILITY_INPUTS
from odd_solver.advisor.model.encounters import COLUMN, ENCOUNTER_INPUTS
from odd_solver.advisor.network import (
    EMBEDDING,
    ROOM_DAMAGES,
    ROOM_TIMES,
    ROUND_COSTS,
    ROUND_HITS,
    Array,
    Layer,
    StrengthNetwork,
    ValueNetwork,
)
from odd_solver.rules.dice import COLORS
from odd_solver.rules.potions import HEALING_OTHERWISE

_BATCH = 512
_ABILITIES_PER_BATCH = 1024
_STRENGTH_EPOCHS = 100
_STRENGTH_RATE, _VALUE_RATE = 4e-3, 2e-3
_AVERAGING = 0.9995


def _make_layer(rng: np.random.Generator, inputs: int, outputs: int, size: float = 1) -> Layer:
    return Layer(rng.normal(0, size / inputs**0.5, (inputs, outputs)).astype(np.float32), np.zeros(outputs, np.float32))


def _make_strength_network(rng: np.random.Generator) -> StrengthNetwork:
    make, hero, first, last = partial(_make_layer, rng), 48, 128, 64
    return StrengthNetwork(
        ability=make(len(ABILITY_INPUTS), 64, 2),
        embedding=make(64, EMBEDDING, 0.5).weights,
        hero_dice=make(len(COLORS), hero, 0.3),
        hero_abilities=make(EMBEDDING, hero).weights,
        heroes=make(hero, first, 0.5).weights,
        dice=make(len(COLORS), first, 0.2).weights,
        potions=make(EMBEDDING, first, 0.5).weights,
        encounter=make(len(ENCOUNTER_INPUTS), first),
        second=make(first, 96, 1.4),
        third=make(96, last, 1.4),
        means=make(last, 3, 0.1),
        room_damage=make(last, 2 * ROOM_DAMAGES, 0.1),
        room_time=make(last, ROOM_TIMES, 0.1),
        lost_loot=make(last, 1, 0.1),
        boss_round=make(last, ROUND_COSTS * ROUND_HITS, 0.1),
    )


def _compute_strength_loss(network: StrengthNetwork, trials: Trials) -> Any:
    """The negative log-likelihood of the outcomes. That of the means is Poisson's, whose best guess is the mean."""
    held, encounter = network.embed(trials.figures)[trials.abilities].sum(2), trials.encounter.astype(np.float32)
    hidden = network.compute_hidden(trials.dice, held[:, :2], held[:, 2], network.encounter(encounter))
    damage, time, tokens, loot, hits = jnp.moveaxis(trials.outcomes.astype(int), -1, 0)
    cost, is_boss = damage + HEALING_OTHERWISE * tokens, encounter[:, COLUMN["boss"]]

    def measure_surprise(layer: Layer, classes: Any) -> Any:
        return -jnp.take_along_axis(jax.nn.log_softmax(layer(hidden)), classes, 1).mean(1)

    room = measure_surprise(network.room_damage, tokens.clip(max=1) * ROOM_DAMAGES + damage.clip(max=ROOM_DAMAGES - 1))
    room += measure_surprise(network.room_time, time.clip(max=ROOM_TIMES - 1))
    room += optax.sigmoid_binary_cross_entropy(network.lost_loot(hidden)[:, 0], 1 - loot.mean(1))
    classes = cost.clip(max=ROUND_COSTS - 1) * ROUND_HITS + hits.clip(max=ROUND_HITS - 1)
    boss = measure_surprise(network.boss_round, classes)
    logs, means = network.means(hidden), jnp.stack([cost.clip(max=ROUND_COSTS), time, hits], -1).mean(1)
    return (jnp.where(is_boss, 1.5 * boss, room) + (jnp.exp(logs) - means * logs).sum(1)).mean()


def _draw_batches(rng: np.random.Generator, rows: int) -> Iterator[Array]:
    """Batches of row numbers, without end. Each row comes once before any comes again."""
    while True:
        order = np.resize(rng.permutation(rows), max(1, rows // _BATCH) * _BATCH)
        yield from order.reshape(-1, _BATCH)


def _select_trials(trials: Trials, rows: Array) -> Trials:
    """Some trials, with only the abilities that they use. These are padded, since JAX compiles anew for each shape."""
    used, abilities = np.unique(trials.abilities[rows], return_inverse=True)
    figures = trials.figures[np.resize(used, -(-len(used) // _ABILITIES_PER_BATCH) * _ABILITIES_PER_BATCH)]
    slots = abilities.reshape(len(rows), *trials.abilities.shape[1:])
    return Trials(trials.dice[rows], slots, trials.encounter[rows], trials.outcomes[rows], figures)


def fit_strength(trials: Trials, rng: np.random.Generator) -> StrengthNetwork:
    """The strength network for these trials."""
    steps = _STRENGTH_EPOCHS * max(1, len(trials.dice) // _BATCH)
    schedule = optax.warmup_cosine_decay_schedule(0, _STRENGTH_RATE, steps // 30, steps)
    optimizer = optax.chain(optax.clip_by_global_norm(2), optax.adamw(schedule, weight_decay=0.03))

    def step(network: StrengthNetwork, moments: Any, batch: Trials) -> Any:
        updates, moments = optimizer.update(jax.grad(_compute_strength_loss)(network, batch), moments, network)
        return optax.apply_updates(network, updates), moments

    network = _make_strength_network(rng)
    moments, compiled = optimizer.init(network), jax.jit(step)
    for rows in islice(_draw_batches(rng, len(trials.dice)), steps):
        network, moments = compiled(network, moments, _select_trials(trials, rows))
    fitted: StrengthNetwork = jax.device_get(network)
    return fitted


class Learner(NamedTuple):
    """The value network in training.

    It is trained on inputs less their `mean` and divided by their `spread`. `average` is the running average of its
    weights (Polyak averaging), and `moments` is the state of the optimiser.
    """

    network: ValueNetwork
    average: ValueNetwork
    moments: Any
    mean: Array
    spread: Array

    def export(self) -> ValueNetwork:
        """The averaged network, with the scaling built in so that it takes the inputs as they are."""
        party, turn = self.average.party, self.average.turn
        weights = np.concatenate([party.weights, turn]) / self.spread[:, None]
        first = Layer(weights[: -len(turn)], party.bias - self.mean @ weights)
        return self.average._replace(party=first, turn=weights[-len(turn) :])


_OPTIMIZER = optax.chain(optax.clip_by_global_norm(1), optax.scale_by_adam(), optax.add_decayed_weights(0.02))


def make_value_network(rng: np.random.Generator, party_inputs: int, turn_inputs: int) -> ValueNetwork:
    """A random network that gives every table about an even chance."""
    make, first, second = partial(_make_layer, rng), 160, 48
    layers = make(party_inputs, first, 0.5), make(turn_inputs, first, 0.5).weights, make(first, second, 1.4)
    return ValueNetwork(*layers, make(second, 1, 0.01))


def make_learner(network: ValueNetwork, inputs: Array) -> Learner:
    """A learner whose scaling suits inputs like these."""
    return Learner(network, network, _OPTIMIZER.init(network), inputs.mean(0), inputs.std(0) + 0.2)


def _compute_value_loss(network: ValueNetwork, inputs: Array, targets: Array) -> Any:
    split = len(network.party.weights)
    logits = network(network.party(inputs[:, :split]), inputs[:, split:])
    return optax.sigmoid_binary_cross_entropy(logits, targets).mean()


def _step_value(learner: Learner, inputs: Array, targets: Array, rate: float) -> Learner:
    gradient = jax.grad(_compute_value_loss)(learner.network, (inputs - learner.mean) / learner.spread, targets)
    updates, moments = _OPTIMIZER.update(gradient, learner.moments, learner.network)
    network = jax.tree.map(lambda weights, update: weights - rate * update, learner.network, updates)
    average = optax.incremental_update(network, learner.average, 1 - _AVERAGING)
    return learner._replace(network=network, average=average, moments=moments)


_compiled_step = jax.jit(_step_value)


def fit_value(learner: Learner, inputs: Array, targets: Array, pace: float, rng: np.random.Generator) -> Learner:
    """The learner after one pass over the inputs, at a `pace` from 0 to 1 of the full learning rate."""
    for rows in islice(_draw_batches(rng, len(inputs)), max(1, len(inputs) // _BATCH)):
        learner = _compiled_step(learner, inputs[rows], targets[rows], pace * _VALUE_RATE)
    fitted: Learner = jax.device_get(learner)
    return fitted
