"""The worker processes of a server, and the requests that wait for one.

Processes keep a slow request from holding the interpreter, use every core, and can be ended if a request overruns.

Waking a process costs as much as a typical `solve`, so those that wait in a row go to a worker as one bundle. If a
bundle is not back at once, it holds a slow request. Requests keep no state, so each is then sent again, alone.
"""

import asyncio
import multiprocessing
import socket
from collections import deque
from dataclasses import dataclass, field
from typing import cast

from msgspec import msgpack

from odd_solver.server.http.settings import Settings
from odd_solver.server.http.worker import LENGTH, Answer, frame, work
from odd_solver.tabletop.errors import TooLarge

GRACE_SECONDS = 5
"""How long past the time cap a request may go on, before its worker is ended."""
BUNDLE_SECONDS = 0.1
_BUNDLE_SIZE = 16

_ANSWERS = msgpack.Decoder(list[Answer])
_DROPPED = Answer.refusal(429, "busy", "the request was dropped before its turn came")
_CRASHED = Answer.refusal(500, "internal", "the process that was answering ended")


@dataclass(eq=False)
class Job:
    """A request, from its arrival to its answer."""

    op: str
    body: bytes
    alone: bool
    answer: asyncio.Future[Answer] = field(default_factory=asyncio.Future)

    def finish(self, answer: Answer) -> None:
        if not self.answer.done():
            self.answer.set_result(answer)


class Pool:
    """Hands requests to free workers, in the order of arrival. A worker that ends is replaced when needed."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._workers: list[_Worker] = []
        self._idle: list[_Worker] = []
        self._waiting: deque[Job] = deque()

    def start(self) -> None:
        """Start every worker that is missing."""
        while len(self._workers) < self.settings.workers:
            self._workers.append(_Worker(self))

    def submit(self, op: str, body: bytes) -> Job:
        job = Job(op, body, alone=op != "solve")
        if not self._waiting:  # Not at once, so that requests which arrive together can go together.
            asyncio.get_running_loop().call_soon(self._hand_out)
        self._waiting.append(job)
        return job

    def drop(self, job: Job) -> None:
        """Stop a request's search, or take it out of the queue."""
        if worker := next((worker for worker in self._workers if worker.jobs == [job]), None):
            worker.interrupt()
        else:
            job.finish(_DROPPED)
            if job in self._waiting:
                self._waiting.remove(job)

    def drop_all(self) -> None:
        for job in [*self._waiting, *(job for worker in self._workers for job in worker.jobs)]:
            self.drop(job)

    def close(self) -> None:
        for worker in self._workers:
            worker.end()

    def freed(self, worker: "_Worker") -> None:
        self._idle.append(worker)
        self._hand_out()

    def lost(self, worker: "_Worker") -> None:
        self._workers.remove(worker)
        if worker in self._idle:
            self._idle.remove(worker)
        self._hand_out()

    def resubmit(self, bundle: list[Job]) -> None:
        """Put a bundle's requests back at the head of the queue, to go alone."""
        for job in reversed(bundle):
            if not job.answer.done():
                job.alone = True
                self._waiting.appendleft(job)
        self._hand_out()

    def _hand_out(self) -> None:
        waiting = self._waiting
        while waiting and self._idle:
            jobs = [waiting.popleft()]
            while waiting and len(jobs) < _BUNDLE_SIZE and not (jobs[0].alone or waiting[0].alone):
                jobs.append(waiting.popleft())
            self._idle.pop().take(jobs)
        if waiting:
            self.start()


class _Worker(asyncio.Protocol):
    """The server's end of one worker process."""

    _transport: asyncio.Transport

    def __init__(self, pool: Pool) -> None:
        self.jobs: list[Job] = []
        self._pool, self._loop = pool, asyncio.get_running_loop()
        self._timers: list[asyncio.TimerHandle] = []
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

    def take(self, jobs: list[Job]) -> None:
        self.jobs = jobs
        self._timers = [self._loop.call_later(self._pool.settings.seconds + GRACE_SECONDS, self._give_up)]
        if len(jobs) > 1:
            self._timers.append(self._loop.call_later(BUNDLE_SECONDS, self._give_back))
        self._transport.write(frame([(job.op, job.body) for job in jobs]))

    def interrupt(self) -> None:
        self._transport.write(frame([]))

    def data_received(self, data: bytes) -> None:
        self._received += data
        size = len(self._received) - LENGTH.size
        if size > 0 and size == LENGTH.unpack_from(self._received)[0]:
            self._finish(_ANSWERS.decode(self._received[LENGTH.size :]))
            self._received.clear()
            self._pool.freed(self)

    def _finish(self, answers: list[Answer]) -> None:
        """Pass on the answers, unless their bundle was given back."""
        for timer in self._timers:
            timer.cancel()
        for job, answer in zip(self.jobs, answers, strict=False):
            job.finish(answer)
        self.jobs = []

    def _give_back(self) -> None:
        bundle, self.jobs = self.jobs, []
        if not self._transport.is_closing():
            self.interrupt()
        self._pool.resubmit(bundle)

    def _give_up(self) -> None:
        message = f"the request ran past this server's limit of {self._pool.settings.seconds:g} seconds"
        self._finish([Answer.refusal(413, TooLarge.code, message)])
        self._transport.abort()

    def connection_lost(self, error: Exception | None) -> None:
        if len(self.jobs) > 1:
            self._give_back()
        self._finish([_CRASHED])
        self.end()
        self._pool.lost(self)

    def end(self) -> None:
        self._process.kill()
        self._process.join()
