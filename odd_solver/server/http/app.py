"""The routes of the server."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import Scope

from odd_solver.server.http.guard import Guard, response
from odd_solver.server.http.openapi import document
from odd_solver.server.http.operations import Operations
from odd_solver.server.http.pool import Pool
from odd_solver.server.http.worker import Answer
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.names import quote

PAGE = Path(__file__).parents[2] / "web" / "page"

_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
_HEALTHY = Answer(200, b'{"status": "ok"}')


class _Page(StaticFiles):
    """The page's files, which may load nothing from another host and run no inline script."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        found = await super().get_response(path, scope)
        found.headers.update(_PAGE_HEADERS)
        return found

    async def index(self, request: Request) -> Response:
        return await self.get_response("index.html", request.scope)


async def _health(request: Request) -> Response:
    return response(_HEALTHY)


def _openapi(request: Request) -> Response:
    return JSONResponse(document())


async def _no_route(request: Request, error: Exception) -> Response:
    """A wrong path or method gets the same kind of body as any other refusal."""
    assert isinstance(error, HTTPException)
    asked = quote(f"{request.method} {request.scope['path']}")
    message = f"{asked}: {error.detail.lower()}; operations are at POST /v1/{{op}}"
    return response(Answer.refusal(error.status_code, BadRequest.code, message), dict(error.headers or {}))


def create_app(pool: Pool) -> FastAPI:
    """The application. It starts and ends the pool's workers."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        pool.start()
        yield
        pool.close()

    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which browsers refuse to run.
    page = _Page(directory=PAGE)
    # FastAPI's own documentation pages load their scripts from another host, so they are off.
    app = FastAPI(lifespan=lifespan, openapi_url=None, exception_handlers={HTTPException: _no_route})
    app.add_route("/health", _health, ["GET"])
    app.add_route("/v1/{op}", Operations(pool).post, ["POST"])
    app.add_route("/openapi.json", _openapi, ["GET"])
    app.add_route("/", page.index, ["GET"])
    app.mount("/page", page)
    if origins := pool.settings.origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["GET", "POST"],
            allow_headers=["Content-Type"],
            expose_headers=["Retry-After"],
        )
    app.add_middleware(Guard, settings=pool.settings)
    return app
