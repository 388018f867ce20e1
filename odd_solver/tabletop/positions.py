"""Files that hold either a position, as a player writes it down, or a saved game."""

import warnings
from collections.abc import Callable
from typing import Any, Generic, NamedTuple

from odd_solver.tabletop.errors import Notice, OddSolverError
from odd_solver.tabletop.field_lines import add_line
from odd_solver.tabletop.files import StrPath, read_text
from odd_solver.tabletop.game import A, Game, S
from odd_solver.tabletop.saves import from_data
from odd_solver.tabletop.syntax import parse_document

_MAX_FILE_BYTES = 2**22


class Reading(NamedTuple, Generic[S]):
    """The `state` of a position, and a sentence on each thing that was `assumed` because the position left it open."""

    state: S
    assumed: tuple[str, ...] = ()


def load_reading(game: Game[S, A], path: StrPath, interpret: Callable[[Any], Reading[S]]) -> Reading[S]:
    """Return the last state of the save in a file or, if it is no save, what `interpret` makes of its data."""
    text = read_text(path, _MAX_FILE_BYTES)
    try:
        data = parse_document(text, path)
        if not (isinstance(data, dict) and "format" in data):
            return interpret(data)
        match = from_data(game, data)
    except OddSolverError as error:
        raise error.reword(f"{path}: {add_line(error, text)}") from None
    for note in match.notes:
        warnings.warn(f"{path}: {note}", Notice, stacklevel=3)
    return Reading(match.state)
