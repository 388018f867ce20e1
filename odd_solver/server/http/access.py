"""Keeps other sites' pages from using a server through a visitor's browser."""

import ipaddress
import socket

from fastapi import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from odd_solver.server.http.replies import HttpReply, refuse_service
from odd_solver.server.http.settings import Settings, drop_default_port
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
        own_names = {"", "localhost", machine, f"{machine}.local"}
        self._given_names = {_read_dns_name(host.lower()) for host in settings.hosts} - {"", "localhost"}
        self._names = own_names | self._given_names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = {name.decode("latin-1"): value.decode("latin-1").lower() for name, value in scope.get("headers", ())}
        objection = self._find_objection(headers)
        handler = to_response(refuse_service(403, "forbidden", objection)) if objection else self._app
        await handler(scope, receive, send)

    def _find_objection(self, headers: dict[str, str]) -> str | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._is_own_host(host):
            return f"the host {quote(_read_dns_name(host))} is not allowed; start the server with --allow-host"
        if origin and not ({origin, "*"} & set(self._origins) or self._is_own_origin(origin, headers)):
            return f"the origin {quote(origin)} is not allowed; start the server with --allow-origin"
        return None

    def _is_own_host(self, host: str) -> bool:
        return bool({_read_dns_name(host), "*"} & self._names)

    def _is_own_origin(self, origin: str, headers: dict[str, str]) -> bool:
        """Whether the request comes from a page of this server, perhaps through a proxy that has rewritten `Host`.

        A foreign page can set none of these headers: browsers forbid it, or first ask this server, which refuses.
        """
        if headers.get("sec-fetch-site") == "same-origin":  # Browsers send it only over HTTPS and to localhost.
            return True
        forwarded = headers.get("x-forwarded-host", "").partition(",")[0].strip()
        scheme = origin.partition("://")[0]
        hosts = [host for host in (headers.get("host"), forwarded, *self._given_names) if host]
        return any(self._is_own_host(host) and origin == drop_default_port(f"{scheme}://{host}") for host in hosts)


def _read_dns_name(host: str) -> str:
    """Return the name in a `Host` header, or an empty string if it holds an IP address."""
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return name
    return ""
