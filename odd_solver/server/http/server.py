"""Listens on a port, and runs the application until Ctrl-C."""

import socket
from collections.abc import Callable
from contextlib import closing

import uvicorn

from odd_solver.server.http.app import create_app
from odd_solver.server.http.pool import GRACE_SECONDS, Pool
from odd_solver.server.http.settings import Settings
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.names import quote


class _Server(uvicorn.Server):
    """A uvicorn server whose running searches give their best answer at once when it shuts down."""

    def __init__(self, pool: Pool) -> None:
        config = uvicorn.Config(
            create_app(pool),
            log_level="warning",
            access_log=False,
            ws="none",
            lifespan="off",
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        super().__init__(config)
        self._pool = pool

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._pool.cancel_all()
        await super().shutdown(sockets)
        self._pool.close()  # After a SIGTERM, uvicorn ends the process without returning.


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, UnicodeError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise BadRequest(f"cannot listen on {quote(host)}, port {port}: {cause}") from None
    # asyncio turns off Nagle's delay only on sockets that are known to be TCP.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, listener.detach())


def run_server(host: str, port: int, settings: Settings, announce: Callable[[str], None]) -> None:
    """Serve until interrupted. `announce` gets the URL once connections are taken; port 0 picks a free one."""
    pool = Pool(settings._replace(hosts=(*settings.hosts, host)))
    with _listen(host, port) as listener, closing(pool):
        server = _Server(pool)
        pool.start()
        announce(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
        server.run([listener])
