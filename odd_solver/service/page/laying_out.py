"""From a `PageTable` to a game state. The state may be one that no game could reach, so it is not validated."""

from collections.abc import Iterable
from statistics import median_low
from typing import Any

from msgspec import structs

from odd_solver.game import State, new_game
from odd_solver.game.copies import CopyPicker
from odd_solver.game.loot import count_free_slots
from odd_solver.game.party import Member, add_cards, sum_stats
from odd_solver.game.table import LAST_LEVEL, Room
from odd_solver.game.turns import begin_boss
from odd_solver.rules.card_file import Cards
from odd_solver.rules.cards import FLOORS, HEALING, Copy, Dungeon, Floor, Hero, Side, Stats
from odd_solver.rules.catalog import Catalog, get_catalog, get_level_card
from odd_solver.rules.damage import find_fatal_damage
from odd_solver.rules.dice import Color
from odd_solver.rules.dice_counts import parse_counts
from odd_solver.rules.effects import Skill
from odd_solver.rules.hero_setup import FIELD_PREFIXES, find_named
from odd_solver.service.page.fields import PageHero, PageTable
from odd_solver.tabletop.errors import BadRequest

# What the state holds in place of figures that the player does not count.
_UNCOUNTED_DECK, _UNCOUNTED_HEALTH = 400, 400

_UNNAMED_SIDE = Side(Stats(1, 1, 1, 1))
_UNNAMED_HERO = Hero("Hero", solo=_UNNAMED_SIDE, duo=_UNNAMED_SIDE)
_UNNAMED_DUNGEON = Dungeon("Dungeon", (Floor("Floor"),) * FLOORS)
_ONE_DIE = (Stats(strength=1), Stats(agility=1), Stats(magic=1))
_HEROIC: tuple[Color, ...] = ("H",)


def lay_out(table: PageTable, own: Cards | None, card: str | None) -> State:
    """The state of a table, before the party turns to `card`."""
    if card and table.boss:
        raise BadRequest("give a card or a boss, not both")
    cards = _complete_cards(table, own, card)
    if table.at == "new":
        return _start_game(table, own).but(cards=cards)
    catalog = get_catalog(cards)
    picker = CopyPicker(catalog, [*table.doors, table.beaten or ""], may_guess=False)
    dungeon = catalog.dungeons[_UNNAMED_DUNGEON.id if _needs_unnamed_dungeon(table, own) else table.dungeon or ""]
    if table.floor > len(dungeon.floors) and not table.boss:
        raise BadRequest("this dungeon has no such floor", field="floor")
    members = tuple(_build_member(table, seat, catalog, picker) for seat in range(len(table.heroes)))
    potions = [potion for potion in find_named(table.potions, catalog.potions, "potions") if potion.id != HEALING]
    state = State(
        heroes=members,
        dungeon=dungeon.id,
        stage="turn",
        deck=_UNCOUNTED_DECK if table.deck is None else table.deck,
        stairs=table.stairs if table.deck == 0 else 0,
        just_uncovered=table.deck == 0 and table.at != "stayed",
        floor=table.floor,
        tokens=table.tokens,
        potions=add_cards((), *(_add_ability(picker, catalog, "potion", potion) for potion in potions)),
        xp=add_cards((), *(picker.add_stand_in(xp=value) for value in _list_xp_values(table, catalog))),
        closed=table.closed or 0,
        cards=cards,
    )
    state = state.but(stand_ins=tuple(picker.stand_ins))
    state = state.but(level=_find_level(state, table))
    state = state.but(spent=add_cards((), *(picker.add_stand_in() for _ in range(_count_spent(state, table)))))
    return _set_moment(state.but(stand_ins=tuple(picker.stand_ins)), table, picker)


def balance_piles(state: State) -> State:
    """The state with every card that lies nowhere else among the discards."""
    return state.but(unseen_discards=max(0, state.count_cards() - len(state.seen) - state.deck - state.closed))


def list_stated_health(table: PageTable) -> list[int | None]:
    """What each hero has left, if the table says. `life` is shared out so that the same damage is fatal."""
    stated = [hero.health for hero in table.heroes]
    if table.life is None or any(stated):
        return stated
    least = (table.life + 1) // len(stated) if table.partner else table.life
    ways = ([least] * len(stated), [least + 1, least])
    return [*next(way for way in ways if find_fatal_damage(way) == table.life)]


def _needs_unnamed_dungeon(table: PageTable, own: Cards | None) -> bool:
    """Whether the table names no dungeon, or a boss that is not its dungeon's."""
    catalog = get_catalog(own)
    if table.dungeon is None:
        return True
    ours = catalog.dungeons.find(table.dungeon, "dungeon").boss
    return table.boss is not None and (not ours or catalog.bosses[ours] != catalog.bosses.find(table.boss, "boss"))


def _complete_cards(table: PageTable, own: Cards | None, card: str | None) -> Cards | None:
    """The user's cards with what a game needs beside them: a hero, a dungeon, and a copy of each card in play."""
    catalog, added = get_catalog(own), dict[str, Any]()
    if not all(hero.hero for hero in table.heroes):
        added["hero"] = (_UNNAMED_HERO,)
    if _needs_unnamed_dungeon(table, own):
        boss = catalog.bosses.find(table.boss, "boss").name if table.boss else None
        added["dungeon"] = (structs.replace(_UNNAMED_DUNGEON, boss=boss),)
    in_play = {name.removesuffix("-1") for name in (card, table.beaten, *table.doors) if name}
    if lacking := [each for each in catalog.cards if not each.copies and each.id in in_play]:
        added["card"] = tuple(structs.replace(each, copies=(Copy(),)) for each in lacking)
    return (own or Cards()) | Cards(**added) if added else own


def _start_game(table: PageTable, own: Cards | None) -> State:
    if table.dungeon is None or not all(hero.hero for hero in table.heroes):
        raise BadRequest("a new game needs its heroes and its dungeon", field="table")
    heroes = [{"hero": hero.hero, "talents": hero.talents, "skills": hero.skills} for hero in table.heroes]
    return new_game(heroes, table.dungeon, tier=table.tier or "veteran", cards=own)


def _add_ability(picker: CopyPicker, catalog: Catalog, kind: str, ability: Skill) -> str:
    """A stand-in for a skill or a potion type. Taking a real card could keep it from turning up behind a door."""
    values = [copy.card.xp for copy in catalog.deck if getattr(copy, kind) == ability]
    return picker.add_stand_in(xp=median_low(values or [0]), extra=not values, **{kind: ability.id})


def _build_member(table: PageTable, seat: int, catalog: Catalog, picker: CopyPicker) -> Member:
    hero, prefix = table.heroes[seat], FIELD_PREFIXES[seat]
    name = catalog.heroes.find(hero.hero or _UNNAMED_HERO.id, f"{prefix}hero").id
    side = catalog.side(name, len(table.heroes), f"{prefix}hero")
    talents = find_named(hero.talents, catalog.talents, f"{prefix}talents")
    skills = [skill for skill in find_named(hero.skills, catalog.skills, f"{prefix}skills") if skill != side.skill]
    basic = [skill for skill in skills if skill.basic][: sum(talent.basic_skills for talent in talents)]
    printed = sum_stats([side.stats, Stats(health=sum(talent.health for talent in talents))])
    health = list_stated_health(table)[seat]
    items, max_health = _take_items(hero, health, printed, catalog, picker, prefix)
    return Member(
        hero=name,
        damage=max_health - (health or max_health),
        items=items,
        skills=add_cards((), *(_add_ability(picker, catalog, "skill", each) for each in skills if each not in basic)),
        stored=_HEROIC * hero.stored if isinstance(hero.stored, int) else hero.stored,
        talents=tuple(talent.id for talent in talents),
        basic_skills=tuple(skill.id for skill in basic),
    )


def _take_items(
    hero: PageHero, health: int | None, printed: Stats, catalog: Catalog, picker: CopyPicker, prefix: str
) -> tuple[tuple[str, ...], int]:
    """The items that give a hero her dice and her health, and that health.

    A named item is left out if she has too few dice for it. Stand-ins make up the difference, which may be negative.
    """
    dice = None if hero.dice is None else parse_counts(hero.dice, f"{prefix}dice")[:3]
    have, items = printed, []
    for name in hero.items:
        copy = picker.list_free_copies(name, f"{prefix}items")[0]
        more = sum_stats([have, copy.item])
        if dice is None or all(count <= stated for count, stated in zip(more.dice, dice, strict=True)):
            have = more
            items.append(picker.take(copy))
    usual = have.health if hero.hero or health else _UNCOUNTED_HEALTH
    max_health = max(hero.max_health or usual, health or 1)
    gaps = [stated - count for count, stated in zip(have.dice, dice or have.dice, strict=True)]
    unnamed = [one for one, gap in zip(_ONE_DIE, gaps, strict=True) for _ in range(gap)]
    # As on the printed cards, an item adds 1 health at most. The first stand-in takes whatever that leaves.
    sturdy = max(0, min(len(unnamed), max_health - have.health))
    unnamed[:sturdy] = [structs.replace(item, health=1) for item in unnamed[:sturdy]]
    strength, agility, magic = (min(gap, 0) for gap in gaps)
    if (rest := Stats(strength, agility, magic, max_health - have.health - sturdy)) != Stats():
        unnamed[:1] = [sum_stats([*unnamed[:1], rest])]
    return add_cards((), *items, *map(picker.add_item, unnamed)), max_health


def _find_usual_xp(catalog: Catalog) -> int:
    return median_low([copy.card.xp for copy in catalog.deck if copy.card.xp] or [1])


def _list_xp_values(table: PageTable, catalog: Catalog) -> Iterable[int]:
    if not isinstance(table.xp, int):
        return table.xp
    whole, rest = divmod(table.xp, _find_usual_xp(catalog))
    return [_find_usual_xp(catalog)] * whole + [rest] * bool(rest)


def _find_level(state: State, table: PageTable) -> int:
    """The table's level, or the lowest above it that allows the named heroes' items and skills, and the H dice."""
    bonus = sum(parse_counts(hero.dice or "", "dice")[-1] for hero in table.heroes)
    named = [seat for seat, hero in enumerate(table.heroes) if hero.hero]
    for level in range(table.level, LAST_LEVEL):
        at_level = state.but(level=level)
        free = [count_free_slots(at_level, seat, kind) for seat in named for kind in ("item", "skill")]
        if min(free, default=0) >= 0 and bonus <= at_level.level_card.bonus_dice:
            return level
    return LAST_LEVEL


def _count_spent(state: State, table: PageTable) -> int:
    if table.spent is not None:
        return table.spent
    paid = sum(get_level_card(level, len(state.heroes)).xp for level in range(1, state.level))
    return round(paid / _find_usual_xp(state.catalog))


def _set_moment(state: State, table: PageTable, picker: CopyPicker) -> State:
    if table.boss:
        if table.boss_damage >= state.boss.health:
            raise BadRequest(f"expected less than the boss's health, {state.boss.health}", field="boss_damage")
        state = state.but(floor=len(state.dungeon_card.floors), deck=0, stairs=0, closed=0, just_uncovered=False)
        fighting = begin_boss(state, table.boss_damage)
        # In a position, stored dice are missing from the supply even against a boss.
        return fighting.but(heroes=state.heroes) if table.at == "roll" else fighting
    state = state.but(doors=tuple(picker.take_card(name, "doors") for name in table.doors))
    if table.at == "loot" and table.beaten:
        beaten = picker.take_card(table.beaten, "beaten")
        return state.but(stage="loot", room=Room(beaten), doors=(*state.doors, beaten), just_uncovered=False)
    return state.but(stage="stairs", just_uncovered=False) if table.at == "stairs" and not state.deck else state
