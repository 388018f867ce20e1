"""What the exact search aims at, each with a ceiling: a score that no line from a position can beat.

A ceiling may be too high, which costs time, but never too low.
"""

from collections import Counter
from collections.abc import Callable
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from odd_solver.boss_monster.rules.actions import MAX_STACKS
from odd_solver.boss_monster.rules.cards import HEROES, SPELLS, worth
from odd_solver.boss_monster.rules.dungeon import damage, pushes_back
from odd_solver.boss_monster.rules.phases import FATAL_WOUNDS, SOULS_TO_WIN
from odd_solver.boss_monster.rules.table import Table

Score = tuple[int, ...]

_EPIC_WORTH = 2
_MANY = 99
_EARLY_RETRIEVERS = ("dracolich-lair", "monstrous-monument", "xyzax", "king-croak")
"""What they bring back is of use this turn only while the build phase lasts."""


class Result(IntEnum):
    """How a turn leaves one seat."""

    LOSS = 0
    OPEN = 1
    WIN = 2


class Goal(NamedTuple):
    """The `score` of the end of a turn, and its `ceiling` in a window with no declared play."""

    score: Callable[[Table], Score]
    ceiling: Callable[[Table], Score]


def result(seat: int, end: Table) -> Result:
    """Whether a seat has won, has lost or plays on."""
    if end.winner is not None:
        return Result.WIN if end.winner == seat else Result.LOSS
    return Result.OPEN if seat in end.order else Result.LOSS


def best_standing(seat: int) -> Goal:
    """The best result; then the greatest lead over the best rival, in souls less wounds; then the best own score."""

    def score(end: Table) -> Score:
        own, *rivals = (end.players[other].score for other in _own_first(end, seat))
        return result(seat, end), own - max(rivals), own

    return Goal(score, partial(_standing_ceiling, seat))


def at_least(seat: int, wanted: Result) -> Goal:
    """A result, or a better one."""
    return Goal(
        lambda end: (result(seat, end) >= wanted,), lambda table: (_standing_ceiling(seat, table)[0] >= wanted,)
    )


def soul_of(hero: str, owner: int) -> Goal:
    """That a hero dies and is scored by `owner`. A wound that is healed later is no kill."""

    def score(table: Table) -> Score:
        ends = [fate.end for fate in table.fates if fate.hero == hero]
        return (hero in table.players[owner].souls and ends[-1:] != ["wound"],)

    def ceiling(table: Table) -> Score:
        in_reach = table.phase == "build" or _level_up_due(table, owner) or hero in _walkers(table, owner)
        return (in_reach or hero in table.players[owner].souls,)

    return Goal(score, ceiling)


def _own_first(table: Table, seat: int) -> list[int]:
    return [seat, *(other for other in range(len(table.players)) if other != seat)]


def _standing_ceiling(seat: int, table: Table) -> Score:
    rivals = [table.players[rival] for rival in table.rivals(seat)]
    if table.phase == "build" and any(len(rival.dungeon) == MAX_STACKS and not rival.levelled for rival in rivals):
        return Result.WIN, _MANY, _MANY  # A rival's level-up is still to come, and could do anything.
    kit = _kit(table, seat)
    souls, own = _own_best(table, seat, kit)
    worst = {other: _rival_worst(table, other, kit) for other in _own_first(table, seat)[1:]}
    all_out = all(worst[rival][0] >= FATAL_WOUNDS for rival in table.rivals(seat))
    may_win = souls >= SOULS_TO_WIN or all_out or len(table.hero_deck) <= kit["seducia"]
    return Result.WIN if may_win else Result.OPEN, own - max(score for _, score in worst.values()), own


def _level_up_due(table: Table, seat: int) -> bool:
    player = table.players[seat]
    return not player.levelled and (table.phase == "build" or len(player.dungeon) == MAX_STACKS)


def _kit(table: Table, seat: int) -> Counter[str]:
    """How often the seat might yet bring each card, its boss included, to bear this turn."""
    me, building = table.players[seat], table.phase == "build"
    hands = (card for other in table.order for card in table.players[other].hand)  # A known one could be stolen.
    kit = Counter(card for card in hands if building or card in SPELLS)
    kit.update(card for stack in me.dungeon for card in (*stack.rooms, stack.face_down) if card)
    if me.boss and _level_up_due(table, seat):
        kit[me.boss] = 1
    if kit["dark-altar"] or (building and any(kit[card] for card in _EARLY_RETRIEVERS)):
        again = [card for card in (*kit, *table.discards) if building or card in SPELLS]
        kit.update(dict.fromkeys([*again, *["vampire-bordello"] * kit["king-croak"]], _MANY))
    return kit


def _walkers(table: Table, seat: int) -> tuple[str, ...]:
    """The heroes that may yet walk through a dungeon this turn, unless they are raised from the dead."""
    player = table.players[seat]
    if table.phase == "build":
        return player.queue + table.town
    if seat not in table.order[table.order.index(table.active) :]:
        return ()
    return (table.visit.hero, *player.queue) if table.visit and seat == table.active else player.queue


def _own_best(table: Table, seat: int, kit: Counter[str]) -> tuple[int, int]:
    """The most souls, and the best score, that the seat can reach."""
    me = table.players[seat]
    gain = worth(_walkers(table, seat)) + _EPIC_WORTH * (kit["seducia"] + kit["gorgona"] > 0)
    healed = worth(_most_valuable(me.wounds, kit["vampire-bordello"])) if gain else 0
    return worth(me.souls) + gain + healed, me.score + gain + 2 * healed


def _rival_worst(table: Table, seat: int, kit: Counter[str]) -> tuple[int, int]:
    """The most wounds, and the lowest score, that a rival can be brought to."""
    player, building = table.players[seat], table.phase == "build"
    if seat not in table.order:
        return worth(player.wounds), player.score
    walkers = _walkers(table, seat)
    survivors = tuple(hero for hero in walkers if _may_survive(table, seat, hero, kit))
    stoppable = building or kit["fear"] or kit["trepidation"] or player.barred
    doomed = () if stoppable else tuple(hero for hero in walkers if hero not in survivors)

    raisings = kit["zombie-prison"] + kit["zombie-attack"] * building
    dead = player.souls + tuple(hero for hero in walkers if hero not in survivors)
    walks_again = building or seat in table.order[table.order.index(table.active) :]
    risen = tuple(hero for hero in dead if walks_again and _may_survive(table, seat, hero, kit, raised=True))
    # The last in the order kills again every hero that cannot survive, as no window follows that player's adventure.
    lost = risen if seat == table.order[-1] and not stoppable else dead
    wounds = worth(survivors) + worth(_most_valuable(risen, raisings))
    return worth(player.wounds) + wounds, player.score + worth(doomed) - wounds - worth(_most_valuable(lost, raisings))


def _may_survive(table: Table, seat: int, hero: str, kit: Counter[str], *, raised: bool = False) -> bool:
    building = table.phase == "build"
    if kit["freeze"] or (building and (kit["robobo"] or kit["centipede-tunnel"])):
        return True
    player, start, dealt = table.players[seat], 0, 0
    if (visit := table.visit) and visit.hero == hero and not raised:
        start, dealt = visit.room + visit.inside, visit.damage
    for slot in range(start, len(player.dungeon)):
        dealt += damage(player, slot)
        if not raised and pushes_back(player, slot) and hero not in player.dungeon[slot].met:
            dealt += damage(player, slot - 1)
    boosts = ("assassin", "zombie-attack") if raised and building else ("assassin",)
    return dealt < table.health(hero) + sum(kit[spell] * SPELLS[spell].amount for spell in boosts)


def _most_valuable(heroes: tuple[str, ...], count: int) -> tuple[str, ...]:
    return tuple(sorted(heroes, key=lambda hero: -HEROES[hero].worth)[:count])
