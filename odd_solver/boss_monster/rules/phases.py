"""The course of a game: the setup, the five phases of a turn, and the end."""

from collections.abc import Sequence
from typing import Final, assert_never

from msgspec.structs import replace

from odd_solver.boss_monster.rules import heroes
from odd_solver.boss_monster.rules.building import reveal
from odd_solver.boss_monster.rules.cards import BOSSES, worth
from odd_solver.boss_monster.rules.dungeon import shows
from odd_solver.boss_monster.rules.table import Player, Stack, Table, Task, schedule, with_player

SOULS_TO_WIN: Final = 10
FATAL_WOUNDS: Final = 5
_OPENING_HAND = ("draw-room",) * 5 + ("draw-spell",) * 2
_OPENING_DISCARDS = ("discard-card",) * 2


def xp(player: Player) -> int:
    """The XP of a player's boss."""
    return BOSSES[player.boss].xp if player.boss else 0


def by_xp(players: Sequence[Player], seats: Sequence[int]) -> tuple[int, ...]:
    """Seats in XP order."""
    return tuple(sorted(seats, key=lambda seat: -xp(players[seat])))


def move_on(table: Table) -> Table:
    """The table one step further, when no task is left and nobody wants to play anything."""
    match table.phase:
        case "adventure":
            return heroes.step_hero(table) if heroes.walker(table) else _next_active(table)
        case "build":
            return _next_active(with_player(table, table.active, builds=0))
        case "deal":
            return _set_up(table)
        case "setup" | "turn-over":
            return reveal(replace(table, phase="reveal"), table.order)
        case "start":
            for seat in table.order:
                table = with_player(table, seat, builds=1)
            return replace(table, phase="build")
        case "reveal" if table.turn == 0:
            return _start_turn(table)
        case "reveal":
            return replace(heroes.bait(table), phase="adventure", active=table.order[0], fates=())
        case "end" | "over":
            return _judge(table)
    assert_never(table.phase)


def _for_each(table: Table, *steps: str) -> list[Task]:
    return [Task(step, seat) for seat in table.order for step in steps]


def _set_up(table: Table) -> Table:
    order = by_xp(table.players, table.order)
    table = replace(table, phase="setup", order=order, active=order[0])
    rounds = (_OPENING_HAND, _OPENING_DISCARDS, ("first-room",), ("turn-over",))
    return schedule(table, *(task for steps in rounds for task in _for_each(table, *steps)))


def _start_turn(table: Table) -> Table:
    first = table.order[0]
    arrivals = [Task("reveal-hero", first)] * len(table.players)
    draws = [
        Task("pick-deck", seat, "haunted-library")
        if shows(table.players[seat], "haunted-library")
        else Task("draw-room", seat)
        for seat in table.order
    ]
    players = tuple(replace(player, gained_soul=False) for player in table.players)
    table = replace(table, phase="start", turn=table.turn + 1, active=first, players=players, town_stirred=False)
    return schedule(table, *arrivals, *draws)


def _next_active(table: Table) -> Table:
    following = table.order[table.order.index(table.active) + 1 :]
    if following:
        return replace(table, active=following[0], waiting=())
    if table.phase == "build":
        return schedule(replace(table, phase="turn-over"), *_for_each(table, "turn-over"))
    return _end_turn(table)


def _rested(player: Player) -> Player:
    dungeon = tuple(Stack(stack.rooms) for stack in player.dungeon)
    return replace(player, dungeon=dungeon, damage_bonus=0, doublings=0, barred=False)


def _end_turn(table: Table) -> Table:
    players = tuple(map(_rested, table.players))
    table = replace(table, phase="end", players=players, extra_health=(), building_banned=False, waiting=())
    if "machinations" in table.variants:
        table = schedule(table, *_for_each(table, "machinate"))
    return reveal(table, table.order)  # A room that is active again can bring a level-up.


def _judge(table: Table) -> Table:
    players = table.players
    left = tuple(seat for seat in table.order if worth(players[seat].wounds) < FATAL_WOUNDS)
    stalled = not (table.hero_deck or table.town_stirred or any(players[seat].queue for seat in left))
    finalists = [seat for seat in left if worth(players[seat].souls) >= SOULS_TO_WIN]
    if not finalists and len(left) > 1 and not stalled:
        return _start_turn(replace(table, order=left))
    winner = max(finalists or left or table.order, key=lambda seat: (players[seat].score, -xp(players[seat])))
    return replace(table, phase="over", order=left, winner=winner)
