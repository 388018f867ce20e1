"""The OpenAPI document, from the same types as the `schema` operation."""

from functools import cache
from typing import Any

from odd_solver import __version__
from odd_solver.service.dispatch import list_operations
from odd_solver.service.schemas import Schema, build_schemas

_REF = "#/components/schemas/{name}"


def _describe_json_body(schema: Schema) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}


@cache
def build_document() -> dict[str, Any]:
    """Build the document, with one path for each operation and one for `/health`."""
    operations = [op for op in list_operations().values() if op.name != "cancel"]
    generated = build_schemas(operations, _REF)
    refusal = {"description": "The request was refused.", **_describe_json_body({"$ref": _REF.format(name="Refusal")})}
    paths: dict[str, Any] = {
        f"/v1/{op.name}": {
            "post": {
                "operationId": op.name.replace(".", "_"),
                "summary": op.summary,
                "requestBody": _describe_json_body(generated.requests[op.name]),
                "responses": {
                    "200": {"description": "The reply.", **_describe_json_body(generated.replies[op.name])},
                    "4XX": refusal,
                },
            }
        }
        for op in operations
    }
    healthy = {
        "description": "The server is up.",
        **_describe_json_body({"type": "object", "properties": {"status": {"const": "ok"}}}),
    }
    paths["/health"] = {"get": {"operationId": "health", "summary": "Is it up?", "responses": {"200": healthy}}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "odd-solver", "version": __version__},
        "paths": paths,
        "components": {"schemas": generated.definitions},
    }
