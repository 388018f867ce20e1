"""Estimates how good the end of a turn is for one seat, in souls. The weights are guesses, checked by simulation."""

from functools import lru_cache
from math import exp

from odd_solver.boss_monster.rules.cards import HEROES, ROOMS, TREASURES, sum_worth
from odd_solver.boss_monster.rules.dungeon import compute_total_damage, count_treasure
from odd_solver.boss_monster.rules.table import Player, Stack, Table

WIN = 20.0

_WOUND_COSTS = (0.0, 1.0, 2.2, 3.8, 6.0)
"""These are the costs of having 0 to 4 wounds. Each wound costs more than the one before."""
_LATER_WOUND = 1.4
_LURE_SLOPE = 1.2
_KILL_SLOPE = 0.9
_PER_DAMAGE = 0.25
_USEFUL_DAMAGE = 14
_PER_ROOM = 0.2
_PER_SPELL_HELD = 0.45
_PER_ROOM_HELD = (0.06, 0.06)
"""A room in hand is worth the first figure, plus the second for each point of its damage."""
_GROWTH = 1.5
"""A dungeon is expected to gain this much damage in a turn."""
_HORIZON = ((1, 0.8), (2, 0.5), (3, 0.3), (4, 0.15))
"""Each pair has a number of turns ahead, and the weight of the heroes who come in that turn."""


def evaluate(table: Table, seat: int) -> float:
    """Return the seat's lead over its best rival. A seat that has won gets `WIN`, and one that has lost `-WIN`."""
    if table.winner is not None or seat not in table.order:
        return WIN if table.winner == seat else -WIN
    dungeons = {
        other: _summarize_dungeon(table.players[other].boss, table.players[other].dungeon) for other in table.order
    }
    upcoming = _list_upcoming_heroes(table.town, table.hero_deck, len(table.players))

    def evaluate_seat(own: int) -> float:
        strength, icons = dungeons[own]
        rivals = [dungeons[rival][1] for rival in table.rivals(own)]
        lure_chances = [
            _estimate_lure_chance(count - max(rival[index] for rival in rivals)) for index, count in enumerate(icons)
        ]
        ahead = sum(
            weight * lure_chances[sought] * _evaluate_lured_hero(strength + growth - health)
            for sought, health, growth, weight in upcoming
        )
        return _evaluate_player(table.players[own], strength) + ahead

    return max(-WIN, min(WIN, evaluate_seat(seat) - max(map(evaluate_seat, table.rivals(seat)))))


def _evaluate_player(player: Player, strength: int) -> float:
    """Value a player's souls, wounds, dungeon, hand and queue. `strength` is the dungeon's total damage."""
    per_card, per_damage = _PER_ROOM_HELD
    hand = sum(per_card + per_damage * ROOMS[card].damage if card in ROOMS else _PER_SPELL_HELD for card in player.hand)
    waiting = sum(
        HEROES[hero].worth * _evaluate_lured_hero(strength + _GROWTH - HEROES[hero].health) for hero in player.queue
    )
    dungeon = _PER_DAMAGE * min(strength, _USEFUL_DAMAGE) + _PER_ROOM * len(player.dungeon)
    return (
        sum_worth(player.souls)
        - _WOUND_COSTS[min(sum_worth(player.wounds), len(_WOUND_COSTS) - 1)]
        + dungeon
        + hand
        + waiting
    )


@lru_cache(maxsize=4096)
def _summarize_dungeon(boss: str, dungeon: tuple[Stack, ...]) -> tuple[int, tuple[int, ...]]:
    """Return the total damage of a dungeon, and its icons of each treasure."""
    player = Player(boss, dungeon=dungeon)
    return compute_total_damage(player), tuple(count_treasure(player, sought) for sought in TREASURES)


@lru_cache(maxsize=256)
def _list_upcoming_heroes(
    town: tuple[str, ...], deck: tuple[str, ...], per_turn: int
) -> list[tuple[int, int, float, float]]:
    """List the heroes that may come in the next turns.

    Each is a tuple of the index of its treasure, its health, the damage that a dungeon gains by then, and a weight.
    """
    shares = {(hero, 1): _HORIZON[0][1] for hero in town}
    decks = [[hero for hero in deck if HEROES[hero].epic == epic] for epic in (False, True)]
    for turn, weight in _HORIZON:
        for position in range((turn - 1) * per_turn, min(turn * per_turn, len(deck))):
            source = decks[position >= len(decks[0])]
            for hero in source:
                shares[hero, turn] = shares.get((hero, turn), 0.0) + weight / len(source)
    return [
        (TREASURES.index(sought), HEROES[hero].health, _GROWTH * turn, share * HEROES[hero].worth)
        for (hero, turn), share in shares.items()
        if (sought := HEROES[hero].treasure)
    ]


@lru_cache(maxsize=64)
def _estimate_lure_chance(lead: int) -> float:
    """Estimate the chance to lure a later hero, from the present lead in its treasure."""
    return 1 / (1 + exp(_LURE_SLOPE * (0.5 - lead)))


@lru_cache(maxsize=256)
def _evaluate_lured_hero(surplus: float) -> float:
    """Value a lured hero, between a wound and a soul, from how far the expected damage exceeds its health."""
    dies = 1 / (1 + exp(min(50.0, -_KILL_SLOPE * (surplus + 0.5))))
    return dies - _LATER_WOUND * (1 - dies)
