"""A position as SVG."""

from collections.abc import Iterator

from odd_solver.rules.box_names import name_boxes
from odd_solver.rules.dice import COLORS, Dice, spell_out
from odd_solver.rules.display.shapes import draw_boxes, draw_dice, draw_die
from odd_solver.rules.position import Position
from odd_solver.tabletop.display.layout import (
    MUTED,
    Drawing,
    draw_label,
    draw_page,
    draw_section,
    draw_text,
    stack,
    wrap_rows,
)


def position_svg(position: Position) -> str:
    """The boxes with any dice on them, the pool, and the skills and potions that are ready."""
    blocks = [draw_heading(position), draw_boxes(position, settled=False), draw_dice_section("Dice", position.pool)]
    if position.rolling:
        blocks.append(draw_section("To roll", wrap_rows(draw_unrolled(spell_out(map(str, position.rolling))))))
    if ready := dict.fromkeys(_name_usable_skills(position)):
        blocks.append(draw_section("Ready", draw_text(", ".join(ready))))
    boxes = ", ".join(name_boxes(position.scene.encounter)) or "no boxes"
    return draw_page(
        f"{position.scene.encounter.name}: {spell_out(position.pool) or 'no dice'} against {boxes}", blocks
    )


def draw_heading(position: Position) -> Drawing:
    encounter = position.scene.encounter
    kind = encounter.kind.title()
    if encounter.kind == "boss":
        kind += f" round, {encounter.boss_damage} of {encounter.boss_health} hits dealt"
    if position.scene.seats > 1:
        kind += ". P2 marks the partner's dice."
    return stack([draw_text(encounter.name, 18, bold=True), draw_text(kind, 12, MUTED)], 1)


def draw_dice_section(heading: str, dice: Dice) -> Drawing:
    return draw_section(heading, wrap_rows(draw_dice(dice)) if dice else draw_label("None", fill=MUTED))


def _name_usable_skills(position: Position) -> Iterator[str]:
    for offer in position.offers:
        yield offer.skill.name + (" (potion)" if offer.potion else " (P2)" * offer.seat)


def draw_unrolled(roll: str) -> list[Drawing]:
    pending = roll.upper().replace(",", " ").split()
    return [draw_die(COLORS[COLORS.index(each[-1])], "?", "P2" * (len(each) > 1)) for each in pending]
