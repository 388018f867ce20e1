"""The map of a game of Karak as SVG."""

from collections.abc import Iterator, Sequence
from typing import Final

from odd_solver.karak.display.text import HERO_LETTERS
from odd_solver.karak.rules.board import OFFSETS, Cell, Tile
from odd_solver.karak.rules.components import MAX_HEALTH, STRENGTH, format_id
from odd_solver.karak.rules.player import Player
from odd_solver.karak.rules.table import Table
from odd_solver.karak.rules.wording import describe_status, describe_tile, format_cell
from odd_solver.tabletop.display.svg import Markup, make_document, make_element
from odd_solver.tabletop.errors import BadRequest

_TILE_SIZE: Final = 64
_MARGIN: Final = 36
_LINE_HEIGHT: Final = 22
_MIN_WIDTH: Final = 720
_PAPER, _INK, _ROCK, _FLOOR, _OPEN = "#faf7f0", "#2b2622", "#4a423b", "#e8dcc3", "#d98a00"
_SEAT_COLORS: Final = ("#0b7285", "#a61e8c", "#2b8a3e", "#b35900", "#364fc7")


def draw_map_svg(table: Table, route: Sequence[Cell] = ()) -> Markup:
    """Draw the labyrinth with its tokens and heroes, and a caption for each hero. `route` lists cells to trace."""
    for cell in route:
        if cell not in table.board:
            raise BadRequest(f"no tile is laid at {format_cell(cell)}", field="route")
    xs, ys = ([tile.at[axis] for tile in table.board.tiles] for axis in (0, 1))
    columns, rows = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
    width = max(_MIN_WIDTH, len(columns) * _TILE_SIZE + 2 * _MARGIN)
    below = len(rows) * _TILE_SIZE + 2 * _MARGIN
    height = below + _LINE_HEIGHT * (len(table.players) + 1)
    origin = (width - (columns[0] + columns[-1]) * _TILE_SIZE) / 2, _MARGIN + (rows[-1] + 0.5) * _TILE_SIZE
    labyrinth = [
        *(_draw_text(x, x * _TILE_SIZE, -(rows[-1] + 0.5) * _TILE_SIZE - 22) for x in columns),
        *(_draw_text(y, (columns[0] - 0.5) * _TILE_SIZE - 24, -y * _TILE_SIZE) for y in rows),
        *(
            _place_on_cell(tile.at, make_element("title", describe_tile(tile)), *_draw_floor(tile))
            for tile in table.board.tiles
        ),
        *_draw_route(route),
        *(
            _place_on_cell(tile.at, *_draw_open_exits(table, tile), *_draw_contents(tile), *_draw_heroes(table, tile))
            for tile in table.board.tiles
        ),
    ]
    return make_document(
        width,
        height,
        f"Karak. {describe_status(table)}",
        make_element("rect", width=width, height=height, fill=_PAPER),
        make_element("g", *labyrinth, transform=f"translate({origin[0]:g} {origin[1]:g})"),
        _draw_text(describe_status(table), 16, below, size=13, text_anchor="start", font_weight="bold"),
        *(_draw_caption(seat, player, below + _LINE_HEIGHT * (seat + 1)) for seat, player in enumerate(table.players)),
    )


def _draw_text(words: object, x: float, y: float, size: int = 11, fill: str = _INK, **style: object) -> Markup:
    style = {"text_anchor": "middle"} | style
    return make_element("text", str(words), x=x, y=y + size * 0.35, font_size=size, fill=fill, **style)


def _place_on_cell(cell: Cell, *children: str) -> Markup:
    """Group shapes, and move their origin to the centre of a cell."""
    return make_element("g", *children, transform=f"translate({cell[0] * _TILE_SIZE} {-cell[1] * _TILE_SIZE})")


def _draw_square(side: float, **style: object) -> Markup:
    return make_element("rect", x=-side / 2, y=-side / 2, width=side, height=side, **style)


def _draw_floor(tile: Tile) -> Iterator[Markup]:
    yield _draw_square(_TILE_SIZE, fill=_ROCK, stroke=_INK)
    ways = "".join(
        f"M0 0L{x * _TILE_SIZE // 2} {-y * _TILE_SIZE // 2}" for way, (x, y) in OFFSETS.items() if way in tile.exits
    )
    yield make_element("path", d=ways, stroke=_FLOOR, stroke_width=18)
    yield _draw_square(50, fill=_FLOOR, rx=4) if tile.kind == "room" else _draw_square(18, fill=_FLOOR)


def _draw_open_exits(table: Table, tile: Tile) -> Iterator[Markup]:
    for way in table.board.open_exits(tile.at):
        turn = 90 * list(OFFSETS).index(way)
        yield make_element("path", d=f"M-7 {-_TILE_SIZE // 2 - 2}h14l-7 -9z", fill=_OPEN, transform=f"rotate({turn})")


def _draw_contents(tile: Tile) -> Iterator[Markup]:
    if monster := tile.monster:
        yield make_element("circle", cy=-5, r=13, fill="#e03131" if monster == "dragon" else "#7a2e2e")
        yield _draw_text(STRENGTH[monster], 0, -5, size=14, fill="white", font_weight="bold")
        yield _draw_text("skeleton" if monster == "skeleton_warrior" else monster.rpartition("_")[2], 0, 16, size=10)
    elif tile.token:
        yield make_element("rect", x=-13, y=-15, width=26, height=19, rx=3, fill="#f2b705", stroke=_INK)
        yield make_element("path", d="M-13 -8h26M0 -10v6", stroke=_INK, stroke_width=2)
        yield _draw_text("chest", 0, 16, size=10)
    elif tile.heals:
        yield make_element("circle", r=14, fill="#339af0", stroke=_FLOOR, stroke_width=3)
        yield make_element("path", d="M-7 0h14M0 -7v14", stroke="white", stroke_width=4)
    elif tile.kind == "portal":
        yield make_element("circle", r=12, fill="#d0bfff", stroke="#7048e8", stroke_width=5)
    names = [item.rpartition("_")[2] for item in tile.items]
    shown = names if len(names) <= 3 else [*names[:2], f"+{len(names) - 2} more"]
    for row, name in enumerate(shown):
        yield _draw_text(name, 0, 16 - 11 * row, size=10, fill="#1f6b30", font_style="italic")


def _draw_heroes(table: Table, tile: Tile) -> Iterator[Markup]:
    seats = [seat for seat, player in enumerate(table.players) if player.at == tile.at]
    for spot, seat in zip(((-21, -21), (21, -21), (-21, 21), (21, 21), (0, -23)), seats, strict=False):
        yield _draw_pawn(seat, table.players[seat], *spot)


def _draw_pawn(seat: int, player: Player, x: float, y: float) -> Markup:
    disc = make_element("circle", cx=x, cy=y, r=9, fill=_SEAT_COLORS[seat], stroke="white", stroke_width=1.5)
    return make_element("g", disc, _draw_text(HERO_LETTERS[player.hero], x, y, fill="white", font_weight="bold"))


def _draw_route(route: Sequence[Cell]) -> Iterator[Markup]:
    if route:
        points = " ".join(f"{x * _TILE_SIZE},{-y * _TILE_SIZE}" for x, y in route)
        yield make_element("polyline", points=points, fill="none", stroke=_OPEN, stroke_width=4, stroke_dasharray="7 4")


def _draw_caption(seat: int, player: Player, y: float) -> Markup:
    facts = [f"health {player.health}/{MAX_HEALTH}", f"{player.points:g} pt", *["cursed"] * player.cursed]
    words = f"{player.hero}: {', '.join([*facts, *map(format_id, player.items)])}"
    return make_element("g", _draw_pawn(seat, player, 25, y), _draw_text(words, 42, y, size=12, text_anchor="start"))
