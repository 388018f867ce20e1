"""Options and output that the commands of all three games share."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
import typer

if TYPE_CHECKING:
    from rich.console import Console

    from odd_solver.tabletop.simulation import Runner

Json = Annotated[bool, typer.Option("--json", help="Print JSON in place of text.")]
Games = Annotated[int, typer.Option(help="How many games to play.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]
Workers = Annotated[int | None, typer.Option(help="Processes to use.", show_default="one a core")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler.")]
CheckpointFile = Annotated[
    Path | None, typer.Option("--checkpoint", help="Record each game in this file, and resume from it after a kill.")
]


def make_console() -> "Console":
    """Make a console that prints strings as they are, so that a user's text is never read as markup."""
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False)


def print_json(value: Any) -> None:
    """Print a value as one line of JSON, as `batch` would."""
    from odd_solver.tabletop.operation import encode_reply

    print(encode_reply(msgspec.to_builtins(value)).decode())


@contextmanager
def show_progress(label: str) -> Iterator[Callable[[int, int], None] | None]:
    """Show a progress bar, and yield a function `(done, total)` that updates it. Without a terminal, yield None."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


@contextmanager
def make_runner(workers: int | None, scheduler: str | None, checkpoint: Path | None) -> Iterator["Runner"]:
    """Make the `Runner` that the options of a `simulate` command describe, with a progress bar."""
    import logging

    from odd_solver.tabletop.simulation import Runner

    with ExitStack() as stack:
        # SIGTERM then ends the run as Ctrl-C does, which stops the workers and removes the checkpoint's lock file.
        earlier = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        stack.callback(signal.signal, signal.SIGTERM, earlier)
        if scheduler:  # Dask logs tracebacks about a lost connection, which the runner reports in one line.
            logging.disable(logging.ERROR)
            stack.callback(logging.disable, logging.NOTSET)
        progress = stack.enter_context(show_progress("Playing"))
        yield Runner(workers=workers, scheduler=scheduler, checkpoint=checkpoint, progress=progress)
