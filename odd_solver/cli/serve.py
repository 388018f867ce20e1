"""`odd-solver serve`."""

import re
from importlib.util import find_spec
from typing import Annotated

import typer

from odd_solver.server.http.settings import Settings
from odd_solver.tabletop.errors import BadRequest, Unsupported
from odd_solver.tabletop.names import quote

_DEFAULT = Settings()
_CAPS = "Caps"
_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://[^/\s*]+|null|\*")


def serve(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets in a phone on your network.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 picks a free one.")] = 8000,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(metavar="ORIGIN", help="Let pages from here call, as in http://localhost:3000. Repeatable."),
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Another DNS name of this server. Repeatable.")
    ] = None,
    workers: Annotated[
        int, typer.Option(metavar="N", min=1, max=256, help="Requests answered at once.", rich_help_panel=_CAPS)
    ] = _DEFAULT.workers,
    queue: Annotated[
        int, typer.Option(metavar="N", min=0, help="Requests that may wait; more get a 429.", rich_help_panel=_CAPS)
    ] = _DEFAULT.queue,
    time_limit: Annotated[
        float, typer.Option(metavar="SECONDS", help="The cap on one request.", rich_help_panel=_CAPS)
    ] = _DEFAULT.seconds,
    memory_mb: Annotated[
        int, typer.Option(metavar="N", min=16, max=2**20, help="The cap on one search's tables.", rich_help_panel=_CAPS)
    ] = _DEFAULT.memory_mb,
) -> None:
    """Serve the page for the table, and every JSON operation at POST /v1/{op}."""
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise Unsupported("serve needs the 'server' extra: pip install '.[server]' in a checkout")
    if not 0 < time_limit <= 86_400:
        raise BadRequest(f"expected more than 0 seconds and at most a day, got {time_limit:g}", field="--time-limit")
    from odd_solver.server.http.server import run_server

    origins = tuple(map(_normalize_origin, allow_origin or ()))
    settings = Settings(workers, queue, time_limit, memory_mb, origins, tuple(allow_host or ()))
    run_server(host, port, settings, lambda url: print(f"Serving on {url} (Ctrl-C stops)", flush=True))


def _normalize_origin(text: str) -> str:
    """Spell an origin as browsers send it."""
    origin = text.strip().lower().removesuffix("/")
    if not _ORIGIN.fullmatch(origin):
        raise BadRequest(
            f"expected a scheme and a host, as in http://localhost:3000, got {quote(text)}", field="--allow-origin"
        )
    return origin
