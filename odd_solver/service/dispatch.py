"""From a request, as plain JSON data, to its reply."""

import logging
from functools import cache
from importlib import import_module
from typing import Any

import msgspec

from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.errors import BadRequest, OddSolverError, TooLarge
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.names import quote, suggest_names
from odd_solver.tabletop.operation import Operation, make_error_reply, report_error

MAX_REQUEST_BYTES = 2 * 2**20

# The module that holds each family of operations, by the name up to any dot. Each loads on first use.
_FAMILIES = {
    **dict.fromkeys(("hello", "schema", "cancel"), "service.about"),
    **dict.fromkeys(("solve", "frontier", "check", "hint", "steps"), "service.encounter"),
    "cards": "service.cards",
    "odds": "service.odds",
    "game": "service.game",
    "page": "service.page_support",
    "karak": "karak.operations",
    "boss_monster": "boss_monster.operations",
}


@cache
def _family(module: str) -> dict[str, Operation]:
    return {op.name: op for op in import_module(f"odd_solver.{module}").OPERATIONS}


def list_operations() -> dict[str, Operation]:
    """Every operation, by name."""
    return {name: op for module in dict.fromkeys(_FAMILIES.values()) for name, op in _family(module).items()}


def normalize_operation_name(name: Any) -> str:
    """What was given for an operation's name, without case and outer spaces; empty if it is not text."""
    return name.strip().lower() if isinstance(name, str) else ""


def find_operation(name: Any, field: str = "op") -> Operation:
    """The operation of this name. `field` is where the name was given."""
    if not isinstance(name, str):
        raise BadRequest("the field 'op' is missing" if name is None else "op: expected the name of an operation")
    key = normalize_operation_name(name)
    module = _FAMILIES.get(key.partition(".")[0])
    if module is None or key not in _family(module):
        raise BadRequest(f"{field}: unknown operation {quote(name)}{suggest_names(name, list_operations())}")
    return _family(module)[key]


def call(request: dict[str, Any], limit: Limit | None = None, operation: Operation | None = None) -> dict[str, Any]:
    """The reply to a request, without its `id`. A bad request raises."""
    op = operation or find_operation(request.get("op"))
    fields = {key: value for key, value in request.items() if key not in ("op", "id")}
    reply: dict[str, Any] = msgspec.to_builtins(op.run(convert(fields, op.request_type), limit or Limit()))
    return reply


def answer(request: Any, limit: Limit | None = None, operation: Operation | None = None) -> dict[str, Any]:
    """The reply to any JSON value. It never raises: a bad request gets an `error`.

    A host may give an `operation` of its own to run in place of the one that the request names.
    """
    if not isinstance(request, dict):
        return make_error_reply(BadRequest.code, "a request is a JSON object with the field 'op'")
    try:
        reply = call(request, limit, operation)
    except OddSolverError as error:
        return report_error(error, request.get("id"))
    except MemoryError:
        return make_error_reply(TooLarge.code, "the request needs more memory than there is", request.get("id"))
    except Exception as error:  # A fault of ours must not end a long-lived process.
        logging.getLogger("odd_solver").exception("a request failed")
        return make_error_reply("internal", f"a bug in odd-solver: {type(error).__name__}", request.get("id"))
    return {"id": request["id"], **reply} if "id" in request else reply
