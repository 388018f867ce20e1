"""A process that answers the server's requests, one at a time.

Both ways, a frame is its length and then a list in MessagePack: of operations and bodies, or of their answers. An empty
list asks a search to stop.
"""

import gc
import os
import select
import signal
import socket
import struct
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import msgpack

from odd_solver.server.http.settings import Settings
from odd_solver.service.dispatch import answer, find_operation, normalize_operation_name
from odd_solver.tabletop.decoding import parse_json
from odd_solver.tabletop.errors import BadFile, BadJson, BadRequest
from odd_solver.tabletop.files import decode_text
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.names import quote
from odd_solver.tabletop.operation import encode_reply, make_error_reply

LENGTH = struct.Struct("!Q")

# Room for Python, OR-Tools and the threads' stacks, beside the tables of a search.
_OVERHEAD_MB = 768
_STATUS = {"bad_json": 400, "bad_request": 400, "too_large": 413, "internal": 500}
_UNPROCESSABLE = 422


class Answer(NamedTuple):
    """An HTTP status and a body of JSON."""

    status: int
    body: bytes

    @classmethod
    def refusal(cls, status: int, code: str, message: str, request_id: Any = None) -> "Answer":
        return cls(status, encode_reply(make_error_reply(code, message, request_id)))


def frame(items: Sequence[tuple[str, bytes] | Answer]) -> bytes:
    """The bytes that carry requests or answers."""
    payload = msgpack.encode(items)
    return LENGTH.pack(len(payload)) + payload


def respond(op: str, body: bytes, limit: Limit) -> Answer:
    """The answer to a POST of `body` to the operation `op`. An empty body is a request with no fields."""
    try:
        request = parse_json(decode_text(body, "the body").strip() or "{}")
    except (BadFile, BadJson) as error:
        return Answer.refusal(400, BadJson.code, str(error))
    if isinstance(request, dict):
        try:
            find_operation(op)
        except BadRequest as error:
            return Answer.refusal(404, error.code, str(error), request.get("id"))
        if normalize_operation_name(request.setdefault("op", op)) != normalize_operation_name(op):
            message = f"op: the body says {quote(request['op'])}, but the path says {quote(op)}"
            return Answer.refusal(400, BadRequest.code, message, request.get("id"))
    reply = answer(request, limit)
    status = _STATUS.get(reply["error"]["code"], _UNPROCESSABLE) if "error" in reply else 200
    return Answer(status, encode_reply(reply))


def work(channel: socket.socket, settings: Settings) -> None:
    """Answer frames until the server closes the channel."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process of a terminal; the server ends this.
    _settle_in(settings.memory_mb + _OVERHEAD_MB)
    collect_seldom()

    def interrupted() -> bool:
        return bool(select.select([channel], [], [], 0)[0])

    def make_limit() -> Limit:
        return Limit(stop=Limit(settings.seconds, interrupted).is_reached, memory_mb=settings.memory_mb)

    with suppress(EOFError, ConnectionError):
        while True:
            (size,) = LENGTH.unpack(_receive(channel, LENGTH.size))
            if requests := msgpack.decode(_receive(channel, size)):
                channel.sendall(frame([respond(op, body, make_limit()) for op, body in requests]))


def collect_seldom() -> None:
    """A request leaves next to no cycles, so at Python's usual pace the collector walks live objects for nothing."""
    gc.set_threshold(20_000)


def _receive(channel: socket.socket, size: int) -> bytes:
    """Exactly `size` bytes. Reading no further leaves a later frame for `select` to see."""
    data = b""
    while len(data) < size:
        if not (more := channel.recv(size - len(data))):
            raise EOFError
        data += more
    return data


def _settle_in(megabytes: int) -> None:
    """Have Linux refuse this process more memory than that, and not pause the server each time that it wakes."""
    if sys.platform == "linux":
        import resource

        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy, loaded by OR-Tools, reserves a buffer for each.
        with suppress(ValueError):  # A lower cap is in force already.
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 2**20,) * 2)
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
