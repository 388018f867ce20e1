"""The goals of the exact search. Each has an upper bound, which is a score that no line from a position can beat.

A bound that is too high only costs time. One that is too low would make the search miss the best line.
"""

from collections import Counter
from collections.abc import Callable
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from odd_solver.boss_monster.rules.actions import MAX_STACKS
from odd_solver.boss_monster.rules.cards import SPELLS, UNKNOWN_HEROES, WORTH, sum_worth
from odd_solver.boss_monster.rules.dungeon import compute_damage, pushes_back
from odd_solver.boss_monster.rules.heroes import count_heroes_left
from odd_solver.boss_monster.rules.phases import FATAL_WOUNDS, SOULS_TO_WIN
from odd_solver.boss_monster.rules.table import Table

Score = tuple[int, ...]

_EPIC_WORTH = 2
_MANY = 99
_EARLY_RETRIEVERS = ("dracolich-lair", "monstrous-monument", "xyzax", "king-croak")
"""These cards bring another card back to the hand, which helps this turn only while the build phase lasts."""


class Outcome(IntEnum):
    """Whether a seat has lost, plays on or has won at the end of a turn."""

    LOSS = 0
    OPEN = 1
    WIN = 2


class Goal(NamedTuple):
    """`score` rates the end of a turn. `upper_bound` bounds that score from a window in which no play is declared."""

    score: Callable[[Table], Score]
    upper_bound: Callable[[Table], Score]


def get_outcome(seat: int, end: Table) -> Outcome:
    """Return whether a seat has won, has lost or plays on."""
    if end.winner is not None:
        return Outcome.WIN if end.winner == seat else Outcome.LOSS
    return Outcome.OPEN if seat in end.order else Outcome.LOSS


def make_standing_goal(seat: int) -> Goal:
    """Aim at the best outcome, then at the greatest lead in score over the best rival, then at the best own score."""

    def score(end: Table) -> Score:
        own, *rivals = (end.players[other].score for other in _list_own_seat_first(end, seat))
        return get_outcome(seat, end), own - max(rivals), own

    return Goal(score, partial(_bound_standing, seat))


def make_outcome_goal(seat: int, wanted: Outcome) -> Goal:
    """Aim at this outcome or a better one."""
    return Goal(
        lambda end: (get_outcome(seat, end) >= wanted,), lambda table: (_bound_standing(seat, table)[0] >= wanted,)
    )


def make_kill_goal(hero: str, owner: int) -> Goal:
    """Aim at the death of a hero, as a soul of `owner`. A wound that is later healed into a soul does not count."""

    def score(table: Table) -> Score:
        ends = [fate.end for fate in table.fates if fate.hero == hero]
        return (hero in table.players[owner].souls and ends[-1:] != ["wound"],)

    def find_bound(table: Table) -> Score:
        in_reach = table.phase == "build" or _may_level_up(table, owner) or hero in _list_incoming_heroes(table, owner)
        return (in_reach or hero in table.players[owner].souls,)

    return Goal(score, find_bound)


def _list_own_seat_first(table: Table, seat: int) -> list[int]:
    return [seat, *(other for other in range(len(table.players)) if other != seat)]


def _bound_standing(seat: int, table: Table) -> Score:
    """Return an upper bound on the score of `make_standing_goal`."""
    rivals = [table.players[rival] for rival in table.rivals(seat)]
    if table.phase == "build" and any(len(rival.dungeon) == MAX_STACKS and not rival.levelled for rival in rivals):
        return Outcome.WIN, _MANY, _MANY  # A rival's level-up is still to come, and could do anything.
    playable = _count_playable(table, seat)
    souls, own = _bound_own_score(table, seat, playable)
    worst = {other: _bound_rival_score(table, other, playable) for other in _list_own_seat_first(table, seat)[1:]}
    all_out = all(worst[rival][0] >= FATAL_WOUNDS for rival in table.rivals(seat))
    may_win = souls >= SOULS_TO_WIN or all_out or sum(count_heroes_left(table)) <= playable["seducia"]
    return Outcome.WIN if may_win else Outcome.OPEN, own - max(score for _, score in worst.values()), own


def _may_level_up(table: Table, seat: int) -> bool:
    player = table.players[seat]
    return not player.levelled and (table.phase == "build" or len(player.dungeon) == MAX_STACKS)


def _count_playable(table: Table, seat: int) -> Counter[str]:
    """Count how often the seat might still use each card this turn, its boss's level-up included."""
    me, building = table.players[seat], table.phase == "build"
    # The rivals' known cards count too, since the seat might steal one.
    hands = (card for other in table.order for card in table.players[other].hand)
    playable = Counter(card for card in hands if building or card in SPELLS)
    playable.update(card for stack in me.dungeon for card in (*stack.rooms, stack.face_down) if card)
    if me.boss and _may_level_up(table, seat):
        playable[me.boss] = 1
    if playable["dark-altar"] or (building and any(playable[card] for card in _EARLY_RETRIEVERS)):
        again = [card for card in (*playable, *table.discards) if building or card in SPELLS]
        playable.update(dict.fromkeys([*again, *["vampire-bordello"] * playable["king-croak"]], _MANY))
    return playable


def _list_incoming_heroes(table: Table, seat: int) -> tuple[str, ...]:
    """Return the heroes that may still walk through a dungeon this turn, apart from any raised from the dead."""
    player = table.players[seat]
    if table.phase == "build":
        return player.queue + table.town
    if seat not in table.order[table.order.index(table.active) :]:
        return ()
    return (table.visit.hero, *player.queue) if table.visit and seat == table.active else player.queue


def _bound_own_score(table: Table, seat: int, playable: Counter[str]) -> tuple[int, int]:
    """Return the most souls, and the best score, that the seat can reach."""
    me = table.players[seat]
    gain = sum_worth(_list_incoming_heroes(table, seat)) + _EPIC_WORTH * (playable["seducia"] + playable["gorgona"] > 0)
    healed = sum_worth(_pick_most_valuable(me.wounds, playable["vampire-bordello"])) if gain else 0
    return sum_worth(me.souls) + gain + healed, me.score + gain + 2 * healed


def _bound_rival_score(table: Table, seat: int, playable: Counter[str]) -> tuple[int, int]:
    """Return the most wounds, and the lowest score, that a rival can be brought to."""
    player, building = table.players[seat], table.phase == "build"
    if seat not in table.order:
        return sum_worth(player.wounds), player.score
    incoming = _list_incoming_heroes(table, seat)
    survivors = tuple(hero for hero in incoming if _may_survive(table, seat, hero, playable))
    stoppable = building or playable["fear"] or playable["trepidation"] or player.barred
    doomed = () if stoppable else tuple(hero for hero in incoming if hero not in survivors)

    revivals = playable["zombie-prison"] + playable["zombie-attack"] * building
    dead = player.souls + tuple(hero for hero in incoming if hero not in survivors)
    walks_again = building or seat in table.order[table.order.index(table.active) :]
    risen = tuple(hero for hero in dead if walks_again and _may_survive(table, seat, hero, playable, raised=True))
    # A hero raised after a dungeon's adventure stays out of its souls. But nothing can be played after the adventure of
    # the last player, so that player kills again every raised hero that cannot survive.
    lost = risen if seat == table.order[-1] and not stoppable else dead
    wounds = sum_worth(survivors) + sum_worth(_pick_most_valuable(risen, revivals))
    return sum_worth(player.wounds) + wounds, player.score + sum_worth(doomed) - wounds - sum_worth(
        _pick_most_valuable(lost, revivals)
    )


def _may_survive(table: Table, seat: int, hero: str, playable: Counter[str], *, raised: bool = False) -> bool:
    """Return whether the `playable` cards might bring a hero through a rival's dungeon alive.

    `raised` says that the hero has been raised from the dead, and so starts again at the entrance.
    """
    building = table.phase == "build"
    if (
        hero in UNKNOWN_HEROES
        or playable["freeze"]
        or (building and (playable["robobo"] or playable["centipede-tunnel"]))
    ):
        return True
    player, start, dealt = table.players[seat], 0, 0
    if (visit := table.visit) and visit.hero == hero and not raised:
        start, dealt = visit.room + visit.inside, visit.damage
    for slot in range(start, len(player.dungeon)):
        dealt += compute_damage(player, slot)
        if not raised and pushes_back(player, slot) and hero not in player.dungeon[slot].met:
            dealt += compute_damage(player, slot - 1)
    boosts = ("assassin", "zombie-attack") if raised and building else ("assassin",)
    return dealt < table.health(hero) + sum(playable[spell] * SPELLS[spell].amount for spell in boosts)


def _pick_most_valuable(heroes: tuple[str, ...], count: int) -> tuple[str, ...]:
    return tuple(sorted(heroes, key=lambda hero: -WORTH[hero])[:count])
