"""JSON Schemas, made from the types that validate requests and build replies."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, get_origin

import msgspec
from msgspec import UNSET, UnsetType

from odd_solver.service.png_field import draws_picture
from odd_solver.service.schema_names import list_classes, name_class, name_reply, name_request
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


class ErrorDetails(Reply, frozen=True):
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
    error: ErrorDetails


class Schemas(NamedTuple):
    """The schemas of some operations by name, that of a refusal, and the definitions that they refer to.

    The `title` of each is its name, which no other has.
    """

    requests: dict[str, Schema]
    replies: dict[str, Schema]
    refusal: Schema
    definitions: dict[str, Schema]

    def list_by_name(self) -> dict[str, Schema]:
        """List all of them by name, for a document that holds them side by side."""
        named: dict[str, Schema] = {}
        for schema in (*self.requests.values(), *self.replies.values(), self.refusal, *self.definitions.values()):
            _add_named(named, schema)
        return named


def rewrite_schema(schema: Schema, rewrite: Callable[[Schema], Schema]) -> Schema:
    """Make a copy in which `rewrite` has replaced the schema and each schema inside it, the innermost first."""
    parts: Schema = {}
    for keyword, value in schema.items():
        if keyword == "properties":
            parts[keyword] = {name: rewrite_schema(each, rewrite) for name, each in value.items()}
        elif keyword in ("anyOf", "prefixItems"):
            parts[keyword] = [rewrite_schema(each, rewrite) for each in value]
        elif keyword in ("items", "additionalProperties", "propertyNames") and isinstance(value, dict):
            parts[keyword] = rewrite_schema(value, rewrite)
    return rewrite(schema | parts)


def build_schemas(operations: Iterable[Operation], ref_template: str = "#/$defs/{name}") -> Schemas:
    """Build the schemas of these operations. `op` is never required, since HTTP takes it from the path."""
    listed = list(operations)
    shapes = [Refusal, *(shape for op in listed for shape in (op.request_type, op.reply_type))]
    classes = _ClassSchemas(shapes, ref_template)
    requests, replies = {}, {}
    for op in listed:
        png = {"png": _PNG_WANTED} if draws_picture(op) else {}
        request = classes.describe(op.request_type, name_request(op.name), id=_ID, op={"const": op.name}, **png)
        reading = _READING if "text" in request["properties"] else {}
        requests[op.name] = request
        replies[op.name] = classes.describe(op.reply_type, name_reply(op.name), id=_ID, **reading)
    return Schemas(requests, replies, classes.describe(Refusal, "Refusal"), classes.definitions)


class _ClassSchemas:
    """The schemas that msgspec makes of some types, under our names. Its own hold the paths of modules."""

    def __init__(self, shapes: list[Any], ref_template: str) -> None:
        classes = list_classes(shapes)
        refs, self._generated = msgspec.json.schema_components(classes, ref_template="{name}")
        self._keys = {shape: ref["$ref"] for shape, ref in zip(classes, refs, strict=True)}
        self._classes = {key: shape for shape, key in self._keys.items()}
        self._ref_template = ref_template
        self._referred: set[str] = set()
        self.definitions: dict[str, Schema] = {}
        """Each class that the schemas described so far refer to."""

    def describe(self, shape: Any, name: str, /, **more_properties: Schema) -> Schema:
        """Describe a class under this name."""
        schema: Schema = rewrite_schema(self._generated[self._keys[shape]], self._rename_references) | {"title": name}
        if "properties" not in schema:
            return schema
        properties = schema["properties"] = more_properties | schema["properties"]
        if "svg" in properties and properties["svg"].get("type") != "boolean":
            properties["png"] = _PNG
        if issubclass(get_origin(shape) or shape, Reply):  # It holds even the fields that have their default.
            schema["required"] = [*schema["required"], *(key for key in properties if "default" in properties[key])]
        return schema

    def _rename_references(self, schema: Schema) -> Schema:
        if "$ref" in schema:
            schema["$ref"] = self._refer_to(schema["$ref"])
        if union := schema.get("discriminator"):
            mapping = {tag: self._refer_to(key) for tag, key in union["mapping"].items()}
            schema["discriminator"] = union | {"mapping": mapping}
        return schema

    def _refer_to(self, key: str) -> str:
        name = name_class(self._classes[key])
        if key not in self._referred:
            self._referred.add(key)
            _add_named(self.definitions, self.describe(self._classes[key], name))
        return self._ref_template.format(name=name)


def _add_named(named: dict[str, Schema], schema: Schema) -> None:
    if named.setdefault(schema["title"], schema) != schema:
        raise TypeError(f"two types are named {schema['title']}; rename the newer class, or list it in schema_names.py")
