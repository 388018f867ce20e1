"""Shortest routes over the laid tiles."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from odd_solver.karak.actions import Jump, Walk, step_to
from odd_solver.karak.perspective import standing
from odd_solver.karak.rules.board import Board, Cell
from odd_solver.karak.rules.components import STEPS
from odd_solver.karak.rules.player import Player
from odd_solver.karak.rules.wording import place
from odd_solver.karak.state import State
from odd_solver.tabletop.decoding import Value, convert
from odd_solver.tabletop.errors import BadRequest

if TYPE_CHECKING:
    from networkx import DiGraph

_ABOVE_ALL = 1000
"""A weight that outdoes any route's total of the next lower kind, so that kinds of cost compare in order."""


class Route(Value, frozen=True, omit_defaults=False):
    """A way to a tile. `legs` has the moves of each turn; `fights` are the monsters to beat before the last tile."""

    steps: int
    turns: int
    cells: tuple[Cell, ...]
    legs: tuple[tuple[Walk | Jump, ...], ...]
    fights: tuple[Cell, ...]


class Routes(Value, frozen=True, omit_defaults=False):
    """The best routes by three measures; None where there is none."""

    fewest_steps: Route | None
    fewest_turns: Route | None
    without_fights: Route | None


def shortest_routes(state: State, to: Sequence[int], seat: int | None = None) -> Routes:
    """The shortest routes from a seat's hero to a tile, with portals, the wizard's walls and the thief's sneaking.

    A fight on the way is taken to be won at the first try, and ends its turn. The current turn counts as the first.
    Healing portals and the warlock's swap are not used.
    """
    player, used = standing(state, seat)
    goal: Cell = convert(to, Cell, "to")
    if goal not in state.board:
        raise BadRequest(f"to: no tile is laid at {place(goal)}")

    def best(step: int, turn: int, fight: int | None) -> Route | None:
        return _shortest(_turn_graph(state.board, player, goal, step, turn, fight), state.board, player, used, goal)

    first, second = _ABOVE_ALL**2, _ABOVE_ALL
    return Routes(best(first, second, 1), best(second, first, 1), best(second, first, None))


def _must_fight(board: Board, player: Player, cell: Cell) -> bool:
    return bool(board[cell].monster) and not player.sneaks


def _turn_graph(board: Board, player: Player, goal: Cell, step: int, turn: int, fight: int | None) -> "DiGraph[Any]":
    """Nodes are (cell, steps used), and edges carry the given weights. With no weight for a fight there is none."""
    from networkx import DiGraph

    graph: DiGraph[Any] = DiGraph()
    for tile in board.tiles:
        graph.add_weighted_edges_from(((tile.at, used), (tile.at, 0), turn) for used in range(1, STEPS + 1))
        for _, cell in board.steps_from(tile.at, player.walks_through_walls):
            if cell == goal or not _must_fight(board, player, cell):
                graph.add_weighted_edges_from(((tile.at, used), (cell, used + 1), step) for used in range(STEPS))
            elif fight is not None and board[cell].monster != "dragon":
                graph.add_weighted_edges_from(((tile.at, used), (cell, STEPS), step + fight) for used in range(STEPS))
    graph.add_weighted_edges_from(((goal, used), "arrived", 0) for used in range(STEPS + 1))
    return graph


def _shortest(graph: "DiGraph[Any]", board: Board, player: Player, used: int, goal: Cell) -> Route | None:
    from networkx import NetworkXNoPath, dijkstra_path

    if player.at == goal:
        return Route(0, 0, (goal,), (), ())
    try:
        nodes = dijkstra_path(graph, (player.at, used), "arrived")[:-1]
    except NetworkXNoPath:
        return None
    cells = [player.at]
    legs: list[list[Walk | Jump]] = [[]] if player.health else [[], []]
    for (here, _), (there, _) in pairwise(nodes):
        if here == there:
            legs.append([])
        else:
            legs[-1].append(move_between(board, player, here, there))
            cells.append(there)
    fights = tuple(cell for cell in cells[1:-1] if _must_fight(board, player, cell))
    return Route(len(cells) - 1, len(legs), tuple(cells), tuple(map(tuple, legs)), fights)


def move_between(board: Board, player: Player, here: Cell, there: Cell) -> Walk | Jump:
    """The step from one tile to another that is a step away."""
    return next(step_to(*step) for step in board.steps_from(here, player.walks_through_walls) if step[1] == there)


def peaceful_paths(board: Board, player: Player) -> dict[Cell, list[Cell]]:
    """A shortest path to each tile that the hero can reach without a fight."""
    from networkx import DiGraph, single_source_shortest_path

    graph: DiGraph[Cell] = DiGraph()
    graph.add_node(player.at)
    for tile in board.tiles:
        steps = board.steps_from(tile.at, player.walks_through_walls)
        graph.add_edges_from((tile.at, cell) for _, cell in steps if not _must_fight(board, player, cell))
    paths: dict[Cell, list[Cell]] = single_source_shortest_path(graph, player.at)
    return paths
