"""The routes of the server."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import Scope

from odd_solver.server.http.access import AccessCheck, to_response
from odd_solver.server.http.openapi import build_document
from odd_solver.server.http.operations import OperationEndpoint
from odd_solver.server.http.pool import Pool
from odd_solver.server.http.replies import HttpReply, refuse_input
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.names import quote

WEB = Path(__file__).parents[2] / "web"

_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
_HEALTHY = HttpReply(200, b'{"status": "ok"}')


class _PageFiles(StaticFiles):
    """The page's files, which may load nothing from another host and run no inline script."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        if "\0" in path:  # Older releases of Starlette fail on this.
            raise HTTPException(404)
        found = await super().get_response(path, scope)
        found.headers.update(_PAGE_HEADERS)
        return found

    async def get_index(self, request: Request) -> Response:
        return await self.get_response("index.html", request.scope)


async def _get_health(request: Request) -> Response:
    return to_response(_HEALTHY)


def _get_openapi(request: Request) -> Response:
    return JSONResponse(build_document())


async def _refuse_route(request: Request, error: Exception) -> Response:
    """Give a wrong path or method the same kind of body as any other refusal."""
    assert isinstance(error, HTTPException)
    asked = quote(f"{request.method} {request.scope['path']}")
    message = f"{asked}: {error.detail.lower()}; operations are at POST /v1/{{op}}"
    return to_response(refuse_input(error.status_code, BadRequest(message)), dict(error.headers or {}))


def create_app(pool: Pool) -> FastAPI:
    """Create the application. The caller starts and ends the pool's workers."""
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which browsers refuse to run.
    page = _PageFiles(directory=WEB / "page")
    # FastAPI's own documentation pages load their scripts from another host, so they are off.
    app = FastAPI(openapi_url=None, exception_handlers={HTTPException: _refuse_route})
    app.add_route("/health", _get_health, ["GET"])
    app.add_route("/v1/{op}", OperationEndpoint(pool).post, ["POST"])
    app.add_route("/openapi.json", _get_openapi, ["GET"])
    app.add_route("/", page.get_index, ["GET"])
    app.mount("/page", page)
    app.mount("/client", _PageFiles(directory=WEB / "client"))
    if origins := pool.settings.origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["GET", "POST"],
            allow_headers=["Content-Type"],
            allow_private_network=True,  # Chrome asks this before a public site may call a local address.
            expose_headers=["Retry-After"],
        )
    app.add_middleware(AccessCheck, settings=pool.settings)
    return app
