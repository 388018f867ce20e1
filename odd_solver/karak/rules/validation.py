"""Checks that the components and the rules can produce a position.

Each `_check_` function yields a message for every rule that the position breaks.
"""

from collections import Counter
from collections.abc import Iterator

import msgspec

from odd_solver.karak.rules.board import START, Board, Cell
from odd_solver.karak.rules.components import FULL_BAG, SLOTS, STEPS
from odd_solver.karak.rules.effects import is_closed
from odd_solver.karak.rules.table import Table
from odd_solver.karak.rules.turn import AWAITED, TURN_CAP, Phase
from odd_solver.karak.rules.wording import format_cell
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.display.text import format_count
from odd_solver.tabletop.errors import BadRequest, Impossible

# These fields of `Turn` describe an unfinished step. Each may be set only in the phases listed for it.
_PHASES_BY_FIELD: dict[str, tuple[Phase, ...]] = {
    "toward": ("tile", "lay"),
    "tile": ("lay",),
    "tokens": ("token", "choose"),
    "dice": ("fight",),
    "rerolled": ("roll", "fight"),
    "beaten": ("loot",),
    "goes_on": ("loot", "curse"),
    "retreated": ("move",),
}


def validate(table: Table) -> None:
    """Raise `Impossible` for the first fault. Each check may rely on those before it."""
    if convert(msgspec.to_builtins(table), type(table), "state") != table:
        raise BadRequest("its parts must be tuples and Karak's own values, not lists or dicts", field="state")
    checks = [
        ("state.board", _check_board(table.board)),
        ("state.players", _check_players(table)),
        ("state.turn", _check_turn(table)),
        ("state", _check_tokens(table)),
        ("state.ending", _check_ending(table)),
    ]
    for field, faults in checks:
        if fault := next(faults, None):
            raise Impossible(fault, field=field)


def _check_board(board: Board) -> Iterator[str]:
    for cell, count in Counter(tile.at for tile in board.tiles).items():
        if count > 1:
            yield f"a cell holds one tile, but {format_cell(cell)} has {count}"
    if START not in board or board[START].kind != "start":
        yield f"the start tile lies at {format_cell(START)}"
    if any(tile.kind == "start" and (tile.at, tile.exits) != (START, "NESW") for tile in board.tiles):
        yield f"there is one start tile, which has four exits and lies at {format_cell(START)}"
    joined = _find_connected_cells(board)
    for tile in board.tiles:
        if tile.at not in joined:
            yield f"each tile is laid with an exit facing back, but no walk joins {format_cell(tile.at)} to the start"
        if (tile.token or tile.items) and tile.kind != "room":
            yield f"tokens and items lie only in rooms, but {format_cell(tile.at)} is a {tile.kind}"
        if tile.token and tile.items:
            yield f"items are left only where the token is gone, but {format_cell(tile.at)} has both"


def _find_connected_cells(board: Board) -> set[Cell]:
    """Return the cells that can be reached on foot from the start tile."""
    joined, edge = {START}, {START}
    while edge:
        edge = {other for cell in edge for way, other in board.steps_from(cell) if way} - joined
        joined |= edge
    return joined


def _check_players(table: Table) -> Iterator[str]:
    if len({player.hero for player in table.players}) < len(table.players):
        yield "each player has a different hero"
    if len(table.seats) not in (0, len(table.players)):
        yield "'seats' is empty, or has one entry for each player"
    if sum(player.cursed for player in table.players) > 1:
        yield "there is one curse marker, so one hero at most is cursed"
    for player in table.players:
        if player.at not in table.board:
            yield f"a hero stands on a laid tile, but the {player.hero} is at {format_cell(player.at)}"
        for slot, count in SLOTS.items():
            if player.free(slot) < 0:
                yield f"a hero has {format_count(count, f'{slot} slot')}, and the {player.hero} fills more"
        if len(player.stored) != (player.treasures if table.expert else 0):
            yield f"each treasure fills a slot in the expert variant, and only there; see the {player.hero}'s 'stored'"


def _check_turn(table: Table) -> Iterator[str]:
    turn = table.turn
    if turn.seat >= len(table.players):
        yield f"turn.seat is one of the seats of this game, which are 0 to {len(table.players) - 1}"
    if len(turn.trail) > turn.steps or any(cell not in table.board for cell in turn.trail):
        yield "turn.trail lists a laid tile for each step taken, and no more"
    for field, phases in _PHASES_BY_FIELD.items():
        if getattr(turn, field) and turn.phase not in phases:
            yield f"turn.{field} has no place while the game awaits {AWAITED[turn.phase]}"
    if turn.rerolled and not table.player.fighter().rerolls:
        yield "only the warrior rerolls, and not under the curse"
    if (turn.goes_on or turn.retreated) and table.player.hero != "swordsman":
        yield "only the swordsman's turn outlasts a fight"
    if not (table.player.health or table.ending or turn.phase in ("loot", "curse", "retreat", "revive")):
        yield "a hero at 0 health has fainted and skips the turn"
    if need := _find_missing_precondition(table):
        yield f"{AWAITED[turn.phase]} needs {need}"


def _find_missing_precondition(table: Table) -> str | None:
    """Return in words what the current phase needs and the table lacks, or None if all is there."""
    turn, player, here = table.turn, table.player, table.here
    exploring = turn.steps < STEPS and turn.toward in table.board.open_exits(player.at)
    stepped_in = bool(turn.trail) and here.kind == "room"
    in_empty_room, with_monster = stepped_in and not here.token, stepped_in and bool(here.monster)
    drawing = in_empty_room and not here.items
    drawn = turn.tile is not None and turn.tile.kind != "start"
    rolled = turn.dice is not None and tuple(sorted(turn.dice)) in player.fighter().get_roll_chances()
    needs: dict[Phase, tuple[bool, str]] = {
        "opening": (len(table.board.tiles) == 1 and turn.number == 1, "a game that has not begun"),
        "move": (True, ""),
        "tile": (exploring, "a step to spare and an open exit in turn.toward"),
        "lay": (exploring and drawn, "a step to spare, an open exit in turn.toward and a turn.tile from the stack"),
        "token": (drawing and bool(table.bag) and len(turn.tokens) < player.draws, "a new room and a draw to make"),
        "choose": (drawing and 0 < len(turn.tokens) <= player.draws, "a new room and the turn.tokens drawn for it"),
        "meet": (with_monster and player.sneaks, "a thief, not cursed, who has stepped onto a monster"),
        "roll": (with_monster, "a hero who has stepped onto a monster"),
        "fight": (with_monster and rolled, "a hero who has stepped onto a monster, and turn.dice that can be final"),
        "loot": (in_empty_room and turn.beaten is not None, "a room just cleared, and its monster in turn.beaten"),
        "curse": (in_empty_room, "a room just cleared"),
        "retreat": (here.heals, "a fountain"),
        "revive": (player.revives and not player.health, "a warrior, not cursed, at 0 health"),
    }
    met, need = needs[turn.phase]
    return None if met else need


def _check_tokens(table: Table) -> Iterator[str]:
    """Check the number of tokens, and the dragon. The mix of the others is taken as it lies on the table."""
    drawn = table.filled_rooms + table.board.off_map
    if len(table.bag) != (left := max(0, len(FULL_BAG) - drawn)):
        yield f"each room takes one token from the bag, so the bag must hold {left}, not {len(table.bag)}"
    dragons = [*table.bag, *table.tokens_in_view].count("dragon") + sum(player.ruby for player in table.players)
    if dragons != 1:
        yield f"the box has 1 of the dragon token, but the bag and the map hold {dragons}"
    loot = len(table.items_in_view) + sum(player.treasures + player.ruby for player in table.players)
    if loot > (cleared := drawn - len(table.tokens_in_view)):
        yield f"loot comes from tokens, and the cleared rooms give {cleared} of it, but {loot} pieces are in play"


def _check_ending(table: Table) -> Iterator[str]:
    if any(player.ruby for player in table.players) != (table.ending == "dragon"):
        yield "the game ends with 'dragon' when, and only when, a hero has the dragon's treasure"
    if any(player.has_full_hoard for player in table.players) != (table.ending == "six_chests"):
        yield "the game ends with 'six_chests' when, and only when, treasure fills a hero's slots"
    if table.ending == "closed" and not is_closed(table):
        yield "the game ends with 'closed' only when no exit is open and the dragon is in the bag"
    if table.ending == "turn_cap" and table.turn.number != TURN_CAP:
        yield f"the game ends with 'turn_cap' only in turn {TURN_CAP}"
