"""The slow setting, which checks the best actions by playing many games on from each to the end.

The rest of the turn is played with real dice, and all later turns in the fast game of `model/play.py`. Each game shows
how far the value network was off where the turn ended, and the mean of that corrects the action's value.
"""

from collections.abc import Sequence

import numpy as np
from msgspec import structs

from odd_solver.advisor.floor_evaluator import is_leaf, skip_forced_stages
from odd_solver.advisor.model.play import compute_returns, play_games
from odd_solver.advisor.model.tables import read_games
from odd_solver.advisor.network import Array
from odd_solver.advisor.policies import POLICY_LIMIT, make_evaluator
from odd_solver.advisor.value import get_model
from odd_solver.game import State, phases
from odd_solver.game.actions import Action
from odd_solver.tabletop.game import CHANCE, Advice
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.seeds import derive_seed, make_rng

MAX_ROLLOUTS = 100_000
MOST_CANDIDATES = 4

_CLOSE = 0.04
_GAMES_PER_BATCH, _TURNS_PER_BATCH = 64, 4
# How far the network is typically off about the difference between two actions, as a share of the standard deviation
# of a game's result. A difference that the games show is believed only as far as it stands out from their noise.
_TYPICAL_ERROR = 0.02


def improve_advice(state: State, ranked: list[Advice[Action]], games: int, limit: Limit) -> list[Advice[Action]]:
    """The advice after up to `games` games from each action that is close to the best, as far as the limit allows."""
    close = [each for each in ranked[:MOST_CANDIDATES] if each.value >= ranked[0].value - _CLOSE and each.value]
    if state.at_boss or not close:
        return ranked
    errors = roll_out(state, [each.action for each in close], games, limit)
    if not (played := errors.shape[1]):
        return [structs.replace(each, reason=f"{each.reason} Time ran out before any rollout.") for each in ranked]
    corrections = weigh_errors(errors, ranked[0].value)
    improved = []
    for index, each in enumerate(ranked):
        is_rolled_out = index < len(close)
        note = f" It was checked by rolling out {played:,} games." * is_rolled_out
        value = _shift(each.value, corrections[index if is_rolled_out else 0], ranked[0].value)
        improved.append(Advice(each.action, value, each.reason + note))
    return sorted(improved, key=lambda each: -each.value)


def _shift(chance: float, correction: float, best: float) -> float:
    """A chance moved as far, in log-odds, as the correction moves the best one. So 0 stays 0, and none passes 1."""
    factor = float(np.exp(np.clip(correction / (best * (1 - best)), -3, 3)))
    return chance * factor / (chance * factor + 1 - chance)


def weigh_errors(errors: Array, chance: float) -> Array:
    """The correction of each action's value, from the network's error in each of its games."""
    prior = _TYPICAL_ERROR**2 * chance * (1 - chance)
    differences = errors - errors[0]
    noise = differences.var(1) / errors.shape[1] if errors.shape[1] > 1 else np.inf
    corrections: Array = errors[0].mean() + differences.mean(1) * prior / (prior + noise)
    return corrections


def roll_out(state: State, actions: Sequence[Action], games: int, limit: Limit, seed: int = 0) -> Array:
    """How much better than the network foresaw each game went, with a row for each action.

    The games of one column share their luck as far as they can. There are fewer if the limit is reached.
    """
    errors = [np.zeros((len(actions), 0))]
    try:
        for batch, first in enumerate(range(0, games, _GAMES_PER_BATCH)):
            size = min(_GAMES_PER_BATCH, games - first)
            errors.append(_roll_out_batch(state, actions, size, limit, derive_seed(seed, "rollout", batch)))
    except TimeoutError:
        pass
    return np.concatenate(errors, axis=1)


def _roll_out_batch(state: State, actions: Sequence[Action], size: int, limit: Limit, seed: int) -> Array:
    leaves = [_finish_turn(state, each, limit, seed + turn) for each in actions for turn in range(_TURNS_PER_BATCH)]
    action, game = np.divmod(np.arange(len(actions) * size), size)
    model = get_model(state)
    games = read_games(model, leaves).take(action * _TURNS_PER_BATCH + game % _TURNS_PER_BATCH)
    games = games._replace(number=np.arange(games.size), seed=game.astype(np.uint64) + np.uint64(seed))
    steps = []
    for step in play_games(model, games):
        if limit.is_reached():
            raise TimeoutError
        steps.append(step)
    errors = np.zeros(games.size)
    # Going backward, each game's first step is written last. A party that died in the first turn has none.
    for step, returns in reversed(list(zip(steps, compute_returns(steps, games.size, decay=1), strict=True))):
        errors[step.games.number] = returns - step.value
    return errors.reshape(len(actions), size)


def _finish_turn(state: State, action: Action, limit: Limit, seed: int) -> State:
    """Play an action, and then on as the advisor, up to the next table that the value network judges."""
    rng, after = make_rng(seed), phases.apply_action(state, action)
    while not is_leaf(leaf := skip_forced_stages(after)) and (state := phases.settle(after)).stage != "lost":
        if state.to_move == CHANCE:
            action = state.sample(rng)
        else:
            action = make_evaluator(state, limit.narrow(nodes=POLICY_LIMIT.nodes)).choose_action(state, state.phase)
        after = phases.apply_action(state, action)
    return leaf if is_leaf(leaf) else state.but(tokens=-1)
