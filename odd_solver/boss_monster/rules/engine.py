"""The game loop: who moves, what they may do, and all that follows until someone must act again."""

from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from odd_solver.boss_monster.rules import chance, windows
from odd_solver.boss_monster.rules.actions import PASS, Action, Build, Cast, Choose, Draw, Pass, Use, Wait
from odd_solver.boss_monster.rules.chance import CHANCE_STEPS
from odd_solver.boss_monster.rules.choices import CHOICE_STEPS
from odd_solver.boss_monster.rules.phases import move_on
from odd_solver.boss_monster.rules.table import Table, Task
from odd_solver.boss_monster.rules.triggers import mark_used
from odd_solver.tabletop.game import CHANCE, OVER


def find_seat_to_move(table: Table) -> int:
    """Return the seat that acts next, or `CHANCE` or `OVER`."""
    if table.agenda:
        task = table.agenda[0]
        return CHANCE if task.step in CHANCE_STEPS else task.player
    return OVER if table.phase == "over" else windows.list_seats_to_ask(table)[0]


def list_actions(table: Table) -> Sequence[Action]:
    """Return every legal action. Where passing is allowed, it comes first."""
    if not table.agenda:
        return [] if table.phase == "over" else windows.list_actions(table, find_seat_to_move(table))
    task = table.agenda[0]
    if task.step in CHANCE_STEPS:
        return chance.list_results(table, task)
    choice = CHOICE_STEPS[task.step]
    answers = [answer if isinstance(answer, Build) else Choose(answer) for answer in choice.answers(table, task)]
    return [PASS, *answers] if choice.optional else answers


def apply_action(table: Table, action: Action) -> Table:
    """Return the table after an action that is known to be legal."""
    if not table.agenda:
        return settle(windows.apply_action(table, find_seat_to_move(table), action))
    return settle(finish_task(table, action))


def finish_task(table: Table, action: Action) -> Table:
    """Carry out the first task of the agenda with a legal answer or result, and nothing that follows from it."""
    task = table.agenda[0]
    table = replace(table, agenda=table.agenda[1:])
    if isinstance(action, Pass):
        return table
    if task.spends is not None:
        table, task = mark_used(table, task.player, task.spends), replace(task, spends=None)
    match action:
        case Draw():
            return CHANCE_STEPS[task.step].apply(table, task, action.card)
        case Choose() | Build():
            return CHOICE_STEPS[task.step].apply(table, task, action.target if isinstance(action, Choose) else action)
        case Cast() | Use() | Wait():
            raise AssertionError(f"{action!r} belongs in a window, but a task is waiting")
    assert_never(action)


def is_possible(table: Table, task: Task) -> bool:
    """Return whether a task can be done at all. A task that cannot be done is skipped."""
    if task.step in CHANCE_STEPS:
        return bool(CHANCE_STEPS[task.step].cards(table, task))
    return bool(CHOICE_STEPS[task.step].answers(table, task))


def settle(table: Table) -> Table:
    """Play on until a player must decide, a card must be drawn, or the game is over."""
    while table.phase != "over":
        if table.agenda:
            if is_possible(table, table.agenda[0]):
                break
            table = replace(table, agenda=table.agenda[1:])
        elif table.phase not in windows.WINDOW_PHASES:
            table = move_on(table)
        else:
            unheard = windows.list_seats_to_ask(table)
            for index, seat in enumerate(unheard):
                if windows.can_act(table, seat):
                    return replace(table, passed=(*table.passed, *unheard[:index])) if index else table
            table = replace(table, passed=())
            table = windows.resolve_next(table) if table.declared else move_on(table)
    return table
