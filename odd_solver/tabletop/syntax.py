"""From JSON or TOML text to plain data. An error names the line and the likely cause."""

import json
import math
import re
import tomllib
from typing import Any, NoReturn

import msgspec

from odd_solver.tabletop.errors import BadFile, BadJson, OddSolverError
from odd_solver.tabletop.names import escape_controls, quote
from odd_solver.tabletop.syntax_causes import guess_json_cause, guess_toml_cause

# An object or an array of them, perhaps below a stray comment or code fence. TOML never starts like this.
_JSON_START = re.compile(r"\s*((//|```).*\n\s*)?(\[\s*)?\{")


def _refuse_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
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


def _parse_finite_float(text: str) -> float:
    number = float(text)
    return number if math.isfinite(number) else _refuse_number(text)


_DECODER = json.JSONDecoder(
    object_pairs_hook=_refuse_repeated_keys, parse_constant=_refuse_number, parse_float=_parse_finite_float
)


def parse_json(text: str) -> Any:
    """The JSON value in `text`. A repeated key is an error, since one of its values would be lost."""
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        position, cause = guess_json_cause(text, error.pos, error.msg)
        found = json.JSONDecodeError(error.msg, text, position)
        place = f"line {found.lineno}, column {found.colno}" if "\n" in text else f"column {found.colno}"
        raise BadJson(_word_fault("JSON", f"{error.msg.removesuffix(' at')} at {place}", cause)) from None
    except RecursionError:
        raise BadJson("not valid JSON: nested too deeply") from None
    except OddSolverError:
        raise
    except ValueError:
        raise BadJson("not valid JSON: a number has too many digits") from None


def parse_toml(text: str) -> dict[str, Any]:
    """The table in `text`."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        # Before Python 3.14 the error has its place only in its message.
        complaint, _, place = str(error).removesuffix(")").rpartition(" (at ")
        lines = text.rstrip().split("\n")
        number, column = map(int, re.findall(r"[0-9]+", place) or (len(lines), len(lines[-1]) + 1))
        cause = guess_toml_cause(text.split("\n")[number - 1], column - 1, complaint)
        raise BadFile(_word_fault("TOML", f"{complaint[:200]} at line {number}, column {column}", cause)) from None
    except (RecursionError, ValueError):
        raise BadFile("not valid TOML: a value is too long or nested too deeply") from None


def _word_fault(language: str, complaint: str, cause: str) -> str:
    return escape_controls(f"not valid {language}: {complaint}{f'; {cause}' if cause else ''}")


def is_json(text: str, name: object = "") -> bool:
    """Whether a file that may hold JSON or TOML is meant as JSON, by its name or by how it starts."""
    return str(name).lower().endswith(".json") or bool(_JSON_START.match(text))


def parse_document(text: str, name: object = "") -> Any:
    """The data in a file that may hold JSON or TOML. `name` is the file's, and only helps to tell which."""
    return parse_json(text) if is_json(text, name) else parse_toml(text)


def format_json(data: Any) -> str:
    """The text of a stored JSON file, which is indented so that people can read it."""
    return msgspec.json.format(msgspec.json.encode(data), indent=1).decode() + "\n"
