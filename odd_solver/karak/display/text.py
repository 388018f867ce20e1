"""A position of Karak as text. Styles are given by name, so that no terminal library is needed here."""

from collections.abc import Iterator, Mapping
from typing import Final

from odd_solver.karak.rules.board import Cell, Tile
from odd_solver.karak.rules.components import MAX_HEALTH, STRENGTH, Hero, Item, Token, format_id
from odd_solver.karak.rules.player import Player
from odd_solver.karak.rules.table import Table
from odd_solver.karak.rules.wording import describe_status, describe_unfinished_step, format_cell

Span = tuple[str, str]
"""A piece of text and the name of its style in a terminal, such as `bold red`. Plain text has the empty style."""

HERO_LETTERS: Final[Mapping[Hero, str]] = {
    "warrior": "W",
    "thief": "T",
    "wizard": "Z",
    "warlock": "L",
    "swordsman": "S",
    "oracle": "O",
}
"""The letter that stands for each hero on a map."""

_SEAT_STYLES: Final = ("bold cyan", "bold magenta", "bold green", "bold yellow", "bold blue")
_CELL_WIDTH: Final = 7
_LEGEND: Final = "8 monster's strength  $ chest  * items  + fountain  @ portal  ? open exit"


def format_table(table: Table) -> str:
    """Return the map, the heroes and the turn as plain text."""
    return "\n".join("".join(text for text, _ in line).rstrip() for line in draw_table(table))


def draw_table(table: Table, width: int | None = None) -> Iterator[list[Span]]:
    """Yield the map, the heroes and the turn as lines of styled text.

    A map that is wider than `width` characters is cut to the part around the hero to move.
    """
    yield from _draw_map(table, width)
    yield [(_LEGEND, "dim")]
    if loose := [f"{format_cell(tile.at)} {_format_items(tile.items)}" for tile in table.board.tiles if tile.items]:
        yield [(f"Loose: {'; '.join(loose)}", "")]
    yield from (_draw_player(table, seat, player) for seat, player in enumerate(table.players))
    yield from ([(line, "bold")] for line in (describe_status(table), describe_unfinished_step(table)) if line)


def _format_items(items: tuple[Item, ...]) -> str:
    return ", ".join(map(format_id, items))


def _draw_map(table: Table, width: int | None) -> Iterator[list[Span]]:
    xs, ys = (sorted({tile.at[axis] for tile in table.board.tiles}) for axis in (0, 1))
    fits = len(xs) if width is None else max(1, (width - 4) // _CELL_WIDTH)
    first = max(0, min(xs.index(table.player.at[0]) - fits // 2, len(xs) - fits))
    columns = xs[first : first + fits]
    yield [("    " + "".join(f"{x:^{_CELL_WIDTH}}" for x in columns), "dim")]
    for y in reversed(ys):
        cells = [_draw_cell(table, (x, y)) for x in columns]
        for row, label in enumerate(("", y, "")):
            yield [(f"{label:>3} ", "dim"), *(span for cell in cells for span in cell[row])]
    if len(columns) < len(xs):
        yield [(f"The map runs from x = {xs[0]} to {xs[-1]}; widen the terminal to see it all.", "dim")]


def _draw_cell(table: Table, cell: Cell) -> list[list[Span]]:
    """Draw a tile as three rows. A room has heavy walls, and an exit is a gap in a wall."""
    if cell not in table.board:
        return [[(" " * _CELL_WIDTH, "")]] * 3
    tile, unexplored = table.board[cell], table.board.open_exits(cell)
    corners, (across, down) = ("┏┓┗┛", "━┃") if tile.kind == "room" else ("╭╮╰╯", "─│")

    def draw_edge(way: str, wall: str) -> Span:
        if way in unexplored:
            return "?".center(len(wall)), "yellow"
        return " " * len(wall) if way in tile.exits else wall, ""

    return [
        [(corners[0] + across, ""), draw_edge("N", across * 3), (across + corners[1], "")],
        [draw_edge("W", down), *_draw_contents(table, tile), draw_edge("E", down)],
        [(corners[2] + across, ""), draw_edge("S", across * 3), (across + corners[3], "")],
    ]


def _draw_contents(table: Table, tile: Tile) -> list[Span]:
    """Draw the heroes on a tile and, if there is room beside them, the mark of what else is there."""
    spans = [(HERO_LETTERS[p.hero], _SEAT_STYLES[seat]) for seat, p in enumerate(table.players) if p.at == tile.at]
    mark = _draw_token(tile.token) if tile.token else _draw_feature(tile)
    spare = _CELL_WIDTH - 2 - len(spans)
    if len(mark[0]) <= spare:
        spans.append(mark)
        spare -= len(mark[0])
    return [(" " * (spare // 2), ""), *spans, (" " * (spare - spare // 2), "")]


def _draw_token(token: Token) -> Span:
    if token == "chest":
        return "$", "bold yellow"
    return str(STRENGTH[token]), "bold white on red" if token == "dragon" else "red"


def _draw_feature(tile: Tile) -> Span:
    if tile.heals:
        return "+", "blue"
    return ("@", "magenta") if tile.kind == "portal" else ("*" * bool(tile.items), "green")


def _draw_player(table: Table, seat: int, player: Player) -> list[Span]:
    notes = [_format_items(player.items)] if player.items else []
    notes += [f"treasure in slots: {', '.join(player.stored)}"] * bool(player.stored)
    notes += ["cursed"] * player.cursed + ["fainted"] * (not player.health)
    playing = seat == table.turn.seat and not table.ending and table.turn.phase != "opening"
    return [
        ("> " if playing else "  ", ""),
        (f"{HERO_LETTERS[player.hero]} {player.hero:<9}", _SEAT_STYLES[seat]),
        (f" {'♥' * player.health}{'·' * (MAX_HEALTH - player.health)}", "red"),
        (f" {player.points:>3g} pt  {format_cell(player.at):<8}  {'; '.join(notes)}", ""),
    ]
