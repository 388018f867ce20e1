"""Fits the value network to the advisor's own games, by TD(lambda) with the luck of the rolls taken out."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from odd_solver.advisor.delve import Delve, is_leaf, run_on
from odd_solver.advisor.estimate import VALUE_INPUTS, inputs_of
from odd_solver.advisor.fitting import descent, parties
from odd_solver.advisor.judge import sensible
from odd_solver.advisor.network import Array, Model, Network, logistic
from odd_solver.advisor.policies import PLAYING
from odd_solver.advisor.rolls import Effort
from odd_solver.advisor.showdown import Showdown
from odd_solver.game import State, encounter, phases
from odd_solver.game.actions import Action, Enter, Gather, Pass
from odd_solver.game.phases import CHANCE_PHASES
from odd_solver.game.table import Table
from odd_solver.rules.outcome import Outcome
from odd_solver.tabletop.game import OVER

_LAMBDA = 0.75
_CURIOSITY = 0.05
_BOSS_ROWS = 6
_PULL = 0.5

# The first round plays by these weights alone, which are plain common sense.
_FIRST_GUESS = {
    "log reserve": 0.8,
    "health": 0.6,
    "stored": 0.12,
    "tokens": 0.1,
    "time left": 0.9,
    "stairs": 0.1,
    "closed": 0.14,
    "doors": 0.02,
    "opening": 0.25,
    "growth": 1.1,
    "strength": 0.8,
    "agility": 0.8,
    "magic": 0.8,
    "combat here": -0.3,
    "combat last": -0.6,
    "grown boss price": -0.8,
}


class Episode(NamedTuple):
    """The leaves that a game went through, the luck that followed each, and the chance of winning at its end.

    Luck is what the rolls, and any choice made out of curiosity, gave beyond what was expected. `fights` are other
    standings of the same boss fight, with their `fight_chances`.
    """

    inputs: Array
    luck: Array
    result: float
    fights: Array
    fight_chances: Array


def first_guess() -> Network:
    """The value network before any game."""
    network = descent.fresh(np.random.default_rng(0), len(VALUE_INPUTS), 64, 32, 1)
    network.last_bias[:] = 2
    for name, weight in _FIRST_GUESS.items():
        network.direct[VALUE_INPUTS.index(name)] = weight
    return network


def _curious(state: State, judge: Delve, rng: Random) -> tuple[Action, float]:
    """The best action or, now and then, one nearly as good; and what it gives up."""
    actions = sensible(state, state.phase)
    if len(actions) == 1:
        return actions[0], 0.0
    worths = np.clip(judge.worths(state, actions), 1e-12, 1 - 1e-12)
    chosen = int(np.argmax(np.log(worths / (1 - worths)) + [rng.gauss(0, _CURIOSITY) for _ in actions]))
    return actions[chosen], float(worths.max() - worths[chosen])


def _through_room(entered: State, judge: Delve, rng: Random) -> tuple[State, float]:
    """The consequences of one of the rolls that were sampled for the room, and that roll's luck."""
    table = judge.prepared(entered)
    costs = judge.forecast(table)
    chances, (drawn,) = judge.chances(table, costs), rng.choices(range(len(costs.chance)), costs.chance.tolist())
    damage, time, tokens, loot = (int(column[drawn]) for column in costs[:4])
    outcome = Outcome(damage, time, tokens, bool(loot))
    return encounter.suffer_consequences(table, outcome), float(chances[drawn] - chances @ costs.chance)


def play(model: Model, seed: int) -> Episode:
    """One game. For speed, no dice are placed: a room takes a sampled outcome, and the boss fight is worked out."""
    rng, effort = Random(seed), PLAYING._replace(seed=seed)
    state, judge = parties.opening(rng), Delve(model, effort)
    leaves: list[Table] = []
    luck = [0.0]
    while state.to_move != OVER and not state.at_boss:
        if (now := state.phase) in CHANCE_PHASES:
            state = state.apply(Pass() if now == "time" else state.sample(rng))
            continue
        action, regret = _curious(state, judge, rng)
        state, fortune = phases.apply_action(state, action), 0.0
        if isinstance(action, Enter):
            state, fortune = _through_room(state, judge, rng)
        luck[-1] += fortune - regret
        if now not in ("rescue", "assign") and is_leaf(leaf := run_on(state)):
            leaves.append(leaf)
            luck.append(0.0)
            judge = Delve(model, effort)
        state = phases.settle(state)
    return _episode(model, leaves, luck[1:], state, effort, rng)


def _episode(model: Model, leaves: list[Table], luck: list[float], end: State, effort: Effort, rng: Random) -> Episode:
    """A lost game's last leaf may be one at which death was already due. It is dropped."""
    inputs, alive = inputs_of(model, leaves)
    living = int(alive.sum())
    luck[living - 1] = sum(luck[living - 1 :])
    if not end.at_boss:
        return Episode(inputs[:living], np.array(luck[:living]), 0.0, inputs[:0], np.zeros(0))
    judge, others = Showdown(effort), []
    for _ in range(_BOSS_ROWS):
        other = end.but(tokens=rng.randint(0, max(2, end.tokens)))
        for seat in end.seats:
            other = other.with_hero(seat, damage=rng.randrange(end.kit(seat).stats.health))
        others.append(other)
    result, *chances = (judge.worth(phases.apply_action(table, Gather())) for table in (end, *others))
    return Episode(inputs, np.array(luck), result, inputs_of(model, others)[0], np.array(chances))


def _returns(episodes: Sequence[Episode], values: Array) -> Array:
    """Each leaf's target: a blend of the values of the leaves after it, less the luck on the way."""
    targets, listed, end = [], values.tolist(), len(values)
    for episode in reversed(episodes):
        onward = episode.result
        for luck in reversed(episode.luck.tolist()):
            end -= 1
            targets.append(onward - luck)
            onward = (1 - _LAMBDA) * listed[end] + _LAMBDA * targets[-1]
    return np.array(targets[::-1])


def improved(network: Network, episodes: Sequence[Episode], sweeps: int, rng: np.random.Generator) -> Network:
    """The network after some sweeps, each of which sets new targets by the network before it."""
    leaves = np.concatenate([episode.inputs for episode in episodes])
    inputs = np.concatenate([leaves, *(episode.fights for episode in episodes)])
    fight_chances = np.concatenate([episode.fight_chances for episode in episodes])
    prior = first_guess()._replace(first=np.zeros_like(network.first))
    schedule = descent.Schedule(min(800, 150 + len(inputs) // 200), 3e-3, prior, _PULL / len(episodes))
    for _ in range(sweeps):
        targets = np.concatenate([_returns(episodes, logistic(network(leaves)[:, 0])), fight_chances])[:, None]

        def slope(outputs: Array, rows: Array, targets: Array = targets) -> Array:
            errors: Array = logistic(outputs) - targets[rows]
            return errors

        network = descent.fitted(network, inputs, slope, schedule, rng)
    return network
