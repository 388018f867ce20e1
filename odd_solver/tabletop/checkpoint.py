"""The file that lets a killed simulation resume: a header line, then one line for each finished game."""

import os
from typing import Any, Generic, TypeVar

import msgspec

from odd_solver.tabletop.decoding import convert, parse_json
from odd_solver.tabletop.errors import BadFile, OddSolverError
from odd_solver.tabletop.files import StrPath, read_text, write_atomically

FORMAT = "odd-solver-checkpoint"
VERSION = 1
_MAX_BYTES = 2**30

R = TypeVar("R")


class Checkpoint(Generic[R]):
    """The results so far of the run that `settings` describes, in order of play."""

    def __init__(self, path: StrPath, settings: Any, result_type: type[R]) -> None:
        self._path = path
        header = msgspec.json.encode({"format": FORMAT, "version": VERSION, "settings": settings})
        self.results: list[R] = []
        if os.path.isfile(path) and os.path.getsize(path):
            self.results = self._read(msgspec.json.decode(header), result_type)
        write_atomically(path, b"".join(line + b"\n" for line in (header, *map(msgspec.json.encode, self.results))))

    def _read(self, header: Any, result_type: type[R]) -> list[R]:
        # A kill can cut the last line short. A line without its line end is ignored, so that game is played again.
        lines = read_text(self._path, _MAX_BYTES).split("\n")[:-1]
        try:
            found = parse_json(lines[0]) if lines else None
            if not isinstance(found, dict) or found.get("format") != FORMAT:
                raise BadFile("it is not a checkpoint")
            if found != header:
                raise BadFile(f"it belongs to another run, with the header {lines[0][:400]}")
            return [convert(parse_json(line), result_type, "result") for line in lines[1:] if line.strip()]
        except OddSolverError as error:
            message = f"cannot resume from {self._path}: {error}. The file was left as it is"
            raise error.reword(message, BadFile) from None

    def add(self, result: R) -> None:
        """Record the next game."""
        try:
            with open(self._path, "ab") as file:
                file.write(msgspec.json.encode(result) + b"\n")
        except OSError as error:
            raise BadFile(f"cannot write {self._path}: {error.strerror}") from None
