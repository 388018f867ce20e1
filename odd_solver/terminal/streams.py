"""The standard streams of a command, which may be closed or unable to show every character."""

import codecs
import io
import os
import sys
import warnings

from odd_solver.tabletop.errors import Notice
from odd_solver.tabletop.names import escape_controls

_HANDLER = "odd_solver.look_alike"
# One ASCII character for each that our maps and charts draw with, so that their columns stay in line.
_LOOK_ALIKES = dict(zip("─│╭╮╰╯━┃┏┓┗┛█♥·", "-|++++=######o.", strict=True))


def _replace_unencodable(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    chars = error.object[error.start : error.end]
    return "".join(_LOOK_ALIKES.get(char) or ascii(char)[1:-1] for char in chars), error.end


codecs.register_error(_HANDLER, _replace_unencodable)


def prepare_streams() -> None:
    """Make sure that any text can be printed. Raises `OSError` if there is no standard output.

    An encoding such as cp1252, which Windows gives to pipes and files, gets drawings in ASCII and escapes for the rest.
    """
    was_closed = sys.stdout is None
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors=_HANDLER)
    if was_closed:
        raise OSError(f"standard output is closed; to discard it, send it to {os.devnull}")


def show_notices_plainly() -> None:
    """From now on, print each of our own warnings once, as a line without the place in the code that issued it."""
    show_other, shown = warnings.showwarning, set[str]()

    def show(message: Warning | str, category: type[Warning], *place: object) -> None:
        if not issubclass(category, Notice):
            show_other(message, category, *place)  # type: ignore[arg-type]
        elif (text := str(message)) not in shown:
            shown.add(text)
            print(f"note: {escape_controls(text)}", file=sys.stderr)

    warnings.simplefilter("always", Notice)
    warnings.showwarning = show  # type: ignore[assignment]
