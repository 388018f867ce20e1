"""Explains a plan in words, with the exact chances behind it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec.structs import replace

from odd_solver.karak import actions as do
from odd_solver.karak.actions import Action
from odd_solver.karak.advisor.evaluation import Evaluator
from odd_solver.karak.advisor.search import Search
from odd_solver.karak.advisor.threats import Threats, list_contenders
from odd_solver.karak.fight import compute_odds
from odd_solver.karak.room import compute_room_odds
from odd_solver.karak.rules import effects
from odd_solver.karak.rules.board import COMPASS, Cell
from odd_solver.karak.rules.components import LOOT, MAX_HEALTH, format_id
from odd_solver.karak.rules.wording import describe_tile, format_cell, format_token
from odd_solver.karak.state import State


def explain_plan(state: State, plan: Sequence[Action], search: Search) -> str:
    """List the actions of a plan after its first, and say what the plan leads to."""
    start, words = state, []
    for action in plan[:-1]:
        words.append(_describe_briefly(state, action))
        state = effects.apply_action(state, action)
    words.append(_describe_briefly(state, plan[-1]))
    rest = f"then {', '.join(words[1:])}; " if words[1:] else ""
    threats = _describe_threats(start, state, plan[-1], search.gains.evaluator)
    return rest + "; ".join([_describe_outcome(state, plan[-1], search), *threats])


def _describe_threats(start: State, before: State, last: Action, evaluator: Evaluator) -> Iterator[str]:
    """Yield what a plan does to each rival's chance to win on his next turn, and what winning its fight would do."""
    after, seat = effects.apply_action(before, last), start.turn.seat
    if after.ending or after.turn.beaten == "dragon":
        return
    # Passing the turn wakes a fainted rival, who misses his next turn all the same.
    players = tuple(replace(new, health=old.health) for old, new in zip(before.players, after.players, strict=True))
    board, monster = after.board, after.here.monster if after.turn.phase == "roll" else None
    if after.turn.beaten:
        players = evaluator.find_best_kill(players, after.turn.beaten)[1]
    now = evaluator.threats.compute_chances(start.players)
    then = if_won = Threats(board, seat).compute_chances(players)
    if monster and monster != "dragon":
        cleared = board.put(replace(after.here, token=None))
        if_won = Threats(cleared, seat).compute_chances(evaluator.find_best_kill(players, monster)[1])
    for rival, old, new, won in zip(players, now, then, if_won, strict=True):
        whose = f"the {rival.hero}'s chance to win the game next turn"
        if new != old:
            yield f"this {_describe_change(whose, old, new)}"
        if won != new:
            yield f"beating the {format_id(monster or '')} {_describe_change(whose, new, won)}"
        elif new == old > 0:
            yield f"{whose} stays at {_round_percent(new)}"


def _describe_change(what: str, old: Fraction, new: Fraction) -> str:
    return f"{'cuts' if new < old else 'raises'} {what} from {_round_percent(old)} to {_round_percent(new)}"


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
        return _describe_fight(after)
    if after.turn.phase in ("tile", "token"):
        return _describe_room(after)
    match last:
        case do.Strike() if beaten := after.turn.beaten:
            return f"it wins the {format_id(LOOT[beaten])}{_describe_game_end(before)}"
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


def _describe_fight(state: State) -> str:
    fighter, monster = state.fight
    win, _, lose = map(_round_percent, compute_odds(fighter, monster, state.turn.rerolled))
    chances = f"at best {win} to beat the {format_token(monster)} and {lose} to lose"
    return f"{chances}, for the {format_id(LOOT[monster])}{_describe_game_end(state)}"


def _describe_game_end(state: State) -> str:
    if state.fight[1] != "dragon":
        return ""
    wins = list_contenders(state.players)[state.turn.seat]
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
