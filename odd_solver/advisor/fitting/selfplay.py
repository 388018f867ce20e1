"""The data for the value network: fast games that it plays itself, with the targets of TD(lambda)."""

import math
from random import Random
from typing import NamedTuple

import numpy as np

from odd_solver.advisor.fitting import parties
from odd_solver.advisor.model.play import compute_returns, play_games
from odd_solver.advisor.model.tables import read_groups, rewind_first_turn
from odd_solver.advisor.model.turns import encode_turns
from odd_solver.advisor.network import Array, Networks
from odd_solver.game import State
from odd_solver.game.table import LAST_LEVEL, Table

_LAMBDA = 0.7
_EXPLORATION_NOISE = 0.15
_GAMES_PER_GROUP, _GAMES_UNDER_WAY = 11, 2
_LEVELS_AHEAD = (-1, 0, 0, 1, 1, 1, 2)


class Experience(NamedTuple):
    """The value network's `inputs` and `targets` at each step of some games, and their mean chance of `winning`."""

    inputs: Array
    targets: Array
    winning: float


def _draw_game_under_way(rng: Random, start: State) -> State:
    """A random party on a later floor. Such games teach what good play avoids, and let a new network win at all."""
    floor = rng.randint(1, len(start.dungeon_card.floors))
    state = parties.equip_party(rng, start, level=min(LAST_LEVEL, max(1, floor + rng.choice(_LEVELS_AHEAD))))
    for seat in state.seats:
        state = state.with_hero(seat, damage=rng.randrange(state.kit(seat).stats.health) * rng.randint(0, 1))
    spent = rng.sample(state.unseen, min(state.deck // 2, 3 * (state.level - 1)))
    left = state.deck - len(spent)
    deck = rng.choice((left, rng.randint(0, left)))
    return state.but(floor=floor, tokens=rng.randint(0, 4), spent=tuple(spent), deck=deck, unseen_discards=left - deck)


def _draw_group(rng: Random) -> list[Table]:
    """The starts of some games with one party in one dungeon."""
    start = parties.draw_game(rng, parties.draw_cards(rng))
    while start.stage == "draw":
        start = start.apply(start.sample(rng))
    under_way = [_draw_game_under_way(rng, start.but(stage="end", due=0)) for _ in range(_GAMES_UNDER_WAY)]
    return [*under_way, *[rewind_first_turn(start)] * (_GAMES_PER_GROUP - _GAMES_UNDER_WAY)]


def play_round(networks: Networks, count: int, seed: int) -> Experience:
    """Play about `count` games with random heroes, dungeons and cards."""
    rng = Random(seed)
    groups = [_draw_group(rng) for _ in range(math.ceil(count / _GAMES_PER_GROUP))]
    model, games = read_groups(networks, groups)
    seeds = np.array([rng.getrandbits(64) for _ in range(games.size)], np.uint64)
    steps = list(play_games(model, games._replace(seed=seeds), _EXPLORATION_NOISE))
    inputs = np.concatenate([np.c_[step.games.party_inputs, encode_turns(step.games.turns)] for step in steps])
    targets = np.concatenate(compute_returns(steps, games.size, _LAMBDA), dtype=np.float32)
    return Experience(inputs, targets, float(compute_returns(steps, games.size, 1)[0].mean()))
