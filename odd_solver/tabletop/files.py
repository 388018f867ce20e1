"""Reading text files in the encodings that editors write, and writing files so that a crash leaves no half of one."""

import codecs
import os
from pathlib import Path

from odd_solver.tabletop.errors import BadFile, TooLarge
from odd_solver.tabletop.names import quote

_DEFAULT_LIMIT = 16 * 2**20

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


def _check_name(path: object) -> None:
    """Refuse what names no file. `open` would take a number for a descriptor, and close it."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise BadFile(f"{quote(path)} is not the name of a file")


def read_text(path: StrPath, limit: int = _DEFAULT_LIMIT) -> str:
    """The text of a file of at most `limit` bytes."""
    _check_name(path)
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise BadFile(f"cannot read {path}: {error.strerror}") from None
    if len(data) > limit:
        raise TooLarge(f"{path} is larger than the limit of {limit:,} bytes")
    return decode_text(data, str(path))


def write_atomically(path: StrPath, data: bytes) -> None:
    """Write the data to a temporary file, which then replaces the file in one step."""
    _check_name(path)
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise BadFile(f"cannot write {path}: it is not a regular file")
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        try:
            with open(draft, "xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadFile(f"cannot write {path}: {error.strerror}") from None
