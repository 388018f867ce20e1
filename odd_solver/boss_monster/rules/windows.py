"""Windows, which are the moments in which players may declare spells and abilities.

This module says who is asked, what they may do, and in which order the declared plays resolve.
"""

from collections.abc import Iterator
from typing import assert_never

from msgspec.structs import replace

from odd_solver.boss_monster.rules import building, hands
from odd_solver.boss_monster.rules.actions import PASS, WAIT, Action, Build, Cast, Choose, Draw, Pass, Use, Wait
from odd_solver.boss_monster.rules.cards import SPELLS
from odd_solver.boss_monster.rules.heroes import get_current_hero
from odd_solver.boss_monster.rules.plays import carry_out, list_targets
from odd_solver.boss_monster.rules.table import Play, Table, schedule, update_player
from odd_solver.boss_monster.rules.triggers import list_other_slots, make_triggered_tasks, mark_used, trigger_rooms

WINDOW_PHASES = ("build", "adventure")


def list_seats_to_ask(table: Table) -> list[int]:
    """Return the seats that have not passed in this window, in order of priority."""
    return [seat for seat in table.priority() if seat not in table.passed and seat not in table.waiting]


def may_build(table: Table, seat: int) -> bool:
    """Return whether a player may place a room now."""
    return table.phase == "build" and seat == table.active and table.players[seat].builds > 0 and not table.declared


def may_wait(table: Table) -> bool:
    """Return whether a player may pass for the rest of a hero's visit."""
    return table.phase == "adventure" and not table.declared and get_current_hero(table) is not None


def is_declared(table: Table, seat: int, slot: int) -> bool:
    """Return whether a room's ability is declared and has yet to resolve."""
    return any((play.player, play.room) == (seat, slot) and not play.wasted for play in table.declared)


def list_plays(table: Table, seat: int) -> Iterator[Cast | Use]:
    """Yield the spells and abilities that a player could declare."""
    player = table.players[seat]
    for card in hands.list_candidates(table, player.hand):
        if card in SPELLS and table.phase in SPELLS[card].phases:
            for target in list_targets(table, seat, card):
                yield Cast(card, target)
    for slot, stack in enumerate(player.dungeon):
        if (room := stack.room) and room.trigger == "use" and not stack.spent and not is_declared(table, seat, slot):
            for target in list_targets(table, seat, room.id, slot):
                yield Use(slot, target)


def can_act(table: Table, seat: int) -> bool:
    """Return whether a player can do anything but pass. One who cannot is not asked."""
    return may_build(table, seat) or next(list_plays(table, seat), None) is not None


def list_actions(table: Table, seat: int) -> list[Action]:
    """Return all that a player may do in the window."""
    rooms = building.list_buildable_rooms(table, seat, face_down=True) if may_build(table, seat) else []
    passes: list[Action] = [PASS, WAIT] if may_wait(table) else [PASS]
    return [*passes, *building.list_builds(table, seat, rooms), *list_plays(table, seat)]


def apply_action(table: Table, seat: int, action: Action) -> Table:
    """Return the table after one of the actions that are legal in a window."""
    match action:
        case Pass():
            return replace(table, passed=(*table.passed, seat))
        case Wait():
            return replace(table, waiting=(*table.waiting, seat))
        case Cast() | Use():
            return declare(table, seat, action)
        case Build():
            table = update_player(building.place_room(table, seat, action), seat, builds=table.players[seat].builds - 1)
            return replace(table, passed=())
        case Choose() | Draw():
            raise AssertionError(f"{action!r} answers a task, but the agenda is empty")
    assert_never(action)


def make_play(table: Table, seat: int, action: Cast | Use) -> Play:
    """Return the play that an action declares."""
    number = max((play.number for play in table.declared), default=0) + 1
    if isinstance(action, Cast):
        return Play(number, seat, action.card, action.target)
    return Play(number, seat, table.players[seat].dungeon[action.room].rooms[0], action.target, action.room)


def declare(table: Table, seat: int, action: Cast | Use) -> Table:
    """Declare a play, which the other players may then answer."""
    play = make_play(table, seat, action)
    table = hands.take(table, seat, action.card) if isinstance(action, Cast) else mark_used(table, seat, action.room)
    return replace(table, declared=(*table.declared, play), passed=(seat,), waiting=())


def resolve_next(table: Table) -> Table:
    """Resolve one declared play: the latest that cancels a spell, or else the earliest of the player with priority."""
    cancels = [play for play in table.declared if play.target.play is not None]
    play = cancels[-1] if cancels else min(table.declared, key=lambda play: table.priority().index(play.player))
    table = replace(table, declared=tuple(other for other in table.declared if other is not play))
    lands = _is_still_valid(table, play)
    if play.card in SPELLS:
        table, watchers = trigger_rooms(table, play.player, "spell-cast", list_other_slots(table, play.player, None))
        table = schedule(hands.add_to_discards(table, play.card), *make_triggered_tasks(table, play.player, watchers))
    return carry_out(table, play) if lands else table


def _is_still_valid(table: Table, play: Play) -> bool:
    """Return whether the room and the target of a play are still as they must be for it to take effect."""
    if play.wasted or (play.room is not None and table.players[play.player].dungeon[play.room].deactivated):
        return False
    return play.target in list_targets(table, play.player, play.card, play.room)
