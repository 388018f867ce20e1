"""The looser ways in which people and programs write data, rewritten to the one way that its type asks for."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeVar, cast

from msgspec import Meta, inspect

from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.names import normalize_name, quote

T = TypeVar("T")


def spelled_by(respell: Callable[[Any], Any]) -> Meta:
    """An annotation for a type that has other spellings. `respell` returns anything that it does not know as it is."""
    return Meta(extra={"respell": respell})


def to_builtin(value: T) -> T:
    """A number, text or array of numpy or pandas as Python's own number, text or list, and any other value as it is."""
    if hasattr(value, "tolist") and type(value).__module__.partition(".")[0] in ("numpy", "pandas"):
        return cast(T, value.tolist())
    return value


@lru_cache(maxsize=256)
def inspect_type(shape: Any) -> Any:
    """msgspec's description of a type."""
    return inspect.type_info(shape)


def expand_shorthands(data: Any, info: Any) -> Any:
    """The data as the type that `info` describes would have it. Whatever still does not fit is left as it is.

    A field that is None counts as left out, and one name stands for a list of one. A choice from a fixed
    list may differ in case and punctuation. Values of numpy stand for Python's, and `spelled_by` adds any others.
    A struct whose fields have other names gives the function that respells them as `respell_field`.
    """
    data = to_builtin(data)
    for option in _list_alternatives(info, with_annotations=True):
        if isinstance(option, inspect.Metadata):
            data = option.extra["respell"](data) if option.extra else data
        elif isinstance(option, inspect.CollectionType):
            if isinstance(data, list | tuple | range):
                return [expand_shorthands(item, option.item_type) for item in data]
            if isinstance(data, str) and _takes_text(option.item_type) and not _takes_text(info):
                return [expand_shorthands(data, option.item_type)]
        elif isinstance(option, inspect.TupleType) and isinstance(data, list | tuple):
            if len(data) == len(option.item_types):
                return list(map(expand_shorthands, data, option.item_types))
        elif isinstance(option, inspect.DictType) and isinstance(data, Mapping):
            renamed = _rename_keys(data, {key: expand_shorthands(key, option.key_type) for key in data})
            return _expand_fields(renamed, dict.fromkeys(renamed, option.value_type))
        elif isinstance(option, inspect.StructType) and isinstance(data, Mapping):
            if option.tag is None or _is_same_choice(data.get(option.tag_field), option.tag):
                return _expand_struct(data, option)
        elif isinstance(option, inspect.LiteralType):
            data = next((choice for choice in option.values if _is_same_choice(data, choice)), data)
    return data


def _expand_struct(data: Mapping[Any, Any], struct: inspect.StructType) -> dict[Any, Any]:
    if respell := getattr(struct.cls, "respell_field", None):
        data = _rename_keys(data, {key: respell(key) for key in data})
    fields = _expand_fields(data, {field.encode_name: field.type for field in struct.fields})
    return fields if struct.tag is None else fields | {struct.tag_field: struct.tag}


def _rename_keys(data: Mapping[Any, Any], names: Mapping[Any, Any]) -> dict[Any, Any]:
    first_keys: dict[Any, Any] = {}
    for key, name in names.items():
        if first_keys.setdefault(name, key) != key:
            raise BadRequest(f"{quote(first_keys[name])} and {quote(key)} mean the same, so give only one of them")
    return {names[key]: value for key, value in data.items()}


def _expand_fields(data: Mapping[Any, Any], types: Mapping[Any, Any]) -> dict[Any, Any]:
    def takes_none(key: Any) -> bool:
        return any(isinstance(each, inspect.NoneType | inspect.AnyType) for each in _list_alternatives(types.get(key)))

    return {
        key: expand_shorthands(value, types.get(key))
        for key, value in data.items()
        if value is not None or takes_none(key)
    }


def _is_same_choice(given: Any, choice: Any) -> bool:
    if isinstance(given, str) and isinstance(choice, str):
        return normalize_name(given) == normalize_name(choice) != ""
    return type(given) is type(choice) and given == choice


def _takes_text(info: Any) -> bool:
    return any(isinstance(each, inspect.StrType | inspect.LiteralType) for each in _list_alternatives(info))


def _list_alternatives(info: Any, with_annotations: bool = False) -> Iterator[Any]:
    """The members of a union, or else the type itself. An annotation, if wanted, comes before the type that has it."""
    for member in getattr(info, "types", ()) or [info]:
        if isinstance(member, inspect.Metadata):
            if with_annotations:
                yield member
            yield from _list_alternatives(member.type, with_annotations)
        else:
            yield member
