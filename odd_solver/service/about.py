"""The operations about the service itself: `hello`, `schema` and `cancel`."""

from typing import Annotated

from msgspec import Meta

from odd_solver import __version__
from odd_solver.placement import kernel
from odd_solver.placement.alternatives import MAX_TOP
from odd_solver.placement.engines import HOW_TO_GET_CPSAT, has_cpsat, list_engines
from odd_solver.rules.boxes import MAX_BOXES
from odd_solver.rules.dice import MAX_DICE
from odd_solver.rules.hero_setup import MAX_SKILLS
from odd_solver.rules.setup import MAX_TOKENS
from odd_solver.rules.steps import MAX_STEPS
from odd_solver.service.cancel import define_cancel
from odd_solver.service.dispatch import MAX_REQUEST_BYTES, find_operation, list_operations
from odd_solver.service.schemas import DIALECT, Schema, build_schemas
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.extras import EXTRAS, has_extra, tell_how_to_get
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.operation import Reply, define_operation

PROTOCOL = 1
"""Fields and operations are only ever added within one protocol."""


class HelloRequest(Value, frozen=True):
    """It has no fields."""


class HelloReply(Reply, frozen=True):
    """`operations` gives each name with its summary. Without the `kernel`, nothing that rolls dice can be weighed.

    `extras` says whether each is installed. `missing` says how to get each engine and extra that is not.
    """

    name: str
    version: str
    protocol: int
    kernel: bool
    engines: list[str]
    operations: dict[str, str]
    limits: dict[str, int]
    extras: dict[str, bool]
    missing: dict[str, str]


class SchemaRequest(Value, frozen=True):
    """`of` names an operation."""

    of: Annotated[str, Meta(max_length=200)]


class SchemaReply(Reply, frozen=True):
    """Three JSON Schemas, each complete by itself."""

    request: Schema
    reply: Schema
    refusal: Schema


def hello(request: HelloRequest, limit: Limit) -> HelloReply:
    """The version, the operations, the limits, and which engines and extras work."""
    limits = {
        "request_bytes": MAX_REQUEST_BYTES,
        "dice": MAX_DICE,
        "boxes": MAX_BOXES,
        "skills": MAX_SKILLS,
        "tokens": MAX_TOKENS,
        "steps": MAX_STEPS,
        "top": MAX_TOP,
        "memory_mb": limit.memory_mb,
    }
    summaries = {name: op.summary for name, op in list_operations().items()}
    extras = {name: has_extra(name) for name in EXTRAS}
    missing = {} if kernel.is_available() else {"search": kernel.HOW_TO_BUILD}
    missing |= {} if has_cpsat() else {"cpsat": HOW_TO_GET_CPSAT}
    missing |= {name: tell_how_to_get(name) for name in EXTRAS if not extras[name]}
    return HelloReply(
        "odd-solver", __version__, PROTOCOL, kernel.is_available(), list_engines(), summaries, limits, extras, missing
    )


def schema(request: SchemaRequest, limit: Limit) -> SchemaReply:
    """The JSON Schemas of an operation's request and reply."""
    op = find_operation(request.of, "of")
    made = build_schemas([op])
    parts = (made.requests[op.name], made.replies[op.name], made.refusal)
    return SchemaReply(*({"$schema": DIALECT, **part, "$defs": made.definitions} for part in parts))


OPERATIONS = [define_operation("hello", hello), define_operation("schema", schema), define_cancel(None)]
