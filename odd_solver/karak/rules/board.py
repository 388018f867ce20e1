"""The labyrinth: laid tiles, what lies on them, and where a step can lead."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import cache, cached_property
from typing import Annotated, Final, Literal

from msgspec import Meta

from odd_solver.karak.rules.components import FULL_BAG, TILES, Item, Kind, Monster, Shape, Token
from odd_solver.tabletop.decoding import Value

TILE_COUNT: Final = sum(TILES.values())

Coordinate = Annotated[int, Meta(ge=-TILE_COUNT, le=TILE_COUNT)]
Cell = tuple[Coordinate, Coordinate]
"""`(x, y)`, with x growing eastward and y northward from the start tile."""
Direction = Literal["N", "E", "S", "W"]
Exits = Literal["NS", "EW", "NE", "ES", "SW", "NW", "NES", "ESW", "NSW", "NEW", "NESW"]

START: Final[Cell] = (0, 0)
OFFSETS: Final[Mapping[Direction, Cell]] = {"N": (0, 1), "E": (1, 0), "S": (0, -1), "W": (-1, 0)}
OPPOSITE: Final[Mapping[Direction, Direction]] = {"N": "S", "E": "W", "S": "N", "W": "E"}
COMPASS: Final[Mapping[str, str]] = {"N": "north", "E": "east", "S": "south", "W": "west"}

_ROTATIONS: Final[Mapping[Shape, tuple[Exits, ...]]] = {
    "straight": ("NS", "EW"),
    "corner": ("NE", "ES", "SW", "NW"),
    "t_junction": ("NES", "ESW", "NSW", "NEW"),
    "cross": ("NESW",),
}
_SHAPE_OF: Final = {exits: shape for shape, rotations in _ROTATIONS.items() for exits in rotations}


def find_neighbour(cell: Cell, direction: Direction) -> Cell:
    """Return the adjacent cell in a direction."""
    east, north = OFFSETS[direction]
    return cell[0] + east, cell[1] + north


@cache
def list_rotations(shape: Shape, toward: Direction) -> tuple[Exits, ...]:
    """Return the ways to lay a tile that a hero found by exploring `toward` a direction.

    One exit must face back to the tile that the hero came from.
    """
    return tuple(exits for exits in _ROTATIONS[shape] if OPPOSITE[toward] in exits)


class Tile(Value, frozen=True):
    """A laid tile at the cell `at`, of a `kind` such as `room`, with `exits` such as `NE`.

    `token` is an unbeaten monster or a locked chest, and `items` lie loose on the floor.
    """

    at: Cell
    kind: Kind
    exits: Exits
    token: Token | None = None
    items: Annotated[tuple[Item, ...], Meta(max_length=len(FULL_BAG))] = ()

    @property
    def shape(self) -> Shape:
        """The shape that the exits make, such as `corner`."""
        return _SHAPE_OF[self.exits]

    @property
    def monster(self) -> Monster | None:
        """The token, if it is a monster."""
        return None if self.token == "chest" else self.token

    @property
    def heals(self) -> bool:
        """Whether the tile has a fountain, as the start tile does."""
        return self.kind in ("start", "fountain")


class Board(Value, frozen=True, dict=True):
    """The `tiles` that have been laid so far. `board[x, y]` looks one up.

    `off_map` counts the rooms that have been opened but are not among the tiles, as when a position leaves some out.
    """

    tiles: Annotated[tuple[Tile, ...], Meta(max_length=TILE_COUNT)]
    off_map: Annotated[int, Meta(ge=0, le=len(FULL_BAG))] = 0

    def __getitem__(self, cell: Cell) -> Tile:
        return self._by_cell[cell]

    def __contains__(self, cell: Cell) -> bool:
        return cell in self._by_cell

    @cached_property
    def _by_cell(self) -> dict[Cell, Tile]:
        return {tile.at: tile for tile in self.tiles}

    @cached_property
    def _known_steps(self) -> dict[tuple[Cell, bool], tuple[tuple[Direction | None, Cell], ...]]:
        return {}

    @cached_property
    def _known_exits(self) -> dict[Cell, tuple[Direction, ...]]:
        return {}

    @cached_property
    def supply(self) -> Mapping[tuple[Kind, Shape], int]:
        """How many tiles of each kind and shape are still in the stack.

        A tile that the assumed mix lacks has taken the place of the commonest one that is left. Rooms take the place
        of rooms, and other tiles of other tiles.
        """
        laid = Counter((tile.kind, tile.shape) for tile in self.tiles)
        left, surplus = Counter(TILES) - laid, laid - Counter(TILES)
        for is_room in [kind == "room" for kind, _ in surplus.elements()] + [True] * self.off_map:
            alike = [tile_type for tile_type in left if (tile_type[0] == "room") == is_room]
            left -= Counter(sorted(alike, key=left.__getitem__)[-1:])
        return dict(left) if len(self.tiles) < TILE_COUNT else {}

    @cached_property
    def room_chance(self) -> Fraction:
        """The chance that the next tile from the stack is a room."""
        rooms = sum(count for (kind, _), count in self.supply.items() if kind == "room")
        return Fraction(rooms, sum(self.supply.values()) or 1)

    @cached_property
    def fountains(self) -> tuple[Cell, ...]:
        """The cells at which a hero can heal."""
        return tuple(tile.at for tile in self.tiles if tile.heals)

    @cached_property
    def portals(self) -> tuple[Cell, ...]:
        """The cells of the portal tiles."""
        return tuple(tile.at for tile in self.tiles if tile.kind == "portal")

    @cached_property
    def dragon(self) -> Cell | None:
        """Where the dragon is, once it has been drawn."""
        return next((tile.at for tile in self.tiles if tile.token == "dragon"), None)

    def put(self, tile: Tile) -> "Board":
        """Return the board with this tile added, or in the place of the tile that lies at its cell."""
        old = self._by_cell.get(tile.at)
        tiles = tuple(tile if other is old else other for other in self.tiles) if old else (*self.tiles, tile)
        board = Board(tiles, self.off_map)
        # What is known of the other cells still holds, unless they are one step from this one.
        near = {tile.at, *(find_neighbour(tile.at, way) for way in OFFSETS), *self.portals}
        board._known_steps.update({key: steps for key, steps in self._known_steps.items() if key[0] not in near})
        board._known_exits.update({cell: exits for cell, exits in self._known_exits.items() if cell not in near})
        return board

    def steps_from(self, cell: Cell, through_walls: bool = False) -> tuple[tuple[Direction | None, Cell], ...]:
        """Return the laid tiles that are one step from a cell, as pairs of direction and cell.

        The direction is None for a jump between portals. `through_walls` allows the wizard's steps.
        """
        known = self._known_steps.get((cell, through_walls))
        if known is None:
            tile = self[cell]
            found: list[tuple[Direction | None, Cell]] = []
            for direction in OFFSETS:
                other = self._by_cell.get(find_neighbour(cell, direction))
                if other and (through_walls or (direction in tile.exits and OPPOSITE[direction] in other.exits)):
                    found.append((direction, other.at))
            if tile.kind == "portal":
                found += [(None, portal) for portal in self.portals if portal != cell]
            known = self._known_steps[cell, through_walls] = tuple(found)
        return known

    def open_exits(self, cell: Cell) -> list[Direction]:
        """Return the directions in which a hero on the tile can explore."""
        if len(self.tiles) + self.off_map >= TILE_COUNT:
            return []
        known = self._known_exits.get(cell)
        if known is None:
            ways = (way for way in OFFSETS if way in self[cell].exits and find_neighbour(cell, way) not in self)
            known = self._known_exits[cell] = tuple(ways)
        return list(known)
