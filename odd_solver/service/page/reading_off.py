"""From a game state to a `PageTable`, and to the fields of the questions about its encounter."""

from typing import Any

from odd_solver.game import State
from odd_solver.game.encounter import build_scene
from odd_solver.preroll.ranking import ChoicesQuestion, HoldingPartner
from odd_solver.rules.dice import COLORS, Dice, die, spell_out
from odd_solver.rules.dice_counts import format_counts
from odd_solver.rules.hero_setup import HeroSetup
from odd_solver.rules.scene import SUPPLY
from odd_solver.rules.setup import Setup
from odd_solver.service.page.fields import PageHero, PageTable
from odd_solver.service.page.laying_out import list_stated_health

_MOMENTS: dict[str, Any] = {"opened": "door", "dice": "roll", "loot": "loot", "stairs": "stairs"}


def read_table(state: State, given: PageTable | None, *, counts_doors: bool = True) -> PageTable:
    """The table that a state shows. What the `given` table left unknown stays so. A whole game has none."""
    first, *partner = (_read_hero(state, seat, given) for seat in state.seats)
    counts_deck = given is None or given.deck is not None or given.at == "new"
    has_stayed = state.stage == "turn" and not state.deck and not state.just_uncovered
    return PageTable(
        **first,
        partner=PageHero(**partner[0]) if partner else None,
        dungeon=given.dungeon if given else state.dungeon,
        tier=given.tier if given else state.campaign.tier if state.campaign else None,
        floor=given.floor if given and given.boss else state.floor,
        level=state.level,
        xp=tuple(state.worth((card,)) for card in state.xp) or 0,
        spent=len(state.spent) or None,
        tokens=state.tokens,
        potions=tuple(potion.id for potion in state.potion_types[1:]),
        deck=state.deck if counts_deck and not state.at_boss else None,
        stairs=state.stairs,
        closed=state.closed if counts_doors and not state.at_boss else None,
        doors=tuple(card for card in state.doors if card != state.here.card),
        boss=state.boss.id if state.at_boss else None,
        boss_damage=min(state.boss_damage or 0, state.boss.health) if state.at_boss else 0,
        beaten=state.here.card if state.stage == "loot" else None,
        at="stayed" if has_stayed else _MOMENTS.get(state.stage, "turn"),
    )


def _read_hero(state: State, seat: int, given: PageTable | None) -> dict[str, Any]:
    member, kit = state.heroes[seat], state.kit(seat)
    is_named = given is None or given.heroes[seat].hero is not None
    fields: dict[str, Any] = {
        "hero": member.hero if is_named else None,
        "items": tuple(card for card in member.items if card in state.catalog.deck.by_id),
        "skills": tuple(skill.id for skill in kit.skills if skill != kit.side.skill),
        "talents": member.talents,
        "stored": member.stored if set(member.stored) - {"H"} else len(member.stored),
    }
    if is_named or (given and given.heroes[seat].dice is not None):
        fields["dice"] = _format_hand(kit.stats.dice)
    if is_named or (given and list_stated_health(given)[seat]):
        fields |= {"health": max(0, state.life(seat)), "max_health": kit.stats.health}
    return fields


def _format_hand(counts: tuple[int, ...]) -> str:
    return format_counts(counts) if any(counts) else "0S"


def _list_shared_fields(state: State, table: PageTable) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """The fields of a position that do not depend on the roll: those of the table, and those of each hero."""
    counts_health = all(hero.health for hero in table.heroes)
    names = ("hero", "skills", "talents", *(("health", "max_health") if counts_health else ()))
    stored = [color for member in state.heroes for color in member.stored]
    fields: dict[str, Any] = {"potions": table.potions, "tokens": table.tokens, "stored": stored.count("H")}
    if state.at_boss:
        fields |= {"boss": table.boss, "boss_damage": table.boss_damage}
    else:
        fields |= {"dungeon": table.dungeon, "floor": table.floor if table.dungeon else 1}
        fields |= {"deck": table.deck, "stairs": table.stairs}
        fields |= {"card": state.card(state.here.card or "").card.id, "open_doors": min(4, state.open_door_count)}
    fields |= {"rules": state.rules, "supply": _list_unusual_totals(state, [])}
    return fields, [{name: getattr(hero, name) for name in names} for hero in table.heroes]


def _list_unusual_totals(state: State, missing: list[str]) -> dict[str, int]:
    totals = {color: total - missing.count(color) for color, total in zip(COLORS, state.dice_totals, strict=True)}
    return {color: total for color, total in totals.items() if total != SUPPLY[color]}


def read_position(state: State, table: PageTable, roll: Dice) -> Setup:
    """The position in which the opening `roll` has just landed, without the user's cards."""
    fields, heroes = _list_shared_fields(state, table)
    # A feat's die that a roll effect discards can be drawn again, so with it the roll could exceed the supply.
    scene = build_scene(state)
    roll = tuple(each for each in roll if any(scene.apply_roll_effects(each.color, each.pips, opening=True)))
    for seat, hero in enumerate(heroes):
        hero["roll"] = spell_out(die(each.color, each.pips) for each in roll if each.seat == seat)
    colored: list[str] = [color for member in state.heroes for color in member.stored if color != "H"]
    fields["supply"] = _list_unusual_totals(state, colored)
    partner = HeroSetup(**heroes[1]) if table.partner else None
    return Setup(**fields, **heroes[0], partner=partner, option=state.here.option)


def read_odds_question(state: State, table: PageTable) -> ChoicesQuestion | None:
    """The request for `odds.choices` at a door, without the user's cards. It is None if a hero's dice are unknown."""
    if any(hero.dice is None for hero in table.heroes):
        return None
    fields, heroes = _list_shared_fields(state, table)
    for seat, hero in enumerate(heroes):
        hero["hand"] = _format_hand((*state.kit(seat).stats.dice, 0 if seat else state.level_card.bonus_dice))
        if state.kit(seat).storage:
            hero["held"] = {color: state.heroes[seat].stored.count(color) for color in COLORS}
    return ChoicesQuestion(**fields, **heroes[0], partner=HoldingPartner(**heroes[1]) if table.partner else None)
