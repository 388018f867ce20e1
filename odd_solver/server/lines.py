"""Lines of text from a stream, in whichever Unicode encoding it starts with. A bad line spoils no other."""

import codecs
import io
import re
from collections.abc import Iterator

from odd_solver.tabletop.errors import BadJson, OddSolverError, TooLarge
from odd_solver.tabletop.files import detect_encoding

# No decoder turns valid bytes into a lone surrogate, so one can safely mark the place of invalid bytes.
_MARK = "\udfff"
_HANDLER = "odd_solver.mark"
codecs.register_error(_HANDLER, lambda error: (_MARK, getattr(error, "end", 0)))

_BLANK = re.compile(r"[\s\ufeff]*")


def read_lines(stream: io.BufferedReader, limit: int) -> Iterator[str | OddSolverError]:
    """Yield each line that is not blank, as soon as it ends. An undecodable or overlong line yields its error."""
    encoding = detect_encoding(stream.peek(4)[:4])
    text = io.TextIOWrapper(stream, encoding, _HANDLER)
    try:
        while line := text.readline(limit + 1):
            if len(line) > limit and not line.endswith("\n"):
                while (rest := text.readline(limit)) and not rest.endswith("\n"):
                    pass
                yield TooLarge(f"the line is longer than the limit of {limit:,} characters")
            elif _MARK in line:
                name = encoding.removesuffix("-sig").upper()
                yield BadJson(f"the line is not {name} text (see column {line.index(_MARK) + 1}); write it as UTF-8")
            elif not _BLANK.fullmatch(line):
                yield line.lstrip("\ufeff").rstrip("\n")
    finally:
        text.detach()
