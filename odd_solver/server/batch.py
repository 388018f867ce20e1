"""Requests and replies as JSON lines, for files and for a long-lived child process.

One thread reads ahead, so that it sees a `cancel` while the caller's thread is still searching.
"""

import io
import threading
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from msgspec import UNSET

from odd_solver.server.lines import read_lines
from odd_solver.service.cancel import define_cancel
from odd_solver.service.dispatch import MAX_REQUEST_BYTES, answer, normalize_operation_name
from odd_solver.tabletop.errors import BadFile, BadJson, BadRequest, OddSolverError
from odd_solver.tabletop.limits import MEMORY_MB, Limit
from odd_solver.tabletop.operation import encode_reply, report_error
from odd_solver.tabletop.syntax import parse_json

READ_AHEAD = 1000
"""The most requests that may wait. Reading also pauses while they hold more than `MAX_REQUEST_BYTES` together."""
_ONE_A_LINE = "write each request as one object on one line"


@dataclass
class _Job:
    """One line of input. A bad line or a `cancel` has its `reply` as soon as it is read."""

    size: int
    request: Any = None
    reply: dict[str, Any] | None = None
    cancelled: bool = False

    def is_cancelled(self) -> bool:
        return self.cancelled

    def matches(self, target: Any) -> bool:
        """Whether a `cancel` of this target means this job. In Python 1 equals True, but as ids they differ."""
        own = self.request.get("id", UNSET) if isinstance(self.request, dict) else UNSET
        return target is UNSET or (own == target and isinstance(own, bool) == isinstance(target, bool))


class _Backlog:
    """The jobs that are not yet answered, oldest first. The first is the one that is running."""

    def __init__(self) -> None:
        self._jobs: deque[_Job] = deque()
        self._size = 0
        self._changed = threading.Condition()
        self._closed = False
        self._failure: BaseException | None = None

    def put(self, job: _Job) -> None:
        with self._changed:
            self._changed.wait_for(self._has_room)
            self._jobs.append(job)
            self._size += job.size
            self._changed.notify()

    def _has_room(self) -> bool:
        return len(self._jobs) <= READ_AHEAD and self._size <= MAX_REQUEST_BYTES

    def close(self, failure: BaseException | None = None) -> None:
        """Say that no more jobs will come. `failure` is raised once the earlier jobs are done."""
        with self._changed:
            self._closed, self._failure = True, failure
            self._changed.notify()

    def cancel(self, target: Any) -> int:
        with self._changed:
            matching = [job for job in self._jobs if job.reply is None and job.matches(target)]
        for job in matching:
            job.cancelled = True
        return len(matching)

    def __iter__(self) -> Iterator[_Job]:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._jobs or self._closed)
                if not self._jobs:
                    break
            yield self._jobs[0]
            with self._changed:
                self._size -= self._jobs.popleft().size
                self._changed.notify()
        if self._failure:
            raise self._failure


def _parse_job(line: str | OddSolverError, backlog: _Backlog) -> _Job:
    if isinstance(line, OddSolverError):
        return _Job(0, reply=report_error(line))
    try:
        request = parse_json(line)
    except BadJson as error:
        opened = {"{": "an object", "[": "an array"}.get(line.strip())
        message = f"not valid JSON: the line only opens {opened}; {_ONE_A_LINE}" if opened else str(error)
        return _Job(0, reply=report_error(error.reword(message)))
    if isinstance(request, list):
        return _Job(0, reply=report_error(BadRequest(f"the line holds an array, not a JSON object; {_ONE_A_LINE}")))
    if isinstance(request, dict) and normalize_operation_name(request.get("op")) == "cancel":
        return _Job(len(line), reply=answer(request, operation=define_cancel(backlog.cancel)))
    return _Job(len(line), request)


def _read_jobs(source: io.BufferedReader, backlog: _Backlog) -> None:
    try:
        for line in read_lines(source, MAX_REQUEST_BYTES):
            backlog.put(_parse_job(line, backlog))
    except OSError as error:
        backlog.close(BadFile(f"cannot read the requests: {error.strerror}"))
    except BaseException as error:
        backlog.close(error)
    else:
        backlog.close()


def run_batch(source: io.BufferedReader, write: Callable[[bytes], object], memory_mb: int = MEMORY_MB) -> None:
    """Answer each line of `source` in order, and pass each reply to `write` as one line with no line break."""
    backlog = _Backlog()
    threading.Thread(target=_read_jobs, args=(source, backlog), daemon=True).start()
    for job in backlog:
        job.reply = job.reply or answer(job.request, Limit(stop=job.is_cancelled, memory_mb=memory_mb))
        write(encode_reply(job.reply))
