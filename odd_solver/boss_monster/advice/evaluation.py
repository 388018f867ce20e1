"""How good the end of a turn looks for one seat, in souls. The weights are judgement, checked by simulation."""

from functools import lru_cache
from math import exp

from odd_solver.boss_monster.rules.cards import HEROES, ROOMS, TREASURES, worth
from odd_solver.boss_monster.rules.dungeon import total_damage, treasure
from odd_solver.boss_monster.rules.table import Player, Stack, Table

WIN = 20.0

_WOUNDS = (0.0, 1.0, 2.2, 3.8, 6.0)
"""What 0 to 4 wounds cost: each is worse than the last."""
_LATER_WOUND = 1.4
_LURE_SLOPE = 1.2
_KILL_SLOPE = 0.9
_PER_DAMAGE = 0.25
_USEFUL_DAMAGE = 14
_PER_ROOM = 0.2
_PER_SPELL_HELD = 0.45
_PER_ROOM_HELD = (0.06, 0.06)
"""For the card, and for each point of its damage."""
_GROWTH = 1.5
"""The damage that a dungeon gains in a turn."""
_HORIZON = ((1, 0.8), (2, 0.5), (3, 0.3), (4, 0.15))
"""Turns ahead, and how much the heroes who come then count."""


def evaluate(table: Table, seat: int) -> float:
    """The seat's lead over its best rival, or `WIN` or its negative if the game is decided for it."""
    if table.winner is not None or seat not in table.order:
        return WIN if table.winner == seat else -WIN
    shapes = {other: _shape(table.players[other].boss, table.players[other].dungeon) for other in table.order}
    coming = _coming(table.town, table.hero_deck, len(table.players))

    def merit(own: int) -> float:
        strength, icons = shapes[own]
        rivals = [shapes[rival][1] for rival in table.rivals(own)]
        pull = [_lure(count - max(rival[index] for rival in rivals)) for index, count in enumerate(icons)]
        ahead = sum(
            weight * pull[sought] * _gain(strength + growth - health) for sought, health, growth, weight in coming
        )
        return _assets(table.players[own], strength) + ahead

    return max(-WIN, min(WIN, merit(seat) - max(map(merit, table.rivals(seat)))))


def _assets(player: Player, strength: int) -> float:
    per_card, per_damage = _PER_ROOM_HELD
    hand = sum(per_card + per_damage * ROOMS[card].damage if card in ROOMS else _PER_SPELL_HELD for card in player.hand)
    waiting = sum(HEROES[hero].worth * _gain(strength + _GROWTH - HEROES[hero].health) for hero in player.queue)
    dungeon = _PER_DAMAGE * min(strength, _USEFUL_DAMAGE) + _PER_ROOM * len(player.dungeon)
    return worth(player.souls) - _WOUNDS[min(worth(player.wounds), len(_WOUNDS) - 1)] + dungeon + hand + waiting


@lru_cache(maxsize=4096)
def _shape(boss: str, dungeon: tuple[Stack, ...]) -> tuple[int, tuple[int, ...]]:
    player = Player(boss, dungeon=dungeon)
    return total_damage(player), tuple(treasure(player, sought) for sought in TREASURES)


@lru_cache(maxsize=256)
def _coming(town: tuple[str, ...], deck: tuple[str, ...], per_turn: int) -> list[tuple[int, int, float, float]]:
    """The heroes of the next turns, as treasure, health, the growth of a dungeon by then, and weight."""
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
def _lure(lead: int) -> float:
    """The chance to lure a later hero, given the lead in its treasure now."""
    return 1 / (1 + exp(_LURE_SLOPE * (0.5 - lead)))


@lru_cache(maxsize=256)
def _gain(surplus: float) -> float:
    """What a lured hero is worth, given the damage expected beyond its health: from a wound to a soul."""
    dies = 1 / (1 + exp(min(50.0, -_KILL_SLOPE * (surplus + 0.5))))
    return dies - _LATER_WOUND * (1 - dies)
