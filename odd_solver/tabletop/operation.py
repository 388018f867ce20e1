"""Defining an operation of the JSON service, and encoding its replies."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar, get_type_hints

import msgspec

from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.errors import BadRequest, OddSolverError
from odd_solver.tabletop.limits import Limit

Q = TypeVar("Q", bound=Value)
R = TypeVar("R", bound=Value)


class Reply(Value, frozen=True, omit_defaults=False):
    """The base of replies, whose JSON holds every field, even one that has its default value."""


@dataclass(frozen=True)
class Operation:
    """A named call. Its request and reply types both validate it and give its JSON Schemas."""

    name: str
    summary: str
    request_type: Any
    reply_type: Any
    run: Callable[[Any, Limit], Value]


def define_operation(
    name: str, run: Callable[[Q, Limit], R], request_type: Any = None, reply_type: Any = None
) -> Operation:
    """The operation of a function `run(request, limit)`. The types default to its annotations."""
    hints = get_type_hints(run)
    summary = (run.__doc__ or "").strip().splitlines()[0] if run.__doc__ else name
    return Operation(name, summary, request_type or hints["request"], reply_type or hints["return"], run)


def make_error_reply(code: str, message: str, request_id: Any = None) -> dict[str, Any]:
    """The body of a refusal that has only a code and a message."""
    return {"id": request_id, "error": {"code": code, "message": message}}


def report_error(error: OddSolverError, request_id: Any = None) -> dict[str, Any]:
    """The body of the refusal for one of our errors, with those of its attributes that apply."""
    reply = make_error_reply(error.code, str(error), request_id)
    details = {"field": error.field, "step": error.step, "rule": error.rule, "suggestions": error.suggestions or None}
    reply["error"] |= {name: value for name, value in details.items() if value is not None}
    return reply


def encode_reply(reply: dict[str, Any]) -> bytes:
    """A reply as one line of ASCII, which no terminal or pipe can garble."""
    try:
        with suppress(UnicodeEncodeError):
            if (quick := msgspec.json.encode(reply)).isascii():
                return msgspec.json.format(quick, indent=0)
        return json.dumps(reply).encode()
    except RecursionError:
        return encode_reply(report_error(BadRequest("it is nested too deeply", field="id")))
