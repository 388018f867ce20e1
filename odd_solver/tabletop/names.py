"""Matching names as people type them, and making their text safe to show."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from odd_solver.tabletop.errors import Suggestions, UnknownName

_QUOTED_LENGTH = 60
_FEW_NAMES = 12
_FILLERS = {"a", "an", "the", "of", "in", "it", "to", "them"}
_UNSHOWABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_NOT_IN_XML = "\ufffe\uffff"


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
    """The text with control characters spelled out, so that it cannot steer a terminal or break an SVG."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if _is_unshowable(char) else char for char in text)


def _is_unshowable(char: str) -> bool:
    return unicodedata.category(char) in _UNSHOWABLE or char in _NOT_IN_XML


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


def match_names(name: str, known: Iterable[str]) -> list[str]:
    """The known names that a typed one may stand for: one if it is clear, several if it is not, or none.

    A whole name comes first, as it is and then with plurals and possessives ignored (`goblins`, `dragon cave`). Failing
    that, it fits each name that has all of its words (`ooze`, `bear`), and at last each that has their singulars.
    """
    candidates, key = list(dict.fromkeys(known)), normalize_name(name)
    if whole := [each for each in candidates if normalize_name(each) == key]:
        return whole[:1]
    return list(_match_words(_split_words(name[:200]), tuple(candidates)))


@lru_cache(maxsize=1024)
def _match_words(words: tuple[str, ...], candidates: tuple[str, ...]) -> list[str]:
    if all(word.isdigit() for word in words):
        return []
    singulars = tuple(map(_make_singular, words))
    joined = "".join(singulars)
    return (
        [each for each in candidates if "".join(map(_make_singular, _split_words(each))) == joined]
        or [each for each in candidates if _has_words(each, words)]
        or [each for each in candidates if _has_words(each, singulars)]
    )


@lru_cache(maxsize=4096)
def _split_words(name: str) -> tuple[str, ...]:
    return tuple(word for word in slugify(name).split("-") if word and word not in _FILLERS)


def _make_singular(word: str) -> str:
    """The word without the `s` of a plural or a possessive. It need not be good English, only the same for both."""
    for ending in ("sses", "shes", "ches", "xes"):
        if word.endswith(ending):
            return word[:-2]
    return word[:-1] if len(word) > 3 and word[-1] == "s" and word[-2] != "s" else word


def _has_words(name: str, words: tuple[str, ...]) -> bool:
    """Whether each of the words is a different word of the name, or its singular."""
    unused = list(_split_words(name))
    for word in words:
        found = next((own for own in unused if word in (own, _make_singular(own))), None)
        if found is None:
            return False
        unused.remove(found)
    return True


def refuse_ambiguous_name(kind: str, name: str, readings: Sequence[str], field: str | None = None) -> UnknownName:
    """The error for a name that fits several things. It lists them."""
    shown = " or ".join(map(quote, readings[:_FEW_NAMES])) + " or others" * (len(readings) > _FEW_NAMES)
    suggestions = Suggestions(readings[:_FEW_NAMES], f"; it could be {shown}")
    return UnknownName(f"{quote(name)} fits more than one {kind}", field=field, suggestions=suggestions)


def resolve_name(kind: str, name: str, known: Iterable[str], field: str | None = None) -> str:
    """The one known name that `name` stands for, by `match_names`. `kind` and `field` are for the error."""
    candidates = list(known)
    readings = match_names(name, candidates)
    if len(readings) > 1:
        raise refuse_ambiguous_name(kind, name, readings, field)
    if not readings:
        raise UnknownName(f"unknown {kind} {quote(name)}", field=field, suggestions=suggest_names(name, candidates))
    return readings[0]
