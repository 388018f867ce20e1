"""Where a hero stands when a question about rooms, routes or the dragon is asked for her."""

from odd_solver.karak.rules.board import Cell
from odd_solver.karak.rules.components import STEPS
from odd_solver.karak.rules.player import Player
from odd_solver.karak.rules.turn import AWAITED
from odd_solver.karak.state import State
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.names import quote
from odd_solver.tabletop.shorthands import to_builtin


def locate_hero(state: State, seat: int | None) -> tuple[Player, int]:
    """Validate the state, and return a seat's hero with the steps that she has used.

    The seat defaults to the one whose turn it is. Any other hero is taken at the start of her next turn, with no step
    used.
    """
    state.validate()
    turn, seat = state.turn, to_builtin(seat)
    if state.ending:
        raise BadRequest("the game is over")
    if seat is not None and (type(seat) is not int or not 0 <= seat < len(state.players)):
        raise BadRequest(f"the seats of this game are 0 to {len(state.players) - 1}, not {quote(seat)}", field="seat")
    if seat is not None and seat != turn.seat:
        return state.players[seat], 0
    if turn.phase not in ("opening", "move"):
        raise BadRequest(f"the {state.player.hero} is in the middle of a step: the game awaits {AWAITED[turn.phase]}")
    return state.player, turn.steps


def find_next_refuge(state: State, player: Player, steps_used: int) -> Cell:
    """Return the cell that a hero would retreat to from a fight that her next step begins."""
    return state.refuge if 0 < steps_used < STEPS and state.here.monster else player.at
