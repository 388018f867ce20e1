"""Entering a room in the fast game. No dice are rolled: the strength network gives the chance of each outcome."""

from typing import Any, NamedTuple

import numpy as np

from odd_solver.advisor.model import heroes, turns
from odd_solver.advisor.model.games import (
    DISCARDED,
    Games,
    compute_logits,
    draw_uniform,
    find_best,
    get_traits,
    join_games,
    update_doors,
)
from odd_solver.advisor.model.loot import drain_items, list_looted_games
from odd_solver.advisor.model.parties import give_fast_game_dice
from odd_solver.advisor.model.settings import FEAT_CHOICES, PERIL, Model, predict_rolls
from odd_solver.advisor.model.turns import Outcomes, apply_consequences
from odd_solver.advisor.network import ROOM_DAMAGES, ROOM_TIMES, Array, sigmoid, softmax
from odd_solver.rules.potions import INVISIBLE

# The choices of both seats' feats that are weighed, for one hero and for two.
_FEATS = np.array([[(0, 0), (1, 0), (2, 0), (3, 0)], [(0, 0), (1, 0), (0, 1), (1, 1)]])
# Outcomes that are rarer than this are left out while ways are compared, and while the chosen one is valued.
_RARE, _VERY_RARE = 6e-3, 2e-4


class Ways(NamedTuple):
    """Ways to face a card, each of which is an option with a choice of feats, or Invisibility.

    Attributes:
        room: The row of its game.
        stored: The stored dice that each hero rolls.
        sure_cost: The damage and time that it costs in any case.
        penalty: The further damage and time if a gamble fails.
        chances: The chances of its outcomes, by whether a gamble fails, whether a token is spent, and the damage.
        times: The chances of the time that the dice cost.
        lost_loot: The chance that the loot is lost.
    """

    room: Array
    stored: Array
    sure_cost: Array
    penalty: Array
    chances: Array
    times: Array
    lost_loot: Array

    def take(self, rows: Array) -> "Ways":
        """Some of the ways."""
        return Ways(*[array[rows] for array in self])


class Rooms(NamedTuple):
    """Games that each face a card, with the best way to face it and the game after the best loot.

    `regret` is what a random choice of loot, made to explore, gives away. It is not taken off the `value`.
    """

    cards: Array
    before: Games
    looted: Games
    ways: Ways
    value: Array
    regret: Array

    def take(self, rows: Array) -> "Rooms":
        """Some of the rooms."""
        ways = self.ways.take(rows)._replace(room=np.arange(len(rows)))
        before, looted = self.before.take(rows), self.looted.take(rows)
        return Rooms(self.cards[rows], before, looted, ways, self.value[rows], self.regret[rows])


def weigh_rooms(model: Model, games: Games, cards: Array, noise: float) -> Rooms:
    """The best way for each game to face its card. The loot is chosen as if the room cost nothing, with some noise."""
    before = drain_items(model, games, cards)
    rows, candidates = list_looted_games(model, before, cards)
    logits = compute_logits(model, candidates.party_inputs, candidates.turns)
    chosen = find_best(rows, logits + noise * draw_uniform(candidates.seed, cards[rows], np.arange(len(rows))))
    regret = sigmoid(logits[find_best(rows, logits)]) - sigmoid(logits[chosen])
    looted = candidates.take(chosen)
    turns.store_dice(looted.turns, get_traits(model.settings, looted, "leftovers"))
    update_doors(model.settings, looted)

    ways = _list_ways(model, before, cards)
    values = _evaluate_ways(model, before, looted, ways, np.rint(ways.times @ np.arange(ROOM_TIMES)), _RARE)
    best = find_best(ways.room, values)
    return Rooms(cards, before, looted, ways.take(best), values[best] + regret, regret)


def _list_ways(model: Model, games: Games, cards: Array) -> Ways:
    rolled = _list_ways_to_roll(model, games, cards)
    room = np.flatnonzero((games.parties.heroes[:, 0, heroes.CAN_SNEAK] > 0) & (games.turns[turns.TOKENS] > 0))
    sneaking = Ways(room, *[np.zeros((len(room), *array.shape[1:])) for array in rolled[1:]])
    sneaking.chances[:, 0, INVISIBLE.tokens, 0] = sneaking.times[:, INVISIBLE.time] = 1
    return Ways(*map(np.concatenate, zip(rolled, sneaking, strict=True)))


def _list_ways_to_roll(model: Model, games: Games, cards: Array) -> Ways:
    settings, network, (setting, floor, level, party) = model.settings, model.networks.strength, games.parties
    kind, choices, seats = settings.kind[setting, cards], _FEATS[settings.players[setting] - 1], np.arange(2)
    held = games.turns[turns.STORED].T[:, None]
    gambles = settings.gambles[setting[:, None, None], seats, choices]
    is_gamble = gambles[..., 0] > 0
    stored = np.where(choices == FEAT_CHOICES - 1, held, choices) * ~is_gamble
    is_possible = (is_gamble | (choices <= held)) & (settings.feat_works[setting, :, kind] > 0)[:, None]
    has_option: Any = settings.rooms[setting, cards, floor].any(-1)
    room, option, feat = np.nonzero(has_option[:, :, None] & (is_possible | (choices == 0)).all(-1)[:, None])

    _, _, strength, feat_time, risk, *penalty = gambles[room, feat].transpose(2, 0, 1)
    stored, place = stored[room, feat], (setting[room], cards[room], floor[room], option)
    added, party = give_fast_game_dice(settings, setting[room], level[room]), party[room]
    added[:, :, 0] += strength
    added[:, :, -1] += stored
    has_token = games.turns[turns.TOKENS, room] > 0
    party[~has_token, 0, heroes.POTIONS] = 0
    more_doors = games.turns[turns.OPEN_DOORS.start, room, None] - 1
    figures = settings.rooms[place] + more_doors * settings.growth[setting[room], cards[room], option]

    # Each way is predicted as if its gambles succeed, and those that can fail once more as if they do.
    fails, count = 1 - (1 - risk).prod(1), len(room)
    risky, if_failed = np.flatnonzero(fails), np.arange(count)
    way, if_failed[risky] = np.r_[:count, risky], count + np.arange(len(risky))
    heroic, added = settings.gamble_dice[setting[room, None], seats, choices[room, feat]], added[way]
    added[:, :, -1] += np.concatenate([heroic[:, :, 0], heroic[risky, :, 1]])
    hidden = predict_rolls(model, setting[room[way]], party[way], kind[room[way]], added, figures[way])
    branches, shares = np.c_[:count, if_failed], np.c_[1 - fails, fails]

    logits = network.room_damage(hidden).reshape(-1, 2, ROOM_DAMAGES)
    logits[~has_token[way], 1] = -np.inf
    damages = softmax(logits.reshape(-1, 2 * ROOM_DAMAGES)).reshape(-1, 2, ROOM_DAMAGES)
    sure_cost, saved = settings.entry_costs[place], get_traits(settings, games, "save_time").sum(0) * (kind == PERIL)
    sure_cost[:, 1] = np.maximum(sure_cost[:, 1] - saved[room], 0) + feat_time.sum(1)
    return Ways(
        room,
        stored,
        sure_cost,
        np.max(penalty, axis=-1).T,
        shares[:, :, None, None] * damages[branches],
        (shares[:, :, None] * softmax(network.room_time(hidden))[branches]).sum(1),
        (shares * sigmoid(network.lost_loot(hidden)[:, 0])[branches]).sum(1),
    )


def _follow_outcomes(
    before: Games, looted: Games, ways: Ways, way: Array, outcome: tuple[Array, ...], time: Array
) -> Array:
    """The turn's figures after some outcomes of the ways, and then the loot."""
    (failed, tokens, damage), room = outcome, ways.room[way]
    start, gain = before.turns[:, room], (looted.turns - before.turns)[:, room]
    start[turns.STORED] -= ways.stored[way].T
    more_damage, more_time = (ways.sure_cost[way] + ways.penalty[way] * failed[:, None]).T
    hurt = apply_consequences(start, Outcomes(damage + more_damage, time[way] + more_time, tokens))
    return turns.add_gains(hurt, gain * (hurt[turns.TOKENS] >= 0))


def _evaluate_ways(model: Model, before: Games, looted: Games, ways: Ways, time: Array, rare: float) -> Array:
    """The mean chance of winning over each way's outcomes, given the time that its dice cost."""
    way, *outcome = np.nonzero(ways.chances > rare)
    chances, after = ways.chances[way, *outcome], _follow_outcomes(before, looted, ways, way, tuple(outcome), time)
    values = sigmoid(compute_logits(model, looted.party_inputs, after, ways.room[way])) * (after[turns.TOKENS] >= 0)
    means: Array = np.bincount(way, chances * values, len(time)) / np.bincount(way, chances, len(time))
    return means


def _draw_index(chances: Array, uniform: Array) -> Array:
    drawn: Array = (chances.cumsum(1)[:, :-1] < uniform[:, None]).sum(1)
    return drawn


def enter_rooms(model: Model, rooms: Rooms) -> tuple[Games, Array]:
    """The games after a random outcome of each room, and their mean chance of winning over the damage."""
    cards, before, looted, ways, _, regret = rooms
    each = np.arange(before.size)
    for_damage, for_time, for_loot = (draw_uniform(before.seed, cards, before.parties.floor, use) for use in range(3))
    if (lost := np.flatnonzero(for_loot < ways.lost_loot)).size:
        empty = before.take(lost)
        empty.places[np.arange(len(lost)), cards[lost]] = DISCARDED
        update_doors(model.settings, empty)
        order = np.argsort(np.r_[np.delete(each, lost), lost])
        looted = join_games([looted.take(np.delete(each, lost)), empty]).take(order)
    time = _draw_index(ways.times, for_time)
    outcome = np.unravel_index(_draw_index(ways.chances.reshape(len(each), -1), for_damage), ways.chances.shape[1:])
    mean = _evaluate_ways(model, before, looted, ways, time, _VERY_RARE)
    return looted._replace(turns=_follow_outcomes(before, looted, ways, each, outcome, time)), mean + regret
