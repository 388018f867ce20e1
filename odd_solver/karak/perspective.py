"""From where a question about a seat is asked."""

from odd_solver.karak.rules.board import Cell
from odd_solver.karak.rules.components import STEPS
from odd_solver.karak.rules.player import Player
from odd_solver.karak.rules.turn import AWAITED
from odd_solver.karak.state import State
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.names import quote


def standing(state: State, seat: int | None) -> tuple[Player, int]:
    """A seat's hero and the steps already used: those of the current turn, or none if it is another's turn."""
    state.validate()
    turn = state.turn
    if state.ending:
        raise BadRequest("the game is over")
    if seat is not None and (type(seat) is not int or not 0 <= seat < len(state.players)):
        raise BadRequest(f"seat: the seats of this game are 0 to {len(state.players) - 1}, not {quote(seat)}")
    if seat is not None and seat != turn.seat:
        return state.players[seat], 0
    if turn.phase not in ("opening", "move"):
        raise BadRequest(f"the {state.player.hero} is in the middle of a step: the game awaits {AWAITED[turn.phase]}")
    return state.player, turn.steps


def next_refuge(state: State, player: Player, used: int) -> Cell:
    """Where a hero, as `standing` gives it, would retreat to from a fight begun by the next step."""
    return state.refuge if 0 < used < STEPS and state.here.monster else player.at
