"""The table of a game as lines of text, each with a style for terminals that show one."""

from collections.abc import Iterator

from odd_solver.game.display.view import CardView, HeroView, View, build_view
from odd_solver.game.state import State
from odd_solver.rules.dice import spell_out
from odd_solver.tabletop.display.text import format_count
from odd_solver.tabletop.names import escape_controls

Line = tuple[str, str]
"""Text, and its rich style."""


def format_table(state: State) -> str:
    """The table without styles."""
    return "\n".join(text for text, _ in list_table_lines(state))


def list_table_lines(state: State, *, rules: bool = False) -> list[Line]:
    """The table. With `rules`, every ability, potion, floor and the boss are spelled out too."""
    view = build_view(state)
    lines = [*_list_dungeon_lines(view, rules), *_list_party_lines(view, rules)]
    for hero in view.heroes:
        lines += _list_hero_lines(hero, view, rules or view.phase in ("dice", "loot"), rules)
    if position := state.position:
        lines += [("", ""), *((text, "") for text in str(position).splitlines())]
    else:
        for door in view.doors:
            lines += _list_door_lines(door) if view.room in (None, door.id) else []
    lines += [(f"Selected: {spell_out(view.selected)}", "bold")] if view.selected else []
    return [(escape_controls(text), style) for text, style in (*lines, (view.prompt, "bold"))]


def _list_dungeon_lines(view: View, rules: bool) -> Iterator[Line]:
    boss = view.boss
    if boss.damage is not None:
        yield f"{view.dungeon}: the {boss.name}, {boss.damage} of {boss.health} hits", "bold cyan"
    else:
        deck = f"{format_count(view.deck, 'card')} above the stairs"
        deck = deck if view.stairs is None else f"the stairs show, with {format_count(view.stairs, 'token')}"
        doors = f"doors: {view.closed} closed, {len(view.doors) + view.unnamed_doors} open"
        yield f"{view.dungeon}, floor {view.floor} of {view.last_floor}; {deck}; {doors}", "bold cyan"
        yield from ((f"  {row.name}: {row.text}", "dim") for row in view.floors if row.text and rules)
    if rules:
        yield f"  Boss: the {boss.name}, health {boss.health}", "dim"
        yield from ((f"    {line}", "dim") for line in boss.lines)


def _list_party_lines(view: View, rules: bool) -> Iterator[Line]:
    bonus = f", {format_count(view.bonus_dice, 'bonus H die', 'bonus H dice')}" if view.bonus_dice else ""
    potions = f"{format_count(view.tokens, 'token')} for {', '.join(potion.name for potion in view.potions)}"
    yield f"Level {view.level}, XP {view.xp}/{view.xp_needed}{bonus}; {potions}", ""
    yield from ((f"  {potion.name}: {potion.text}", "dim") for potion in view.potions if rules)


def _list_hero_lines(hero: HeroView, view: View, skill_rules: bool, rules: bool) -> Iterator[Line]:
    life = hero.health - hero.damage
    dice = f"{hero.strength} S, {hero.agility} A, {hero.magic} M"
    stored = f"; stored {spell_out(hero.stored)}" if hero.stored else ""
    name = hero.name if hero is view.heroes[0] else f"{hero.name} (dice marked p)"
    yield f"{name}: health {life}/{hero.health}; dice {dice}{stored}", "bold red" if life <= 2 else "bold green"
    yield from ((f"  {each.name}: {each.text}", "dim") for each in hero.abilities if rules)
    if hero.talents:
        yield f"  Talents: {', '.join(each.name for each in hero.talents)}", ""
    yield from ((f"    {each.name}: {each.text}", "dim") for each in hero.talents if skill_rules)
    if hero.items:
        yield f"  Items {len(hero.items)}/{view.item_limit}: {'; '.join(item.text for item in hero.items)}", ""
    if hero.skills:
        yield f"  Skills {len(hero.skills)}/{view.skill_limit}: {', '.join(each.name for each in hero.skills)}", ""
    yield from ((f"    {each.name}: {each.text}", "dim") for each in hero.skills if skill_rules)


def _list_door_lines(door: CardView) -> Iterator[Line]:
    yield "", ""
    yield f"{door.name}: {door.kind}, {door.xp} XP", "bold yellow"
    yield from ((f"  {line}", "") for line in door.lines)
    yield from ((f"  {each.name}: {each.text}", "dim") for each in door.loot)
