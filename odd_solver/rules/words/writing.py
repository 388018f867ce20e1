"""Writes fields as words, which read back as the same fields."""

from collections.abc import Iterator, Mapping
from typing import Any

from odd_solver.rules.catalog import Catalog
from odd_solver.tabletop.display.text import format_count
from odd_solver.tabletop.index import Index

_MOMENTS = {"turn": "new turn", "door": "just opened", "loot": "loot", "stairs": "end of turn"}


def describe_fields(fields: Mapping[str, Any], catalog: Catalog) -> str:
    """Put into words the fields that a text can state. They must be spelled as the reader gives them."""
    parts = [_describe_place(fields, catalog), _describe_hero(fields, catalog, "")]
    if "partner" in fields:
        parts.append(_describe_hero(fields["partner"], catalog, "partner"))
    parts.append(_describe_party(fields, catalog))
    return "; ".join(filter(None, (", ".join(part) for part in parts)))


def _name(index: Index[Any], name: str, catalog: Catalog) -> str:
    """Return a thing's printed name. One copy of a card goes by its id."""
    return name if index is catalog.cards and name in catalog.deck.by_id else str(index[name].name)


def _describe_list(heading: str, names: list[str], index: Index[Any], catalog: Catalog) -> Iterator[str]:
    """The `and` before the last name ends the list, and one name alone needs the singular to end it."""
    if names:
        *others, last = (_name(index, name, catalog) for name in names)
        yield f"{heading}s {', '.join(others)} and {last}" if others else f"{heading} {last}"


def _describe_place(fields: Mapping[str, Any], catalog: Catalog) -> Iterator[str]:
    place = [f"in {catalog.dungeons[fields['dungeon']].name}"] if "dungeon" in fields else []
    if place := place + ([f"floor {fields['floor']}"] if "floor" in fields else []):
        yield " ".join(place)
    if "card" in fields:
        yield f"against {_name(catalog.cards, fields['card'], catalog)}"
        if "option" in fields:
            yield f"option {catalog.cards[fields['card']].options[fields['option']].name}"
    elif "option" in fields:
        yield f"option {fields['option']}"
    if "boss" in fields or "boss_damage" in fields:
        boss = catalog.bosses[fields["boss"]].name if "boss" in fields else "the boss"
        yield f"against {boss}" + (
            f" with {format_count(fields['boss_damage'], 'hit')}" if "boss_damage" in fields else ""
        )
    if "open_doors" in fields:
        yield format_count(fields["open_doors"], "open door")
    if "closed" in fields:
        yield format_count(fields["closed"], "closed door")
    yield from _describe_list("other door", fields.get("doors", []), catalog.cards, catalog)


def _describe_hero(fields: Mapping[str, Any], catalog: Catalog, role: str) -> Iterator[str]:
    details = list(_list_details(fields, catalog))
    who = " ".join(filter(None, (role, catalog.heroes[fields["hero"]].name if "hero" in fields else "")))
    if details:
        yield f"{who or 'me'}: {details[0]}"
    elif who:
        yield who
    yield from details[1:]


def _list_details(fields: Mapping[str, Any], catalog: Catalog) -> Iterator[str]:
    for field, cue in (("hand", "hand"), ("dice", "hand"), ("roll", "rolled"), ("pool", "pool")):
        if fields.get(field):
            yield f"{cue} {fields[field]}"
    left, most = fields.get("health"), fields.get("max_health")
    if "damage" in fields:
        left, most = fields["health"] - fields["damage"], fields["health"]
    if left or most:
        yield f"{left} of {most} health" if left and most else f"{left} health" if left else f"max health {most}"
    if "stored" in fields:
        yield f"{fields['stored']} stored"
    yield from ["no skills"] * (fields.get("skills") == [])
    yield from _describe_list("skill", fields.get("skills", []), catalog.skills, catalog)
    yield from _describe_list("talent", fields.get("talents", []), catalog.talents, catalog)
    for name in fields.get("used", ()):
        yield f"used: {(catalog.skills if name in catalog.skills else catalog.talents)[name].name}"
    yield from _describe_list("item", fields.get("items", []), catalog.cards, catalog)


def _describe_party(fields: Mapping[str, Any], catalog: Catalog) -> Iterator[str]:
    if "tokens" in fields:
        yield format_count(fields["tokens"], "potion token")
    yield from _describe_list("potion type", fields.get("potions", []), catalog.potions, catalog)
    if "level" in fields:
        yield f"level {fields['level']}"
    if "xp" in fields:
        yield f"{fields['xp']} XP"
    if "deck" in fields:
        yield f"{format_count(fields['deck'], 'card')} left" if fields["deck"] else "stairs showing"
    if "stairs" in fields:
        yield f"{fields['stairs']} on the stairs"
    if "at" in fields:
        yield _MOMENTS[fields["at"]]
