"""Matching names as people type them, and making their text safe to show."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from odd_solver.tabletop.errors import Suggestions, UnknownName

_QUOTED_LENGTH = 60
_FEW_NAMES = 12
_UNSHOWABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}


@lru_cache(maxsize=4096)
def _fold(name: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFKD", name).casefold() if char.isalnum())


def normalize_name(name: str) -> str:
    """What is left of a name without case, accents, spaces and punctuation."""
    return _fold(name[:200])


def slugify(name: str) -> str:
    """The id of a name: `Dragon's Cave` becomes `dragons-cave`."""
    plain = name.replace("'", "").replace("\N{RIGHT SINGLE QUOTATION MARK}", "")
    spaced = "".join(char if char.isalnum() else " " for char in unicodedata.normalize("NFC", plain))
    return "-".join(filter(None, map(normalize_name, spaced.split())))


def escape_controls(text: str) -> str:
    """The text with control characters spelled out, so that it cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if unicodedata.category(char) in _UNSHOWABLE else char for char in text)


def quote(text: object) -> str:
    """A user's value, short and printable, to show in a message."""
    shown = str(text)
    if len(shown) > _QUOTED_LENGTH:
        shown = shown[:_QUOTED_LENGTH] + "..."
    return f"'{escape_controls(shown)}'"


def find_near_names(name: str, known: Iterable[str], most: int = 3, cutoff: float = 0.6) -> list[str]:
    """The known names that are most like `name`, the nearest first. `cutoff` is the least likeness, from 0 to 1."""
    from difflib import get_close_matches

    key, by_key = normalize_name(name), {normalize_name(candidate): candidate for candidate in known}
    near = get_close_matches(key, by_key, most, cutoff) or [other for other in by_key if key and key in other][:most]
    return [by_key[other] for other in near]


def suggest_names(name: str, known: Iterable[str]) -> Suggestions:
    """The known names that are nearest to a wrong one, or all of them if they are few and none is near."""
    names = list(dict.fromkeys(known))
    if near := find_near_names(name, names):
        return Suggestions(near, f"; did you mean {' or '.join(map(quote, near))}?")
    if len(names) > _FEW_NAMES:
        nearest = find_near_names(name, names, cutoff=0)
        return Suggestions(nearest, f"; the nearest are {', '.join(map(quote, nearest))}")
    listed = f"; choose from {', '.join(map(escape_controls, names))}" if names else ""
    return Suggestions(find_near_names(name, names, _FEW_NAMES, cutoff=0), listed)


def resolve_name(kind: str, name: str, known: Iterable[str], field: str | None = None) -> str:
    """The one of the known names that `name` spells. `kind` says what is sought and `field` where, for the error."""
    candidates = list(known)
    key = normalize_name(name)
    for candidate in candidates:
        if normalize_name(candidate) == key:
            return candidate
    raise UnknownName(f"unknown {kind} {quote(name)}", field=field, suggestions=suggest_names(name, candidates))
