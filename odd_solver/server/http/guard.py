"""Keeps other sites' pages from using a server through a visitor's browser."""

import ipaddress
import socket
from functools import lru_cache

from fastapi import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from odd_solver.server.http.settings import Settings
from odd_solver.server.http.worker import Answer
from odd_solver.tabletop.names import quote


def response(answer: Answer, headers: dict[str, str] | None = None) -> Response:
    """An answer as it goes to the client."""
    return Response(answer.body, answer.status, headers, "application/json")


class Guard:
    """Refuses a request with a foreign `Host` or `Origin`.

    CORS alone only hides replies: a page can still send a plain POST and have it worked on. And a site can point its
    own name at this machine, which makes its pages same-origin; it cannot do that with a bare address.
    """

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        machine = socket.gethostname().lower()
        self._app, self._origins = app, settings.origins
        self._hosts = {"", "localhost", machine, f"{machine}.local", *map(str.lower, settings.hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope.get("headers", ()))
        host, origin = (headers.get(name, b"").decode("latin-1").lower() for name in (b"host", b"origin"))
        fault = self._fault(host, origin)
        await (response(Answer.refusal(403, "forbidden", fault)) if fault else self._app)(scope, receive, send)

    def _fault(self, host: str, origin: str) -> str | None:
        name = _dns_name(host)
        if name not in self._hosts and "*" not in self._hosts:
            return f"the host {quote(name)} is not allowed; start the server with --allow-host"
        foreign = origin and origin.partition("://")[2] != host
        if foreign and origin not in self._origins and "*" not in self._origins:
            return f"the origin {quote(origin)} is not allowed; start the server with --allow-origin"
        return None


@lru_cache(maxsize=16)
def _dns_name(host: str) -> str:
    """The name in a `Host` header; empty if it holds an address."""
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return name
    return ""
