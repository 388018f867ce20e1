"""The OpenAPI document, from the same types as the `schema` operation."""

from functools import cache
from typing import Any

from odd_solver import __version__
from odd_solver.service.dispatch import list_operations
from odd_solver.service.schemas import Schema, build_schemas

_REF = "#/components/schemas/{name}"


def _json(schema: Schema) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}


@cache
def document() -> dict[str, Any]:
    """One path for each operation, and `/health`."""
    listed = [op for op in list_operations().values() if op.name != "cancel"]
    made = build_schemas(listed, _REF)
    refusal = {"description": "The request was refused.", **_json({"$ref": _REF.format(name="Refusal")})}
    paths: dict[str, Any] = {
        f"/v1/{op.name}": {
            "post": {
                "operationId": op.name.replace(".", "_"),
                "summary": op.summary,
                "requestBody": _json(made.requests[op.name]),
                "responses": {"200": {"description": "The reply.", **_json(made.replies[op.name])}, "4XX": refusal},
            }
        }
        for op in listed
    }
    healthy = {
        "description": "The server is up.",
        **_json({"type": "object", "properties": {"status": {"const": "ok"}}}),
    }
    paths["/health"] = {"get": {"operationId": "health", "summary": "Is it up?", "responses": {"200": healthy}}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "odd-solver", "version": __version__},
        "paths": paths,
        "components": {"schemas": made.definitions},
    }
