"""Saved games: versioned JSON that holds the start, the log and the state that the log must lead to."""

import os
from typing import Any

import msgspec

from odd_solver.tabletop.decoding import Value, check_count, convert, parse_json
from odd_solver.tabletop.errors import BadFile, BadRequest, OddSolverError
from odd_solver.tabletop.files import StrPath, read_text, write_atomically
from odd_solver.tabletop.game import A, Game, S
from odd_solver.tabletop.match import Match
from odd_solver.tabletop.names import normalize_name, quote

FORMAT = "odd-solver-save"
MAX_LOG = 100_000


class _SaveDocument(Value, frozen=True):
    format: str
    game: str
    version: int
    seed: int | None
    start: Any
    log: list[Any]
    state: Any


def to_data(game: Game[S, A], match: Match[S, A]) -> dict[str, Any]:
    """The save of a match, as plain JSON data."""
    document = _SaveDocument(FORMAT, game.name, game.version, match.seed, match.start, list(match.log), match.state)
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(document))
    return data


def from_data(game: Game[S, A], data: Any) -> Match[S, A]:
    """The match in a save of this or any earlier version, checked by replaying its log."""
    document: _SaveDocument = convert(_migrate(game, data), _SaveDocument)
    check_count("log", len(document.log), MAX_LOG, "actions")
    log: list[A] = convert(document.log, list[game.action_type], "log")  # type: ignore[name-defined]
    match = Match[S, A].replay(convert(document.start, game.state_type, "start"), log, document.seed)
    stated: S = convert(document.state, game.state_type, "state")
    if match.state != stated:
        raise BadRequest("the log does not lead to this state", field="state")
    return match


def _migrate(game: Game[S, A], data: Any) -> Any:
    if not isinstance(data, dict) or normalize_name(str(data.get("format"))) != normalize_name(FORMAT):
        raise BadRequest(f"this is not a saved game: its 'format' is not '{FORMAT}'")
    if normalize_name(str(data.get("game"))) != normalize_name(game.name):
        raise BadRequest(f"this is a save of {quote(data.get('game'))}, not of '{game.name}'")
    version: int = convert(data.get("version"), int, "version")
    if version > game.version:
        raise BadRequest(
            f"the save has version {version}, newer than {game.version}; upgrade odd-solver", field="version"
        )
    for step in range(version, game.version) if version >= 0 else [version]:
        if step not in game.migrations:
            raise BadRequest(f"no release wrote a save of version {version}", field="version")
        data = game.migrations[step](data)
    return data


def load(game: Game[S, A], path: StrPath) -> Match[S, A]:
    """The match saved in a file."""
    text = read_text(path)
    try:
        return from_data(game, parse_json(text))
    except OddSolverError as error:
        raise error.reword(f"cannot load {path}: {error}", BadFile) from None


def save(game: Game[S, A], match: Match[S, A], path: StrPath) -> None:
    """Write a match atomically. A file that is there already is replaced only if it is a sound save of this game."""
    if os.path.isfile(path) and os.path.getsize(path):
        try:
            load(game, path)
        except OddSolverError as error:
            raise error.reword(f"{error}. The file was left as it is; save under another name", BadFile) from None
    write_atomically(path, msgspec.json.format(msgspec.json.encode(to_data(game, match)), indent=1) + b"\n")
