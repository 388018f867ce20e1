"""A simple bot. It is a yardstick for the advisor, and an easy opponent."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from odd_solver.boss_monster.rules import engine, heroes, windows
from odd_solver.boss_monster.rules.actions import PASS, WAIT, Action, Build, Cast, Choose
from odd_solver.boss_monster.rules.cards import ROOMS, SPELLS, WORTH
from odd_solver.boss_monster.rules.dungeon import add_room, compute_damage, compute_total_damage
from odd_solver.boss_monster.rules.plays import carry_out
from odd_solver.boss_monster.rules.table import Player, Table, Task

KILLING_SPELLS = frozenset(("annihilator", "giant-size", "cave-in", "exhaustion", "teleportation"))
"""These spells can kill a hero in their caster's dungeon."""
_BALLROOM = "monsters-ballroom"  # This is the only room whose damage is not printed on it.
_SPELL_VALUE = 1.5
_KILLING_SPELL_VALUE = 2.5


def baseline(state: Table, rng: Random) -> Action:
    """Build the most damaging legal room where it leaves the most damage, and cast a spell only to kill a hero.

    The bot activates no room. It reads only its own hand and the open cards, and makes no use of `rng`.
    """
    seat = engine.find_seat_to_move(state)
    if state.agenda:
        return answer_task(state, state.agenda[0])
    if windows.may_build(state, seat):
        return _pick_build(state.players[seat], engine.list_actions(state))
    if not windows.may_wait(state):
        return PASS
    if seat != state.active or KILLING_SPELLS.isdisjoint(state.players[seat].hand) or _dies(state, len(state.fates)):
        return WAIT
    for play in windows.list_plays(state, seat):
        if isinstance(play, Cast) and play.card in KILLING_SPELLS and play.target.player in (None, seat):
            after = carry_out(state, windows.make_play(state, seat, play))
            if _dies(after, len(state.fates)):
                return play
    return PASS


def _dies(table: Table, index: int) -> bool:
    """Return whether the visit that becomes `table.fates[index]` ends in a soul, if nobody plays anything."""
    return heroes.foresee_fate(table, index).end == "soul"


def _pick_build(player: Player, actions: Sequence[Action]) -> Action:
    def rank(build: Build) -> tuple[int, int]:
        built = replace(player, dungeon=add_room(player.dungeon, build.card, build.on))
        own = compute_damage(built, build.on or 0) if build.card == _BALLROOM else ROOMS[build.card].damage
        return own, compute_total_damage(built)

    builds = [action for action in actions if isinstance(action, Build) and action.card in ROOMS]
    most = max((ROOMS[build.card].damage for build in builds), default=0)
    best = [build for build in builds if ROOMS[build.card].damage == most or build.card == _BALLROOM]
    return max(best, key=rank) if best else PASS


def answer_task(table: Table, task: Task) -> Action:
    """Give the baseline's answer to the first task of the agenda."""
    actions = engine.list_actions(table)
    player = table.players[task.player]
    if isinstance(actions[-1], Build):
        return _pick_build(player, actions)
    answers = [action for action in actions if isinstance(action, Choose)]
    if task.step in ("swap-rooms", "mulligan"):
        return PASS
    if task.step == "sacrifice-room":
        return min(answers, key=lambda answer: compute_damage(player, answer.target.room or 0))
    if task.step in ("trick-hero", "seduce-hero"):
        strength = compute_total_damage(player)
        doomed = [answer for answer in answers if table.health(answer.target.card or "") <= strength]
        return max(doomed, key=_evaluate_card) if doomed else actions[0]
    return (min if task.step.startswith("discard") else max)(answers, key=_evaluate_card)


def _evaluate_card(answer: Choose) -> float:
    card = answer.target.card or ""
    if card in SPELLS:
        return _KILLING_SPELL_VALUE if card in KILLING_SPELLS else _SPELL_VALUE
    return ROOMS[card].damage if card in ROOMS else WORTH.get(card, 0)
