"""From plain data, as JSON and TOML hold it, to typed values, with errors that name the field."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect

from odd_solver.tabletop.errors import BadRequest, OddSolverError, TooLarge
from odd_solver.tabletop.names import escape_controls, quote, suggest_names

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

    At any depth, a field that is None counts as left out, and one name stands for a list of one.
    """
    try:
        try:
            value: T = msgspec.convert(data, shape)
        except msgspec.ValidationError:
            value = msgspec.convert(_expand_shorthands(data, _inspect_type(cast(Any, shape))), shape)
    except msgspec.ValidationError as error:
        raise _translate_error(error, shape, where) from None
    except (UnicodeError, RecursionError, OverflowError) as error:
        raise BadRequest(f"the input cannot be read: {type(error).__name__}", field=where) from None
    return value


def _expand_shorthands(data: Any, info: Any) -> Any:
    """The data without the fields that are None but may not be, and with each lone name put in a list."""
    for option in _list_alternatives(info):
        if isinstance(option, inspect.CollectionType):
            if isinstance(data, list | tuple):
                return [_expand_shorthands(item, option.item_type) for item in data]
            if isinstance(data, str) and _takes_text(option.item_type) and not _takes_text(info):
                return [data]
        elif isinstance(data, Mapping) and isinstance(option, inspect.DictType):
            return _expand_fields(data, dict.fromkeys(data, option.value_type))
        elif (
            isinstance(data, Mapping)
            and isinstance(option, inspect.StructType)
            and data.get(option.tag_field) == option.tag
        ):
            return _expand_fields(data, {field.encode_name: field.type for field in option.fields})
    return data


def _expand_fields(data: Mapping[Any, Any], types: Mapping[Any, Any]) -> dict[Any, Any]:
    def takes_none(key: Any) -> bool:
        return any(isinstance(each, inspect.NoneType | inspect.AnyType) for each in _list_alternatives(types.get(key)))

    return {
        key: _expand_shorthands(value, types.get(key))
        for key, value in data.items()
        if value is not None or takes_none(key)
    }


def _takes_text(info: Any) -> bool:
    return any(isinstance(each, inspect.StrType | inspect.LiteralType) for each in _list_alternatives(info))


def _list_alternatives(info: Any) -> Iterator[Any]:
    """The members of a union, or else the type itself, without annotations."""
    for member in getattr(info, "types", ()) or [info]:
        yield from _list_alternatives(member.type) if hasattr(member, "type") else [member]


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
    found = list(_unwrap_types(_inspect_type(shape)))
    for name in re.findall(r"\.(\w+)", path):
        fields = [field for info in found for field in getattr(info, "fields", ()) if field.encode_name == name]
        found = [member for field in fields for member in _unwrap_types(field.type)]
    return found


@lru_cache(maxsize=64)
def _inspect_type(shape: Any) -> Any:
    return inspect.type_info(shape)


def _unwrap_types(info: Any) -> Iterator[Any]:
    """The types inside any unions, collections and annotations."""
    wrapped = (getattr(info, name, None) for name in ("type", "item_type", "key_type", "value_type"))
    inner = [*getattr(info, "types", ()), *filter(None, wrapped)]
    if not inner:
        yield info
    for member in inner:
        yield from _unwrap_types(member)
