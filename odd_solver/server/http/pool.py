"""The worker processes of a server, and the requests that wait for one.

Requests run in processes so that they use every core and so that one that overruns its time can be killed. The pools
of the standard library can neither kill a single task nor tell it to stop, which is why this one exists.
"""

import asyncio
import multiprocessing
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

from odd_solver.server.http.replies import HttpReply, refuse_input, refuse_service
from odd_solver.server.http.settings import Settings
from odd_solver.server.http.worker import run_worker
from odd_solver.tabletop.errors import TooLarge

GRACE_SECONDS = 5
"""How long a request may go on past the time cap before its worker is killed."""

_DROPPED = refuse_service(429, "busy", "the request was dropped before its turn came")
_CRASHED = refuse_service(500, "internal", "the process that was answering ended")


class Pool:
    """Hands requests to free workers, in the order of their arrival."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._workers: list[_Worker] = []
        self._idle: list[_Worker] = []
        self._turns = asyncio.Semaphore(settings.workers)
        self._cancellations: set[asyncio.Future[Any]] = set()

    def start(self) -> None:
        self._workers = [_Worker(self.settings) for _ in range(self.settings.workers)]
        self._idle = list(self._workers)

    async def answer(self, op: str, body: bytes, cancellation: asyncio.Future[Any]) -> HttpReply:
        """Wait for a free worker, and then for its reply.

        Once `cancellation` is done, a waiting request is dropped and a running one gives its best answer so far.
        """
        self._cancellations.add(cancellation)
        cancellation.add_done_callback(self._cancellations.discard)
        turn = asyncio.ensure_future(self._turns.acquire())
        await asyncio.wait([turn, cancellation], return_when=asyncio.FIRST_COMPLETED)
        if turn.cancel():
            return _DROPPED
        worker = self._idle.pop()
        try:
            return await worker.answer(op, body, cancellation)
        finally:
            self._idle.append(worker)
            self._turns.release()

    def cancel_all(self) -> None:
        for cancellation in self._cancellations:
            cancellation.cancel()

    def close(self) -> None:
        for worker in self._workers:
            worker.kill()


class _Worker:
    """The server's end of one worker process. A process that has ended is replaced when the next request comes."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._thread = ThreadPoolExecutor(1)  # The connection's calls block, so they cannot run in the event loop.
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._connection, far_end = context.Pipe()
        with far_end, _shield_children_from_ctrl_c():
            self._process = context.Process(target=run_worker, args=(far_end, self._settings), daemon=True)
            self._process.start()

    def kill(self) -> None:
        self._process.kill()
        self._process.join()

    async def answer(self, op: str, body: bytes, cancellation: asyncio.Future[Any]) -> HttpReply:
        try:
            async with asyncio.timeout(self._settings.seconds + GRACE_SECONDS):
                return await self._exchange(op, body, cancellation)
        except TimeoutError:
            self.kill()
            message = f"the request ran past this server's limit of {self._settings.seconds:g} seconds"
            return refuse_input(413, TooLarge(message))
        except (EOFError, OSError):
            self.kill()
            return _CRASHED

    async def _exchange(self, op: str, body: bytes, cancellation: asyncio.Future[Any]) -> HttpReply:
        loop = asyncio.get_running_loop()
        try:
            await loop.run_in_executor(self._thread, self._hand_over, op, body)
        except (EOFError, OSError):  # The process ended before it took the request, so the request is not the cause.
            self.kill()
            self._start()
            await loop.run_in_executor(self._thread, self._hand_over, op, body)
        watcher = asyncio.create_task(self._interrupt_after(cancellation))
        try:
            reply: HttpReply = await loop.run_in_executor(self._thread, self._connection.recv)
        finally:
            watcher.cancel()
        return reply

    def _hand_over(self, op: str, body: bytes) -> None:
        """Send a request, and wait until the process confirms that it has it."""
        self._connection.send((op, body))
        self._connection.recv()

    async def _interrupt_after(self, cancellation: asyncio.Future[Any]) -> None:
        await asyncio.wait([cancellation])
        with suppress(OSError):
            self._connection.send(None)


@contextmanager
def _shield_children_from_ctrl_c() -> Iterator[None]:
    """Keep Ctrl-C from a process that starts meanwhile. It would print a traceback if it were still importing."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # Starting this helper unblocks the signal, so it must come first.
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, blocked)
