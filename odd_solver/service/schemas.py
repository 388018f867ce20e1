"""JSON Schemas, made from the types that validate requests and build replies."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any, NamedTuple

import msgspec
from msgspec import UNSET, UnsetType

from odd_solver.service.png_field import draws_picture
from odd_solver.tabletop.operation import Operation, Reply

DIALECT = "https://json-schema.org/draft/2020-12/schema"

Schema = dict[str, Any]

_ID: Schema = {"description": "Any JSON value. The reply repeats it."}
_PNG_WANTED: Schema = {"type": "boolean", "description": "Whether to add each picture as a PNG too."}
_PNG: Schema = {"type": ["string", "null"], "contentEncoding": "base64", "contentMediaType": "image/png"}
_READING: dict[str, Schema] = {
    "read": {"type": "object", "description": "The fields that the request's `text` states."},
    "unused": {"type": "object", "description": "What else the `text` states, which this question does not need."},
}


class Error(Reply, frozen=True):
    """A stable `code`, a `message` for people, and whichever of the other fields apply.

    `field` is a path such as `partner.roll`, `step` an index from 0, `rule` a ruling such as `R18`, and `suggestions`
    what may have been meant, the nearest first.
    """

    code: str
    message: str
    field: str | UnsetType = UNSET
    step: int | UnsetType = UNSET
    rule: str | UnsetType = UNSET
    suggestions: list[str] | UnsetType = UNSET


class Refusal(Reply, frozen=True):
    """The reply to a bad request."""

    id: Any
    error: Error


class Schemas(NamedTuple):
    """The schemas of some operations by name, that of a refusal, and the definitions that they refer to."""

    requests: dict[str, Schema]
    replies: dict[str, Schema]
    refusal: Schema
    definitions: dict[str, Schema]


def build_schemas(operations: Iterable[Operation], ref_template: str = "#/$defs/{name}") -> Schemas:
    """Build the schemas of these operations. `op` is never required, since HTTP takes it from the path."""
    listed = list(operations)
    types = [Refusal, *(shape for op in listed for shape in (op.request_type, op.reply_type))]
    (refusal, *refs), definitions = msgspec.json.schema_components(types, ref_template=ref_template)
    for properties in (definition.get("properties", {}) for definition in definitions.values()):
        if "svg" in properties and properties["svg"].get("type") != "boolean":
            properties["png"] = _PNG
    by_ref = {ref_template.format(name=name): definition for name, definition in definitions.items()}

    def add_properties(ref: Schema, **properties: Schema) -> Schema:
        schema: Schema = deepcopy(by_ref[ref["$ref"]])
        schema["properties"] = properties | schema["properties"]
        return schema

    requests = {
        op.name: add_properties(ref, id=_ID, op={"const": op.name}, **{"png": _PNG_WANTED} if draws_picture(op) else {})
        for op, ref in zip(listed, refs[::2], strict=True)
    }
    replies = {
        op.name: add_properties(ref, id=_ID, **_READING if "text" in requests[op.name]["properties"] else {})
        for op, ref in zip(listed, refs[1::2], strict=True)
    }
    return Schemas(requests, replies, add_properties(refusal), definitions)
