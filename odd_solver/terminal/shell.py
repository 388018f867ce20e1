"""File names as the user's shell writes them, for commands that we print and for names that she types at a prompt."""

import os
import re
import shlex
import sys
from contextlib import suppress
from pathlib import Path

# What neither cmd nor PowerShell treats specially.
_PLAIN_ON_WINDOWS = re.compile(r"[\w./\\:=+-]+")


def quote_argument(argument: object) -> str:
    """Quote an argument, if it needs that, so that the user can paste it into her shell."""
    text = str(argument)
    if sys.platform != "win32":
        return shlex.quote(text)
    return text if _PLAIN_ON_WINDOWS.fullmatch(text) else '"' + text.replace('"', '""') + '"'


def parse_file_name(text: str) -> Path:
    """Read a typed file name as a shell would, with its quotes, `~` and variables. Spaces need no quotes."""
    name = text.strip()
    lexer = shlex.shlex(name, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        lexer.escape = ""  # A backslash separates folders there.
    with suppress(ValueError):  # Several words, or a lone apostrophe, are the name as it stands.
        [name] = lexer
    return Path(os.path.expanduser(os.path.expandvars(name)))
