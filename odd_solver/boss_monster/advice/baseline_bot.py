"""A plain bot: the yardstick of the advisor, and its model of how a turn goes on."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from odd_solver.boss_monster.rules import engine, heroes, windows
from odd_solver.boss_monster.rules.actions import PASS, WAIT, Action, Build, Cast, Choose
from odd_solver.boss_monster.rules.cards import HEROES, ROOMS, SPELLS
from odd_solver.boss_monster.rules.dungeon import covered, damage, total_damage
from odd_solver.boss_monster.rules.plays import carry_out
from odd_solver.boss_monster.rules.table import Player, Stack, Table, Task

_KILLERS = frozenset(("annihilator", "giant-size", "cave-in", "exhaustion", "teleportation"))
_BALLROOM = "monsters-ballroom"  # The one room without a printed damage.
_SPELL_WORTH = 1.5
_KILLER_WORTH = 2.5


def baseline(state: Table, rng: Random) -> Action:
    """Builds its most damaging legal room, where that leaves the most damage, and casts a spell only to kill a hero.

    It activates no room. It reads its own hand and the open cards alone, and needs no randomness.
    """
    seat = engine.to_move(state)
    if state.agenda:
        return _answer(state, state.agenda[0])
    if windows.may_build(state, seat):
        return _most_damaging(state.players[seat], engine.legal_actions(state))
    if not windows.may_wait(state):
        return PASS
    if seat != state.active or _KILLERS.isdisjoint(state.players[seat].hand) or _dies(state, len(state.fates)):
        return WAIT
    for play in windows.plays(state, seat):
        if isinstance(play, Cast) and play.card in _KILLERS and play.target.player in (None, seat):
            after = carry_out(state, windows.as_play(state, seat, play))
            if _dies(after, len(state.fates)):
                return play
    return PASS


def _dies(table: Table, index: int) -> bool:
    """Whether the visit with this place among the turn's fates ends in a soul, if nobody interferes."""
    while len(table.fates) == index:
        table = heroes.step_hero(table)
    return table.fates[index].end == "soul"


def _most_damaging(player: Player, actions: Sequence[Action]) -> Action:
    def merit(build: Build) -> tuple[int, int]:
        dungeon = list(player.dungeon)
        if build.on is None:
            dungeon.insert(0, Stack((build.card,)))
        else:
            dungeon[build.on] = covered(dungeon[build.on], build.card)
        built = replace(player, dungeon=tuple(dungeon))
        own = damage(built, build.on or 0) if build.card == _BALLROOM else ROOMS[build.card].damage
        return own, total_damage(built)

    builds = [action for action in actions if isinstance(action, Build) and action.card in ROOMS]
    most = max((ROOMS[build.card].damage for build in builds), default=0)
    best = [build for build in builds if ROOMS[build.card].damage == most or build.card == _BALLROOM]
    return max(best, key=merit) if best else PASS


def _answer(table: Table, task: Task) -> Action:
    actions = engine.legal_actions(table)
    player = table.players[task.player]
    if isinstance(actions[-1], Build):
        return _most_damaging(player, actions)
    answers = [action for action in actions if isinstance(action, Choose)]
    if task.step == "swap-rooms":
        return PASS
    if task.step == "sacrifice-room":
        return min(answers, key=lambda answer: damage(player, answer.target.room or 0))
    if task.step in ("trick-hero", "seduce-hero"):
        strength = total_damage(player)
        doomed = [answer for answer in answers if table.health(answer.target.card or "") <= strength]
        return max(doomed, key=_worth) if doomed else actions[0]
    return (min if task.step.startswith("discard") else max)(answers, key=_worth)


def _worth(answer: Choose) -> float:
    card = answer.target.card or ""
    if card in SPELLS:
        return _KILLER_WORTH if card in _KILLERS else _SPELL_WORTH
    return ROOMS[card].damage if card in ROOMS else HEROES[card].worth if card in HEROES else 0
