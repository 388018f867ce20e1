"""The code of a worker process, which answers the server's requests one at a time.

The server sends an operation's name and a request's body over the connection. It gets None back as a receipt, and then
an `HttpReply`. While a search runs, the server may send None to make it stop and give its best answer so far.
"""

import os
import signal
import sys
from contextlib import suppress
from multiprocessing.connection import Connection

from odd_solver.server.http.replies import HttpReply, refuse_input
from odd_solver.server.http.settings import Settings
from odd_solver.service.dispatch import answer, find_operation, normalize_operation_name
from odd_solver.tabletop.errors import BadFile, BadJson, BadRequest
from odd_solver.tabletop.files import decode_text
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.names import quote
from odd_solver.tabletop.operation import encode_reply
from odd_solver.tabletop.syntax import parse_json

# The memory that Python, OR-Tools and the threads' stacks may take, beside the tables of a search.
_OVERHEAD_MB = 768
_STATUS_OF_ERROR = {"bad_json": 400, "bad_request": 400, "too_large": 413, "internal": 500}
_UNPROCESSABLE = 422


def answer_post(op: str, body: bytes, limit: Limit) -> HttpReply:
    """Answer a POST of `body` to the operation `op`. An empty body is a request with no fields."""
    try:
        request = parse_json(decode_text(body, "the body").strip() or "{}")
    except (BadFile, BadJson) as error:
        return refuse_input(400, error.reword(str(error), BadJson))
    if isinstance(request, dict):
        try:
            find_operation(op)
        except BadRequest as error:
            return refuse_input(404, error, request.get("id"))
        if normalize_operation_name(request.setdefault("op", op)) != normalize_operation_name(op):
            message = f"the body says {quote(request['op'])}, but the path says {quote(op)}"
            return refuse_input(400, BadRequest(message, field="op"), request.get("id"))
    reply = answer(request, limit)
    status = _STATUS_OF_ERROR.get(reply["error"]["code"], _UNPROCESSABLE) if "error" in reply else 200
    return HttpReply(status, encode_reply(reply))


def run_worker(connection: Connection, settings: Settings) -> None:
    """Answer requests until the server closes the connection."""
    # Ctrl-C reaches every process of a terminal. The server ends its workers itself, once they have replied.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _cap_memory(settings.memory_mb + _OVERHEAD_MB)
    with suppress(EOFError, ConnectionError):
        while True:
            if request := connection.recv():
                connection.send(None)
                # The time cap acts as a cancellation, so that it does not change how a search shares out its own time.
                cap = Limit(settings.seconds, stop=connection.poll)
                op, body = request
                connection.send(answer_post(op, body, Limit(stop=cap.is_reached, memory_mb=settings.memory_mb)))


def _cap_memory(megabytes: int) -> None:
    """Have Linux refuse this process any more memory than that."""
    if sys.platform == "linux":
        import resource

        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Otherwise numpy reserves a buffer for every core.
        with suppress(ValueError):  # A lower cap is in force already.
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 2**20,) * 2)
