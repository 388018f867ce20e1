"""The worker processes of a server, and the requests that wait for one.

Processes keep a slow request from holding the interpreter, use every core, and can be ended if a request overruns.
"""

import asyncio
import multiprocessing
import socket
from collections import deque
from dataclasses import dataclass, field
from typing import cast

from odd_solver.service.http.settings import Settings
from odd_solver.service.http.worker import HEADER, STOP, Answer, frame, work
from odd_solver.tabletop.errors import TooLarge

GRACE_SECONDS = 5
"""How long past the time cap a request may go on, before its worker is ended."""

_DROPPED = Answer.refusal(429, "busy", "the request was dropped before its turn came")
_CRASHED = Answer.refusal(500, "internal", "the process that was answering ended")


@dataclass(eq=False)
class Job:
    """A request, from its arrival to its answer."""

    frame: bytes
    answer: asyncio.Future[Answer] = field(default_factory=asyncio.Future)
    worker: "_Worker | None" = None

    def finish(self, answer: Answer) -> None:
        self.worker = None
        if not self.answer.done():
            self.answer.set_result(answer)


class Pool:
    """Hands each request to a free worker, in the order of arrival. A worker that ends is replaced when needed."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._workers: list[_Worker] = []
        self._idle: list[_Worker] = []
        self._waiting: deque[Job] = deque()

    def start(self) -> None:
        """Start every worker, so that no request waits for one to load."""
        while len(self._workers) < self.settings.workers:
            self._workers.append(_Worker(self))

    def submit(self, op: str, body: bytes) -> Job:
        name = op.encode(errors="replace")
        job = Job(frame(len(name), name + body))
        if self._idle:
            self._idle.pop().take(job)
        else:
            self._waiting.append(job)
            self.start()
        return job

    def drop(self, job: Job) -> None:
        """Stop a request's search, or take it out of the queue."""
        if job.worker:
            job.worker.interrupt()
        elif not job.answer.done():
            self._waiting.remove(job)
            job.finish(_DROPPED)

    def drop_all(self) -> None:
        for job in [*self._waiting, *(worker.job for worker in self._workers if worker.job)]:
            self.drop(job)

    def close(self) -> None:
        for worker in self._workers:
            worker.end()

    def freed(self, worker: "_Worker") -> None:
        if self._waiting:
            worker.take(self._waiting.popleft())
        else:
            self._idle.append(worker)

    def lost(self, worker: "_Worker") -> None:
        self._workers.remove(worker)
        if worker in self._idle:
            self._idle.remove(worker)
        if self._waiting:
            self.start()


class _Worker(asyncio.Protocol):
    """The server's end of one worker process."""

    _transport: asyncio.Transport
    _overrun: asyncio.TimerHandle

    def __init__(self, pool: Pool) -> None:
        self.job: Job | None = None
        self._pool, self._loop = pool, asyncio.get_running_loop()
        self._received = bytearray()
        ours, theirs = socket.socketpair()
        with theirs:
            spawn = multiprocessing.get_context("spawn")
            self._process = spawn.Process(target=work, args=(theirs, pool.settings), daemon=True)
            self._process.start()
        self._connecting = self._loop.create_task(self._loop.create_connection(lambda: self, sock=ours))

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._pool.freed(self)

    def take(self, job: Job) -> None:
        self.job, job.worker = job, self
        self._overrun = self._loop.call_later(self._pool.settings.seconds + GRACE_SECONDS, self._give_up)
        self._transport.write(job.frame)

    def interrupt(self) -> None:
        self._transport.write(STOP)

    def data_received(self, data: bytes) -> None:
        self._received += data
        if len(self._received) >= HEADER.size:
            status, size = HEADER.unpack_from(self._received)
            if len(self._received) == HEADER.size + size:
                self._finish(Answer(status, bytes(self._received[HEADER.size :])))
                self._received.clear()
                self._pool.freed(self)

    def _finish(self, answer: Answer) -> None:
        if self.job:
            self._overrun.cancel()
            self.job.finish(answer)
            self.job = None

    def _give_up(self) -> None:
        message = f"the request ran past this server's limit of {self._pool.settings.seconds:g} seconds"
        self._finish(Answer.refusal(413, TooLarge.code, message))
        self._transport.abort()

    def connection_lost(self, error: Exception | None) -> None:
        self._finish(_CRASHED)
        self.end()
        self._pool.lost(self)

    def end(self) -> None:
        self._process.kill()
        self._process.join()
