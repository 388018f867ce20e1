"""`POST /v1/{op}`: admits a request, reads its body, and waits for a worker's answer."""

import asyncio

from fastapi import Request, Response

from odd_solver.server.http.guard import response
from odd_solver.server.http.pool import Job, Pool
from odd_solver.server.http.worker import Answer
from odd_solver.service.dispatch import MAX_REQUEST_BYTES
from odd_solver.tabletop.errors import BadRequest, TooLarge

UPLOAD_SECONDS = 10

# Nearly every answer comes sooner, and so is spared the task that watches for a dropped client.
_WATCH_AFTER_SECONDS = 0.05

_BUSY = Answer.refusal(429, "busy", "too many requests are waiting; try again in a moment")
_TOO_LARGE = Answer.refusal(413, TooLarge.code, f"the body is larger than the limit of {MAX_REQUEST_BYTES:,} bytes")
_INCOMPLETE = Answer.refusal(408, BadRequest.code, f"the whole body did not arrive within {UPLOAD_SECONDS} seconds")


class Operations:
    """The endpoint. A request counts against the cap from its first byte, which bounds the memory of bodies too."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._room = pool.settings.workers + pool.settings.queue
        self._watchers: set[asyncio.Task[None]] = set()

    async def post(self, request: Request) -> Response:
        if int(request.headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
            return response(_TOO_LARGE)
        if not self._room:
            return response(_BUSY, {"Retry-After": "1"})
        self._room -= 1
        try:
            return response(await self._answer(request))
        finally:
            self._room += 1

    async def _answer(self, request: Request) -> Answer:
        body, more = b"", True
        try:
            async with asyncio.timeout(UPLOAD_SECONDS):
                while more:  # Not `request.stream()`: its generator costs a share of a quick solve.
                    message = await request.receive()
                    if message["type"] == "http.disconnect":
                        return _INCOMPLETE
                    body, more = body + message.get("body", b""), message.get("more_body", False)
                    if len(body) > MAX_REQUEST_BYTES:
                        return _TOO_LARGE
        except TimeoutError:
            return _INCOMPLETE
        job = self._pool.submit(request.path_params["op"], body)
        watching = asyncio.get_running_loop().call_later(_WATCH_AFTER_SECONDS, self._watch, request, job)
        try:
            return await job.answer
        finally:
            watching.cancel()

    def _watch(self, request: Request, job: Job) -> None:
        async def drop_on_disconnect() -> None:
            await request.receive()  # After the body, the only message is that the exchange is over.
            self._pool.drop(job)

        watcher = asyncio.create_task(drop_on_disconnect())
        self._watchers.add(watcher)
        watcher.add_done_callback(self._watchers.discard)
