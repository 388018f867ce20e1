"""Ranks every legal choice by the best turn that it begins."""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from random import Random
from typing import assert_never

from msgspec.structs import replace

from odd_solver.karak import actions as do
from odd_solver.karak.actions import Action
from odd_solver.karak.advisor import weights
from odd_solver.karak.advisor.evaluation import Evaluator
from odd_solver.karak.advisor.fight_values import evaluate_fight, evaluate_strike
from odd_solver.karak.advisor.gains import Gains
from odd_solver.karak.advisor.reasons import explain_plan
from odd_solver.karak.advisor.search import Line, Search, pick_best
from odd_solver.karak.rules import effects
from odd_solver.karak.rules.components import LOOT, POINTS
from odd_solver.karak.rules.turn import AWAITED, Turn
from odd_solver.karak.state import State
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.game import Advice


class TurnAdvice(Advice[Action], frozen=True, kw_only=True):
    """A choice and the best turn that it begins. `value` is `points` plus `estimate`, so `exact` is always false.

    `plan` runs to the end of the turn, or to its next roll or draw. `points` is the treasure that the plan is expected
    to win, including its first fight or new tile, and involves no estimate. `estimate` values the rest: items, health,
    the curse, further exploring, the hero's place on the map, and who may end the game and win it.
    """

    plan: tuple[Action, ...]
    points: float
    estimate: float


def advise(state: State, top: int | None = None) -> list[TurnAdvice]:
    """Rank the choices of the seat to move, the best first. `top` limits how many are returned."""
    state.validate()
    if state.to_move < 0:
        cause = "the game is over" if state.ending else f"the game awaits {AWAITED[state.turn.phase]}"
        raise BadRequest(f"there is nothing to decide: {cause}")
    if top is not None and top < 1:
        raise BadRequest(f"expected 1 or more, got {top}", field="top")
    search = _start_search(state)
    return [
        TurnAdvice(plan[0], value, explain_plan(state, plan, search), plan=plan, points=points, estimate=value - points)
        for value, points, plan in sorted(_search_actions(state, search), key=attrgetter("value"), reverse=True)[:top]
    ]


def play_advisor(state: State, rng: Random) -> Action:
    """Pick the action that `advise` ranks first."""
    return pick_best(_search_actions(state, _start_search(state))).plan[0]


def _start_search(state: State) -> Search:
    """Return the search for a state. Walking changes nothing that a search knows, so the steps of a walk share one."""
    turn = state.turn
    hero = replace(state.player, at=(*turn.trail, state.player.at)[0])
    players = effects.replace_player(state.players, turn.seat, hero)
    return _make_search(replace(state, players=players, turn=Turn(turn.seat, tokens=turn.tokens)))


@lru_cache(maxsize=4)
def _make_search(state: State) -> Search:
    return Search(state, Gains(state, Evaluator(state)))


def _search_actions(state: State, search: Search) -> Iterator[Line]:
    """Yield the best line that starts with each legal action."""
    turn, hero = state.turn, state.player
    match turn.phase:
        case "move":
            yield from _search_moves(state, search)
            yield from _search_casts_and_swaps(state, search)
        case "meet":
            yield from search.search_meeting(hero.at, turn.steps, search.evaluate_refuge(state.refuge))
        case "fight":
            yield from _search_fight_choices(state, search)
        case "lay" | "choose" | "loot" | "curse" | "retreat" | "revive" | "opening" | "tile" | "token" | "roll":
            yield from (_evaluate_choice(state, search, action).prepend(action) for action in state.legal_actions())
        case _:
            assert_never(turn.phase)


def _search_moves(state: State, search: Search) -> list[Line]:
    """Return the best line that starts with each legal move, except for casts and swaps."""
    cell, legal = state.player.at, state.legal_actions()
    lines = search.search_moves(
        cell, state.turn.steps, search.evaluate_refuge(state.refuge if state.here.monster else cell)
    )
    return [line for line in lines if line.plan[0] in legal]


def _search_casts_and_swaps(state: State, search: Search) -> Iterator[Line]:
    """Yield the best line that starts with each cast of a healing portal, and with each of the warlock's swaps."""

    def evaluate_setback(seat: int, after: State) -> float:
        """Return what the hero gains from a rival's new place and health, apart from any change in his threat."""
        old, new = state.players[seat], after.players[seat]
        lost = search.evaluate_rivals_place(seat, old.at) - search.evaluate_rivals_place(seat, new.at)
        setback = weights.SETBACK_SHARE * min(lost, weights.MOST_SETBACK) + search.compute_wound_cost(old, new.health)
        return setback / (len(state.players) - 1)

    for action in state.legal_actions():
        if isinstance(action, do.Cast | do.Swap):
            after = effects.apply_action(state, action)
            gain = search.gains.evaluate(after.players)
            line = pick_best(_search_moves(after, search.continue_after(after, gain)))
            if action.seat == state.turn.seat:
                gain -= search.compute_wound_cost(state.player, after.player.health)
            else:
                gain += evaluate_setback(action.seat, after)
            yield line._replace(value=line.value + gain).prepend(action)


def _search_rest_of_turn(state: State, gains: Gains) -> Line:
    """Return the best line from a state in which the hero has just laid a tile or placed a token."""
    search, cell, steps_used = Search(state, gains), state.player.at, state.turn.steps
    if state.turn.phase == "move":
        return pick_best(_search_moves(state, search))
    arrive = search.evaluate_new_room if state.turn.phase == "token" else search.enter
    return arrive(cell, steps_used, search.evaluate_refuge(state.refuge))


def _search_fight_choices(state: State, search: Search) -> Iterator[Line]:
    (fighter, monster), dice, refuge = state.fight, state.turn.dice, search.evaluate_refuge(state.refuge)
    assert dice
    payoffs = search.make_payoffs(monster, refuge.heals, search.compute_advantage(state.player.at, refuge))
    for action in state.legal_actions():
        if isinstance(action, do.Strike):
            fight = evaluate_strike(fighter, monster, fighter.resolve(monster, dice, action), action, payoffs)
        else:
            fight = evaluate_fight(fighter, monster, payoffs, rerolled=True)
        yield search.make_fight_line(monster, fight, refuge.value).prepend(action)


def _evaluate_choice(state: State, search: Search, action: Action) -> Line:
    """Value a choice that is neither a move nor part of a fight, such as how to lay a tile or whom to curse."""
    hero = state.player
    here = search.tile_values.look_up(hero.at)[0]
    match action:
        case do.Lay() | do.Choose():
            return _search_rest_of_turn(effects.apply_action(state, action), search.gains)
        case do.Stow(slot, leave) if state.turn.beaten:
            loot = LOOT[state.turn.beaten]
            return Line(search.evaluate_change(hero.gaining(loot, slot, leave)) + here, POINTS.get(loot, 0.0))
        case do.Curse(seat):
            return Line(search.gains.evaluate(effects.move_curse(state.players, seat)) + here)
        case do.Revive(to):
            return Line(search.tile_values.look_up(to)[0])
        case do.Heal():
            return Line(search.evaluate_change(hero.healed()) + here + 1e-6)  # Healing is free, so it wins a tie.
        case do.End():
            return Line(here)
    raise AssertionError(f"the advisor cannot value {action!r} in the phase {state.turn.phase!r}")
