"""Placing, revealing and destroying rooms."""

from collections.abc import Container, Iterable, Sequence

from msgspec.structs import replace

from odd_solver.boss_monster.rules.actions import MAX_STACKS, Build
from odd_solver.boss_monster.rules.cards import ROOMS, UNKNOWN
from odd_solver.boss_monster.rules.dungeon import cover_stack, list_active_rooms, list_build_slots
from odd_solver.boss_monster.rules.hands import PLACEHOLDERS, add_to_discards, give, list_possibly_held, take
from odd_solver.boss_monster.rules.heroes import leave_room, stands_in
from odd_solver.boss_monster.rules.table import Play, Stack, Table, Task, schedule, update_player, update_stack
from odd_solver.boss_monster.rules.triggers import (
    list_other_slots,
    make_triggered_tasks,
    schedule_triggers,
    trigger_rooms,
)


def list_builds(table: Table, seat: int, cards: Iterable[str]) -> list[Build]:
    """Return each way to build one of these rooms."""
    return [Build(card, on) for card in cards for on in list_build_slots(table.players[seat], card)]


def list_buildable_rooms(table: Table, seat: int, *, face_down: bool) -> list[str]:
    """Return the distinct rooms that a player may hold. A room that is built `face_down` may stay unknown."""
    rooms = [card for card in list_possibly_held(table, seat, "room") if card in ROOMS]
    return [UNKNOWN["room"], *rooms] if face_down and UNKNOWN["room"] in table.players[seat].hand else rooms


def place_room(table: Table, seat: int, build: Build) -> Table:
    """Move a room from a player's hand into the dungeon, face down."""
    table = take(table, seat, build.card)
    if build.on is None:
        return update_player(table, seat, dungeon=(Stack(face_down=build.card), *table.players[seat].dungeon))
    return update_stack(table, seat, build.on, face_down=build.card)


def take_back(table: Table, seat: int, only: Container[str] | None = None) -> Table:
    """Return a player's face-down rooms to the hand. `only` limits this to some cards."""
    for slot, stack in reversed(list(enumerate(table.players[seat].dungeon))):
        if stack.face_down and (only is None or stack.face_down in only):
            table = update_stack(give(table, seat, stack.face_down), seat, slot, face_down=None)
            if not stack.rooms:
                table = _close_gap(table, seat, slot)
            elif stack.rooms[0] in PLACEHOLDERS:
                table = schedule(table, Task("uncover", seat))
    return table


def reveal(table: Table, seats: Sequence[int]) -> Table:
    """Turn over the face-down rooms of these players, and schedule their level-ups and build effects."""
    tasks: list[Task] = []
    for seat in seats:
        table, cards = _turn_face_up(table, seat)
        player = table.players[seat]
        if player.boss and not player.levelled and len(list_active_rooms(player)) == MAX_STACKS:
            table = update_player(table, seat, levelled=True)
            cards.append(player.boss)
        tasks += make_triggered_tasks(table, seat, cards)
    return schedule(table, *tasks)


def _turn_face_up(table: Table, seat: int) -> tuple[Table, list[str]]:
    """Turn over a player's rooms, and return the table with the cards whose effects this sets off."""
    if not any(stack.face_down for stack in table.players[seat].dungeon):
        return table, []
    # A face-down room that is still unnamed is a blank of the exact search, or fits no unseen card. It is not built.
    table = take_back(table, seat, PLACEHOLDERS)
    dungeon = table.players[seat].dungeon
    new = {slot: stack.face_down for slot, stack in enumerate(dungeon) if stack.face_down}
    built = tuple(cover_stack(stack, new[slot]) if slot in new else stack for slot, stack in enumerate(dungeon))
    table, cards = trigger_rooms(update_player(table, seat, dungeon=built), seat, "built", list(new))
    for slot, card in new.items():
        if ROOMS[card].kind == "monster":
            table, watchers = trigger_rooms(table, seat, "monster-built", list_other_slots(table, seat, slot))
            cards += watchers
    return table, cards


def build_at_once(table: Table, seat: int, build: Build) -> Table:
    """Build a room face up, without waiting for the reveal."""
    return reveal(place_room(table, seat, build), [seat])


def destroy(table: Table, seat: int, slot: int, *, killing: bool = False) -> Table:
    """Discard the top room of a stack. A hero in it leaves first, and dies there if `killing` is set."""
    if stands_in(table, seat, slot):
        table = leave_room(table, killed=killing)
        # The room is about to go, so its death effect must not mark the room under it as used.
        table = replace(table, agenda=tuple(replace(task, spends=None) for task in table.agenda))
    table = schedule_triggers(table, seat, "room-destroyed", list_other_slots(table, seat, slot))
    stack = table.players[seat].dungeon[slot]
    declared = [replace(play, wasted=True) if _depends_on(play, seat, slot) else play for play in table.declared]
    table = replace(add_to_discards(table, stack.rooms[0]), declared=tuple(declared))
    if len(stack.rooms) == 1:
        return _close_gap(table, seat, slot)
    used, unboosted = (
        tuple(height for height in marks if height < len(stack.rooms)) for marks in (stack.used, stack.unboosted)
    )
    table = update_stack(table, seat, slot, rooms=stack.rooms[1:], bonus=0, used=used, met=(), unboosted=unboosted)
    return schedule(table, Task("uncover", seat, stack.rooms[0])) if stack.rooms[1] in PLACEHOLDERS else table


def _depends_on(play: Play, seat: int, slot: int) -> bool:
    return (seat, slot) in ((play.player, play.room), (play.target.player, play.target.room))


def _close_gap(table: Table, seat: int, gap: int) -> Table:
    """Remove an empty stack, and renumber every reference to a room behind it."""

    def shift(owner: int | None, slot: int | None) -> int | None:
        return slot - 1 if owner == seat and slot is not None and slot > gap else slot

    def renumber(play: Play) -> Play:
        target = replace(play.target, room=shift(play.target.player, play.target.room))
        return replace(play, room=shift(play.player, play.room), target=target)

    visit = table.visit and replace(table.visit, room=shift(table.active, table.visit.room))
    table = replace(table, visit=visit, declared=tuple(map(renumber, table.declared)))
    dungeon = table.players[seat].dungeon
    return update_player(table, seat, dungeon=dungeon[:gap] + dungeon[gap + 1 :])
