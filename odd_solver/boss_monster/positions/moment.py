"""Works out how far the setup or the turn of a position has come, so that its player is the one to move."""

from msgspec.structs import replace

from odd_solver.boss_monster.rules.engine import is_possible
from odd_solver.boss_monster.rules.phases import OPENING_DISCARDS, OPENING_ROOMS, OPENING_SPELLS
from odd_solver.boss_monster.rules.table import Player, Table, Task, update_player
from odd_solver.boss_monster.rules.wording import format_player
from odd_solver.tabletop.errors import BadRequest, Impossible

_DEALT = OPENING_ROOMS + OPENING_SPELLS


def has_placed(player: Player) -> bool:
    """Return whether a player has a room face down."""
    return any(stack.face_down for stack in player.dungeon)


def find_active_seat(table: Table, mover: int) -> int:
    """Return the seat that must be active, or that most likely is, if a position does not say."""
    if table.phase == "adventure":
        return next((seat for seat in table.order if table.players[seat].queue), mover)
    if table.phase != "build":
        return table.order[0]
    placed = [seat for seat in table.order if has_placed(table.players[seat])]
    return placed[-1] if mover in placed else mover


def count_usual_builds(table: Table, seat: int) -> int:
    """Return how many rooms a player may still place this turn, if no spell has given her more."""
    to_come = table.order[table.order.index(table.active) :] if table.phase == "build" else ()
    return int(seat in to_come and not table.building_banned and not has_placed(table.players[seat]))


def give_move(table: Table, mover: int) -> Table:
    """Give each player her usual builds and, in a window, let all who are asked before the `mover` pass."""
    for seat in table.order:
        table = update_player(table, seat, builds=count_usual_builds(table, seat))
    for seat in table.order[table.order.index(table.active) + 1 :] if table.phase == "build" else ():
        if has_placed(table.players[seat]):
            boss = format_player(table, seat)
            raise Impossible(f"rooms are placed in XP order, so {boss} cannot have one face down yet")
    if table.agenda:
        return table
    if table.phase in ("deal", "setup"):
        return replace(table, agenda=_list_setup_tasks(table, mover))
    asked = table.priority()
    passed = asked[: asked.index(mover)] + [play.player for play in table.declared[-1:] if play.player != mover]
    return replace(table, passed=tuple(dict.fromkeys(passed)))


def _list_setup_tasks(table: Table, mover: int) -> tuple[Task, ...]:
    """Return what is left of the setup. The size of a hand shows how many of its discards are still to be made."""
    seats = [mover, *table.rivals(mover)]
    if table.phase == "deal":
        if not table.players[mover].offered:
            raise BadRequest("every boss is chosen before a card is dealt, so name the one that each rival has kept")
        return tuple(Task("keep-boss", seat) for seat in seats if table.players[seat].offered)
    if any(stack.rooms for player in table.players for stack in player.dungeon):
        raise Impossible("no room lies face up until the setup is over")
    if any(len(player.hand) + len(player.dungeon) > _DEALT for player in table.players):
        raise Impossible(f"a player is dealt {_DEALT} cards, and holds no more in the setup")
    kept = _DEALT if "keep-seven" in table.variants else _DEALT - OPENING_DISCARDS
    tasks = [Task("discard-card", seat) for seat in seats for _ in table.players[seat].hand[kept:]]
    mulligan = Task("mulligan", mover)
    if "mulligan" in table.variants and len(table.players[mover].hand) == _DEALT and is_possible(table, mulligan):
        tasks.insert(0, mulligan)
    builders = table.order
    if not tasks or tasks[0].player != mover:
        builders = builders[builders.index(mover) + 1 :]
        tasks.insert(0, Task("first-room", mover))
        if table.players[mover].dungeon or not is_possible(table, tasks[0]):
            raise BadRequest("the player to move has no card to discard and no first room to place", field="phase")
    tasks += [Task("first-room", seat) for seat in builders if not table.players[seat].dungeon]
    return (*tasks, *(Task("turn-over", seat) for seat in table.order))
