"""Cards, dungeons, bosses, heroes and skills as a line for a list, and as lines for a closer look."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import structs

from odd_solver.rules.boxes import PrintedBox
from odd_solver.rules.cards import Boss, Card, Dungeon, Hero, Side, Stats
from odd_solver.rules.display.abilities import (
    describe_exploration_skill,
    describe_feat,
    describe_guard,
    describe_skill_use,
    describe_talent_effects,
    describe_traits,
)
from odd_solver.rules.display.wording import describe_marks
from odd_solver.rules.effects import Skill
from odd_solver.rules.talents import Talent
from odd_solver.tabletop.display.text import format_count


class Description(NamedTuple):
    """An entry of the catalog in one line, and in full."""

    summary: str
    lines: list[str]


def _describe_box(box: PrintedBox) -> str:
    growth = f" ({box.per_open_door} for each open door)" * bool(box.per_open_door)
    growth += f" (at least {box.per_boss_damage} for each damage on the boss)" * bool(box.per_boss_damage)
    marks = describe_marks(box)
    return f"{box.label}{growth}{': ' * bool(marks)}{marks}"


def _list_numbered_boxes(boxes: Iterable[PrintedBox]) -> list[str]:
    return [f"Box {number}  {_describe_box(box)}" for number, box in enumerate(boxes)]


def _describe_stats(stats: Stats) -> str:
    return ", ".join(f"{amount} {name}" for name, amount in structs.asdict(stats).items() if amount)


def describe_card(card: Card) -> Description:
    """An encounter card, with the loot of each copy."""
    rule = describe_traits(card.traits)
    lines = [f"{card.ability or 'Ability'}: {rule}"] if rule else []
    lines += _list_numbered_boxes(card.boxes)
    for number, way in enumerate(card.options):
        lines.append(f"Option {number}  {way.name}{f' ({way.time} time)' * bool(way.time)}  {_describe_box(way.box)}")
    for number, copy in enumerate(card.copies, 1):
        offer = f"; skill {copy.skill}" if copy.skill else f"; potion {copy.potion}" if copy.potion else ""
        lines.append(f"Loot of {card.id}-{number}: item with {_describe_stats(copy.item) or 'nothing'}{offer}")
    return Description(", ".join(filter(None, (card.kind, f"{card.xp} XP", card.ability))), lines)


def describe_dungeon(dungeon: Dungeon) -> Description:
    """A dungeon, floor by floor."""
    lines = []
    for number, floor in enumerate(dungeon.floors, 1):
        lines.append(f"Floor {number}, {floor.name}. {describe_traits(floor.traits)}".rstrip())
        lines += [f"  peril   {_describe_box(box)}" for box in floor.peril] + [
            f"  combat  {_describe_box(box)}" for box in floor.combat
        ]
    return Description(f"difficulty {dungeon.difficulty}{f', boss {dungeon.boss}' * bool(dungeon.boss)}", lines)


def describe_boss(boss: Boss) -> Description:
    """A boss, with its ability and boxes."""
    rule = describe_traits(boss.traits)
    summary = f"{boss.health} health, {format_count(len(boss.boxes), 'box', 'boxes')}"
    return Description(summary, [rule] * bool(rule) + _list_numbered_boxes(boss.boxes))


def _describe_side(title: str, side: Side) -> list[str]:
    lines = [f"{title}: {_describe_stats(side.stats)}"]
    lines += [f"  {side.feat.name} (feat). {describe_feat(side.feat)}"] if side.feat else []
    lines += [f"  {side.skill.name}. {describe_skill_use(side.skill)}"] if side.skill else []
    lines += [f"  {side.guard.name}. {describe_guard(side.guard)}"] if side.guard else []
    return lines + ([f"  {side.knack.name}. {describe_exploration_skill(side.knack)}"] if side.knack else [])


def describe_hero(hero: Hero) -> Description:
    """A hero, on each side that her card has."""
    sides = [(title, side) for title, side in (("One player", hero.solo), ("Two players", hero.duo)) if side]
    notes = "; for two players only" * (hero.solo is None) + "; not in the base game" * hero.extra
    return Description(
        _describe_stats(sides[0][1].stats) + notes, [line for each in sides for line in _describe_side(*each)]
    )


def describe_skill(skill: Skill) -> Description:
    """A skill. Its summary says it all."""
    return Description(describe_skill_use(skill), [])


def describe_potion(potion: Skill) -> Description:
    """A potion type. Its summary says it all."""
    return Description(describe_skill_use(potion, potion=True), [])


def describe_talent(talent: Talent) -> Description:
    """A talent, with its group and the spaces that it has on the campaign sheet."""
    sources = ("any dungeon", "difficulty 2 or 3", "difficulty 3")
    spaces = [f"{count} for {source}" for count, source in zip(talent.spaces, sources, strict=True) if count]
    return Description(
        f"{talent.group.capitalize()} group. {describe_talent_effects(talent)}", [f"Spaces: {', '.join(spaces)}."]
    )
