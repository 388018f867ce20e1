"""Generates the TypeScript types of every request and reply from their JSON Schemas."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from odd_solver.service.dispatch import list_operations
from odd_solver.service.schemas import Schema, build_schemas
from odd_solver.tabletop.operation import Reply
from odd_solver.web.build.tools import BuildError, run

_REFERENCE = "#/$defs/"
_OTHER_GAMES = ("karak", "boss_monster")

# These names would hide JavaScript's own classes from a program that imports them.
_RENAMED = {"Error": "ErrorDetails", "Set": "SetEffect"}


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
    made = build_schemas(list_operations().values())
    roots = {"Refusal": made.refusal}
    users: dict[str, set[str]] = {key: set() for key in _find_reachable(made.refusal, made.definitions)}
    operations = {}
    for op, request in made.requests.items():
        name = _to_pascal_case(op)
        roots[f"{name}Request"] = request | {"required": ["op", *request.get("required", ())]}
        roots[f"{name}Reply"] = made.replies[op]
        parts = {part: {"$ref": f"{_REFERENCE}{name}{part.title()}"} for part in ("request", "reply")}
        operations[op] = {"type": "object", "properties": parts, "required": list(parts)}
        for key in _find_reachable([request, made.replies[op]], made.definitions):
            users.setdefault(key, set()).add(op.partition(".")[0])
    names = _name_definitions({key: made.definitions[key]["title"] for key in users}, users, set(roots))
    complete = {(shape.__name__, *shape.__struct_encode_fields__) for shape in _list_subclasses(Reply)}
    definitions = {
        name: _translate(_require_defaults(schema, complete), names) | {"title": name}
        for name, schema in (roots | {name: made.definitions[key] for key, name in names.items()}).items()
    }
    root = {"title": "Operations", "type": "object", "properties": operations, "required": list(operations)}
    return root | {"$defs": definitions}


def _to_pascal_case(name: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in re.split(r"[._]", name))


def _find_reachable(schema: Any, definitions: dict[str, Schema]) -> list[str]:
    """List the definitions that a schema refers to, directly or through others."""
    found: dict[str, None] = {}
    waiting = [schema]
    while waiting:
        for key in re.findall(rf'"\$ref": "{re.escape(_REFERENCE)}([^"]+)"', json.dumps(waiting.pop())):
            if key not in found:
                found[key] = None
                waiting.append(definitions[key])
    return list(found)


def _name_definitions(titles: dict[str, str], users: dict[str, set[str]], taken: set[str]) -> dict[str, str]:
    """Name each definition after its class. Where names clash, add the package or the operation that it belongs to."""

    def list_candidates(key: str) -> list[str]:
        base, _, argument = titles[key].removesuffix("]").partition("[")
        base = argument + base if argument.isidentifier() else _RENAMED.get(base, base)
        game = next((_to_pascal_case(game) for game in _OTHER_GAMES if users[key] == {game}), "")
        path = key.split(".")[1:-1] if key.startswith("odd_solver.") else sorted(users[key])
        qualifiers = ["", *(_to_pascal_case(word) for word in path if word not in (*_OTHER_GAMES, "rules", "service"))]
        return [game + qualifier + base for qualifier in qualifiers]

    # The class that the most kinds of operation use has the first claim to a plain name.
    names: dict[str, str] = {}
    for key in sorted(titles, key=lambda key: -len(users[key])):
        free = [name for name in list_candidates(key) if name not in taken and name not in names.values()]
        if not free:
            raise BuildError(f"every TypeScript name for {key} is taken; rename the class")
        names[key] = free[0]
    return names


def _list_subclasses(shape: type[Reply]) -> Iterator[type[Reply]]:
    for subclass in shape.__subclasses__():
        yield subclass
        yield from _list_subclasses(subclass)


def _require_defaults(schema: Schema, complete: set[tuple[str, ...]]) -> Schema:
    """A reply holds even the fields that have their default value, so those are not optional in its type."""
    properties = schema.get("properties", {})
    title = schema.get("title", "").partition("[")[0]
    if not any(name == title and set(fields) <= set(properties) for name, *fields in complete):
        return schema
    defaulted = [name for name, field in properties.items() if "default" in field]
    return schema | {"required": [*schema.get("required", ()), *defaulted]}


def _translate(schema: Any, names: dict[str, str]) -> Any:
    """Rename a schema's references, and restate it in the older draft of JSON Schema that the generator reads."""
    if isinstance(schema, list):
        return [_translate(item, names) for item in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        key = schema["$ref"].removeprefix(_REFERENCE)
        return {"$ref": _REFERENCE + names[key]}
    result = {key: value for key, value in schema.items() if key not in ("title", "default", "discriminator")}
    for key in result.keys() & {"anyOf", "items", "prefixItems", "additionalProperties"}:
        result[key] = _translate(result[key], names)
    if "properties" in result:
        result["properties"] = {name: _translate(field, names) for name, field in result["properties"].items()}
    elif result.get("type") == "object":
        result.setdefault("additionalProperties", True)
    elif result.keys() <= {"description"}:
        result["tsType"] = "unknown"
    if "prefixItems" in result:
        result["items"] = result.pop("prefixItems")
    return result
