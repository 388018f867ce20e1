"""Why a plan is worth what it is, in words and with the exact figures behind it."""

from collections.abc import Sequence
from fractions import Fraction

from odd_solver.karak import actions as do
from odd_solver.karak.actions import Action
from odd_solver.karak.advisor.search import Search
from odd_solver.karak.fight import odds_of
from odd_solver.karak.room import room_odds_for
from odd_solver.karak.rules import effects
from odd_solver.karak.rules.board import COMPASS, Cell
from odd_solver.karak.rules.components import LOOT, MAX_HEALTH, spoken
from odd_solver.karak.rules.wording import place, sight, token_name
from odd_solver.karak.state import State


def reason(state: State, plan: Sequence[Action], search: Search) -> str:
    """The plan after its first action, and what it comes to."""
    words = []
    for action in plan[:-1]:
        words.append(_brief(state, action))
        state = effects.apply(state, action)
    words.append(_brief(state, plan[-1]))
    sequel = f"then {', '.join(words[1:])}; " if words[1:] else ""
    return sequel + _upshot(state, plan[-1], search)


def _brief(state: State, action: Action) -> str:
    if isinstance(action, do.Walk):
        return f"walk {COMPASS[action.direction]}"
    return "attack" if isinstance(action, do.Attack) else state.describe(action)


def _percent(chance: Fraction) -> str:
    return f"{float(chance):.0%}" if chance in (0, 1) or 0.01 <= chance <= 0.99 else f"{float(chance):.2%}"


def _upshot(before: State, last: Action, search: Search) -> str:
    after, hero = effects.apply(before, last), before.player
    if after.ending:
        return f"this ends the game {'with' if before.turn.seat in after.winners else 'without'} a win"
    if after.turn.phase == "roll":
        return _fight(after, search)
    if after.turn.phase in ("tile", "token"):
        return _room(after)
    match last:
        case do.Strike() if beaten := after.turn.beaten:
            return f"it wins the {spoken(LOOT[beaten])}{_stake_of_dragon(before, search)}"
        case do.Strike():
            return f"the {token_name(before.fight[1])} stays, and the {hero.hero} retreats to {place(before.refuge)}"
        case do.Unlock():
            return "a sure point"
        case do.Take() | do.Stow():
            items = after.players[before.turn.seat].items
            return f"the {hero.hero} then carries {', '.join(map(spoken, items)) or 'no items'}"
        case do.Heal():
            return f"health goes from {hero.health} to {MAX_HEALTH}" + " and the curse lifts" * hero.cursed
        case do.Curse(seat):
            rival = before.players[seat]
            owns = f"{rival.points:g} pt and weapons of +{rival.fighter().bonus}"
            return f"the {rival.hero}, with {owns}, loses both abilities"
    return _next_target(after.players[before.turn.seat].at, before, search)


def _fight(state: State, search: Search) -> str:
    fighter, monster = state.fight
    odds = odds_of(fighter, monster, state.turn.rerolled)
    chances = f"at best {_percent(odds.win)} to beat the {token_name(monster)} and {_percent(odds.lose)} to lose"
    return f"{chances}, for the {spoken(LOOT[monster])}{_stake_of_dragon(state, search)}"


def _stake_of_dragon(state: State, search: Search) -> str:
    if state.fight[1] != "dragon":
        return ""
    return ", which wins the game" if search.prices.wins_by_dragon(state.player) else ", which ends the game in defeat"


def _room(state: State) -> str:
    if not state.bag:
        return "no room is left in the stack"
    laid = state.turn.phase == "token"
    origin = state.refuge if laid else state.player.at
    odds = room_odds_for(state, state.player, state.turn.steps == laid, state.board[origin].heals)
    room = "the room" if laid else f"a room ({_percent(odds.room)})"
    return f"{room} brings a chest {_percent(odds.chest)}, a win {_percent(odds.win)}, a loss {_percent(odds.lose)}"


def _next_target(cell: Cell, state: State, search: Search) -> str:
    target = search.outlook.at(cell)[1]
    if target is None:
        return "nothing known is in reach"
    goal = f"the open exit at {place(target.cell)}" if target.what == "exit" else sight(state.board[target.cell])
    return f"the next aim is {goal}"
