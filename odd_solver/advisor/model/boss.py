"""The chance of winning the boss fight in the fast game, by dynamic programming on predicted rounds.

The party has one pool of health, to which each token adds what Healing would. Before each round it picks the best of
the `HIT_WEIGHTS`.
"""

import math

import numpy as np

from odd_solver.advisor.model import heroes, turns
from odd_solver.advisor.model.encounters import HIT_WEIGHTS
from odd_solver.advisor.model.games import Games
from odd_solver.advisor.model.heroes import TRAIT
from odd_solver.advisor.model.parties import give_fast_game_dice
from odd_solver.advisor.model.settings import BOSS, Model, Settings, predict_rolls
from odd_solver.advisor.network import ROUND_COSTS, ROUND_HITS, Array, softmax
from odd_solver.rules.potions import HEALING_OTHERWISE

MOST_POOL = 40

_COST_OF_A_SMALL_LEAD = 0.05
_MOST_SWEEPS, _PRECISION = 40, 1e-4
_ROUNDS_OF_GRIT = 3


def estimate_boss_fights(model: Model, games: Games) -> Array:
    """The chance of winning each game, whose boss fight is just beginning."""
    chances, healths = np.zeros(games.size), model.settings.boss_health[games.parties.setting]
    pools = count_pool(model.settings, games.parties.setting, games.turns)
    for health in set(healths.tolist()):
        rows = np.flatnonzero(healths == health)
        pool, each = pools[rows], np.arange(len(rows))
        wins = solve_fights(model, games.take(rows), math.ceil(pool.max()))
        low, high = (wins[rounded.astype(int), each, 0] for rounded in (np.floor(pool), np.ceil(pool)))
        chances[rows] = low + (high - low) * (pool % 1)
    return chances


def count_pool(settings: Settings, setting: Array, figures: Array) -> Array:
    """The least total cost that is fatal. Two heroes share damage evenly, so part of a lead in health is of no use."""
    (health, partners), is_paired = figures[turns.HEALTH], figures[turns.FULL_HEALTH][1] > 0
    lead = np.abs(health - partners)
    unused = is_paired * (1 + np.maximum(lead / 2 - 1, lead * _COST_OF_A_SMALL_LEAD))
    per_token = HEALING_OTHERWISE + figures[turns.FIRST_AID].sum(0) / (1 + is_paired)
    grit = settings.traits[setting, :, TRAIT["heal_after_round"]].sum(1) * _ROUNDS_OF_GRIT
    pool: Array = np.clip(health + partners - unused + figures[turns.TOKENS] * per_token + grit, 1, MOST_POOL)
    return pool


def _predict_rounds(model: Model, games: Games, boss_health: int) -> Array:
    """The chance of each cost and number of covered skulls, by game, damage of the boss and hit weight."""
    settings, (setting, _, level, party) = model.settings, games.parties
    party = party.copy()
    party[games.turns[turns.TOKENS] < 1, 0, heroes.POTIONS] = 0
    rounds = settings.rounds[setting, :boss_health]
    game = np.repeat(np.arange(games.size), boss_health * len(HIT_WEIGHTS))
    added = give_fast_game_dice(settings, setting[game], level[game])
    hidden = predict_rolls(model, setting[game], party[game], BOSS, added, rounds.reshape(len(game), -1))
    return softmax(model.networks.strength.boss_round(hidden)).reshape(*rounds.shape[:-1], ROUND_COSTS, ROUND_HITS)


def solve_fights(model: Model, games: Games, top: int) -> Array:
    """The chance of winning by the pool up to `top`, by game, and by the boss's damage. The bosses have one health."""
    boss_health = int(model.settings.boss_health[games.parties.setting[0]])
    rounds, each = _predict_rounds(model, games, boss_health), np.arange(games.size)
    damage, hits = np.arange(boss_health)[:, None], np.arange(ROUND_HITS)
    healed = np.maximum(model.settings.healing_skulls[games.parties.setting, None, None] - hits, 0)
    following = each[:, None, None], np.minimum(np.maximum(damage - healed, 0) + hits, boss_health)
    # `onward` has the chance after each number of hits, with the largest pool first, so that a slice of it lines up
    # with the costs of a round.
    wins = np.zeros((top + 1, games.size, boss_health + 1), np.float32)
    wins[1:, :, boss_health] = 1
    onward = np.zeros((games.size, boss_health, top + ROUND_COSTS, ROUND_HITS), np.float32)
    costly, free = rounds[..., 1:, :].reshape(*rounds.shape[:3], -1), rounds[..., 0, :]
    for left in range(1, top + 1):
        later = onward[:, :, top - left + 1 : top - left + ROUND_COSTS].reshape(games.size, boss_health, -1, 1)
        after_cost = (costly @ later)[..., 0]
        wins[left] = np.maximum(wins[left], wins[left - 1])
        # A round that costs nothing leaves the pool as it is, so those are swept until the chances settle.
        for _ in range(_MOST_SWEEPS):
            chances = (after_cost + (free @ wins[left][following][..., None])[..., 0]).max(-1)
            change = np.abs(chances - wins[left, :, :-1]).max()
            wins[left, :, :-1] = chances
            if change < _PRECISION:
                break
        onward[:, :, top - left] = wins[left][following]
    return wins
