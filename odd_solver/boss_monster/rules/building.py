"""Rooms coming and going: placed, revealed, built at once, and destroyed."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from odd_solver.boss_monster.rules.actions import MAX_STACKS, Build
from odd_solver.boss_monster.rules.cards import ROOMS, UNKNOWN
from odd_solver.boss_monster.rules.dungeon import active_rooms, covered, places
from odd_solver.boss_monster.rules.hands import give, holdable, take, to_discards
from odd_solver.boss_monster.rules.heroes import leave_room, stands_in
from odd_solver.boss_monster.rules.table import Play, Stack, Table, Task, schedule, with_player, with_stack
from odd_solver.boss_monster.rules.triggers import effects, fire, other_slots, set_off


def builds_of(table: Table, seat: int, cards: Iterable[str]) -> list[Build]:
    """Each way to build one of these rooms."""
    return [Build(card, on) for card in cards for on in places(table.players[seat], card)]


def buildable(table: Table, seat: int, *, face_down: bool) -> list[str]:
    """The distinct rooms that a player may hold. An unknown one can stay unknown while it is face down."""
    rooms = [card for card in holdable(table, seat, "room") if card in ROOMS]
    return [UNKNOWN["room"], *rooms] if face_down and UNKNOWN["room"] in table.players[seat].hand else rooms


def place(table: Table, seat: int, build: Build) -> Table:
    """The table with a room from a hand face down."""
    table = take(table, seat, build.card)
    if build.on is None:
        return with_player(table, seat, dungeon=(Stack(face_down=build.card), *table.players[seat].dungeon))
    return with_stack(table, seat, build.on, face_down=build.card)


def take_back(table: Table, seat: int, only: str | None = None) -> Table:
    """The table with a player's face-down rooms, or `only` those of one card, back in hand."""
    for slot, stack in reversed(list(enumerate(table.players[seat].dungeon))):
        if stack.face_down and only in (None, stack.face_down):
            table = with_stack(give(table, seat, stack.face_down), seat, slot, face_down=None)
            if not stack.rooms:
                table = _close_gap(table, seat, slot)
    return table


def reveal(table: Table, seats: Sequence[int]) -> Table:
    """The table with these players' rooms turned over, and with their level-ups and build effects as tasks."""
    tasks: list[Task] = []
    for seat in seats:
        table, cards = _turn_face_up(table, seat)
        player = table.players[seat]
        if player.boss and not player.levelled and len(active_rooms(player)) == MAX_STACKS:
            table = with_player(table, seat, levelled=True)
            cards.append(player.boss)
        tasks += effects(table, seat, cards)
    return schedule(table, *tasks)


def _turn_face_up(table: Table, seat: int) -> tuple[Table, list[str]]:
    if not any(stack.face_down for stack in table.players[seat].dungeon):
        return table, []
    table = take_back(table, seat, UNKNOWN["room"])  # Still unknown only if no unseen room could lie there.
    dungeon = table.players[seat].dungeon
    new = {slot: stack.face_down for slot, stack in enumerate(dungeon) if stack.face_down}
    built = tuple(covered(stack, new[slot]) if slot in new else stack for slot, stack in enumerate(dungeon))
    table, cards = set_off(with_player(table, seat, dungeon=built), seat, "built", list(new))
    for slot, card in new.items():
        if ROOMS[card].kind == "monster":
            table, watchers = set_off(table, seat, "monster-built", other_slots(table, seat, slot))
            cards += watchers
    return table, cards


def build_at_once(table: Table, seat: int, build: Build) -> Table:
    """The table with a room built face up."""
    return reveal(place(table, seat, build), [seat])


def destroy(table: Table, seat: int, slot: int, *, killing: bool = False) -> Table:
    """The table without the top room of a stack. A hero in it leaves first, and dies there if `killing`."""
    if stands_in(table, seat, slot):
        table = leave_room(table, killed=killing)
        table = replace(table, agenda=tuple(replace(task, spends=None) for task in table.agenda))  # That room is gone.
    table = fire(table, seat, "room-destroyed", other_slots(table, seat, slot))
    stack = table.players[seat].dungeon[slot]
    declared = [replace(play, wasted=True) if _depends_on(play, seat, slot) else play for play in table.declared]
    table = replace(to_discards(table, stack.rooms[0]), declared=tuple(declared))
    if len(stack.rooms) == 1:
        return _close_gap(table, seat, slot)
    used = tuple(height for height in stack.used if height < len(stack.rooms))
    return with_stack(table, seat, slot, rooms=stack.rooms[1:], bonus=0, used=used, met=())


def _depends_on(play: Play, seat: int, slot: int) -> bool:
    return (seat, slot) in ((play.player, play.room), (play.target.player, play.target.room))


def _close_gap(table: Table, seat: int, gap: int) -> Table:
    """Remove a stack, and renumber all that points past it."""

    def moved(owner: int | None, slot: int | None) -> int | None:
        return slot - 1 if owner == seat and slot is not None and slot > gap else slot

    def renumbered(play: Play) -> Play:
        target = replace(play.target, room=moved(play.target.player, play.target.room))
        return replace(play, room=moved(play.player, play.room), target=target)

    visit = table.visit and replace(table.visit, room=moved(table.active, table.visit.room))
    table = replace(table, visit=visit, declared=tuple(map(renumbered, table.declared)))
    dungeon = table.players[seat].dungeon
    return with_player(table, seat, dungeon=dungeon[:gap] + dungeon[gap + 1 :])
