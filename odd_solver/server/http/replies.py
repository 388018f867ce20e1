"""A reply with its HTTP status. Workers make these too, so this module does not import the web framework."""

from typing import Any, NamedTuple

from odd_solver.tabletop.errors import OddSolverError
from odd_solver.tabletop.operation import encode_reply, make_error_reply, report_error


class HttpReply(NamedTuple):
    """An HTTP status and a body of JSON."""

    status: int
    body: bytes


def refuse_input(status: int, error: OddSolverError, request_id: Any = None) -> HttpReply:
    """Report a fault in the request, with the same body as `batch` would give it."""
    return HttpReply(status, encode_reply(report_error(error, request_id)))


def refuse_service(status: int, code: str, message: str) -> HttpReply:
    """Report a refusal whose code only the HTTP server uses, such as `busy`."""
    return HttpReply(status, encode_reply(make_error_reply(code, message)))
