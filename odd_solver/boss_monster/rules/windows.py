"""Windows for spells and abilities: who is asked, what they may do, and in which order plays resolve."""

from collections.abc import Iterator
from typing import assert_never

from msgspec.structs import replace

from odd_solver.boss_monster.rules import building, hands
from odd_solver.boss_monster.rules.actions import PASS, WAIT, Action, Build, Cast, Choose, Draw, Pass, Use, Wait
from odd_solver.boss_monster.rules.cards import SPELLS
from odd_solver.boss_monster.rules.heroes import walker
from odd_solver.boss_monster.rules.plays import carry_out, targets
from odd_solver.boss_monster.rules.table import Play, Table, schedule, with_player
from odd_solver.boss_monster.rules.triggers import effects, other_slots, set_off, spend

WINDOW_PHASES = ("build", "adventure")


def unheard(table: Table) -> list[int]:
    """Those who have not passed in this window, the next first."""
    return [seat for seat in table.priority() if seat not in table.passed and seat not in table.waiting]


def may_build(table: Table, seat: int) -> bool:
    """Whether a player may place a room now."""
    return table.phase == "build" and seat == table.active and table.players[seat].builds > 0 and not table.declared


def may_wait(table: Table) -> bool:
    """Whether there is a visit to sit out."""
    return table.phase == "adventure" and not table.declared and walker(table) is not None


def in_use(table: Table, seat: int, slot: int) -> bool:
    """Whether a room's ability is declared and has yet to resolve."""
    return any((play.player, play.room) == (seat, slot) and not play.wasted for play in table.declared)


def plays(table: Table, seat: int) -> Iterator[Cast | Use]:
    """The spells and abilities that a player could declare."""
    player = table.players[seat]
    for card in hands.candidates(table, player.hand):
        if card in SPELLS and table.phase in SPELLS[card].phases:
            for target in targets(table, seat, card):
                yield Cast(card, target)
    for slot, stack in enumerate(player.dungeon):
        if (room := stack.room) and room.trigger == "use" and not stack.spent and not in_use(table, seat, slot):
            for target in targets(table, seat, room.id, slot):
                yield Use(slot, target)


def has_a_say(table: Table, seat: int) -> bool:
    """Whether a player is asked at all."""
    return may_build(table, seat) or next(plays(table, seat), None) is not None


def options(table: Table, seat: int) -> list[Action]:
    """All that a player may do in the window."""
    rooms = building.buildable(table, seat, face_down=True) if may_build(table, seat) else []
    passes: list[Action] = [PASS, WAIT] if may_wait(table) else [PASS]
    return [*passes, *building.builds_of(table, seat, rooms), *plays(table, seat)]


def act(table: Table, seat: int, action: Action) -> Table:
    """The table after one of the `options`."""
    match action:
        case Pass():
            return replace(table, passed=(*table.passed, seat))
        case Wait():
            return replace(table, waiting=(*table.waiting, seat))
        case Cast() | Use():
            return _declare(table, seat, action)
        case Build():
            table = with_player(building.place(table, seat, action), seat, builds=table.players[seat].builds - 1)
            return replace(table, passed=())
        case Choose() | Draw():
            raise AssertionError(f"{action!r} answers a task, but the agenda is empty")
    assert_never(action)


def as_play(table: Table, seat: int, action: Cast | Use) -> Play:
    """The play that an action declares."""
    number = max((play.number for play in table.declared), default=0) + 1
    if isinstance(action, Cast):
        return Play(number, seat, action.card, action.target)
    return Play(number, seat, table.players[seat].dungeon[action.room].rooms[0], action.target, action.room)


def _declare(table: Table, seat: int, action: Cast | Use) -> Table:
    play = as_play(table, seat, action)
    table = hands.take(table, seat, action.card) if isinstance(action, Cast) else spend(table, seat, action.room)
    return replace(table, declared=(*table.declared, play), passed=(seat,), waiting=())


def resolve_next(table: Table) -> Table:
    """The table after one declared play: the latest cancel, or else the earliest play of whoever has priority."""
    cancels = [play for play in table.declared if play.target.play is not None]
    play = cancels[-1] if cancels else min(table.declared, key=lambda play: table.priority().index(play.player))
    table = replace(table, declared=tuple(other for other in table.declared if other is not play))
    lands = _lands(table, play)
    if play.card in SPELLS:
        table, watchers = set_off(table, play.player, "spell-cast", other_slots(table, play.player, None))
        table = schedule(hands.to_discards(table, play.card), *effects(table, play.player, watchers))
    return carry_out(table, play) if lands else table


def _lands(table: Table, play: Play) -> bool:
    if play.wasted or (play.room is not None and table.players[play.player].dungeon[play.room].deactivated):
        return False
    return play.target in targets(table, play.player, play.card, play.room)
