"""From plain data, as JSON and TOML hold it, to typed values, with errors that name the field."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar, cast

import msgspec

from odd_solver.tabletop.errors import BadRequest, OddSolverError, TooLarge
from odd_solver.tabletop.names import escape_controls, quote, suggest_names
from odd_solver.tabletop.shorthands import expand_shorthands, inspect_type

T = TypeVar("T")


class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, repr_omit_defaults=True):
    """The base of every value: immutable, hashable, picklable, and strict when read from JSON."""


def check_count(field: str, count: int, limit: int, things: str) -> None:
    """Refuse a field that holds more things than a documented limit allows."""
    if count > limit:
        raise TooLarge(f"{count:,} {things} are more than the limit of {limit:,}", field=field)


def as_data(given: Any) -> Any:
    """The fields of a `Value` as a dict, so that `convert` can check what its constructor did not.

    Anything else is returned as it is.
    """
    if not isinstance(given, Value):
        return given
    config = given.__struct_config__
    return msgspec.structs.asdict(given) | ({config.tag_field: config.tag} if config.tag_field else {})


def convert(data: Any, shape: type[T] | Any, where: str = "") -> T:
    """`data`, plain lists and dicts, as a value of the type `shape`. `where` is its own field, for the error.

    At any depth, it takes the shorthands of `expand_shorthands`.
    """
    try:
        try:
            value: T = msgspec.convert(data, shape)
        except msgspec.ValidationError:
            value = msgspec.convert(expand_shorthands(data, inspect_type(cast(Any, shape))), shape)
    except msgspec.ValidationError as error:
        raise _translate_error(error, shape, where) from None
    except (UnicodeError, RecursionError, OverflowError) as error:
        raise BadRequest(f"the input cannot be read: {type(error).__name__}", field=where) from None
    return value


def _translate_error(error: msgspec.ValidationError, shape: Any, where: str) -> OddSolverError:
    """Our error for one of msgspec's. That has no attributes, so its path and its cause are read from its message."""
    cause, _, path = str(error).partition(" - at `")
    field = (where + path.partition("$")[2].removesuffix("`")).lstrip(".")
    if isinstance(ours := error.__cause__, OddSolverError):
        return ours.within(field) if ours.field else ours
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", cause, re.DOTALL):
        return refuse_unknown_field(unknown[1], _list_field_names(shape, path), field)
    if missing := re.fullmatch(r"Object missing required field `(.*)`", cause):
        return _point_at(missing[1], BadRequest(f"the field {quote(missing[1])} is missing", field=field))
    if wrong := re.fullmatch(r"Invalid (?:enum )?value '?(.*?)'?", cause, re.DOTALL):
        suggestions = suggest_names(wrong[1], _list_choices(shape, path))
        return BadRequest(f"{quote(wrong[1])} is not allowed here", field=field, suggestions=suggestions)
    if expected := re.fullmatch(r"Expected `(int|float|bool)(?: \| null)?`, got `str`", cause):
        cause += f"; write {'true or false' if expected[1] == 'bool' else 'a number'}, without quotes"
    return BadRequest(escape_controls(cause[:1].lower() + cause[1:200]).replace("`", ""), field=field)


def refuse_unknown_field(name: str, known: Iterable[str], parent: str = "") -> OddSolverError:
    """The error for a field that does not exist, in the object whose own field is `parent`."""
    error = BadRequest(f"unknown field {quote(name)}", field=parent, suggestions=suggest_names(name, known))
    return _point_at(escape_controls(name[:100]), error)


def _point_at(name: str, error: OddSolverError) -> OddSolverError:
    """An error about an object, with the path of one of its fields as its `field`. The message stays as it is."""
    return error.reword(str(error), field=f"{error.field}.{name}" if error.field else name)


def _list_choices(shape: Any, path: str) -> list[str]:
    """The literals that may stand at a path, or the tags if it ends in a tag field."""
    parent, _, last = path.removesuffix("`").rpartition(".")
    tags = [info.tag for info in _list_types_at(shape, parent) if getattr(info, "tag_field", None) == last]
    literals = [value for info in _list_types_at(shape, path) for value in getattr(info, "values", ())]
    return list(map(str, tags or literals))


def _list_field_names(shape: Any, path: str) -> list[str]:
    return [field.encode_name for info in _list_types_at(shape, path) for field in getattr(info, "fields", ())]


def _list_types_at(shape: Any, path: str) -> list[Any]:
    """What may stand at a path such as `$.boxes[0].color` in a value of the type `shape`."""
    found = list(_unwrap_types(inspect_type(shape)))
    for name in re.findall(r"\.(\w+)", path):
        fields = [field for info in found for field in getattr(info, "fields", ()) if field.encode_name == name]
        found = [member for field in fields for member in _unwrap_types(field.type)]
    return found


def _unwrap_types(info: Any) -> Iterator[Any]:
    """The types inside any unions, collections and annotations."""
    wrapped = (getattr(info, name, None) for name in ("type", "item_type", "key_type", "value_type"))
    inner = [*getattr(info, "types", ()), *filter(None, wrapped)]
    if not inner:
        yield info
    for member in inner:
        yield from _unwrap_types(member)
