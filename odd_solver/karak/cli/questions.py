"""What the commands that ask about a position share: naming a tile and printing the answer."""

from collections.abc import Iterable
from typing import Any

import msgspec

from odd_solver.karak.position.reading import find_seat
from odd_solver.karak.routes import shortest_routes
from odd_solver.karak.rules import names
from odd_solver.karak.rules.board import START, Cell
from odd_solver.karak.rules.components import HEROES, SLOT_OF, TOKENS, format_id
from odd_solver.karak.state import State
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.names import match_names
from odd_solver.terminal import common


def order_fighters(first: str, second: str) -> tuple[str, str]:
    """Return the names of the hero and the monster of a fight, which may be given either way round."""
    heroes = (*HEROES, *names.PERSONAL_NAMES)
    return (second, first) if match_names(second, heroes) and not match_names(first, heroes) else (first, second)


def choose_seat(state: State, who: str | None) -> int:
    """Return the seat that `--seat` names, by default the one whose turn it is."""
    return state.turn.seat if who is None else find_seat(state.players, who, "--seat")


def find_goal(state: State, seat: int, goal: str) -> Cell:
    """Return the cell that a player names: by its numbers, or as the nearest with some token, item, hero or kind."""
    if "," in goal:
        return names.parse_cell(goal, "to")
    if goal.isdigit():
        name: str = names.resolve_monster(goal, "to")
    elif match_names(goal, names.PERSONAL_NAMES):
        name = names.resolve_hero(goal)
    else:
        name = names.resolve_id("goal", goal, ("start", "fountain", "portal", *HEROES, *TOKENS, *SLOT_OF), "to")
    cells = [player.at for player in state.players if player.hero == name] + [START] * (name == "fountain")
    cells += [tile.at for tile in state.board.tiles if name in (tile.kind, tile.token, *tile.items)]
    if not cells:
        raise BadRequest(f"there is no {format_id(name)} on the map", field="to")

    def measure(cell: Cell) -> tuple[bool, int, int]:
        route = shortest_routes(state, cell, seat).fewest_turns
        return (False, route.turns, route.steps) if route else (True, 0, 0)

    return min(cells, key=measure)


def print_answer(reply: Any, lines: Iterable[str], as_json: bool, assumed: tuple[str, ...] = ()) -> None:
    """Print a reply as JSON or as lines of text, with what the position left to be assumed."""
    if as_json:
        common.print_json(msgspec.to_builtins(reply) | ({"assumed": assumed} if assumed else {}))
    else:
        print(*lines, *(["", "Assumed"] if assumed else []), *(f"  {line}" for line in assumed), sep="\n")
