"""Finding the line of a JSON or TOML file on which a field stands, to add it to an error about that field."""

import json
import re
import tomllib
from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from odd_solver.tabletop.errors import OddSolverError
from odd_solver.tabletop.syntax import is_json, parse_json

# The search parses a TOML file many times over, so it is made only in files of the size that people type.
_MAX_TOML_LENGTH = 100_000
_MAX_LINES_OF_A_VALUE = 20
_PUNCTUATION = re.compile(r"[\s,:]*")

T = TypeVar("T")

Keys = list[str | int]
"""The way to a field: `skill[0].cost` is `["skill", 0, "cost"]`."""


def read_json(text: str, read: Callable[[Any], T]) -> T:
    """What `read` makes of the data in a JSON text. An error about a field gets that field's line."""
    data = parse_json(text)
    try:
        return read(data)
    except OddSolverError as error:
        raise add_line(error, text) from None


def add_line(error: OddSolverError, text: str) -> OddSolverError:
    """An error about a field of a well-formed text, with the line of that field, or of the entry that lacks it."""
    keys: Keys = [name or int(index) for index, name in re.findall(r"\[([0-9]{1,9})\]|([^.\[\]]+)", error.field or "")]
    if not keys or "\n" not in text.strip():
        return error
    if not (line := _find_json_line(text, keys) if is_json(text) else _find_toml_line(text, keys)):
        return error
    advice = _advise_on_heading(text.split("\n")[line - 1], error)
    return error.reword(f"{error} (line {line}){advice}")


def _advise_on_heading(line: str, error: OddSolverError) -> str:
    heading = re.match(r"\s*\[([\w.-]+)\]", line)
    if heading and re.match(r"expected array.*got object", error.reason):
        return f"; an entry of a list needs double brackets, so write [[{heading[1]}]]"
    return ""


def _find_json_line(text: str, keys: Keys) -> int | None:
    position, found = _skip_punctuation(text, 0), None
    for key in keys:
        if (member := _find_json_member(text, position, key)) is None:
            break
        found = position = member
    return None if found is None else text.count("\n", 0, found) + 1


def _find_json_member(text: str, start: int, key: str | int) -> int | None:
    """Where the value with this key or index begins, in the object or array that begins at `start`."""
    if text[start] not in "{[":
        return None
    decode, position, index = json.JSONDecoder().raw_decode, _skip_punctuation(text, start + 1), 0
    while text[position] not in "}]":
        name: str | int = index
        if text[start] == "{":
            name, position = decode(text, position)
            position = _skip_punctuation(text, position)
        if name == key:
            return position
        position, index = _skip_punctuation(text, decode(text, position)[1]), index + 1
    return None


def _skip_punctuation(text: str, position: int) -> int:
    match = _PUNCTUATION.match(text, position)
    return match.end() if match else position


def _find_toml_line(text: str, keys: Keys) -> int | None:
    """The first line after which the text holds the field. tomllib does not say where a value came from."""
    lines = text.split("\n")
    if len(text) > _MAX_TOML_LENGTH or not (depth := _count_keys_held(_parse_first_lines(lines, len(lines)), keys)):
        return None
    return bisect_left(range(len(lines)), depth, key=lambda n: _count_keys_held(_parse_first_lines(lines, n), keys))


def _parse_first_lines(lines: list[str], count: int) -> Any:
    """The data in so many lines. An open list is closed, and any other open value is read on to its end."""
    for end in range(count, count + _MAX_LINES_OF_A_VALUE):
        for closing in ("", "\n]"):
            with suppress(ValueError, RecursionError):
                return tomllib.loads("\n".join(lines[:end]) + closing)
    return None


def _count_keys_held(data: Any, keys: Keys) -> int:
    for depth, key in enumerate(keys):
        if not isinstance(data, dict | list) or key not in (data if isinstance(data, dict) else range(len(data))):
            return depth
        data = data[key]  # type: ignore[index]
    return len(keys)
