"""The course of a game: the setup, the five phases of a turn, and the end."""

from collections.abc import Sequence
from typing import Final, assert_never

from msgspec.structs import replace

from odd_solver.boss_monster.rules import heroes
from odd_solver.boss_monster.rules.building import reveal
from odd_solver.boss_monster.rules.cards import BOSSES, sum_worth
from odd_solver.boss_monster.rules.dungeon import has_active_room
from odd_solver.boss_monster.rules.table import Player, Stack, Table, Task, schedule, update_player

SOULS_TO_WIN: Final = 10
FATAL_WOUNDS: Final = 5
OPENING_ROOMS: Final = 5
OPENING_SPELLS: Final = 2
OPENING_DISCARDS: Final = 2
_OPENING_HAND = ("draw-room",) * OPENING_ROOMS + ("draw-spell",) * OPENING_SPELLS
_RANDOM_DISCARDS = ("lay-out-room",) * 4 + ("lay-out-spell",) * 2


def get_xp(player: Player) -> int:
    """Return the XP of a player's boss."""
    return BOSSES[player.boss].xp if player.boss else 0


def sort_by_xp(players: Sequence[Player], seats: Sequence[int]) -> tuple[int, ...]:
    """Sort seats by the XP of their bosses, the highest first."""
    return tuple(sorted(seats, key=lambda seat: -get_xp(players[seat])))


def move_on(table: Table) -> Table:
    """Take the next step of the turn, once no task is left and everyone has passed."""
    match table.phase:
        case "adventure":
            return heroes.step_hero(table) if heroes.get_current_hero(table) else _activate_next_player(table)
        case "build":
            return _activate_next_player(update_player(table, table.active, builds=0))
        case "deal":
            return _set_up(table)
        case "setup" | "turn-over":
            return reveal(replace(table, phase="reveal"), table.order)
        case "start":
            for seat in table.order:
                table = update_player(table, seat, builds=1)
            return replace(table, phase="build")
        case "reveal" if table.turn == 0:
            return _start_turn(table)
        case "reveal":
            return replace(heroes.bait(table), phase="adventure", active=table.order[0], fates=())
        case "end" | "over":
            return _check_for_winner(table)
    assert_never(table.phase)


def _make_tasks(table: Table, *steps: str) -> list[Task]:
    return [Task(step, seat) for seat in table.order for step in steps]


def _set_up(table: Table) -> Table:
    order = sort_by_xp(table.players, table.order)
    table = replace(table, phase="setup", order=order, active=order[0])
    tasks = _make_tasks(table, *_OPENING_HAND)
    if "mulligan" in table.variants:
        tasks += _make_tasks(table, "mulligan")
    if "keep-seven" in table.variants:
        tasks += [Task(step, order[0]) for step in _RANDOM_DISCARDS]
    else:
        tasks += _make_tasks(table, *("discard-card",) * OPENING_DISCARDS)
    return schedule(table, *tasks, *_make_tasks(table, "first-room"), *_make_tasks(table, "turn-over"))


def _start_turn(table: Table) -> Table:
    first = table.order[0]
    arrivals = [Task("reveal-hero", first)] * len(table.players)
    draws = [
        Task("pick-deck", seat, "haunted-library")
        if has_active_room(table.players[seat], "haunted-library")
        else Task("draw-room", seat)
        for seat in table.order
    ]
    players = tuple(replace(player, gained_soul=False) for player in table.players)
    table = replace(table, phase="start", turn=table.turn + 1, active=first, players=players, town_stirred=False)
    return schedule(table, *arrivals, *draws)


def _activate_next_player(table: Table) -> Table:
    """Make the next player active or, after the last one, end the phase."""
    following = table.order[table.order.index(table.active) + 1 :]
    if following:
        return replace(table, active=following[0], waiting=())
    if table.phase == "build":
        return schedule(replace(table, phase="turn-over"), *_make_tasks(table, "turn-over"))
    return _end_turn(table)


def _clear_turn_effects(player: Player) -> Player:
    dungeon = tuple(Stack(stack.rooms) for stack in player.dungeon)
    return replace(player, dungeon=dungeon, damage_bonus=0, doublings=0, barred=False)


def _end_turn(table: Table) -> Table:
    players = tuple(map(_clear_turn_effects, table.players))
    table = replace(table, phase="end", players=players, extra_health=(), building_banned=False, waiting=())
    if "machinations" in table.variants:
        table = schedule(table, *_make_tasks(table, "machinate"))
    return reveal(table, table.order)  # A room that is active again can bring a level-up.


def _check_for_winner(table: Table) -> Table:
    """Put out the players with too many wounds, and then end the game or start the next turn."""
    players, heroes_left = table.players, any(heroes.count_heroes_left(table))
    if "unlimited-lives" in table.variants:
        left, finalists, ended = table.order, [], not heroes_left
    else:
        left = tuple(seat for seat in table.order if sum_worth(players[seat].wounds) < FATAL_WOUNDS)
        finalists = [seat for seat in left if sum_worth(players[seat].souls) >= SOULS_TO_WIN]
        stalled = not (heroes_left or table.town_stirred or any(players[seat].queue for seat in left))
        ended = bool(finalists) or len(left) <= 1 or stalled
    if not ended:
        return _start_turn(replace(table, order=left))
    winner = max(finalists or left or table.order, key=lambda seat: (players[seat].score, -get_xp(players[seat])))
    return replace(table, phase="over", order=left, winner=winner)
