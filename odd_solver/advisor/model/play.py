"""Plays many fast games at once, each by the action that the value network likes best.

This is an estimate of the game for the fitting and for rollouts, and no authority on its rules. The numbers that it
uses come from the cards and from `odd_solver.game`.
"""

from collections.abc import Iterator
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np

from odd_solver.advisor.model import turns
from odd_solver.advisor.model.boss import estimate_boss_fights
from odd_solver.advisor.model.games import (
    DISCARDED,
    DOOR,
    UNSEEN,
    Games,
    change_parties,
    draw_uniform,
    evaluate_games,
    find_best,
    get_traits,
    join_games,
    update_doors,
)
from odd_solver.advisor.model.rooms import Rooms, enter_rooms, weigh_rooms
from odd_solver.advisor.model.settings import Model, Settings
from odd_solver.advisor.model.turns import CLOCK, CLOSED, NO_COST, OPEN_DOORS, OPENING, TOKENS, apply_consequences
from odd_solver.advisor.network import Array
from odd_solver.rules.potions import HEALING_AT_START

_ARRIVAL_TIME, _TURN_TIME, _EXPLORE_TIME, _DOOR_LIMIT = range(4)
_MOST_STEPS = 400


class Step(NamedTuple):
    """Games at a point that the value network judges: the end of a turn, a door being opened, or the boss fight.

    `backup` is the mean value of the next such point after the best action. At the boss it is the chance of winning.
    """

    games: Games
    value: Array
    backup: Array


class _Option(NamedTuple):
    """An action for some `rows` of the games, its `value`, and where it leads."""

    rows: Array
    value: Array
    result: Games | Rooms


def play_games(model: Model, games: Games, noise: float = 0) -> Iterator[Step]:
    """Each step of the games, until all have ended. Up to `noise` is added to the log-odds of each choice."""
    at_boss = []
    for opening, play in islice(cycle(enumerate((_play_turn, _open_doors))), _MOST_STEPS):
        is_alive, floors = games.turns[TOKENS] >= 0, model.settings.floors[games.parties.setting]
        goes_on, is_due = is_alive & (games.parties.floor < floors), games.turns[OPENING] == opening
        at_boss.append(games.take(np.flatnonzero(is_alive & ~goes_on)))
        if not goes_on.any():
            break
        ready, games = games.take(np.flatnonzero(goes_on & is_due)), games.take(np.flatnonzero(goes_on & ~is_due))
        if ready.size:
            after, backup = play(model, ready, noise)
            yield Step(ready, evaluate_games(model, ready), backup)
            games = join_games([games, after])
    if (fights := join_games(at_boss)).size:
        yield Step(fights, evaluate_games(model, fights), estimate_boss_fights(model, fights))


def _get_floor_rule(settings: Settings, games: Games, rule: int) -> Array:
    rules: Array = settings.floor_rules[games.parties.setting, games.parties.floor, rule]
    return rules


def _choose(model: Model, games: Games, options: list[_Option], noise: float) -> tuple[Games, Array]:
    """The games after the best of each one's options, in any order, and the backup of each in the order given."""
    rows, values = np.concatenate([each.rows for each in options]), np.concatenate([each.value for each in options])
    odds = np.log(values + 1e-30) - np.log(np.maximum(1 - values, 1e-12))
    is_chosen = np.zeros(len(rows), bool)
    is_chosen[find_best(rows, odds + noise * draw_uniform(games.seed[rows], np.arange(len(rows))))] = True
    backup, results, first = np.zeros(games.size), [games.take(rows[:0])], 0
    np.maximum.at(backup, rows, values)
    for option in options:
        chosen = np.flatnonzero(is_chosen[first : first + len(option.rows)])
        first += len(option.rows)
        if chosen.size and isinstance(option.result, Games):
            results.append(option.result.take(chosen))
        elif chosen.size and isinstance(option.result, Rooms):
            after, mean = enter_rooms(model, option.result.take(chosen))
            backup[option.rows[chosen]] += mean - option.value[chosen]
            results.append(after)
    return join_games(results), backup


def _offer(model: Model, rows: Array, games: Games) -> _Option:
    return _Option(rows, evaluate_games(model, games), games)


def _play_turn(model: Model, games: Games, noise: float) -> tuple[Games, Array]:
    """From the end of a turn, descend, or begin the next and explore, start to open a door, or enter an open one."""
    settings, begun = model.settings, _begin_turn(model, games)
    figures, options = begun.turns, []
    is_alive, doors = figures[TOKENS] >= 0, figures[CLOSED] + figures[OPEN_DOORS.start]
    if (rows := np.flatnonzero(games.turns[CLOCK] <= 0)).size:
        options.append(_offer(model, rows, descend(model, games.take(rows))))
    if (rows := np.flatnonzero((games.turns[CLOCK] > 0) & (figures[CLOCK] <= 0))).size:
        options.append(_offer(model, rows, descend(model, begun.take(rows))))
    if (rows := np.flatnonzero((figures[CLOCK] > 0) & (doors < _get_floor_rule(settings, begun, _DOOR_LIMIT)))).size:
        options.append(_offer(model, rows, explore(settings, begun.take(rows))))
    healed = _heal(begun)
    for party, differs in ((begun, True), (healed, healed.turns[TOKENS] < figures[TOKENS])):
        if (rows := np.flatnonzero(is_alive & (figures[CLOSED] > 0) & differs)).size:
            opening = party.take(rows)
            opening.turns[OPENING] = 1
            options.append(_offer(model, rows, opening))
    rows, cards = _select_open_doors(begun)
    if rows.size:
        rooms = weigh_rooms(model, healed.take(rows), cards, noise)
        options.append(_Option(rows, rooms.value, rooms))
    return _choose(model, games, options, noise)


def _select_open_doors(games: Games) -> tuple[Array, Array]:
    """The games and cards of the open doors to weigh. To save time, each is weighed only in some turns."""
    rows, cards = np.nonzero((games.places == DOOR) & (games.turns[TOKENS] >= 0)[:, None])
    figures = games.turns[:, rows]
    share = np.where(figures[CLOSED] > 0, 1, 2.5) / (1 + figures[OPEN_DOORS.start])
    is_weighed = (figures[CLOCK] <= 0) | (draw_uniform(games.seed[rows], cards, figures[CLOCK].clip(0)) < share)
    return rows[is_weighed], cards[is_weighed]


def _shuffle_unseen(games: Games) -> Array:
    """A random number for each unseen card, which stays the same on one floor, and 2 for any other card."""
    order = draw_uniform(games.seed[:, None], games.parties.floor[:, None], np.arange(games.places.shape[1]))
    return np.where(games.places == UNSEEN, order, 2)


def _begin_turn(model: Model, games: Games) -> Games:
    """The games once the turn's time has passed, with its discards face up."""
    time = _get_floor_rule(model.settings, games, _TURN_TIME)
    figures = apply_consequences(games.turns, NO_COST._replace(time=time))
    # Doors are opened from the lowest number up, and cards are discarded from the highest down.
    order, hidden = _shuffle_unseen(games), (np.maximum(figures[CLOCK], 0) + figures[CLOSED]).astype(int)
    first_gone = np.take_along_axis(np.sort(order), np.minimum(hidden, order.shape[1] - 1)[:, None], 1)
    begun = games._replace(places=np.where((order >= first_gone) & (order < 2), DISCARDED, games.places), turns=figures)
    update_doors(model.settings, begun)
    return begun


def _heal(games: Games) -> Games:
    """The games after Healing at the start of a turn, wherever none of it is wasted."""
    figures = games.turns.copy()
    for seat in (0, 1):
        amount, health = HEALING_AT_START + figures[turns.FIRST_AID][seat], figures[turns.HEALTH][seat]
        heals = (figures[turns.FULL_HEALTH][seat] - health >= amount) & (figures[TOKENS] > 0)
        health += amount * heals
        figures[TOKENS] -= heals
    return games._replace(turns=figures)


def _deal_doors(settings: Settings, games: Games, wanted: Array | float) -> None:
    room = _get_floor_rule(settings, games, _DOOR_LIMIT) - games.turns[CLOSED] - games.turns[OPEN_DOORS.start]
    dealt = np.maximum(np.minimum(np.minimum(wanted, room), games.turns[CLOCK]), 0)
    games.turns[CLOSED] += dealt
    games.turns[CLOCK] -= dealt


def explore(settings: Settings, games: Games) -> Games:
    """The games after exploring."""
    time = _get_floor_rule(settings, games, _EXPLORE_TIME)
    games = games._replace(turns=apply_consequences(games.turns, NO_COST._replace(time=time)))
    _deal_doors(settings, games, np.inf)
    turns.store_dice(games.turns, get_traits(settings, games, "on_explore"))
    return games


def descend(model: Model, games: Games) -> Games:
    """The games as the next floor or the boss fight begins."""
    settings = model.settings
    games = change_parties(model, games, games.parties._replace(floor=games.parties.floor + 1))
    figures, (setting, floor, _, _) = games.turns, games.parties
    healed = figures[turns.HEALTH] + get_traits(settings, games, "heal_on_descent")
    figures[turns.HEALTH] = np.minimum(healed, figures[turns.FULL_HEALTH])
    games.places[(games.places == DISCARDED) | (games.places == DOOR)] = UNSEEN
    update_doors(settings, games)
    turns.store_dice(figures, get_traits(settings, games, "on_floor"))
    arrival_time = settings.floor_rules[setting, np.minimum(floor, settings.floors[setting] - 1), _ARRIVAL_TIME]
    figures[CLOCK], figures[CLOSED] = figures[turns.CARDS_LEFT] - arrival_time, 0
    at_boss = floor >= settings.floors[setting]
    figures[CLOCK:, at_boss] = figures[turns.STORED, at_boss] = figures[turns.STORED_ON_DAMAGE, at_boss] = 0
    return games._replace(turns=apply_consequences(figures))


def _open_doors(model: Model, games: Games, noise: float) -> tuple[Games, Array]:
    """Turn a door over, and then face its card or flee."""
    settings, each = model.settings, np.arange(games.size)
    opened, cards = games.take(each), _shuffle_unseen(games).argmin(1)
    opened.places[each, cards] = DOOR
    opened.turns[CLOSED] -= 1
    opened.turns[OPENING] = 0
    update_doors(settings, opened)
    is_rich = settings.xp[games.parties.setting, cards] >= get_traits(settings, games, "door_xp")
    turns.store_dice(opened.turns, get_traits(settings, games, "on_door") * is_rich)
    fled, rooms = opened.take(each), weigh_rooms(model, opened, cards, noise)
    _deal_doors(settings, fled, get_traits(settings, games, "doors_on_flee").sum(0))
    turns.store_dice(fled.turns, get_traits(settings, games, "on_flee"))
    return _choose(model, games, [_offer(model, each, fled), _Option(each, rooms.value, rooms)], noise)


def compute_returns(steps: list[Step], games: int, decay: float) -> list[Array]:
    """For each step, each game's backup, corrected by how far the later backups differ from the later values.

    These are the targets of TD(lambda), with `decay` as lambda. With a `decay` of 1, their mean is the chance of
    winning the fast game, with most of the luck of the dice taken out.
    """
    returns, correction = [], np.zeros(games)
    for step in reversed(steps):
        returns.append(step.backup + decay * correction[step.games.number])
        correction[step.games.number] = returns[-1] - step.value
    return returns[::-1]
