"""Keeps other sites' pages from using a server through a visitor's browser."""

import ipaddress
import socket

from fastapi import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from odd_solver.server.http.replies import HttpReply, refuse_service
from odd_solver.server.http.settings import Settings
from odd_solver.tabletop.names import quote


def to_response(reply: HttpReply, headers: dict[str, str] | None = None) -> Response:
    """Wrap a reply for the web framework."""
    return Response(reply.body, reply.status, headers, "application/json")


class AccessCheck:
    """Middleware that refuses a request with a foreign `Host` or `Origin`.

    CORS alone only hides replies: a foreign page can still send a plain POST and have it worked on. A site can also
    point its own DNS name at this machine, which makes its pages same-origin (DNS rebinding). That does not work with
    an IP address, so a `Host` that holds one is always allowed.
    """

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        machine = socket.gethostname().lower()
        self._app, self._origins = app, settings.origins
        self._hosts = {"", "localhost", machine, f"{machine}.local", *map(str.lower, settings.hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope.get("headers", ()))
        host, origin = (headers.get(name, b"").decode("latin-1").lower() for name in (b"host", b"origin"))
        objection = self._find_objection(host, origin)
        handler = to_response(refuse_service(403, "forbidden", objection)) if objection else self._app
        await handler(scope, receive, send)

    def _find_objection(self, host: str, origin: str) -> str | None:
        name = _read_dns_name(host)
        if name not in self._hosts and "*" not in self._hosts:
            return f"the host {quote(name)} is not allowed; start the server with --allow-host"
        foreign = origin and origin.partition("://")[2] != host
        if foreign and origin not in self._origins and "*" not in self._origins:
            return f"the origin {quote(origin)} is not allowed; start the server with --allow-origin"
        return None


def _read_dns_name(host: str) -> str:
    """Return the name in a `Host` header, or an empty string if it holds an IP address."""
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return name
    return ""
