"""Finds the operation that a request names, runs it, and returns its reply. Both are plain JSON data."""

import logging
from functools import cache
from importlib import import_module
from typing import Any

import msgspec

from odd_solver.rules.words.requests import expand_text
from odd_solver.service.png_field import add_pngs, take_png_field
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.errors import BadRequest, OddSolverError, TooLarge
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.names import quote, suggest_names
from odd_solver.tabletop.operation import Operation, make_error_reply, report_error

MAX_REQUEST_BYTES = 2 * 2**20

# The module that defines each operation, keyed by its name or else by the part of its name before the dot.
# Each is imported on first use.
_MODULES = {
    **dict.fromkeys(("hello", "schema", "cancel"), "service.about"),
    **dict.fromkeys(("solve", "frontier", "check", "hint", "steps"), "service.encounter"),
    **dict.fromkeys(("advise", "game.advise", "game.review"), "service.advise"),
    "cards": "service.cards",
    "odds": "service.odds",
    "game": "service.game",
    "page.play": "service.page.play",
    "page.advise": "service.page.advice",
    "page.sheet": "service.page.sheets",
    "page": "service.page_support",
    "karak": "karak.operations",
    "boss_monster": "boss_monster.operations",
}


@cache
def _load_operations(module: str) -> dict[str, Operation]:
    return {op.name: op for op in import_module(f"odd_solver.{module}").OPERATIONS}


def list_operations() -> dict[str, Operation]:
    """List every operation, by name."""
    return {name: op for module in dict.fromkeys(_MODULES.values()) for name, op in _load_operations(module).items()}


def normalize_operation_name(name: Any) -> str:
    """Put an operation's name in lower case, without outer spaces. Anything that is not text gives an empty name."""
    return name.strip().lower() if isinstance(name, str) else ""


def find_operation(name: Any, field: str = "op") -> Operation:
    """Find the operation with this name. `field` is the request's field that gave the name, for the error."""
    if name is None:
        message = f"the field '{field}' is missing"
        raise BadRequest(message).reword(message, field=field)
    if not isinstance(name, str):
        raise BadRequest("expected the name of an operation", field=field)
    key = normalize_operation_name(name)
    module = _MODULES.get(key) or _MODULES.get(key.partition(".")[0])
    if module is None or key not in _load_operations(module):
        suggestions = suggest_names(name, list_operations())
        raise BadRequest(f"unknown operation {quote(name)}", field=field, suggestions=suggestions)
    return _load_operations(module)[key]


def call(request: dict[str, Any], limit: Limit | None = None, operation: Operation | None = None) -> dict[str, Any]:
    """Run a request and return its reply, without the `id`. A bad request raises an `OddSolverError`."""
    op = operation or find_operation(request.get("op"))
    reading = expand_text({key: value for key, value in request.items() if key not in ("op", "id")}, op.request_type)
    limit, wants_png = limit or Limit(), take_png_field(reading.fields, op)
    reply: dict[str, Any] = msgspec.to_builtins(op.run(convert(reading.fields, op.request_type), limit))
    if wants_png:
        add_pngs(reply, limit)
    return reply | reading.reply_fields


def answer(request: Any, limit: Limit | None = None, operation: Operation | None = None) -> dict[str, Any]:
    """Answer any JSON value. This never raises: the reply to a bad request holds an `error`.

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
    except Exception as error:  # A bug in one operation must not end a server or a batch.
        logging.getLogger("odd_solver").exception("a request failed")
        return make_error_reply("internal", f"a bug in odd-solver: {type(error).__name__}", request.get("id"))
    return {"id": request["id"], **reply} if "id" in request else reply
