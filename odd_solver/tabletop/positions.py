"""Files that hold either a position, as a player writes it down, or a saved game."""

import warnings
from collections.abc import Callable
from typing import Any

from odd_solver.tabletop.errors import Notice, OddSolverError
from odd_solver.tabletop.field_lines import add_line
from odd_solver.tabletop.files import StrPath, read_text
from odd_solver.tabletop.game import A, Game, S
from odd_solver.tabletop.saves import from_data
from odd_solver.tabletop.syntax import parse_document

_MAX_FILE_BYTES = 2**22


def load_state(game: Game[S, A], path: StrPath, read_position: Callable[[Any], S]) -> S:
    """Return the last state of the save in a file or, if it is no save, what `read_position` makes of its data."""
    text = read_text(path, _MAX_FILE_BYTES)
    try:
        data = parse_document(text, path)
        if not (isinstance(data, dict) and "format" in data):
            return read_position(data)
        match = from_data(game, data)
    except OddSolverError as error:
        raise error.reword(f"{path}: {add_line(error, text)}") from None
    for note in match.notes:
        warnings.warn(f"{path}: {note}", Notice, stacklevel=3)
    return match.state
