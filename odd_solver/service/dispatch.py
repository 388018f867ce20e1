"""From a request, as plain JSON data, to its reply."""

import logging
from functools import cache
from importlib import import_module
from typing import Any

import msgspec

from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.errors import BadRequest, OddSolverError, TooLarge
from odd_solver.tabletop.names import quoted, suggestion
from odd_solver.tabletop.operation import Context, Operation, error_reply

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


def operations() -> dict[str, Operation]:
    """Every operation, by name."""
    return {name: op for module in dict.fromkeys(_FAMILIES.values()) for name, op in _family(module).items()}


def operation_key(name: Any) -> str:
    """What was given for an operation's name, without case and outer spaces; empty if it is not text."""
    return name.strip().lower() if isinstance(name, str) else ""


def find_operation(name: Any, field: str = "op") -> Operation:
    """The operation of this name. `field` is where the name was given."""
    if not isinstance(name, str):
        raise BadRequest("the field 'op' is missing" if name is None else "op: expected the name of an operation")
    key = operation_key(name)
    module = _FAMILIES.get(key.partition(".")[0])
    if module is None or key not in _family(module):
        raise BadRequest(f"{field}: unknown operation {quoted(name)}{suggestion(name, operations())}")
    return _family(module)[key]


def call(request: dict[str, Any], context: Context | None = None) -> dict[str, Any]:
    """The reply to a request, without its `id`. A bad request raises."""
    op = find_operation(request.get("op"))
    fields = {key: value for key, value in request.items() if key not in ("op", "id")}
    reply: dict[str, Any] = msgspec.to_builtins(op.run(convert(fields, op.request_type), context or Context()))
    return reply


def answer(request: Any, context: Context | None = None) -> dict[str, Any]:
    """The reply to any JSON value. It never raises: a bad request gets an `error`."""
    if not isinstance(request, dict):
        return error_reply(BadRequest.code, "a request is a JSON object with the field 'op'")
    try:
        reply = call(request, context)
    except OddSolverError as error:
        return error_reply(error.code, str(error), request.get("id"))
    except MemoryError:
        return error_reply(TooLarge.code, "the request needs more memory than there is", request.get("id"))
    except Exception as error:  # A fault of ours must not end a long-lived process.
        logging.getLogger("odd_solver").exception("a request failed")
        return error_reply("internal", f"a bug in odd-solver: {type(error).__name__}", request.get("id"))
    return {"id": request["id"], **reply} if "id" in request else reply
