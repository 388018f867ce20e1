"""Lays what a typed sentence states over a table and its draft."""

from typing import Any

import msgspec

from odd_solver.game.situation import Situation
from odd_solver.rules.card_file import Cards
from odd_solver.rules.catalog import Catalog, get_catalog
from odd_solver.rules.dice import Dice, parse_dice
from odd_solver.rules.words.requests import expand_text
from odd_solver.rules.words.writing import describe_fields
from odd_solver.service.page.fields import Draft, PageHero, PageTable
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.errors import BadRequest, OddSolverError

Fields = dict[str, Any]


class _Sentence(Situation, frozen=True, kw_only=True):
    text: str | None = None


def apply_sentence(text: str, table: PageTable, draft: Draft, own: Cards | None) -> tuple[PageTable, Draft, str]:
    """The table and the draft with the sentence's fields in place of their own, and how the sentence was read."""
    catalog, read = get_catalog(own), _read(text, table, own)
    if not read:
        raise BadRequest("it says nothing about the table")
    reading = f"Read as: {describe_fields(read, catalog)}."
    said, fields = dict(read), msgspec.to_builtins(table)
    partner: Fields = dict(said.pop("partner", {}))
    roll = _pop_roll(said, 0) + _pop_roll(partner, 1)
    encounter = {name: said.pop(name) for name in ("card", "option", "open_doors") if name in said}
    # As in a position, health and deck that are stated with a roll count from after all that is paid before it.
    if "at" not in said and {"health", "deck", "closed", "stairs"} & (said.keys() | partner.keys()):
        said |= {"at": "roll"} if roll else {"at": "door"} if "card" in encounter else {}
    if said.get("at") == "loot":
        said["beaten"] = encounter.pop("card", None) or draft.card
    if partner:
        fields["partner"] = _merge_hero(fields.get("partner", {}), partner)
    fields = _merge_hero(fields, said | _find_place(said, table, "card" in encounter, catalog))
    starts_anew = "card" in encounter or "boss_damage" in said or said.get("at") in ("loot", "turn", "stairs")
    kept: Fields = {} if starts_anew else msgspec.to_builtins(draft)
    if roll:
        kept |= {"roll": roll, "ready": True, "actions": ()}
    return convert(fields, PageTable), convert(kept | encounter, Draft), reading


def _read(text: str, table: PageTable, own: Cards | None) -> Fields:
    """The table's heroes and dungeon help to read words such as `took 2 damage`, unless the sentence names others."""
    request = {"text": text, "cards": msgspec.to_builtins(own)}
    known = {"hero": table.hero, "partner": table.partner and table.partner.hero, "dungeon": table.dungeon}
    try:
        return expand_text(request | known, _Sentence).read or {}
    except OddSolverError as error:
        if error.field in ("hero", "partner.hero", "dungeon") or table.hero:
            return expand_text(request, _Sentence).read or {}
        raise


def _pop_roll(said: Fields, seat: int) -> Dice:
    return tuple(each.held_by(seat) for each in parse_dice(said.pop("roll", "")))


def _merge_hero(fields: Fields, said: Fields) -> Fields:
    """A sentence adds to a list, unless it says that there is none. Another hero keeps nothing of the old one."""
    if fields.get("hero") and said.get("hero", fields["hero"]) != fields["hero"]:
        fields = {name: value for name, value in fields.items() if name not in PageHero.__struct_fields__}
    joined = {
        name: list(dict.fromkeys((*fields.get(name, ()), *said[name])))
        for name in ("skills", "talents", "potions")
        if said.get(name)
    }
    return fields | said | joined


def _find_place(said: Fields, table: PageTable, has_card: bool, catalog: Catalog) -> Fields:
    """The fields that follow from where the sentence puts the party."""
    dungeon = said.get("dungeon", table.dungeon)
    implied: Fields = {"deck": 0} if said.get("stairs") or said.get("at") == "stairs" else {}
    if dungeon != table.dungeon:
        implied["floor"] = said.get("floor", 1)
    if "deck" in said and not table.closed:
        implied["closed"] = said.get("closed")
    if "boss_damage" in said:
        if not (boss := catalog.dungeons[dungeon].boss if dungeon else table.boss):
            raise BadRequest("say which boss it is")
        return implied | {"boss": catalog.bosses[boss].id}
    return implied | ({"boss": None, "boss_damage": 0} if has_card or "floor" in implied or "floor" in said else {})
