"""Reads a move, a draw or a roll as a player types it, with short names and with its words in any order."""

import re
from collections.abc import Sequence

from odd_solver.karak import actions as do
from odd_solver.karak.actions import Action
from odd_solver.karak.rules import names
from odd_solver.karak.rules.board import COMPASS, OFFSETS, Tile, find_neighbour
from odd_solver.karak.rules.components import TILES, TOKENS, Kind, Shape, format_id
from odd_solver.karak.rules.wording import format_cell
from odd_solver.karak.state import State
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.names import match_names, refuse_ambiguous_name

_SYNONYMS = {"attack": "fight", "unlock": "open", "walk": "go", "explore": "go", "end": "pass", "take": "pick up"}
_LEAVING = re.compile(r"\b(?:leave|leaving|drop) (?:the )?(?:new )?(.+)", re.IGNORECASE)


def parse_move(state: State, text: str) -> Action | None:
    """Return the action that the text stands for, or None if its words fit no choice."""
    phase, directions = state.turn.phase, names.parse_directions(text)
    if phase == "roll":
        return _parse_roll(text)
    if phase == "tile":
        return _parse_tile(text)
    if phase in ("token", "choose"):
        return _parse_token(state, text)
    if phase == "lay" and directions:
        lays = [lay for lay in state.legal_actions() if isinstance(lay, do.Lay) and set(directions) <= set(lay.exits)]
        return _pick_only(state, text, lays) or do.Lay(names.resolve_exits(text))
    # A lone direction always means a step. Otherwise `s` could match the words of some other choice.
    for way in OFFSETS:
        if directions == way:
            return do.Walk(way) if find_neighbour(state.player.at, way) in state.board else do.Explore(way)
    if not any(char.isalpha() or char == "," for char in text):
        raise BadRequest(f"the choices are numbered 1 to {len(state.legal_actions())}")
    return _match_choice(state, text)


def _parse_roll(text: str) -> do.Roll:
    if not (dice := re.fullmatch(r"([0-9])[\s,+]*([0-9])", text)):
        raise BadRequest("type both dice, as in: 3 5")
    return do.Roll((int(dice[1]), int(dice[2])))


def _list_words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\s,()-]+", text.lower()) if word not in ("draw", "place", "a", "the")]


def _parse_tile(text: str) -> do.DrawTile:
    """Read a kind and a shape. Exits stand for their shape, and a portal or a fountain needs none."""
    kinds: set[Kind] = set()
    shapes: set[Shape] = set()
    for word in _list_words(text):
        if len(names.parse_directions(word)) > 1:
            shapes.add(Tile((0, 0), "room", names.resolve_exits(word)).shape)
        elif (name := names.resolve_id("kind or shape", word, (*names.KINDS[1:], *names.SHAPE_WORDS))) in names.KINDS:
            kinds.add(names.resolve_id("kind", name, names.KINDS))
        else:
            shapes.add(names.SHAPE_WORDS[name])
    shapes = shapes or {shape for kind, shape in TILES if kind in kinds}
    if len(kinds) != 1 or len(shapes) != 1:
        raise BadRequest("name one kind of tile and one shape, as in: room straight, or corridor T")
    return do.DrawTile(kinds.pop(), shapes.pop())


def _parse_token(state: State, text: str) -> do.DrawToken | do.Choose:
    words = _list_words(text)
    name = " ".join(word for word in words if not word.isdigit())
    by_strength = {names.resolve_token(word) for word in words if word.isdigit()}
    agree = len(by_strength) == 1 and (not name or by_strength <= set(match_names(name, TOKENS)))
    tokens = by_strength if agree else by_strength | {names.resolve_token(name or text)}
    if len(tokens) > 1:
        raise refuse_ambiguous_name("token", text, sorted(map(format_id, tokens)))
    return (do.DrawToken if state.turn.phase == "token" else do.Choose)(tokens.pop())


def _match_choice(state: State, text: str) -> Action | None:
    """Find the choice whose description has all the words of the text, and the cell that it may name."""
    choices = {_list_keywords(state, action): action for action in state.legal_actions()}
    if cell := names.CELL_PATTERN.search(text):
        choices = {words: each for words, each in choices.items() if format_cell(names.parse_cell(cell[0])) in words}
        text = text.replace(cell[0], " ")
    if leaving := _LEAVING.search(text):
        item = names.resolve_item(leaving[1])
        choices = {words: each for words, each in choices.items() if getattr(each, "leave", None) == item}
        text = text[: leaving.start()]
    words = [_spell_out(word) for word in text.split() if word.lower() != "lord"]
    fitting = match_names(" ".join(words), choices) if words else list(choices)
    return _pick_only(state, text, [choices[keywords] for keywords in fitting])


def _spell_out(word: str) -> str:
    """Replace a hero's personal name and a compass letter by the word that descriptions use."""
    personal = match_names(word, names.PERSONAL_NAMES)
    return names.PERSONAL_NAMES[personal[0]] if personal else COMPASS.get(word.upper(), word)


def _list_keywords(state: State, action: Action) -> str:
    """Return the description of a choice, with the other words that a player may use for it."""
    description = state.describe(action)
    if isinstance(action, do.Walk) and state.board[find_neighbour(state.player.at, action.direction)].monster:
        description += " attack fight"
    return f"{description} {_SYNONYMS.get(description.split()[0], '')}"


def _pick_only(state: State, text: str, fitting: Sequence[Action]) -> Action | None:
    if len(fitting) > 1:
        raise refuse_ambiguous_name("choice", text, [state.describe(action) for action in fitting])
    return fitting[0] if fitting else None
