"""From a state to a short position."""

from collections import Counter
from typing import Any

import msgspec
from msgspec.structs import replace

from odd_solver.karak.position.bag import infer_bag
from odd_solver.karak.position.schema import VERSION
from odd_solver.karak.position.tiles import write_tile
from odd_solver.karak.rules.turn import Turn
from odd_solver.karak.state import State
from odd_solver.tabletop.errors import BadRequest


def write_position(state: State) -> dict[str, Any]:
    """Return the short position of a `state`, as data that JSON and TOML can hold and that `read_position` reads.

    It leaves out the number of the turn and who plays each seat, and has a `bag` only if that cannot be worked out.
    """
    state.validate()
    if state.ending:
        raise BadRequest("the game is over")
    turn = replace(state.turn, number=1)
    data: dict[str, Any] = {
        "version": VERSION,
        "players": state.players,
        "tiles": [write_tile(tile) for tile in state.board.tiles if tile.kind != "start"],
    }
    if turn != Turn(turn.seat):
        data["turn"] = turn
    elif turn.seat:
        data["to_move"] = state.player.hero
    if infer_bag(state, None) != (tuple(sorted(state.bag)), []):
        data["bag"] = Counter(sorted(state.bag))
    if state.expert:
        data["expert"] = True
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(data))
    return plain
