"""A game of Karak as text for a terminal."""

from collections.abc import Iterator
from typing import Final

from rich.text import Text

from odd_solver.karak.rules.board import Cell, Tile
from odd_solver.karak.rules.components import MAX_HEALTH, STRENGTH, Item, Token, spoken
from odd_solver.karak.rules.player import Player
from odd_solver.karak.rules.wording import MARKS, place, status, under_way
from odd_solver.karak.state import State

_SEAT_STYLES: Final = ("bold cyan", "bold magenta", "bold green", "bold yellow", "bold blue")
_CELL_WIDTH: Final = 7
_LEGEND: Final = "8 monster's strength  $ chest  * items  + fountain  @ portal  ? open exit"


def table_text(state: State, width: int | None = None) -> Text:
    """The map, the heroes and the turn. A map that is wider than `width` is cut to the part around the hero to move."""
    lines = [*_map_lines(state, width), Text(_LEGEND, style="dim")]
    if loose := [f"{place(tile.at)} {_listed(tile.items)}" for tile in state.board.tiles if tile.items]:
        lines.append(Text(f"Loose: {'; '.join(loose)}"))
    lines += [_player_line(state, seat, player) for seat, player in enumerate(state.players)]
    lines += [Text(line, style="bold") for line in (status(state), under_way(state)) if line]
    return Text("\n").join(lines)


def _listed(items: tuple[Item, ...]) -> str:
    return ", ".join(map(spoken, items))


def _map_lines(state: State, width: int | None) -> Iterator[Text]:
    xs, ys = (sorted({tile.at[axis] for tile in state.board.tiles}) for axis in (0, 1))
    fits = len(xs) if width is None else max(1, (width - 4) // _CELL_WIDTH)
    first = max(0, min(xs.index(state.player.at[0]) - fits // 2, len(xs) - fits))
    columns = xs[first : first + fits]
    yield Text("    " + "".join(f"{x:^{_CELL_WIDTH}}" for x in columns).rstrip(), style="dim")
    for y in reversed(ys):
        cells = [_cell(state, (x, y)) for x in columns]
        for row, label in enumerate(("", y, "")):
            line = Text.assemble((f"{label:>3} ", "dim"), *(cell[row] for cell in cells))
            line.rstrip()
            yield line
    if len(columns) < len(xs):
        yield Text(f"The map runs from x = {xs[0]} to {xs[-1]}; widen the terminal to see it all.", style="dim")


def _cell(state: State, cell: Cell) -> list[Text]:
    """A tile as three rows: rooms have heavy walls, and an exit is a gap."""
    if cell not in state.board:
        return [Text(" " * _CELL_WIDTH)] * 3
    tile, unexplored = state.board[cell], state.board.open_exits(cell)
    corners, (across, down) = ("┏┓┗┛", "━┃") if tile.kind == "room" else ("╭╮╰╯", "─│")

    def edge(way: str, wall: str) -> tuple[str, str]:
        if way in unexplored:
            return "?".center(len(wall)), "yellow"
        return " " * len(wall) if way in tile.exits else wall, ""

    inside = _inside(state, tile)
    inside.align("center", _CELL_WIDTH - 2)
    return [
        Text.assemble(corners[0] + across, edge("N", across * 3), across + corners[1]),
        Text.assemble(edge("W", down), inside, edge("E", down)),
        Text.assemble(corners[2] + across, edge("S", across * 3), across + corners[3]),
    ]


def _inside(state: State, tile: Tile) -> Text:
    """What is on a tile. Heroes come first, so that a crowd hides the tile's mark and not one of them."""
    heroes = [(MARKS[p.hero], _SEAT_STYLES[seat]) for seat, p in enumerate(state.players) if p.at == tile.at]
    mark = _token_mark(tile.token) if tile.token else _feature_mark(tile)
    return Text.assemble(*heroes, *[mark] * (len(heroes) + len(mark[0]) <= _CELL_WIDTH - 2))


def _token_mark(token: Token) -> tuple[str, str]:
    if token == "chest":
        return "$", "bold yellow"
    return str(STRENGTH[token]), "bold white on red" if token == "dragon" else "red"


def _feature_mark(tile: Tile) -> tuple[str, str]:
    if tile.heals:
        return "+", "blue"
    return ("@", "magenta") if tile.kind == "portal" else ("*" * bool(tile.items), "green")


def _player_line(state: State, seat: int, player: Player) -> Text:
    notes = [_listed(player.items)] if player.items else []
    notes += [f"treasure in slots: {', '.join(player.stored)}"] * bool(player.stored)
    notes += ["cursed"] * player.cursed + ["fainted"] * (not player.health)
    playing = seat == state.turn.seat and not state.ending and state.turn.phase != "opening"
    return Text.assemble(
        "> " if playing else "  ",
        (f"{MARKS[player.hero]} {player.hero:<9}", _SEAT_STYLES[seat]),
        (f" {'♥' * player.health}{'·' * (MAX_HEALTH - player.health)}", "red"),
        f" {player.points:>3g} pt  {place(player.at):<8}  {'; '.join(notes)}".rstrip(),
    )
