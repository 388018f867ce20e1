"""The options that set up a game or describe one that is under way, for `play`, `simulate` and `advise`."""

from typing import Annotated, Any

import typer

from odd_solver.cli import shorthand
from odd_solver.cli.groups import Fields, drop_unset, merge_fields
from odd_solver.cli.options import CardFiles, Texts, complete_names, load_own_cards
from odd_solver.rules.rulings import Rules
from odd_solver.tabletop.errors import BadRequest

_HERO, _PARTNER, _TABLE = "A game under way: the hero", "A game under way: her partner", "A game under way: the table"

Heroes = Annotated[
    Texts, typer.Option(metavar="NAMES", help="One hero, or two: mage,rogue.", autocompletion=complete_names("heroes"))
]
Dungeon = Annotated[
    str | None,
    typer.Option("--dungeon", "-d", metavar="NAME", help="Where to play.", autocompletion=complete_names("dungeons")),
]
Tier = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="novice, standard, veteran (or expert) or fearless.", show_default="veteran"),
]
Rulings = Annotated[
    Texts, typer.Option(metavar="NAME=no", help="Another reading of an open ruling, as in cap-tokens=no.")
]


def party_options(
    hero: Heroes = None, dungeon: Dungeon = None, ruling: Rulings = None, cards: CardFiles = None
) -> Fields:
    """Who plays where, by which rules and with which cards, as arguments of `new_game`."""
    rules = shorthand.parse_switches("--ruling", ruling, Rules.__struct_fields__)
    return drop_unset(heroes=shorthand.split_list(hero), dungeon=dungeon, rules=rules, cards=load_own_cards(cards))


def game_options(
    hero: Heroes = None, dungeon: Dungeon = None, tier: Tier = None, ruling: Rulings = None, cards: CardFiles = None
) -> Fields:
    """The arguments of `new_game` that were given. It plays the Warrior in the Dragon's Cave by default."""
    return party_options(hero, dungeon, ruling, cards) | drop_unset(tier=tier)


def _make_option(panel: str, metavar: str, text: str, *flags: str, names: str = "") -> Any:
    complete = complete_names(names) if names else None
    return typer.Option(*flags, metavar=metavar, help=text, rich_help_panel=panel, autocompletion=complete)


def situation_options(
    dice: Annotated[
        str | None, _make_option(_HERO, "COUNTS", "Her dice with items, as in '5S 2A 1M'.", "--dice")
    ] = None,
    health: Annotated[int | None, _make_option(_HERO, "N", "The health that she has left.")] = None,
    max_health: Annotated[int | None, _make_option(_HERO, "N", "Her health when unhurt.")] = None,
    item: Annotated[Texts, _make_option(_HERO, "CARDS", "Her items, by their cards.", names="cards")] = None,
    skill: Annotated[Texts, _make_option(_HERO, "NAMES", "Her skills.", "--skill", "-s", names="skills")] = None,
    talent: Annotated[Texts, _make_option(_HERO, "NAMES", "Her campaign talents.", names="talents")] = None,
    stored: Annotated[str | None, _make_option(_HERO, "N|COLOURS", "The dice on her card: 2, or 'S H'.")] = None,
    roll: Annotated[str | None, _make_option(_HERO, "DICE", "Her dice, if they are rolled.", "--roll")] = None,
    partner: Annotated[str | None, _make_option(_PARTNER, "NAME", "The second hero.", names="heroes")] = None,
    partner_dice: Annotated[str | None, _make_option(_PARTNER, "COUNTS", "Her dice with items.")] = None,
    partner_health: Annotated[int | None, _make_option(_PARTNER, "N", "The health that she has left.")] = None,
    partner_max_health: Annotated[int | None, _make_option(_PARTNER, "N", "Her health when unhurt.")] = None,
    partner_item: Annotated[Texts, _make_option(_PARTNER, "CARDS", "Her items.", names="cards")] = None,
    partner_skill: Annotated[Texts, _make_option(_PARTNER, "NAMES", "Her skills.", names="skills")] = None,
    partner_talent: Annotated[Texts, _make_option(_PARTNER, "NAMES", "Her talents.", names="talents")] = None,
    partner_stored: Annotated[str | None, _make_option(_PARTNER, "N|COLOURS", "The dice on her card.")] = None,
    partner_roll: Annotated[str | None, _make_option(_PARTNER, "DICE", "Her dice, if they are rolled.")] = None,
    floor: Annotated[int | None, _make_option(_TABLE, "N", "The dungeon's floor.", "--floor", "-f")] = None,
    level: Annotated[int | None, _make_option(_TABLE, "N", "The party's level.")] = None,
    xp: Annotated[int | None, _make_option(_TABLE, "N", "The XP that it holds.")] = None,
    tokens: Annotated[int | None, _make_option(_TABLE, "N", "Its potion tokens.", "--tokens", "-t")] = None,
    potion: Annotated[
        Texts, _make_option(_TABLE, "NAMES", "Its potion types.", "--potion", "-p", names="potions")
    ] = None,
    deck: Annotated[int | None, _make_option(_TABLE, "N", "The cards above the stairs.")] = None,
    stairs: Annotated[int | None, _make_option(_TABLE, "N", "The tokens on the stairs.")] = None,
    closed: Annotated[int | None, _make_option(_TABLE, "N", "The closed doors.")] = None,
    door: Annotated[Texts, _make_option(_TABLE, "CARDS", "The open doors other than --card.", names="cards")] = None,
    open_doors: Annotated[
        int | None, _make_option(_TABLE, "N", "How many doors are open, with that of --card.")
    ] = None,
    card: Annotated[str | None, _make_option(_TABLE, "NAME", "The card at hand.", names="cards")] = None,
    option: Annotated[str | None, _make_option(_TABLE, "0|1|NAME", "The way chosen through a peril.")] = None,
    boss_damage: Annotated[
        int | None, _make_option(_TABLE, "N", "In the boss fight: the damage that it has taken.")
    ] = None,
    at: Annotated[str | None, _make_option(_TABLE, "MOMENT", "turn, door, roll, loot or stairs.")] = None,
) -> Fields:
    """The fields of a situation that were given, but for those of `party_options`."""
    first = _collect_hero(dice, health, max_health, item, skill, talent, stored, roll)
    partner_cards = (partner_item, partner_skill, partner_talent)
    second = _collect_hero(
        partner_dice, partner_health, partner_max_health, *partner_cards, partner_stored, partner_roll
    )
    return first | drop_unset(
        partner=drop_unset(hero=partner) | second,
        floor=floor,
        level=level,
        xp=xp,
        tokens=tokens,
        potions=shorthand.split_list(potion),
        deck=deck,
        stairs=stairs,
        closed=closed,
        doors=shorthand.split_list(door),
        open_doors=open_doors,
        card=card,
        option=_parse_if_number(option),
        boss_damage=boss_damage,
        at=at,
    )


def _collect_hero(
    dice: str | None,
    health: int | None,
    max_health: int | None,
    items: Texts,
    skills: Texts,
    talents: Texts,
    stored: str | None,
    roll: str | None,
) -> Fields:
    lists = {
        "items": shorthand.split_list(items),
        "skills": shorthand.split_list(skills),
        "talents": shorthand.split_list(talents),
    }
    held = _parse_if_number(stored)
    colors = [letter for letter in held.upper() if letter not in " ,"] if isinstance(held, str) else held
    return drop_unset(dice=dice, health=health, max_health=max_health, stored=colors, roll=roll, **lists)


def _parse_if_number(text: str | None) -> int | str | None:
    return int(text) if text and text.isdecimal() and len(text) < 10 else text


def to_situation_fields(party: Fields, said: Fields) -> Fields:
    """The fields of a situation, from those of `party_options` and `situation_options`."""
    heroes = party.get("heroes", [])
    if len(heroes) + ("hero" in said.get("partner", {})) > 2:
        raise BadRequest("a party has one hero or two", field="--hero")
    named = drop_unset(hero=heroes[0] if heroes else None, partner={"hero": heroes[1]} if heroes[1:] else None)
    return merge_fields({name: value for name, value in party.items() if name != "heroes"}, named, said)
