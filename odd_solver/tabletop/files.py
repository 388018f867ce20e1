"""Reading text files in the encodings that editors write, and writing files so that nothing is lost.

Every file is written through `lock_file`, so one program writes it at a time and a crash leaves no half of it.
"""

import codecs
import os
import re
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from odd_solver.tabletop.errors import BadFile, TooLarge
from odd_solver.tabletop.names import quote

_DEFAULT_LIMIT = 16 * 2**20
_LOCK_SECONDS = 10.0
# Windows cannot replace a file while a virus scanner or a backup program has it open, so we wait and try again.
_RETRY_SECONDS = (0.01, 0.05, 0.1, 0.3, 0.5, 1.0)
_STORED_FORMAT = re.compile(r'"format"\s*:\s*"odd-solver-(save|campaign|checkpoint)"')
_STORED_KINDS = {"save": "a saved game", "campaign": "a campaign sheet", "checkpoint": "a checkpoint"}

StrPath = str | os.PathLike[str]

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def detect_encoding(head: bytes) -> str:
    """The encoding of a text that starts with these bytes: UTF-8 unless a mark or a zero byte shows otherwise."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding
    if head[1:2] == b"\0" and head[:1] != b"\0":
        return "utf-16-le"
    if head[:1] == b"\0" and head[1:2] not in (b"\0", b""):
        return "utf-16-be"
    return "utf-8-sig"


def decode_text(data: bytes, what: str) -> str:
    """The text in `data`, with plain line ends. `what` names it in the error."""
    encoding = detect_encoding(data)
    try:
        return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        name = encoding.removesuffix("-sig").upper()
        raise BadFile(f"{what} is not {name} text (see line {line}); save it as UTF-8") from None


def _expand_name(path: StrPath) -> str:
    """The name with `~` spelled out. It refuses a number, which `open` would take for a descriptor and close."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise BadFile(f"{quote(path)} is not the name of a file")
    return os.path.expanduser(path)


def resolve_path(path: StrPath) -> Path:
    """The file that a name stands for, which is the same for all its names and symbolic links."""
    return Path(os.path.realpath(_expand_name(path)))


@contextmanager
def _explain_failure(verb: str, path: StrPath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadFile(f"cannot {verb} {path}: {error.strerror}") from None


def _read_head(path: StrPath, size: int) -> bytes:
    with _explain_failure("read", path), open(_expand_name(path), "rb") as file:
        return file.read(size)


def read_text(path: StrPath, limit: int = _DEFAULT_LIMIT) -> str:
    """The text of a file of at most `limit` bytes."""
    data = _read_head(path, limit + 1)
    if len(data) > limit:
        raise TooLarge(f"{path} is larger than the limit of {limit:,} bytes")
    return decode_text(data, str(path))


class LockedFile:
    """A file that no other run of odd-solver writes meanwhile. It need not exist yet. `lock_file` makes one."""

    def __init__(self, path: StrPath) -> None:
        self.path, self._target = path, resolve_path(path)

    def read_text(self, limit: int = _DEFAULT_LIMIT) -> str:
        """The file's text, which is empty if there is no such file."""
        return read_text(self.path, limit) if self._target.exists() else ""

    def replace(self, data: bytes) -> None:
        """Write the data to a draft, which then takes the file's place in one step."""
        target = self._target
        draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
        with _explain_failure("write", self.path):
            self._remove_drafts()
            try:
                with open(draft, "xb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                _rename_patiently(draft, target)
            finally:
                draft.unlink(missing_ok=True)

    def append(self, data: bytes) -> None:
        """Add to the end of the file. A kill may leave only the first part of the data there."""
        with _explain_failure("write", self.path), open(self._target, "ab") as file:
            file.write(data)

    def keep_copy(self) -> Path:
        """Copy the file to a free name beside it, as `game.json` to `game.old1.json`, and return that."""
        names = (self._target.with_stem(f"{self._target.stem}.old{number}") for number in count(1))
        copy = next(name for name in names if not name.exists())
        with lock_file(copy) as file:
            file.replace(_read_head(self.path, -1))
        return copy

    def _remove_drafts(self) -> None:
        """Remove the drafts that killed programs left. Whoever is still writing one would hold the lock."""
        is_draft = re.compile(rf"\.{re.escape(self._target.name)}\.[0-9a-f]{{8}}\.tmp").fullmatch
        with suppress(OSError):
            for name in filter(is_draft, os.listdir(self._target.parent)):
                self._target.with_name(name).unlink()


def _rename_patiently(draft: Path, target: Path) -> None:
    for seconds in _RETRY_SECONDS:
        try:
            return os.replace(draft, target)
        except PermissionError:
            time.sleep(seconds)
    return os.replace(draft, target)


@contextmanager
def lock_file(path: StrPath, *, wait: bool = True) -> Iterator[LockedFile]:
    """Take a file for writing. If another run has it, wait some seconds, or without `wait` raise `BadFile` at once.

    The lock is held on `.NAME.lock` beside the file. The system releases it even if the program is killed.
    """
    import portalocker

    target = resolve_path(path)
    with _explain_failure("write", path):
        _check_writable(target, path)
        lock = portalocker.TemporaryFileLock(
            target.with_name(f".{target.name}.lock"), _LOCK_SECONDS, check_interval=0.02, fail_when_locked=not wait
        )
        try:
            lock.acquire()
        except portalocker.AlreadyLocked:
            raise BadFile(f"{path} is in use by another run of odd-solver, and was left as it is") from None
        except portalocker.LockException:
            pass  # Some network drives have no locks. Writing there is still atomic.
    try:
        yield LockedFile(path)
    finally:
        lock.release()


def _check_writable(target: Path, path: StrPath) -> None:
    """Refuse a folder or a device, and a read-only file, which renaming would replace all the same."""
    if not target.exists():
        return
    if not target.is_file():
        raise BadFile(f"cannot write {path}: it is not a regular file")
    if not (os.access(target, os.W_OK) and target.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH)):
        raise BadFile(f"{path} is read-only, and was left as it is; choose another name")


def check_output(path: StrPath) -> None:
    """Refuse to put a picture, a table or the like in place of a save, a campaign sheet or a checkpoint."""
    if os.path.isfile(resolve_path(path)):
        head = _read_head(path, _DEFAULT_LIMIT)
        if stored := _STORED_FORMAT.search(head.decode(detect_encoding(head), errors="replace")):
            raise BadFile(f"{path} holds {_STORED_KINDS[stored[1]]}, and was left as it is; choose another name")


def write_atomically(path: StrPath, data: bytes) -> None:
    """Write a whole file in one step. It replaces any file that `check_output` allows."""
    check_output(path)
    with lock_file(path) as file:
        file.replace(data)
