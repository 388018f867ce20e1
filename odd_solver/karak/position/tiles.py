"""A tile as a few words in any order, such as `2,-1 corridor EW` or `3,0 NES mummy`."""

from odd_solver.karak.position.schema import TileEntry
from odd_solver.karak.rules import names
from odd_solver.karak.rules.board import START, Cell, Tile
from odd_solver.karak.rules.components import SLOT_OF, TOKENS
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.names import match_names, quote

_THINGS = (*TOKENS, *SLOT_OF)


def read_cell(cell: Cell | str, field: str) -> Cell:
    return names.parse_cell(cell, field) if isinstance(cell, str) else cell


def read_tile(entry: TileEntry | str) -> Tile:
    """Return the tile that an entry of a position describes."""
    if isinstance(entry, str):
        entry = _parse_words(entry)
    return Tile(
        read_cell(entry.at, "at"),
        names.resolve_id("kind of tile", entry.kind, names.KINDS, "kind"),
        names.resolve_exits(entry.exits, "exits"),
        None if entry.token is None else names.resolve_token(entry.token, "token"),
        tuple(sorted(names.resolve_item(item, "items") for item in entry.items)),
    )


def write_tile(tile: Tile) -> str:
    """Return the words that `read_tile` reads as this tile."""
    kind = None if tile.kind == "room" else tile.kind
    return " ".join(filter(None, (f"{tile.at[0]},{tile.at[1]}", kind, tile.exits, tile.token, *tile.items)))


def _parse_words(text: str) -> TileEntry:
    if not (cell := names.CELL_PATTERN.search(text)):
        raise BadRequest(f"{quote(text)} lacks its cell, as in: 2,-1 corridor EW")
    found: dict[str, list[str]] = {"kind": [], "exits": [], "shape": [], "token": [], "item": []}
    words = names.CELL_PATTERN.sub(" ", text, count=1).replace(",", " ").split()
    while words:
        count = 2 if len(words) > 1 and len(match_names(" ".join(words[:2]), _THINGS)) == 1 else 1
        role, name = _classify(" ".join(words[:count]))
        found[role].append(name)
        del words[:count]
    if twice := next((role for role in ("kind", "shape", "token") if len(set(found[role])) > 1), None):
        raise BadRequest(f"{quote(text)} names more than one {twice}")
    at = names.parse_cell(cell[0], "at")
    exits = " ".join(found["exits"]) or "NESW" * (found["shape"] == ["cross"] or at == START)
    if not exits:
        raise BadRequest(f"{quote(text)} lacks its exits, such as EW or NES")
    if found["shape"] and found["shape"][0] != Tile(at, "room", names.resolve_exits(exits)).shape:
        raise BadRequest(f"the exits in {quote(text)} do not make that shape")
    kind = next(iter(found["kind"]), "start" if at == START else "room")
    return TileEntry(at, exits, kind, next(iter(found["token"]), None), tuple(found["item"]))


def _classify(word: str) -> tuple[str, str]:
    """Return the part of a tile that a word describes, and the name that it stands for."""
    if names.parse_directions(word):
        return "exits", word
    if word.isdigit() or word == "$":
        return "token", names.resolve_token(word)
    if word.startswith("+"):
        return "item", names.resolve_item(word)
    name = names.resolve_id("part of a tile", word, (*names.KINDS, *names.SHAPE_WORDS, *_THINGS))
    if name in names.SHAPE_WORDS:
        return "shape", names.SHAPE_WORDS[name]
    return "kind" if name in names.KINDS else "token" if name in TOKENS else "item", name
