"""Saved games: versioned JSON that holds the start, the log and the state that the log must lead to."""

import warnings
from dataclasses import replace
from functools import partial
from hashlib import blake2b
from typing import Any

import msgspec

from odd_solver.tabletop.decoding import Value, check_count, convert
from odd_solver.tabletop.errors import BadFile, BadRequest, Notice, OddSolverError
from odd_solver.tabletop.field_lines import read_json
from odd_solver.tabletop.files import LockedFile, StrPath, lock_file, read_text
from odd_solver.tabletop.game import A, Game, S
from odd_solver.tabletop.match import Match
from odd_solver.tabletop.names import normalize_name, quote
from odd_solver.tabletop.recovery import recover_match
from odd_solver.tabletop.shorthands import to_builtin
from odd_solver.tabletop.syntax import format_json

FORMAT = "odd-solver-save"
MAX_LOG = 100_000

# A save also records the states this many actions before its end, to fall back on after a correction of the rules.
_SNAPSHOT_AGES = (8, 48)


class _Snapshot(Value, frozen=True):
    """The `state` after the first `actions` of the log."""

    actions: int
    state: Any


class _SaveDocument(Value, frozen=True):
    """A save. Version 1 has no `snapshots` and no `checksum`."""

    format: str
    game: str
    version: int
    seed: int | None
    start: Any
    log: list[Any]
    state: Any
    snapshots: tuple[_Snapshot, ...] = ()
    checksum: str | None = None


def to_data(game: Game[S, A], match: Match[S, A]) -> dict[str, Any]:
    """The save of a match, as plain JSON data."""
    log = list(match.log)
    snapshots = tuple(
        _Snapshot(played, state)
        for played, (state, _) in enumerate(match.history())
        if played and len(log) - played in _SNAPSHOT_AGES
    )
    document = _SaveDocument(FORMAT, game.name, game.version, match.seed, match.start, log, match.state, snapshots)
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(document, enc_hook=_encode_numpy))
    return data | {"checksum": _compute_checksum(data)}


def _encode_numpy(value: Any) -> Any:
    if (plain := to_builtin(value)) is value:
        raise TypeError(f"a save cannot hold a {type(value).__name__}")
    return plain


def _compute_checksum(data: dict[str, Any]) -> str:
    """A digest of the course of the game, which does not depend on the order of keys."""
    course = [data.get(field) for field in ("start", "log", "state")]
    return blake2b(msgspec.json.encode(course, order="sorted"), digest_size=8).hexdigest()


def from_data(game: Game[S, A], data: Any) -> Match[S, A]:
    """The match in a save of this or any earlier version, checked by replaying its log.

    If a correction of a card or a rule keeps the log from replaying, the match begins later, and its `notes` say so.
    """
    document: _SaveDocument = convert(_migrate(game, data), _SaveDocument)
    check_count("log", len(document.log), MAX_LOG, "actions")
    check_count("snapshots", len(document.snapshots), len(_SNAPSHOT_AGES), "snapshots")
    start: S = convert(document.start, game.state_type, "start")
    log: list[A] = convert(document.log, list[game.action_type], "log")  # type: ignore[name-defined]
    stated: S = convert(document.state, game.state_type, "state")
    try:
        match = Match[S, A].replay(start, log, document.seed)
        if match.state != stated:
            raise BadRequest("the log does not lead to this state", field="state")
    except OddSolverError:
        # A log that fails although it is as it was written can only have been played by other rules.
        was_edited = document.checksum not in (None, _compute_checksum(data))
        if was_edited or not (recovered := _recover(game, document, {0: start, len(log): stated}, log)):
            raise
        return recovered
    return match


def _recover(game: Game[S, A], document: _SaveDocument, states: dict[int, S], log: list[A]) -> Match[S, A] | None:
    for each in document.snapshots:
        if 0 < each.actions < len(log):
            states[each.actions] = convert(each.state, game.state_type, "snapshots")
    if not (recovered := recover_match(game, log, states)):
        return None
    match, outcome = recovered
    cause = "a card or a rule has been corrected" + ("" if document.checksum else ", or the file has been edited,")
    note = f"The log of this save no longer replays, because {cause} since it was written. {outcome}"
    return replace(match, seed=document.seed, notes=(note,))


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
    if version < 1:
        raise BadRequest(f"no release wrote a save of version {version}", field="version")
    for step in range(version, game.version):
        if step in game.migrations:
            data = game.migrations[step](data)
    return data


def parse_save(game: Game[S, A], text: str, path: StrPath) -> Match[S, A]:
    """The match in the text of a save. `path` names the file in an error."""
    try:
        return read_json(text, partial(from_data, game))
    except OddSolverError as error:
        raise error.reword(f"cannot load {path}: {error}", BadFile) from None


def load(game: Game[S, A], path: StrPath) -> Match[S, A]:
    """The match saved in a file. Any `notes` that it has are also issued as warnings."""
    match = parse_save(game, read_text(path), path)
    for note in match.notes:
        warnings.warn(f"{path}: {note}", Notice, stacklevel=2)
    return match


def save(game: Game[S, A], match: Match[S, A], path: StrPath) -> None:
    """Write a match atomically. A file that is there already is replaced only if it is a sound save of this game."""
    with lock_file(path) as file:
        try:
            stored = parse_save(game, text, path) if (text := file.read_text()) else None
        except OddSolverError as error:
            raise error.reword(f"{error}. The file was left as it is; save under another name", BadFile) from None
        write_save(game, match, file, replacing=stored)


def write_save(game: Game[S, A], match: Match[S, A], file: LockedFile, *, replacing: Match[S, A] | None) -> str:
    """Write a match in place of the one that the file holds, if any, and return the text that was written.

    A save whose log no longer replays holds more than the match that was recovered from it, so a copy of it is kept.
    """
    if replacing and replacing.notes:
        warnings.warn(f"The earlier save is kept in {file.keep_copy()}, with its whole log.", Notice, stacklevel=2)
    text = format_json(to_data(game, match))
    file.replace(text.encode())
    return text
