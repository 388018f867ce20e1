"""`odd-solver serve`."""

import re
from typing import Annotated

import typer

from odd_solver.placement import kernel
from odd_solver.server.http.settings import Settings, drop_default_port
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.extras import has_extra, refuse_without_extra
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
    if not has_extra("server"):
        raise refuse_without_extra("server", "serve")
    if not 0 < time_limit <= 86_400:
        raise BadRequest(f"expected more than 0 seconds and at most a day, got {time_limit:g}", field="--time-limit")
    from odd_solver.server.http.server import run_server

    origins, hosts = tuple(map(_normalize_origin, allow_origin or ())), tuple(map(_normalize_host, allow_host or ()))
    settings = Settings(workers, queue, time_limit, memory_mb, origins, hosts)
    kernel.warn_if_missing()
    run_server(host, port, settings, lambda url: print(f"Serving on {url} (Ctrl-C stops)", flush=True))


def _normalize_origin(text: str) -> str:
    """Spell an origin as browsers send it."""
    origin = text.strip().lower().removesuffix("/")
    if not _ORIGIN.fullmatch(origin):
        raise BadRequest(
            f"expected a scheme and a host, as in http://localhost:3000, got {quote(text)}", field="--allow-origin"
        )
    return drop_default_port(origin)


def _normalize_host(text: str) -> str:
    """Spell a host as in the header `Host`, also if it was copied from a browser's address bar."""
    return text.strip().rpartition("://")[2].partition("/")[0]
