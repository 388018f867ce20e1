"""Reads the `text` of a request or a call, and merges what it states with the caller's other fields."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from odd_solver.rules.card_file import Cards
from odd_solver.rules.catalog import Catalog, get_catalog
from odd_solver.rules.dice import in_order, parse_dice
from odd_solver.rules.dice_counts import CountsText, parse_counts
from odd_solver.rules.words.context import Context
from odd_solver.rules.words.draft import Fields
from odd_solver.rules.words.fields import read_fields
from odd_solver.rules.words.lexicon import get_lexicon
from odd_solver.rules.words.tokens import has_names_or_keywords
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.errors import BadDice, BadRequest, TooLarge
from odd_solver.tabletop.names import quote

MAX_TEXT = 1000

# The index of the catalog in which the names of each field are found.
_INDEXES = {"card": "cards", "boss": "bosses", "dungeon": "dungeons", "hero": "heroes", "doors": "cards"}
_INDEXES |= {"skills": "skills", "potions": "potions", "talents": "talents"}
# What a player may well mention, and what changes nothing where a question does not take it.
_HARMLESS = {"level", "xp", "items", "closed", "doors", "hand"}


class Reading(NamedTuple):
    """A request with its text read."""

    fields: Fields
    """The request, with the fields that its text states in place of `text`."""
    read: Fields | None = None
    """Those fields alone, or None if the request had no text."""
    unused: Fields | None = None
    """What the text states beyond them and the question does not need, such as the party's XP in `solve`."""

    @property
    def reply_fields(self) -> Fields:
        """What a reply adds, to show how the text was read."""
        return {name: value for name, value in (("read", self.read), ("unused", self.unused)) if value is not None}


def expand_text(request: Mapping[str, Any], shape: Any) -> Reading:
    """Replace the `text` of a request with the fields that it states. `shape` is the type of the request.

    A type without the field `text` is left to refuse it. A field that the text contradicts is refused here.
    """
    accepted = getattr(shape, "__struct_fields__", ())
    if request.get("text") is None or "text" not in accepted:
        return Reading(dict(request))
    text: str = convert(request["text"], str, "text")
    if len(text) > MAX_TEXT:
        raise TooLarge(f"{len(text):,} characters are more than the limit of {MAX_TEXT:,}", field="text")
    given = {name: value for name, value in request.items() if name != "text" and not _is_unset(value)}
    context = _make_context(given, frozenset(accepted))
    read, unused = _fit_fields(read_fields(text, context), context)
    if "hand" in unused and not {"roll", "pool"} & (read.keys() | given.keys()):
        raise BadRequest(
            f"{quote(unused['hand'])} counts dice, but this question needs the faces that they show", field="text"
        )
    if isinstance(given.get("partner"), str):
        given["partner"] = {"hero": given["partner"]}
    kept = {name: value for name, value in request.items() if name != "text"}
    return Reading(kept | _merge_fields(read, given, context), read, unused or None)


def find_sentence(request: Mapping[str, Any], field: str) -> Fields:
    """Move a call's first argument from `field`, such as `roll`, to `text`, if it says more than dice."""
    value = request.get(field)
    if not isinstance(value, str) or not is_sentence(value, request.get("cards")):
        return dict(request)
    if request.get("text") is not None:
        raise BadRequest("give the sentence once, either as the first argument or as 'text'", field="text")
    return {name: each for name, each in request.items() if name != field} | {"text": value}


def is_sentence(text: str, cards: Any = None) -> bool:
    """Tell a position in words from dice, including dice that are spelled wrongly. `cards` are the user's own."""
    try:
        parse_dice(text)
    except BadDice:
        return has_names_or_keywords(text[:MAX_TEXT], get_lexicon(load_catalog(cards)))
    return False


def is_card(name: str, cards: Any = None) -> bool:
    """Tell whether some words are no more than the name of an encounter card."""
    return len(load_catalog(cards).cards.match(name)) == 1


def _is_unset(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value)


def load_catalog(cards: Any) -> Catalog:
    """Return the catalog for the `cards` of a request that is not yet checked."""
    return get_catalog(None if cards is None else convert(cards, Cards, "cards"))


def _make_context(given: Fields, accepted: frozenset[str]) -> Context:
    catalog, ids = load_catalog(given.get("cards")), dict.fromkeys(given, "")
    partner = given.get("partner")
    names = {field: given.get(field) for field in ("boss", "dungeon", "hero")}
    names["partner"] = partner.get("hero") if isinstance(partner, Mapping) else partner
    for field, name in names.items():
        if name is not None:
            ids[field] = getattr(catalog, _INDEXES.get(field, "heroes")).find(convert(name, str, field), field).id
    if "card" in given:
        card, option = catalog.find_card(convert(given["card"], str, "card"))
        ids |= {"card": card.id} | ({} if option is None else {"option": ""})
    return Context(catalog, accepted, ids)


def _fit_fields(stated: Fields, context: Context) -> tuple[Fields, Fields]:
    """Split what a text states into the fields that the question takes, and those that it can do without."""
    read: Fields = {}
    unused: Fields = {}
    for name, value in stated.items():
        field = "dice" if name == "hand" and context.is_situation else name
        if name == "partner":
            own = _fit_fields(value, context)
            read[name] = own[0]
            unused |= {name: own[1]} if own[1] else {}
        elif field in context.accepted:
            read[field] = value
        elif field in _HARMLESS:
            unused[field] = value
        else:
            raise BadRequest(f"it states {quote(field)}, which this question does not take", field="text")
    return read, unused


def _merge_fields(read: Fields, given: Fields, context: Context, prefix: str = "") -> Fields:
    """Join the lists that both give, and refuse any other field on which they differ."""
    merged = read | given
    for name in read.keys() & given.keys():
        ours, theirs = read[name], given[name]
        if name == "partner" and isinstance(theirs, Mapping):
            theirs = {key: value for key, value in theirs.items() if not _is_unset(value)}
            merged[name] = _merge_fields(ours, theirs, context, "partner.")
        elif isinstance(ours, list) and ours:
            listed: list[str] = convert([theirs] if isinstance(theirs, str) else theirs, list[str], prefix + name)
            index = getattr(context.catalog, _INDEXES.get(name, "skills"))
            known = {entry.id for each in listed for entry in index.match(each).values()} | set(listed)
            merged[name] = [*listed, *(each for each in ours if each not in known)]
        elif _normalize(name, ours, read, context) != _normalize(name, theirs, read, context, prefix):
            cause = f"{quote(theirs)} contradicts the text, which says {quote(ours)}"
            raise BadRequest(cause, field=prefix + name)
    return merged


def _normalize(name: str, value: Any, read: Fields, context: Context, prefix: str = "") -> Any:
    """Put a field's value in a form in which two spellings of the same thing are equal."""
    field = prefix + name
    if name in ("roll", "pool"):
        return in_order(parse_dice(value, field))
    if name in ("hand", "dice"):
        return parse_counts(convert(value, CountsText, field), field)
    if name == "option" and isinstance(value, str):
        return context.catalog.find_card(read.get("card") or context.given["card"], value)[1]
    if name == "card":
        return context.catalog.find_card(value)[0].id
    if name in _INDEXES and isinstance(value, str):
        return getattr(context.catalog, _INDEXES[name]).find(value, field).id
    return list(value) if isinstance(value, tuple) else value
