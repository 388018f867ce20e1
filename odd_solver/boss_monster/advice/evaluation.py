"""Estimates a seat's chance to win the game, from the table at the end of a turn.

Each player gets a score, which is a weighted sum of features, plus a weight for each of her cards. A feature has one
weight for the start of the game and one for its end, and the two are blended as the heroes run out. The lead in score
over the best rival is the logarithm of the odds of winning. benchmarks/boss_monster_fit.py fits weights.toml.
"""

import tomllib
from collections.abc import Iterable
from functools import lru_cache
from importlib.resources import files
from math import exp, log
from operator import mul, sub
from typing import Final, NamedTuple

from odd_solver.boss_monster.advice.baseline_bot import KILLING_SPELLS
from odd_solver.boss_monster.advice.habits import HINDRANCES
from odd_solver.boss_monster.rules.actions import MAX_STACKS
from odd_solver.boss_monster.rules.cards import HEROES, ROOMS, SPELLS, TREASURES, list_heroes, sum_worth
from odd_solver.boss_monster.rules.dungeon import (
    compute_total_damage,
    find_cover_fault,
    list_rival_treasure,
    list_treasure,
)
from odd_solver.boss_monster.rules.heroes import count_heroes_left
from odd_solver.boss_monster.rules.table import Player, Table

WIN: Final = 20.0
"""The lead, in souls, that stands for a game that is won."""

_ODDS_PER_SOUL = 0.35
"""A lead of one soul adds about this much to the logarithm of the odds, in the middle of a game."""
_DISCOUNT = 0.9
"""The heroes of each later turn count for this share of those of the turn before."""
_GROWTH = 0.85
"""In each later turn, a dungeon is expected to gain this much damage from rooms that are still to be drawn."""
_PLAIN_DAMAGE = 2
"""Rooms with this much damage are common, so only the damage above it is a lasting advantage."""


class Features(NamedTuple):
    """What the estimate knows of one player. More of a feature is never worse, so wounds count as negative.

    `next_` is a total that is expected after the next turn, and `final_` one that is expected after all the others.
    """

    souls: float
    souls_over_7: float
    next_souls: float
    next_souls_over_6: float
    next_souls_over_8: float
    final_souls: float
    wounds: float
    wounds_over_2: float
    next_wounds: float
    next_wounds_over_3: float
    final_wounds: float
    final_wounds_over_4: float
    damage: float
    lasting_damage: float
    damage_in_hand: float
    lasting_damage_in_hand: float
    stacks: float
    rooms_in_hand: float
    killing_spells: float
    hindering_spells: float


class _Supply(NamedTuple):
    """The heroes in `town` and the `unseen` ones, how many are `left` in each deck, and how many come in a turn."""

    town: tuple[str, ...]
    unseen: tuple[str, ...]
    left: tuple[int, int]
    per_turn: int


_UNLIMITED_LIVES = {"final_souls": 0.3, "final_wounds": 0.3, "killing_spells": 0.2, "hindering_spells": 0.5}
"""With unlimited lives only the final score counts. These weights are guesses, and stand in for the fitted ones."""
_WEIGHTS = tomllib.loads(files(__package__).joinpath("weights.toml").read_text(encoding="utf-8"))
CARD_WEIGHTS: Final[dict[str, float]] = _WEIGHTS["cards"]


def estimate_win_chance(table: Table, seat: int) -> float:
    """Estimate the chance that a seat wins the game. With several rivals, only the best placed one counts."""
    if table.winner is not None or seat not in table.order:
        return float(table.winner == seat)
    weights = _blend_weights(measure_progress(table), "unlimited-lives" in table.variants)

    def score(own: int) -> float:
        cards = sum([CARD_WEIGHTS.get(card, 0.0) for card in list_weighted_cards(table.players[own])])
        return float(cards + sum(map(mul, weights, measure_features(table, own))))

    return _logistic(score(seat) - max(map(score, table.rivals(seat))))


def convert_to_lead(chance: float) -> float:
    """Return the lead in souls that gives this chance of winning, from `-WIN` to `WIN`."""
    if not 0 < chance < 1:
        return WIN if chance else -WIN
    return max(-WIN, min(WIN, log(chance / (1 - chance)) / _ODDS_PER_SOUL))


def measure_progress(table: Table) -> float:
    """Return the share of the heroes that have left their decks."""
    return 1 - sum(count_heroes_left(table)) / len(list_heroes(len(table.players), "hard-mode" in table.variants))


def list_weighted_cards(player: Player) -> list[str]:
    """Return a player's boss, her top rooms and her spells."""
    spells = [card for card in player.hand if card in SPELLS]
    return [player.boss or "", *[stack.rooms[0] for stack in player.dungeon], *spells]


def measure_features(table: Table, seat: int) -> Features:
    """Measure the features of one player."""
    player = table.players[seat]
    souls, wounds, damage = sum_worth(player.souls), sum_worth(player.wounds), compute_total_damage(player)
    rooms = [card for card in player.hand if card in ROOMS]
    tops = tuple([stack.rooms[0] for stack in player.dungeon])
    first, second, *_ = *sorted([_estimate_gain(tops, card) for card in rooms], reverse=True), 0, 0
    killing = sum([card in KILLING_SPELLS for card in player.hand])
    hindered = max([_count_hindrances(table.players[rival]) for rival in table.rivals(seat)])
    reach = damage + first + 1.5 * min(killing, 2) - min(hindered, 2)
    soon_dead, soon_alive, late_dead, late_alive = _forecast_visits(table, seat, reach, second / 2)
    next_souls, next_wounds = souls + soon_dead, wounds + soon_alive
    return Features(
        souls=souls,
        souls_over_7=max(0, souls - 7),
        next_souls=next_souls,
        next_souls_over_6=max(0, next_souls - 6),
        next_souls_over_8=max(0, next_souls - 8),
        final_souls=next_souls + late_dead,
        wounds=-wounds,
        wounds_over_2=-max(0, wounds - 2),
        next_wounds=-next_wounds,
        next_wounds_over_3=-max(0, next_wounds - 3),
        final_wounds=-next_wounds - late_alive,
        final_wounds_over_4=-max(0, next_wounds + late_alive - 4),
        damage=min(damage, 16),
        lasting_damage=_sum_lasting_damage(tops),
        damage_in_hand=first + second / 2,
        lasting_damage_in_hand=_sum_lasting_damage(rooms),
        stacks=len(tops),
        rooms_in_hand=min(len(rooms), 4),
        killing_spells=killing,
        hindering_spells=_count_hindrances(player),
    )


def _count_hindrances(player: Player) -> int:
    return sum([card in HINDRANCES for card in player.hand])


def _sum_lasting_damage(rooms: Iterable[str]) -> int:
    return sum([max(0, ROOMS[card].damage - _PLAIN_DAMAGE) for card in rooms])


def _forecast_visits(table: Table, seat: int, reach: float, later_gain: float) -> tuple[float, float, float, float]:
    """Return the souls and the wounds that a seat can expect in the next turn, and then those of the later turns.

    Its dungeon deals `reach` in the next turn, and `later_gain` more after it.
    """
    player = table.players[seat]
    next_souls = next_wounds = later_souls = later_wounds = 0.0
    leads = map(sub, list_treasure(player), list_rival_treasure(table, seat))
    supply = _Supply(table.town, table.hero_deck, count_heroes_left(table), len(table.players))
    outlook = _forecast_heroes(supply, reach, later_gain)
    for lead, (soon_dead, soon_alive, late_dead, late_alive) in zip(leads, outlook, strict=True):
        soon, late = _estimate_lure_chances(lead)
        next_souls += soon * soon_dead
        next_wounds += soon * soon_alive
        later_souls += late * late_dead
        later_wounds += late * late_alive
    for hero in player.queue:
        dies = _estimate_kill_chance(reach - HEROES[hero].health, later=False)
        next_souls += HEROES[hero].worth * dies
        next_wounds += HEROES[hero].worth * (1 - dies)
    return next_souls, next_wounds, later_souls, later_wounds


@lru_cache(maxsize=256)
def _blend_weights(progress: float, unlimited_lives: bool) -> tuple[float, ...]:
    if unlimited_lives:
        return tuple(_UNLIMITED_LIVES.get(name, 0.0) for name in Features._fields)
    pairs = (_WEIGHTS["features"][name] for name in Features._fields)
    return tuple(early * (1 - progress) + late * progress for early, late in pairs)


@lru_cache(maxsize=8192)
def _estimate_gain(tops: tuple[str, ...], card: str) -> int:
    """Estimate the damage that a room adds to a dungeon with these top rooms, in place of the weakest it can cover."""
    monsters = sum(ROOMS[top].kind == "monster" for top in tops)

    def estimate_damage(room: str | None) -> int:
        return 0 if room is None else monsters if room == "monsters-ballroom" else ROOMS[room].damage

    places = tops if len(tops) == MAX_STACKS else (None, *tops)
    lost = [estimate_damage(below) for below in places if not find_cover_fault(card, below)]
    return max(0, estimate_damage(card) - min(lost)) if lost else 0


@lru_cache(maxsize=1024)
def _forecast_heroes(supply: _Supply, reach: float, later_gain: float) -> list[list[float]]:
    """Return, for each treasure, the worth of the heroes that a dungeon would kill and let through if it lured them.

    Each entry has those two figures for the next turn, when the dungeon deals `reach`, and then for the later turns.
    """
    outlook = [[0.0] * 4 for _ in TREASURES]
    for hero, later, share, turn in _list_arrivals(supply):
        if sought := HEROES[hero].treasure:
            dies = _estimate_kill_chance(reach + later * later_gain + _GROWTH * turn - HEROES[hero].health, later=later)
            row = outlook[TREASURES.index(sought)]
            row[2 * later] += share * dies
            row[2 * later + 1] += share * (1 - dies)
    return outlook


@lru_cache(maxsize=64)
def _list_arrivals(supply: _Supply) -> list[tuple[str, bool, float, float]]:
    """List each hero to come, with whether that is after the next turn, its discounted worth, and its mean delay."""
    arrivals = [(hero, False, float(HEROES[hero].worth), 0.0) for hero in supply.town]
    start = 0
    for epic, left in enumerate(supply.left):
        heroes = [hero for hero in supply.unseen if HEROES[hero].epic == epic]
        turns = [position // supply.per_turn for position in range(start, start + left)]
        start += left
        for later in (False, True):
            if delays := [turn for turn in turns if (turn > 0) == later]:
                weight = sum(_DISCOUNT**turn for turn in delays)
                delay = sum(turn * _DISCOUNT**turn for turn in delays) / weight
                arrivals += [(hero, later, HEROES[hero].worth * weight / len(heroes), delay) for hero in heroes]
    return arrivals


@lru_cache(maxsize=64)
def _estimate_lure_chances(lead: int) -> tuple[float, float]:
    """Estimate the chance to lure a hero in the next turn and in a later one, from the lead in its treasure."""
    return _logistic(1.75 * (lead - 0.5)), _logistic(lead - 0.5)


def _estimate_kill_chance(surplus: float, *, later: bool) -> float:
    """Estimate the chance that a hero dies in the next turn or `later`, from the damage to spare."""
    return _logistic((0.5 if later else 1.2) * (surplus + 1))


def _logistic(odds: float) -> float:
    return 1 / (1 + exp(min(50.0, -odds)))
