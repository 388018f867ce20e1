"""Plays a table on to the end of the turn, which is called a rollout. It is quick, since it opens no windows."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from odd_solver.boss_monster.advice.baseline_bot import answer_task
from odd_solver.boss_monster.advice.habits import find_turning_play, pick_build, trace_visit
from odd_solver.boss_monster.rules import chance, engine, heroes, windows
from odd_solver.boss_monster.rules.actions import PASS, Action, Cast, Use
from odd_solver.boss_monster.rules.dungeon import (
    list_rival_treasure,
)
from odd_solver.boss_monster.rules.phases import move_on
from odd_solver.boss_monster.rules.table import Table

Moment = tuple[object, ...]
Script = Sequence[tuple[Moment, Action]]
"""The later actions of one seat, each with the moment at which to take it."""


class Rollout(NamedTuple):
    """The table at the end of the turn, and the spells and abilities that the advised seat played on the way."""

    end: Table
    played: tuple[str, ...]


def get_moment(table: Table) -> Moment:
    """Return a key for how far the turn has come, which is the same in every rollout. It starts with the visit."""
    place = table.visit and (table.visit.room, table.visit.inside)
    return table.active, heroes.get_current_hero(table), table.phase, place, table.agenda and table.agenda[0].step


def roll_out(table: Table, seat: int, last_turn: int, script: Script, rng: Random) -> Rollout:
    """Play to the end of the turn `last_turn`. The seat follows its script wherever that is legal."""
    steps, played = list(script), []
    while table.turn <= last_turn and table.phase != "over":
        if table.agenda:
            table = _do_task(table, seat, steps, rng)
        elif table.declared:
            table = windows.resolve_next(replace(table, passed=()))
        elif table.phase not in windows.WINDOW_PHASES:
            table = move_on(table)
        else:
            table, mover, action = _find_next_action(table, seat, steps)
            if mover == seat and isinstance(action, Cast | Use):
                played.append(windows.make_play(table, seat, action).card)
            if action != PASS:
                table = windows.apply_action(table, mover, action)
    return Rollout(table, tuple(played))


def _do_task(table: Table, seat: int, steps: list[tuple[Moment, Action]], rng: Random) -> Table:
    task = table.agenda[0]
    if not engine.is_possible(table, task):
        return replace(table, agenda=table.agenda[1:])
    if task.step in chance.CHANCE_STEPS:
        return engine.finish_task(table, chance.sample(table, task, rng))
    scripted = _pop_step(table, steps, engine.list_actions(table)) if steps and task.player == seat else None
    return engine.finish_task(table, scripted or answer_task(table, task))


def _pop_step(table: Table, steps: list[tuple[Moment, Action]], legal: Sequence[Action]) -> Action | None:
    """Remove and return the first step of a script that is due and legal."""
    now = get_moment(table)
    step = next((step for step in steps if step[0] == now and step[1] in legal), None)
    if step is None:
        return None
    steps.remove(step)
    return step[1]


def _find_next_action(table: Table, seat: int, steps: list[tuple[Moment, Action]]) -> tuple[Table, int, Action]:
    """Move on from a window. Return the table that is reached, with the seat that acts there and its action, if any."""
    if steps and seat not in table.passed and (action := _pop_step(table, steps, windows.list_actions(table, seat))):
        return table, seat, action
    active = table.active
    if windows.may_build(table, active) and active not in table.passed:
        build = pick_build(table.players[active], table.town, list_rival_treasure(table, active))
        if build:
            return table, active, build
    scripted_visit = steps and any(moment[:3] == get_moment(table)[:3] for moment, _ in steps)
    if table.phase == "build" or scripted_visit or not heroes.get_current_hero(table):
        return move_on(replace(table, passed=())), active, PASS
    path = trace_visit(table)
    for mover in table.order:
        if found := find_turning_play(path, mover):
            return found[0], mover, found[1]
    return path[-1], active, PASS
