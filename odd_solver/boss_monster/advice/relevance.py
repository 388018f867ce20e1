"""Which plays can change the course of this turn, now rather than later. Searches skip the rest."""

from typing import Final

from odd_solver.boss_monster.rules import heroes, windows
from odd_solver.boss_monster.rules.actions import Cast, Use
from odd_solver.boss_monster.rules.cards import POWERS
from odd_solver.boss_monster.rules.plays import carry_out
from odd_solver.boss_monster.rules.table import Play, Player, Table

HAND_ONLY: Final = frozenset(("jeopardy", "witchs-kitchen", "dracolich-lair"))
"""Plays that only trade cards in hand."""

_ROOM_SPELLS = frozenset(("annihilator", "giant-size", "freeze"))
_FAR_REACHING = frozenset(("dark-altar", "zombie-prison"))


def price(play: Play) -> int:
    """The cards that a play costs: the spell itself, a destroyed room, and discards."""
    power = POWERS[play.card]
    return (play.room is None) + bool(power.destroys) + sum(step.startswith("discard") for step in power.steps)


def owns(player: Player, cards: frozenset[str]) -> bool:
    """Whether one of these rooms is anywhere in a dungeon, covered or not."""
    return any(not cards.isdisjoint(stack.rooms) for stack in player.dungeon)


def matters_now(table: Table, seat: int, action: Cast | Use) -> bool:
    """False if a play in the adventure phase changes no hero's fate, or would do as much in a later window."""
    if table.phase != "adventure" or table.declared or _theft_looms(table, seat):
        return True
    play = windows.as_play(table, seat, action)
    if play.card in HAND_ONLY:
        return False
    if play.card in _ROOM_SPELLS:
        return play.target.player == table.active and _changes_next_step(table, play)
    if POWERS[play.card].destroys:
        at_home = table.active == seat and heroes.walker(table) is not None
        return at_home or owns(table.players[seat], _FAR_REACHING)
    return True


def _theft_looms(table: Table, seat: int) -> bool:
    """Whether a card kept for later may be gone by then."""
    visit = table.visit
    if visit is None or not visit.inside or table.active == seat:
        return False
    return table.players[table.active].dungeon[visit.room].rooms[0] == "succubus-spa"


def _changes_next_step(table: Table, play: Play) -> bool:
    if heroes.walker(table) is None:
        return False
    plain, changed = heroes.step_hero(table), heroes.step_hero(carry_out(table, play))
    return (plain.visit, plain.agenda, plain.fates) != (changed.visit, changed.agenda, changed.fates)
