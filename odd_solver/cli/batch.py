"""`odd-solver batch`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from odd_solver.server.batch import run_batch
from odd_solver.tabletop.errors import BadFile
from odd_solver.tabletop.limits import MEMORY_MB


def _write_line(line: bytes) -> None:
    sys.stdout.buffer.write(line + b"\n")
    sys.stdout.buffer.flush()


def batch(
    file: Annotated[Path | None, typer.Argument(help="The requests.", show_default="standard input")] = None,
    memory_mb: Annotated[int, typer.Option(min=16, max=2**20, help="The cap on one search's tables.")] = MEMORY_MB,
) -> None:
    """Answer JSON requests, one a line, with one JSON reply a line.

    A request looks like this: {"op": "solve", "roll": "S5 S3 A4", "card": "goblin"}
    """
    piped = file in (None, Path("-"))
    try:
        # This stream is never closed, as `sys.stdin` would be at exit: that waits for the thread that is reading it.
        source = open(0 if piped or file is None else file, "rb", closefd=not piped)  # noqa: SIM115
    except OSError as error:
        raise BadFile(f"cannot read {'standard input' if piped else file}: {error.strerror}") from None
    run_batch(source, _write_line, memory_mb)
