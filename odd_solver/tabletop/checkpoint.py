"""The file that lets a killed simulation resume: a header line, then one line for each finished game."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path
from typing import Annotated, Any, Generic, TypeVar

import msgspec

from odd_solver.tabletop.decoding import Value, convert
from odd_solver.tabletop.errors import BadFile, OddSolverError
from odd_solver.tabletop.files import LockedFile, StrPath, lock_file
from odd_solver.tabletop.syntax import parse_json

FORMAT = "odd-solver-checkpoint"
VERSION = 2
_MAX_BYTES = 2**30

R = TypeVar("R")


class Entry(Value, Generic[R], frozen=True, kw_only=True):
    """One finished game: its number from 0, the version of the policy that played it, and how it went."""

    game: Annotated[int, msgspec.Meta(ge=0)]
    policy: str = ""
    result: R


class Checkpoint(Generic[R]):
    """The `entries` so far of the run that `settings` describes, by the number of their game."""

    def __init__(self, file: LockedFile, settings: Any, result_type: type[R]) -> None:
        self._file, self._result_type = file, result_type
        header = _encode_line({"format": FORMAT, "version": VERSION, "settings": settings})
        self.entries: dict[int, Entry[R]] = {}
        try:
            if text := file.read_text(_MAX_BYTES):
                self._read(text, msgspec.json.decode(header)["settings"])
        except OddSolverError as error:
            message = f"cannot resume from {file.path}: {error}. The file was left as it is"
            raise error.reword(message, BadFile) from None
        file.replace(header + b"".join(map(_encode_line, self.entries.values())))

    def _read(self, text: str, settings: Any) -> None:
        # A kill can cut the last line short. A line without its line end is ignored, so that game is played again.
        header, *lines = text.split("\n")[:-1] or [""]
        version = _check_header(header, settings)
        for number, line in enumerate(lines, 2):
            if not line.strip():
                continue
            try:
                data = parse_json(line)
                if version == 1:  # Its lines are bare results, in the order of play.
                    data = {"game": len(self.entries), "result": data}
                entry: Entry[R] = convert(data, Entry[self._result_type])  # type: ignore[name-defined]
            except OddSolverError as error:
                raise BadFile(f"line {number}: {error}") from None
            self.entries.setdefault(entry.game, entry)

    def add(self, entry: Entry[R]) -> None:
        """Record a game."""
        self._file.append(_encode_line(entry))


@contextmanager
def open_checkpoint(path: StrPath, settings: Any, result_type: type[R]) -> Iterator[Checkpoint[R]]:
    """Resume or begin a checkpoint. Any other run that asks for it meanwhile is refused."""
    with lock_file(path, wait=False) as file:
        yield Checkpoint(file, settings, result_type)


def _encode_line(value: Any) -> bytes:
    return msgspec.json.encode(value) + b"\n"


def _check_header(line: str, settings: Any) -> int:
    """The version of a checkpoint, once its first line shows that it belongs to the run with these settings."""
    try:
        header = parse_json(line)
    except OddSolverError:
        header = None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise BadFile("it is not a checkpoint")
    version: int = convert(header.get("version"), int, "version")
    if not 1 <= version <= VERSION:
        raise BadFile(f"it has version {version}, and this release reads 1 to {VERSION}; upgrade odd-solver")
    if header.get("settings") != settings:
        raise BadFile(f"it belongs to another run, with the header {line[:400]}")
    return version


def compute_policy_version(folder: Path, skip: Collection[str] = ()) -> str:
    """A digest of the code and the weights in a policy's folder. `skip` names files and folders that play no part."""
    digest, left_out = blake2b(digest_size=6), {"__pycache__", *skip}
    for parts in sorted(path.relative_to(folder).parts for path in folder.rglob("*") if path.is_file()):
        if left_out.isdisjoint(parts) and not parts[-1].startswith("."):
            # Git may change the line ends on Windows.
            digest.update(folder.joinpath(*parts).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()
