"""Changing single fields of a card, as the `change` section of a card file asks."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import msgspec

from odd_solver.rules.effects import Named
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.names import quote, resolve_name
from odd_solver.tabletop.shorthands import expand_shorthands, inspect_type

N = TypeVar("N", bound=Named)


def apply_change(entries: Sequence[N], kind: str, change: Mapping[str, Any], field: str) -> N:
    """The entry that a change names, with the change's other fields in place of its own."""
    name = change.get("name")
    if not isinstance(name, str):
        raise BadRequest(f"give the name of the {kind} to change", field=f"{field}.name")
    by_id = {entry.id: entry for entry in entries}
    entry = by_id[resolve_name(kind, name, by_id, f"{field}.name")]
    # A key that is spelled another way, as in `cost.S`, must meet the entry's own.
    fields = expand_shorthands({**change, "name": entry.name}, inspect_type(type(entry)))
    return convert(_merge(msgspec.to_builtins(entry), fields, field), type(entry), field)


def _merge(old: Any, new: Any, field: str) -> Any:
    """The new value. A table changes only the keys that it has: the fields of a table, or the items of a list."""
    if isinstance(new, Mapping) and isinstance(old, dict):
        return old | {key: _merge(old.get(key), new[key], f"{field}.{key}") for key in new if new[key] is not None}
    if isinstance(new, Mapping) and isinstance(old, list | tuple):
        items = {str(index): item for index, item in enumerate(old)}
        for key in new:
            if str(key) not in items:
                raise BadRequest(f"it has no item {quote(key)}; it has {len(old)}, numbered from 0", field=field)
        return list(_merge(items, {str(key): item for key, item in new.items()}, field).values())
    return new
