"""Shortest routes over the laid tiles."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from odd_solver.karak.actions import Jump, Walk, step_to
from odd_solver.karak.perspective import locate_hero
from odd_solver.karak.rules.board import TILE_COUNT, Board, Cell
from odd_solver.karak.rules.components import STEPS
from odd_solver.karak.rules.player import Player
from odd_solver.karak.rules.wording import format_cell
from odd_solver.karak.state import State
from odd_solver.tabletop.decoding import Value, convert
from odd_solver.tabletop.errors import BadRequest

if TYPE_CHECKING:
    from networkx import DiGraph

_PRIORITY_FACTOR = 1000
"""This is more than the steps, turns or fights of any route, so its powers rank those counts in strict order."""


class Route(Value, frozen=True, omit_defaults=False):
    """A way to a tile, which takes `steps` steps in `turns` turns and passes through `cells`.

    `legs` has the moves of each turn, and `fights` has the cells of the monsters to beat before the last tile.
    """

    steps: int
    turns: int
    cells: tuple[Cell, ...]
    legs: tuple[tuple[Walk | Jump, ...], ...]
    fights: tuple[Cell, ...]


class Routes(Value, frozen=True, omit_defaults=False):
    """The routes with the `fewest_steps`, with the `fewest_turns` and `without_fights`. Each is None if none exists."""

    fewest_steps: Route | None
    fewest_turns: Route | None
    without_fights: Route | None


def shortest_routes(state: State, to: Sequence[int], seat: int | None = None) -> Routes:
    """Find the shortest routes from a hero to the cell `to`. `seat` defaults to the one whose turn it is.

    Routes use portals, the wizard's walk through walls and the thief's sneaking, but no healing portal and not the
    warlock's swap. A fight on the way is assumed to be won at the first try, and ends its turn. The current turn counts
    as the first.
    """
    player, steps_used = locate_hero(state, seat)
    goal: Cell = convert(to, Cell, "to")
    if goal not in state.board:
        raise BadRequest(f"no tile is laid at {format_cell(goal)}", field="to")

    def find(step: int, turn: int, fight: int | None) -> Route | None:
        return _find_route(
            _build_graph(state.board, player, goal, step, turn, fight), state.board, player, steps_used, goal
        )

    first, second = _PRIORITY_FACTOR**2, _PRIORITY_FACTOR
    return Routes(find(first, second, 1), find(second, first, 1), find(second, first, None))


def _must_fight(board: Board, player: Player, cell: Cell) -> bool:
    return bool(board[cell].monster) and not player.sneaks


def _build_graph(board: Board, player: Player, goal: Cell, step: int, turn: int, fight: int | None) -> "DiGraph[Any]":
    """Build the graph whose nodes are pairs of a cell and the steps used in the turn.

    `step`, `turn` and `fight` are the costs of a step, a new turn and a fight. If `fight` is None, fights are avoided.
    """
    from networkx import DiGraph

    graph: DiGraph[Any] = DiGraph()
    for tile in board.tiles:
        graph.add_weighted_edges_from(((tile.at, steps_used), (tile.at, 0), turn) for steps_used in range(1, STEPS + 1))
        for _, cell in board.steps_from(tile.at, player.walks_through_walls):
            if cell == goal or not _must_fight(board, player, cell):
                graph.add_weighted_edges_from(
                    ((tile.at, steps_used), (cell, steps_used + 1), step) for steps_used in range(STEPS)
                )
            elif fight is not None and board[cell].monster != "dragon":
                graph.add_weighted_edges_from(
                    ((tile.at, steps_used), (cell, STEPS), step + fight) for steps_used in range(STEPS)
                )
    graph.add_weighted_edges_from(((goal, steps_used), "arrived", 0) for steps_used in range(STEPS + 1))
    return graph


def _find_route(graph: "DiGraph[Any]", board: Board, player: Player, steps_used: int, goal: Cell) -> Route | None:
    from networkx import NetworkXNoPath, dijkstra_path

    if player.at == goal:
        return Route(0, 0, (goal,), (), ())
    try:
        nodes = dijkstra_path(graph, (player.at, steps_used), "arrived")[:-1]
    except NetworkXNoPath:
        return None
    cells = [player.at]
    legs: list[list[Walk | Jump]] = [[]] if player.health else [[], []]
    for (here, _), (there, _) in pairwise(nodes):
        if here == there:
            legs.append([])
        else:
            legs[-1].append(find_step(board, player, here, there))
            cells.append(there)
    fights = tuple(cell for cell in cells[1:-1] if _must_fight(board, player, cell))
    return Route(len(cells) - 1, len(legs), tuple(cells), tuple(map(tuple, legs)), fights)


def find_step(board: Board, player: Player, here: Cell, there: Cell) -> Walk | Jump:
    """Return the step from one tile to another that is a step away."""
    return next(step_to(*step) for step in board.steps_from(here, player.walks_through_walls) if step[1] == there)


def find_paths_without_fights(board: Board, player: Player, most_steps: int = TILE_COUNT) -> dict[Cell, list[Cell]]:
    """Return a shortest path to each tile that the hero can reach without a fight, in at most `most_steps` steps."""
    paths = {player.at: [player.at]}
    queue = [player.at]
    for here in queue:
        for _, cell in board.steps_from(here, player.walks_through_walls) if len(paths[here]) <= most_steps else ():
            if cell not in paths and not _must_fight(board, player, cell):
                paths[cell] = [*paths[here], cell]
                queue.append(cell)
    return paths
