"""Generates the TypeScript types of every request and reply from their JSON Schemas."""

import json
from pathlib import Path

from odd_solver.service.dispatch import list_operations
from odd_solver.service.schemas import Schema, build_schemas, rewrite_schema
from odd_solver.web.build.tools import run

_REFERENCE = "#/$defs/{name}"


def write_types(node_modules: Path, target: Path) -> None:
    """Write the declarations. Their interface `Operations` gives the request and the reply of each `op`."""
    schema = target.with_suffix(".json")
    schema.write_text(json.dumps(build_root_schema()))
    generator = node_modules / "json-schema-to-typescript" / "dist" / "src" / "cli.js"
    banner = "// Generated from the JSON Schemas of the operations."
    flags = ("--no-additionalProperties", "--maxItems=-1", "--unreachableDefinitions", f"--bannerComment={banner}")
    run("node", generator, "--input", schema, "--output", target, *flags)
    schema.unlink()


def build_root_schema() -> Schema:
    """Build one schema of all operations, in which each definition has the name that its type should have."""
    made = build_schemas(list_operations().values(), _REFERENCE)
    operations = {}
    for op, request in made.requests.items():
        request["required"] = ["op", *request["required"]]
        schemas = {"request": request, "reply": made.replies[op]}
        parts = {part: {"$ref": _REFERENCE.format(name=schema["title"])} for part, schema in schemas.items()}
        operations[op] = {"type": "object", "properties": parts, "required": list(parts)}
    definitions = {
        name: rewrite_schema(schema, _translate) | {"title": name} for name, schema in made.list_by_name().items()
    }
    root = {"title": "Operations", "type": "object", "properties": operations, "required": list(operations)}
    return root | {"$defs": definitions}


def _translate(schema: Schema) -> Schema:
    """Restate a schema in the older draft of JSON Schema that the generator reads."""
    if "$ref" in schema:
        return {"$ref": schema["$ref"]}
    result = {key: value for key, value in schema.items() if key not in ("title", "default", "discriminator")}
    if result.get("type") == "object" and "properties" not in result:
        result.setdefault("additionalProperties", True)
    elif result.keys() <= {"description"}:
        result["tsType"] = "unknown"
    if "prefixItems" in result:
        result["items"] = result.pop("prefixItems")
    return result
