"""`POST /v1/{op}`: admits a request, reads its body, and waits for a worker's reply."""

import asyncio

from fastapi import Request, Response
from starlette.requests import ClientDisconnect

from odd_solver.server.http.access import to_response
from odd_solver.server.http.pool import Pool
from odd_solver.server.http.replies import HttpReply, refuse_input, refuse_service
from odd_solver.service.dispatch import MAX_REQUEST_BYTES
from odd_solver.tabletop.errors import BadRequest, TooLarge

UPLOAD_SECONDS = 10

_BUSY = refuse_service(429, "busy", "too many requests are waiting; try again in a moment")
_TOO_LARGE = refuse_input(413, TooLarge(f"the body is larger than the limit of {MAX_REQUEST_BYTES:,} bytes"))
_INCOMPLETE = refuse_input(408, BadRequest(f"the whole body did not arrive within {UPLOAD_SECONDS} seconds"))


class OperationEndpoint:
    """A request takes a place in the queue from its first byte, so the queue also bounds the memory of all bodies."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._free_places = pool.settings.workers + pool.settings.queue

    async def post(self, request: Request) -> Response:
        if int(request.headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
            return to_response(_TOO_LARGE)
        if not self._free_places:
            return to_response(_BUSY, {"Retry-After": "1"})
        self._free_places -= 1
        try:
            return to_response(await self._answer(request))
        finally:
            self._free_places += 1

    async def _answer(self, request: Request) -> HttpReply:
        body = bytearray()
        try:
            async with asyncio.timeout(UPLOAD_SECONDS):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > MAX_REQUEST_BYTES:
                        return _TOO_LARGE
        except (TimeoutError, ClientDisconnect):
            return _INCOMPLETE
        # After the body, the only message that can still arrive is that the client has gone.
        disconnection = asyncio.ensure_future(request.receive())
        try:
            return await self._pool.answer(request.path_params["op"], bytes(body), disconnection)
        finally:
            disconnection.cancel()
