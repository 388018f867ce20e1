"""Every legal choice, ranked."""

from collections.abc import Iterator
from operator import attrgetter
from random import Random
from typing import assert_never

from odd_solver.karak import actions as do
from odd_solver.karak.actions import Action
from odd_solver.karak.advisor.evaluation import Prices
from odd_solver.karak.advisor.fight_values import bet, strike_bet
from odd_solver.karak.advisor.reasons import reason
from odd_solver.karak.advisor.search import Line, Search, best
from odd_solver.karak.rules import effects
from odd_solver.karak.rules.components import LOOT, POINTS
from odd_solver.karak.rules.turn import AWAITED
from odd_solver.karak.state import State
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.game import Advice


class TurnAdvice(Advice[Action], frozen=True, kw_only=True):
    """A choice and the best turn that it begins. `value` is `points` plus `estimate`, so `exact` is always false.

    `plan` runs to the end of the turn or to its next roll or draw. `points` is the treasure that the plan is expected
    to win by then, that fight or new tile included, and is computed in full. `estimate` is a judgement of the rest:
    items, health, the curse, further exploring, the hero's place on the map, and who wins if the game ends.
    """

    plan: tuple[Action, ...]
    points: float
    estimate: float


def advise(state: State, top: int | None = None) -> list[TurnAdvice]:
    """The choices of the seat to move, the best first; with `top`, only so many."""
    state.validate()
    if state.to_move < 0:
        cause = "the game is over" if state.ending else f"the game awaits {AWAITED[state.turn.phase]}"
        raise BadRequest(f"there is nothing to decide: {cause}")
    if top is not None and top < 1:
        raise BadRequest(f"top: expected 1 or more, got {top}")
    search = Search(state, Prices(state))
    return [
        TurnAdvice(plan[0], value, reason(state, plan, search), plan=plan, points=points, estimate=value - points)
        for value, points, plan in sorted(_lines(state, search), key=attrgetter("value"), reverse=True)[:top]
    ]


def advisor(state: State, rng: Random) -> Action:
    """The policy that follows `advise`."""
    return best(_lines(state, Search(state, Prices(state)))).plan[0]


def _lines(state: State, search: Search) -> Iterator[Line]:
    """One line for each legal action."""
    turn, hero = state.turn, state.player
    match turn.phase:
        case "move":
            yield from _moves(state, search)
            yield from _casts(state, search)
        case "meet":
            yield from search.meeting(hero.at, turn.steps, search.refuge(state.refuge))
        case "fight":
            yield from _fight_lines(state, search)
        case "lay" | "choose" | "loot" | "curse" | "retreat" | "revive" | "opening" | "tile" | "token" | "roll":
            yield from (_choice(state, search, action).after(action) for action in state.legal_actions())
        case _:
            assert_never(turn.phase)


def _moves(state: State, search: Search) -> list[Line]:
    """One line for each legal move but the casts."""
    cell, legal = state.player.at, state.legal_actions()
    lines = search.lines(cell, state.turn.steps, search.refuge(state.refuge if state.here.monster else cell))
    return [line for line in lines if line.plan[0] in legal]


def _casts(state: State, search: Search) -> Iterator[Line]:
    """Each use of a healing portal, with the best turn after it."""
    sequels: dict[object, Line] = {}
    for cast in state.legal_actions():
        if isinstance(cast, do.Cast):
            after, target = state.apply(cast), state.players[cast.seat]
            # Where a rival lands changes the rest of the turn only for the warlock, who can swap with that rival.
            case = after.players if state.player.swaps else after.player
            line = sequels[case] = sequels.get(case) or _rest_of_turn(after, search.prices)
            favour = search.prices.threat(target) if target.cursed and target is not state.player else 0.0
            yield line._replace(value=line.value + search.gain(after.player) - favour).after(cast)


def _rest_of_turn(state: State, prices: Prices) -> Line:
    """The best line from a state in which the hero has just arrived on a tile, or is about to move."""
    search, cell, used = Search(state, prices), state.player.at, state.turn.steps
    if state.turn.phase == "move":
        return best(_moves(state, search))
    arrive = search.new_room if state.turn.phase == "token" else search.enter
    return arrive(cell, used, search.refuge(state.refuge))


def _fight_lines(state: State, search: Search) -> Iterator[Line]:
    (fighter, monster), dice, refuge = state.fight, state.turn.dice, search.refuge(state.refuge)
    assert dice
    stakes = search.stakes(monster, refuge.heals, search.edge(state.player.at, refuge))
    for action in state.legal_actions():
        if isinstance(action, do.Strike):
            odds = strike_bet(fighter, monster, fighter.result(monster, dice, action), action, stakes)
        else:
            odds = bet(fighter, monster, stakes, rerolled=True)
        yield search.settled(monster, odds, refuge.outlook).after(action)


def _choice(state: State, search: Search, action: Action) -> Line:
    """The value of what follows one of the smaller choices of a turn."""
    hero = state.player
    here = search.outlook.at(hero.at)[0]
    match action:
        case do.Lay() | do.Choose():
            return _rest_of_turn(effects.apply(state, action), search.prices)
        case do.Stow(slot, leave) if state.turn.beaten:
            loot = LOOT[state.turn.beaten]
            return Line(search.gain(hero.gaining(loot, slot, leave)) + here, POINTS.get(loot, 0.0))
        case do.Curse(seat):
            return Line(search.prices.threat(state.players[seat]) + here)
        case do.Revive(to):
            return Line(search.outlook.at(to)[0])
        case do.Heal():
            return Line(search.gain(hero.healed()) + here + 1e-6)  # Healing is free, so it wins a tie.
        case do.End():
            return Line(here)
    raise AssertionError(f"the advisor cannot value {action!r} in the phase {state.turn.phase!r}")
