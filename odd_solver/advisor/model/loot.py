"""The choice of loot in the fast game."""

from collections.abc import Iterator

import numpy as np

from odd_solver.advisor.model import heroes, turns
from odd_solver.advisor.model.games import (
    AS_POTION,
    HELD,
    SPENT,
    Games,
    change_parties,
    get_traits,
    is_known,
)
from odd_solver.advisor.model.parties import BONUS_DICE, PRICE, count_free_slots
from odd_solver.advisor.model.settings import ITEM, POTION, SKILL, XP, Model, Settings
from odd_solver.advisor.network import Array
from odd_solver.game.damage import MAX_TOKENS
from odd_solver.game.table import LAST_LEVEL

NO_CARD = -1

_LEAST_XP_KEPT = 2  # A level is paid with whole cards, so a smaller surplus is wasted.


def list_looted_games(model: Model, games: Games, cards: Array) -> tuple[Array, Games]:
    """Each way to take each game's card: the row of its game, and the game afterwards, with any new level."""
    settings = model.settings
    choices = [np.broadcast_arrays(*choice) for choice in _list_choices(settings, games, cards)]
    rows, way, seat, old = map(np.concatenate, zip(*choices, strict=True))
    looted, card, each = games.take(rows), cards[rows], np.arange(len(rows))
    setting, figures = looted.parties.setting, looted.turns
    looted.parties.heroes[each, seat] += settings.gains[setting, card, way] - settings.gains[setting, old, way]
    looted.places[each[old != NO_CARD], old[old != NO_CARD]] = SPENT
    looted.places[each, card] = np.select([way == XP, way == POTION], [SPENT, AS_POTION], HELD + 2 * way + seat)
    figures[turns.XP_HELD] += settings.xp[setting, np.where(way == XP, card, old)]
    figures[turns.CARDS_LEFT] -= 1

    price = settings.levels[setting, looted.parties.level, PRICE]
    surplus = figures[turns.XP_HELD] - price
    advances = surplus >= 0
    figures[turns.XP_HELD] = np.where(advances, surplus * (surplus >= _LEAST_XP_KEPT), surplus + price)
    most_tokens = np.maximum(figures[turns.TOKENS], MAX_TOKENS)
    figures[turns.TOKENS] = np.minimum(figures[turns.TOKENS] + advances + (way == POTION), most_tokens)
    gains_level = advances & (looted.parties.level < LAST_LEVEL - 1)
    turns.store_dice(figures, get_traits(settings, looted, "on_level") * gains_level)
    return rows, change_parties(model, looted, looted.parties._replace(level=looted.parties.level + gains_level))


def _list_choices(settings: Settings, games: Games, cards: Array) -> Iterator[tuple[Array | int, ...]]:
    """Groups of choices, each as the rows of its games, the way to take the card, the seat and the card replaced."""
    setting, places, each = games.parties.setting, games.places, np.arange(games.size)
    gains, free = settings.gains[setting, cards], count_free_slots(settings, games.parties)
    limits = settings.levels[setting, games.parties.level, None, :BONUS_DICE]
    is_full = (games.parties.heroes[:, :, heroes.HELD] >= limits) & (free == 0)
    yield each, XP, 0, NO_CARD
    is_potion = gains[:, POTION, heroes.POTION_TYPES] > 0
    yield each[is_potion & ~is_known(settings, setting, places, AS_POTION)[each, cards]], POTION, 0, NO_CARD
    for seat in (0, 1):
        is_new = ~is_known(settings, setting, places, HELD + 2 * SKILL + seat)[each, cards]
        for way, offered in ((ITEM, True), (SKILL, is_new & (gains[:, SKILL, heroes.SKILLS_HELD] > 0))):
            yield each[offered & (free[:, seat, way] > 0)], way, seat, NO_CARD
            rows, old = np.nonzero((places == HELD + 2 * way + seat) & (offered & is_full[:, seat, way])[:, None])
            if way == ITEM:
                kept = _select_item_swaps(settings, games, rows, cards[rows], old, seat)
                rows, old = rows[kept], old[kept]
            yield rows, way, seat, old


def _select_item_swaps(settings: Settings, games: Games, rows: Array, new: Array, old: Array, seat: int) -> Array:
    """The indices of the swaps of an item that are worth weighing: of like items, only the one with the most XP."""
    setting, stats = games.parties.setting[rows], settings.gains[:, :, ITEM, : heroes.FULL_HEALTH + 1]
    change, xp = stats[setting, new] - stats[setting, old], settings.xp[setting, old]
    is_useful = change.any(1) | (xp > settings.xp[setting, new])
    is_safe = games.turns[turns.HEALTH][seat, rows] + change[:, heroes.FULL_HEALTH] > 0
    order = np.lexsort((-xp, *change.T, rows))
    is_first = np.diff(np.c_[rows, change][order], axis=0, prepend=-1).any(1)
    selected: Array = order[is_first & (is_useful & is_safe)[order]]
    return selected


def drain_items(model: Model, games: Games, cards: Array) -> Games:
    """The games once each card that drains an item has turned one into XP: that with the least health and most XP."""
    settings, setting = model.settings, games.parties.setting
    is_item = (games.places >= HELD) & (games.places < HELD + 2 * SKILL)
    rows = np.flatnonzero((settings.drains[setting, cards] > 0) & is_item.any(1))
    if not rows.size:
        return games
    games, setting = games.take(np.arange(games.size)), setting[rows]
    worth = settings.gains[setting, :, ITEM, heroes.FULL_HEALTH] * 10 - settings.xp[setting]
    item = np.where(is_item[rows], worth, np.inf).argmin(1)
    games.parties.heroes[rows, games.places[rows, item] - HELD] -= settings.gains[setting, item, ITEM]
    games.places[rows, item] = SPENT
    games.turns[turns.XP_HELD, rows] += settings.xp[setting, item]
    drained = games.take(rows)
    drained = change_parties(model, drained, drained.parties)
    games.party_inputs[rows], games.turns[:, rows] = drained.party_inputs, drained.turns
    return games
