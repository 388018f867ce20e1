"""Explains a plan in words, with the exact chances behind it."""

from collections.abc import Sequence
from fractions import Fraction

from odd_solver.karak import actions as do
from odd_solver.karak.actions import Action
from odd_solver.karak.advisor.search import Search
from odd_solver.karak.fight import compute_odds
from odd_solver.karak.room import compute_room_odds
from odd_solver.karak.rules import effects
from odd_solver.karak.rules.board import COMPASS, Cell
from odd_solver.karak.rules.components import LOOT, MAX_HEALTH, format_id
from odd_solver.karak.rules.wording import describe_tile, format_cell, format_token
from odd_solver.karak.state import State


def explain_plan(state: State, plan: Sequence[Action], search: Search) -> str:
    """List the actions of a plan after its first, and say what the plan leads to."""
    words = []
    for action in plan[:-1]:
        words.append(_describe_briefly(state, action))
        state = effects.apply_action(state, action)
    words.append(_describe_briefly(state, plan[-1]))
    rest = f"then {', '.join(words[1:])}; " if words[1:] else ""
    return rest + _describe_outcome(state, plan[-1], search)


def _describe_briefly(state: State, action: Action) -> str:
    if isinstance(action, do.Walk):
        return f"walk {COMPASS[action.direction]}"
    return "attack" if isinstance(action, do.Attack) else state.describe(action)


def _round_percent(chance: Fraction) -> str:
    """Write a chance as a whole percentage, but with two decimals where that would hide a small chance."""
    return f"{float(chance):.0%}" if chance in (0, 1) or 0.01 <= chance <= 0.99 else f"{float(chance):.2%}"


def _describe_outcome(before: State, last: Action, search: Search) -> str:
    after, hero = effects.apply_action(before, last), before.player
    if after.ending:
        return f"this ends the game {'with' if before.turn.seat in after.winners else 'without'} a win"
    if after.turn.phase == "roll":
        return _describe_fight(after, search)
    if after.turn.phase in ("tile", "token"):
        return _describe_room(after)
    match last:
        case do.Strike() if beaten := after.turn.beaten:
            return f"it wins the {format_id(LOOT[beaten])}{_describe_game_end(before, search)}"
        case do.Strike():
            monster = format_token(before.fight[1])
            return f"the {monster} stays, and the {hero.hero} retreats to {format_cell(before.refuge)}"
        case do.Unlock():
            return "a sure point"
        case do.Take() | do.Stow():
            items = after.players[before.turn.seat].items
            return f"the {hero.hero} then carries {', '.join(map(format_id, items)) or 'no items'}"
        case do.Heal():
            return f"health goes from {hero.health} to {MAX_HEALTH}" + " and the curse lifts" * hero.cursed
        case do.Curse(seat):
            rival = before.players[seat]
            owns = f"{rival.points:g} pt and weapons of +{rival.fighter().bonus}"
            return f"the {rival.hero}, with {owns}, loses both abilities"
    return _describe_next_target(after.players[before.turn.seat].at, before, search)


def _describe_fight(state: State, search: Search) -> str:
    fighter, monster = state.fight
    win, _, lose = map(_round_percent, compute_odds(fighter, monster, state.turn.rerolled))
    chances = f"at best {win} to beat the {format_token(monster)} and {lose} to lose"
    return f"{chances}, for the {format_id(LOOT[monster])}{_describe_game_end(state, search)}"


def _describe_game_end(state: State, search: Search) -> str:
    if state.fight[1] != "dragon":
        return ""
    wins = search.evaluator.wins_by_dragon(state.player)
    return ", which wins the game" if wins else ", which ends the game in defeat"


def _describe_room(state: State) -> str:
    if not state.bag:
        return "no room is left in the stack"
    laid = state.turn.phase == "token"
    origin = state.refuge if laid else state.player.at
    odds = compute_room_odds(state, state.player, state.turn.steps == laid, state.board[origin].heals)
    room = "the room" if laid else f"a room ({_round_percent(odds.room)})"
    chest, win, lose = map(_round_percent, (odds.chest, odds.win, odds.lose))
    return f"{room} brings a chest {chest}, a win {win}, a loss {lose}"


def _describe_next_target(cell: Cell, state: State, search: Search) -> str:
    target = search.tile_values.look_up(cell)[1]
    if target is None:
        return "nothing known is in reach"
    if target.what == "exit":
        return f"the next aim is the open exit at {format_cell(target.cell)}"
    return f"the next aim is {describe_tile(state.board[target.cell])}"
