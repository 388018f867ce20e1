"""From a short position to a state."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from odd_solver.karak.position.bag import infer_bag
from odd_solver.karak.position.schema import VERSION, PlayerEntry, Position
from odd_solver.karak.position.tiles import read_cell, read_tile
from odd_solver.karak.rules import names
from odd_solver.karak.rules.board import START, Board, Cell, Tile
from odd_solver.karak.rules.components import FULL_BAG, SLOT_OF, Item, format_id
from odd_solver.karak.rules.player import Player
from odd_solver.karak.rules.turn import Turn
from odd_solver.karak.rules.wording import describe_tile, format_cell
from odd_solver.karak.state import GAME, State
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.display.text import format_count
from odd_solver.tabletop.errors import BadRequest, Impossible, OddSolverError
from odd_solver.tabletop.files import StrPath
from odd_solver.tabletop.positions import Reading, load_reading

T = TypeVar("T")

_FIELDS_OF_A_POSITION = {"state.board": "tiles", "state.players": "players", "state.turn": "turn"}


def read_position(data: Mapping[str, Any]) -> State:
    """Return the state that a short position describes. `data` holds its fields, as TOML or JSON would."""
    return interpret_position(data).state


def load_position(path: StrPath) -> State:
    """Return the state in a file, which holds a short position in TOML or JSON, or a saved game."""
    return interpret_file(path).state


def interpret_file(path: StrPath) -> Reading[State]:
    """Return the state of the position or the save in a file, with what was assumed."""
    return load_reading(GAME, path, interpret_position)


def interpret_position(data: Mapping[str, Any] | Position) -> Reading[State]:
    """Return the state that a short position describes, with what had to be assumed."""
    position: Position = data if isinstance(data, Position) else convert(data, Position)
    if position.version > VERSION:
        raise BadRequest(f"{position.version} is newer than {VERSION}; upgrade odd-solver", field="version")
    players = _read_each("players", position.players, _read_player)
    tiles = _read_each("tiles", position.tiles, read_tile)
    board = Board(tiles if any(tile.at == START for tile in tiles) else (Tile(START, "start", "NESW"), *tiles))
    state = State(players, board, (), _read_turn(position, players, board), position.expert)
    state, assumed = _fill_bag(state, position)
    if any(player.ruby or player.has_full_hoard for player in players):
        state = replace(state, ending="dragon" if any(player.ruby for player in players) else "six_chests")
    try:
        state.validate()
    except OddSolverError as error:
        field = _FIELDS_OF_A_POSITION.get(error.field or "")
        raise type(error)(error.reason, field=field) from None
    return Reading(state, (*assumed, *_list_doubts(state)))


def find_seat(players: Sequence[Player], who: int | str, field: str) -> int:
    """Return the seat of a hero who is given by name, or by the number of her seat."""
    if isinstance(who, int) or (who.isascii() and who.isdigit() and len(who) < 9):
        if int(who) >= len(players):
            raise BadRequest(f"the seats of this game are 0 to {len(players) - 1}, not {who}", field=field)
        return int(who)
    hero, heroes = names.resolve_hero(who, field), [player.hero for player in players]
    if hero not in heroes:
        raise BadRequest(f"the {hero} is not in this game, whose heroes are {', '.join(heroes)}", field=field)
    return heroes.index(hero)


def _read_each(field: str, entries: Sequence[Any], read: Callable[[Any], T]) -> tuple[T, ...]:
    found = []
    for index, entry in enumerate(entries):
        try:
            found.append(read(entry))
        except OddSolverError as error:
            raise error.within(f"{field}[{index}]") from None
    return tuple(found)


def _read_player(entry: PlayerEntry | str) -> Player:
    if isinstance(entry, str):
        return Player(names.resolve_hero(entry))
    items = tuple(sorted(names.resolve_item(item, "items") for item in entry.items))
    resolved: dict[str, Any] = {
        "hero": names.resolve_hero(entry.hero, "hero"),
        "at": read_cell(entry.at, "at"),
        "items": items,
    }
    return Player(**asdict(entry) | resolved)


def _read_turn(position: Position, players: Sequence[Player], board: Board) -> Turn:
    if position.turn:
        for field in ("to_move", "steps", "dice", "came_from"):
            if getattr(position, field) is not None:
                raise BadRequest("'turn' describes the whole turn, so leave this out", field=field)
        return position.turn
    seat = find_seat(players, position.to_move or 0, "to_move")
    hero = players[seat]
    trail = () if position.came_from is None else (read_cell(position.came_from, "came_from"),)
    if position.dice and hero.at in board and not board[hero.at].monster:
        raise Impossible(f"a fight needs a monster on the {hero.hero}'s tile, {format_cell(hero.at)}", field="dice")
    if hero.at in board and (trail or position.dice):
        trail = (_find_origin(board, hero, trail),)
        if position.steps == 0:
            raise Impossible(f"the {hero.hero} has stepped onto this tile, which took a step", field="steps")
        if position.steps is None and position.dice and hero.power == "oracle":
            raise BadRequest("the oracle adds 1 after her first step, so say how many she has used", field="steps")
    steps = len(trail) if position.steps is None else position.steps
    if position.dice is None:
        return Turn(seat, steps=steps, trail=trail)
    return Turn(seat, phase="fight", steps=steps, trail=trail, dice=position.dice)


def _find_origin(board: Board, hero: Player, given: tuple[Cell, ...]) -> Cell:
    """Return the tile from which the hero stepped onto her own: the given one, or the only one that fits."""
    ways = [cell for _, cell in board.steps_from(hero.at, hero.walks_through_walls)]
    fitting = [cell for cell in ways if cell in given or (not given and (hero.sneaks or not board[cell].monster))]
    if len(fitting) != 1:
        choices = " or ".join(map(format_cell, ways)) or "none"
        raise BadRequest(f"give the tile that the {hero.hero} stepped in from: {choices}", field="came_from")
    return fitting[0]


def _fill_bag(state: State, position: Position) -> Reading[State]:
    """Put the given or the inferred tokens into the bag. Those that no room accounts for were in rooms off the map."""
    if position.bag is None:
        spent = None if position.spent is None else _read_each("spent", position.spent, _read_spent)
        bag, assumed = infer_bag(state, spent)
    elif position.spent is not None:
        raise BadRequest("'bag' says all that is left, so leave this out", field="spent")
    else:
        counts = [(names.resolve_token(name, "bag"), count) for name, count in position.bag.items()]
        if sum(position.bag.values()) > len(FULL_BAG):
            raise Impossible(f"the box has {len(FULL_BAG)} tokens, not {sum(position.bag.values())}", field="bag")
        bag, assumed = tuple(sorted(token for token, count in counts for _ in range(count))), []
    off_map = max(0, len(FULL_BAG) - len(bag) - state.filled_rooms)
    if off_map:
        assumed.append(f"The tokens that have left the bag need {format_count(off_map, 'more room')} than the map has.")
        assumed[-1] += " Any monsters, chests and exits that it leaves out are not weighed."
    return Reading(replace(state, bag=bag, board=replace(state.board, off_map=off_map)), tuple(assumed))


def _read_spent(name: str) -> Item:
    item = names.resolve_item(name)
    if SLOT_OF[item] == "weapon":
        raise Impossible(f"only keys and spells are spent; put the {format_id(item)} on a tile or with a hero")
    return item


def _list_doubts(state: State) -> Iterator[str]:
    if state.turn.phase == "move" and state.here.monster and not state.player.sneaks:
        yield f"The {state.player.hero} is not fighting {describe_tile(state.here)}. For a fight, give its 'dice'."
