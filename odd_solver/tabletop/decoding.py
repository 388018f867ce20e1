"""From JSON text to typed values, with errors that name the field."""

import json
import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NoReturn, TypeVar

import msgspec

from odd_solver.tabletop.errors import BadDice, BadJson, BadRequest, OddSolverError
from odd_solver.tabletop.names import escape_controls, quote, suggest_names

T = TypeVar("T")


class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, repr_omit_defaults=True):
    """The base of every value: immutable, hashable, picklable, and strict when read from JSON."""


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise BadJson(f"the key {quote(key)} is given twice")
            seen.add(key)
    return fields


def _refuse_number(text: str) -> NoReturn:
    raise BadJson(f"{quote(text)} is not a number that JSON can hold")


def _finite(text: str) -> float:
    number = float(text)
    return number if math.isfinite(number) else _refuse_number(text)


_DECODER = json.JSONDecoder(object_pairs_hook=_unique_keys, parse_constant=_refuse_number, parse_float=_finite)


def parse_json(text: str) -> Any:
    """The JSON value in `text`. A repeated key is an error, since one of its values would be lost."""
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}" if error.lineno > 1 else f"column {error.colno}"
        raise BadJson(f"not valid JSON: {error.msg.removesuffix(' at')} at {place}") from None
    except RecursionError:
        raise BadJson("not valid JSON: nested too deeply") from None
    except OddSolverError:
        raise
    except ValueError:
        raise BadJson("not valid JSON: a number has too many digits") from None


def as_data(given: Any) -> Any:
    """A value's fields, whatever they hold, for `convert` to check: a constructor checks no types. Else `given`."""
    if not isinstance(given, Value):
        return given
    config = given.__struct_config__
    return msgspec.structs.asdict(given) | ({config.tag_field: config.tag} if config.tag_field else {})


def convert(data: Any, shape: type[T] | Any, where: str = "") -> T:
    """`data`, plain lists and dicts, as a value of the type `shape`. `where` names it in the error."""
    try:
        value: T = msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        if isinstance(error.__cause__, BadDice) and (field := _field(str(error).rpartition(" - at `")[2], where)):
            raise BadDice(f"{field}.{error.__cause__}") from None
        if isinstance(error.__cause__, OddSolverError):
            raise error.__cause__ from None
        raise BadRequest(_reworded(str(error), shape, where)) from None
    except (UnicodeError, RecursionError, OverflowError) as error:
        raise BadRequest(f"{where or 'the input'} cannot be read: {type(error).__name__}") from None
    return value


def _field(path: str, where: str) -> str:
    """A path of msgspec's, such as `$.boxes[0]`, as it is shown."""
    return (where + path.partition("$")[2].removesuffix("`")).lstrip(".")


def _reworded(message: str, shape: Any, where: str) -> str:
    cause, _, path = message.partition(" - at `")
    field = _field(path, where)
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", cause, re.DOTALL):
        cause = f"unknown field {quote(unknown[1])}{suggest_names(unknown[1], _field_names(shape, path))}"
    elif missing := re.fullmatch(r"Object missing required field `(.*)`", cause):
        cause = f"the field {quote(missing[1])} is missing"
    elif wrong := re.fullmatch(r"Invalid (?:enum )?value '?(.*?)'?", cause, re.DOTALL):
        choices = _choices(shape, path)
        cause = f"{quote(wrong[1])} is not allowed here{suggest_names(wrong[1], choices)}"
    else:
        cause = escape_controls(cause[:1].lower() + cause[1:200]).replace("`", "")
    return f"{field}: {cause}" if field else cause


def _choices(shape: Any, path: str) -> list[str]:
    """The literals that may stand at a path, or the tags if it ends in a tag field."""
    parent, _, last = path.removesuffix("`").rpartition(".")
    tags = [info.tag for info in _types_at(shape, parent) if getattr(info, "tag_field", None) == last]
    literals = [value for info in _types_at(shape, path) for value in getattr(info, "values", ())]
    return list(map(str, tags or literals))


def _field_names(shape: Any, path: str) -> list[str]:
    return [field.encode_name for info in _types_at(shape, path) for field in getattr(info, "fields", ())]


def _types_at(shape: Any, path: str) -> list[Any]:
    """What may stand at a path such as `$.boxes[0].color` in a value of the type `shape`."""
    found = list(_members(_type_info(shape)))
    for name in re.findall(r"\.(\w+)", path):
        fields = [field for info in found for field in getattr(info, "fields", ()) if field.encode_name == name]
        found = [member for field in fields for member in _members(field.type)]
    return found


@lru_cache(maxsize=64)
def _type_info(shape: Any) -> Any:
    from msgspec.inspect import type_info

    return type_info(shape)


def _members(info: Any) -> Iterator[Any]:
    """The types inside any unions, collections and annotations."""
    wrapped = (getattr(info, name, None) for name in ("type", "item_type", "key_type", "value_type"))
    inner = [*getattr(info, "types", ()), *filter(None, wrapped)]
    if not inner:
        yield info
    for member in inner:
        yield from _members(member)
