"""Decides which plays can change the course of this turn, and must be made now. The searches skip the others."""

from typing import Final

from odd_solver.boss_monster.rules import heroes, windows
from odd_solver.boss_monster.rules.actions import Action, Cast, Use, Wait
from odd_solver.boss_monster.rules.cards import EFFECT_CARDS
from odd_solver.boss_monster.rules.plays import carry_out
from odd_solver.boss_monster.rules.table import Play, Player, Table

HAND_ONLY: Final = frozenset(("jeopardy", "witchs-kitchen", "dracolich-lair"))
"""These plays only exchange cards in hand."""

ROOM_SPELLS = frozenset(("annihilator", "giant-size", "freeze"))
"""These spells change the damage of one room."""
_LAST_MOMENT = frozenset(("assassin", "fear", "teleportation"))
"""These spells lose nothing by waiting until a visit is about to end."""
_USEFUL_ANYTIME = frozenset(("dark-altar", "zombie-prison"))
"""A player who has one of these rooms may gain by destroying a room even when no hero is in her dungeon."""


def count_cost(play: Play) -> int:
    """Count the cards that a play costs: the spell itself, a destroyed room, and discards."""
    card_data = EFFECT_CARDS[play.card]
    return (play.room is None) + bool(card_data.destroys) + sum(step.startswith("discard") for step in card_data.steps)


def owns(player: Player, cards: frozenset[str]) -> bool:
    """Return whether one of these rooms is anywhere in a dungeon, covered or not."""
    return any(not cards.isdisjoint(stack.rooms) for stack in player.dungeon)


def matters_now(table: Table, seat: int, action: Cast | Use) -> bool:
    """Return False for a play in the adventure phase that changes no hero's fate, or that would do as much later."""
    if table.phase != "adventure" or table.declared or _may_be_robbed(table, seat):
        return True
    play = windows.make_play(table, seat, action)
    if play.card in HAND_ONLY:
        return False
    if play.card in ROOM_SPELLS:
        return play.target.player == table.active and _changes_next_step(table, play)
    if EFFECT_CARDS[play.card].destroys:
        at_home = table.active == seat and heroes.get_current_hero(table) is not None
        return at_home or owns(table.players[seat], _USEFUL_ANYTIME)
    return True


def is_worth_estimating(table: Table, seat: int, action: Action) -> bool:
    """Return False for an action that the estimate can skip, since it does nothing yet or will be open again."""
    if not isinstance(action, Cast | Use):
        return not isinstance(action, Wait)
    if table.declared:
        return True
    play = windows.make_play(table, seat, action)
    if table.phase == "build":
        # The same plays are open while each player builds. They are tried only during the seat's own build, and
        # again during the last player's, which is the last chance.
        return seat == table.active or (table.active == table.order[-1] and play.card not in HAND_ONLY)
    if not matters_now(table, seat, action):
        return False
    if heroes.get_current_hero(table) is None or play.card == "trepidation":
        return table.visit is None
    visits = len(table.fates)
    if play.card in _LAST_MOMENT:
        return len(heroes.step_hero(table).fates) > visits
    after = carry_out(table, play)
    return heroes.foresee_fate(after, visits) != heroes.foresee_fate(table, visits)


def _may_be_robbed(table: Table, seat: int) -> bool:
    """Return whether a hero stands in a rival's Succubus Spa, which may steal a card that is kept for later."""
    visit = table.visit
    if visit is None or not visit.inside or table.active == seat:
        return False
    return table.players[table.active].dungeon[visit.room].rooms[0] == "succubus-spa"


def _changes_next_step(table: Table, play: Play) -> bool:
    if heroes.get_current_hero(table) is None:
        return False
    plain, changed = heroes.step_hero(table), heroes.step_hero(carry_out(table, play))
    return (plain.visit, plain.agenda, plain.fates) != (changed.visit, changed.agenda, changed.fates)
