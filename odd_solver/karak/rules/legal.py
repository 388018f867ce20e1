"""What may happen next."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from odd_solver.karak import actions as do
from odd_solver.karak.actions import Action, Move
from odd_solver.karak.rules.board import rotations
from odd_solver.karak.rules.components import LOOT, STEPS, TOKENS
from odd_solver.karak.rules.turn import Turn
from odd_solver.tabletop.game import CHANCE

if TYPE_CHECKING:
    from odd_solver.karak.state import State


def weights(state: "State") -> Mapping[Action, int | Fraction]:
    """The results of a chance step, each with a weight in proportion to its probability."""
    match state.turn.phase:
        case "opening":
            return {do.Begin(seat): 1 for seat in range(len(state.players))}
        case "tile":
            return {do.DrawTile(*sort): count for sort, count in state.board.supply.items()}
        case "token":
            return {do.DrawToken(token): count for token in TOKENS if (count := state.bag.count(token))}
    return {do.Roll(dice): chance for dice, chance in state.player.fighter().rolls().items()}


def chances(state: "State") -> dict[Action, Fraction]:
    """`weights` as probabilities."""
    if state.to_move != CHANCE:
        return {}
    weighted = weights(state)
    total = sum(weighted.values())
    return {action: Fraction(weight) / total for action, weight in weighted.items()}


def actions(state: "State") -> Sequence[Action]:
    """Every legal action."""
    if state.ending:
        return []
    if state.to_move == CHANCE:
        return list(weights(state))
    return _moves(state) if state.turn.phase == "move" else _choices(state)


def _rivals(state: "State") -> list[int]:
    return [seat for seat in range(len(state.players)) if seat != state.turn.seat]


def _moves(state: "State") -> list[Move]:
    player, board, turn = state.player, state.board, state.turn
    moves: list[Move] = []
    if turn.steps < STEPS:
        moves += [do.Explore(direction) for direction in board.open_exits(player.at)]
        moves += [do.step_to(*step) for step in board.steps_from(player.at, player.walks_through_walls)]
    if turn.steps == 0 and player.swaps:
        moves += map(do.Swap, _rivals(state))
    moves += [use for use in player.uses(state.here, state.expert) if not turn.retreated or use == do.Heal()]
    if "healing_portal" in player.items:
        moves += [do.Cast(seat, fountain) for seat in range(len(state.players)) for fountain in board.fountains]
    return [*moves, do.End()]


def _choices(state: "State") -> Sequence[Action]:
    match state.turn:
        case Turn(phase="lay", tile=tile, toward=toward) if tile and toward:
            return [do.Lay(exits) for exits in rotations(tile.shape, toward)]
        case Turn(phase="choose", tokens=tokens):
            return [do.Choose(token) for token in TOKENS if token in tokens]
        case Turn(phase="meet"):
            return [do.Attack(), do.Sneak()]
        case Turn(phase="fight", rerolled=rerolled):
            fighter = state.player.fighter()
            return [*fighter.strikes(), do.Reroll()] if fighter.rerolls and not rerolled else fighter.strikes()
        case Turn(phase="loot", beaten=beaten) if beaten:
            return state.player.stowings(LOOT[beaten], state.expert)
        case Turn(phase="curse"):
            return [do.Curse(seat) for seat in _rivals(state)]
        case Turn(phase="revive"):
            return [do.Revive(fountain) for fountain in state.board.fountains]
    return [do.Heal(), do.End()]
