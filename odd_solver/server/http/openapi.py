"""The OpenAPI document, from the same types as the `schema` operation."""

import json
from functools import cache
from typing import Any

from odd_solver import __version__
from odd_solver.service.dispatch import list_operations
from odd_solver.service.schemas import Schema, Schemas, build_schemas, rewrite_schema
from odd_solver.tabletop.operation import Operation

_REF = "#/components/schemas/{name}"
_HEALTH: Schema = {
    "title": "Health",
    "type": "object",
    "properties": {"status": {"const": "ok"}},
    "required": ["status"],
}


@cache
def build_document() -> dict[str, Any]:
    """Build the document, with one path for each operation and one for `/health`."""
    operations = [op for op in list_operations().values() if op.name != "cancel"]
    schemas = build_schemas(operations, _REF)
    paths = {f"/v1/{op.name}": {"post": _describe_operation(op, schemas)} for op in operations}
    healthy = _describe_body("The server is up.", _HEALTH)
    paths["/health"] = {"get": {"operationId": "health", "summary": "Is it up?", "responses": {"200": healthy}}}
    named = schemas.list_by_name() | {_HEALTH["title"]: _HEALTH}
    return {
        "openapi": "3.1.0",
        "info": {"title": "odd-solver", "version": __version__},
        "paths": paths,
        "components": {"schemas": {name: rewrite_schema(named[name], _suit_generators) for name in sorted(named)}},
    }


def _describe_operation(op: Operation, schemas: Schemas) -> dict[str, Any]:
    return {
        "operationId": op.name.replace(".", "_"),
        "summary": op.summary,
        "requestBody": _describe_body("The request.", schemas.requests[op.name]) | {"required": True},
        "responses": {
            "200": _describe_body("The reply.", schemas.replies[op.name]),
            "4XX": _describe_body("The request was refused.", schemas.refusal),
            "500": _describe_body("The server failed. The error's code is `internal`.", schemas.refusal),
        },
    }


def _describe_body(description: str, schema: Schema) -> dict[str, Any]:
    reference = {"$ref": _REF.format(name=schema["title"])}
    return {"description": description, "content": {"application/json": {"schema": reference}}}


def _suit_generators(schema: Schema) -> Schema:
    """Restate what generators of clients refuse or misread, without changing which values fit the schema."""
    if schema.get("items") is False:  # `maxItems` already ends the tuple.
        del schema["items"]
    # Given a `default`, a generated client demands the field, or sends it unasked, which may contradict `text`.
    if (default := schema.pop("default", None)) not in (None, "", [], {}, ()):
        schema["description"] = f"{schema.get('description', '')} The default is {json.dumps(default)}.".lstrip()
    return schema
