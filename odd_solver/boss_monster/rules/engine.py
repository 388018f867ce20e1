"""The loop that joins the rules: who moves, what they may do, and all that follows until someone must act again."""

from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from odd_solver.boss_monster.rules import chance, windows
from odd_solver.boss_monster.rules.actions import PASS, Action, Build, Cast, Choose, Draw, Pass, Use, Wait
from odd_solver.boss_monster.rules.chance import CHANCES
from odd_solver.boss_monster.rules.choices import CHOICES
from odd_solver.boss_monster.rules.phases import move_on
from odd_solver.boss_monster.rules.table import Table, Task
from odd_solver.boss_monster.rules.triggers import spend
from odd_solver.tabletop.game import CHANCE, OVER


def to_move(table: Table) -> int:
    """The seat that acts next, or `CHANCE` or `OVER`."""
    if table.agenda:
        task = table.agenda[0]
        return CHANCE if task.step in CHANCES else task.player
    return OVER if table.phase == "over" else windows.unheard(table)[0]


def legal_actions(table: Table) -> Sequence[Action]:
    """All that may happen next. Where passing is allowed, it comes first."""
    if not table.agenda:
        return [] if table.phase == "over" else windows.options(table, to_move(table))
    task = table.agenda[0]
    if task.step in CHANCES:
        return chance.results(table, task)
    choice = CHOICES[task.step]
    answers = [answer if isinstance(answer, Build) else Choose(answer) for answer in choice.answers(table, task)]
    return [PASS, *answers] if choice.optional else answers


def advance(table: Table, action: Action) -> Table:
    """The table after an action, which is trusted to be legal."""
    if not table.agenda:
        return settle(windows.act(table, to_move(table), action))
    task = table.agenda[0]
    table = replace(table, agenda=table.agenda[1:])
    if isinstance(action, Pass):
        return settle(table)
    if task.spends is not None:
        table, task = spend(table, task.player, task.spends), replace(task, spends=None)
    match action:
        case Draw():
            return settle(CHANCES[task.step].take(table, task, action.card))
        case Choose() | Build():
            return settle(CHOICES[task.step].take(table, task, action.target if isinstance(action, Choose) else action))
        case Cast() | Use() | Wait():
            raise AssertionError(f"{action!r} belongs in a window, but a task is waiting")
    assert_never(action)


def is_open(table: Table, task: Task) -> bool:
    """Whether a task can be done at all. One that cannot is skipped."""
    if task.step in CHANCES:
        return bool(CHANCES[task.step].cards(table, task))
    return bool(CHOICES[task.step].answers(table, task))


def settle(table: Table) -> Table:
    """The table after everything that needs no decision and no draw."""
    while table.phase != "over":
        if table.agenda:
            if is_open(table, table.agenda[0]):
                break
            table = replace(table, agenda=table.agenda[1:])
        elif table.phase not in windows.WINDOW_PHASES:
            table = move_on(table)
        else:
            unheard = windows.unheard(table)
            for index, seat in enumerate(unheard):
                if windows.has_a_say(table, seat):
                    return replace(table, passed=(*table.passed, *unheard[:index])) if index else table
            table = replace(table, passed=())
            table = windows.resolve_next(table) if table.declared else move_on(table)
    return table
