"""Positions, plans and distributions as SVG."""

from collections.abc import Iterator, Sequence

from odd_solver.placement.display.charts import draw_charts
from odd_solver.placement.display.wording import describe_aftermath, describe_figures, describe_sampling
from odd_solver.placement.goal import Distribution
from odd_solver.placement.notes import Note, list_notes
from odd_solver.placement.solution import Solution
from odd_solver.rules.box_names import name_boxes
from odd_solver.rules.display.pictures import draw_dice_section, draw_heading, draw_unrolled
from odd_solver.rules.display.shapes import draw_arrow, draw_badge, draw_boxes, draw_dice
from odd_solver.rules.position import Position
from odd_solver.rules.steps import Discard, Place, Rolled, Step, Trade, Use
from odd_solver.tabletop.display.layout import (
    BAD,
    GOOD,
    INK,
    INNER,
    MUTED,
    Drawing,
    align_row,
    draw_label,
    draw_page,
    draw_section,
    draw_text,
    wrap_rows,
)

_STEP_WIDTH = INNER - 30


def plan_svg(plan: Solution) -> str:
    """What a plan comes to, its trades and skills in order, and the boxes as it leaves them."""
    return draw_plan(plan, list_notes(plan))


def draw_plan(plan: Solution, notes: Sequence[Note]) -> str:
    """The picture of a plan whose notes are already known."""
    start, final = plan.position, plan.final
    figures = "On average " * bool(plan.roll) + describe_figures(plan, start.scene)
    blocks = [draw_heading(start), draw_text(figures, 15, bold=True)]
    if aftermath := " ".join(describe_aftermath(plan.distribution, start.scene)):
        blocks.append(draw_text(aftermath, 14, GOOD if plan.kill > plan.death else BAD, bold=True))
    blocks += [draw_text(f"Note: {note}", 12, INK) for note in notes]
    blocks.append(draw_dice_section("Dice", start.pool))
    if rows := list(_draw_steps(plan)):
        numbered = (align_row([draw_badge(number), row], 8) for number, row in enumerate(rows, 1))
        blocks.append(draw_section("Steps", *numbered))
    blocks.append(draw_boxes(final, settled=not plan.roll))
    if final.pool and plan.steps:
        blocks.append(draw_dice_section("Still in the pool" if plan.roll else "Left over", final.pool))
    blocks += [draw_text(caveat, 12, MUTED) for caveat in _list_caveats(plan)]
    return draw_page(". ".join([start.scene.encounter.name, plan.summary.removesuffix("."), *plan.words]), blocks)


def distribution_svg(distribution: Distribution, title: str) -> str:
    """The chance of each amount of damage, time, hits and tokens, and of losing the loot."""
    captions, bars = zip(*draw_charts(distribution), strict=True)
    return draw_page(". ".join([title, *captions]), [draw_text(title, 16, bold=True), *bars])


def _list_caveats(plan: Solution) -> Iterator[str]:
    if plan.takes_guard and (guard := plan.position.scene.guard):
        yield f"This counts on {guard.name}."
    if plan.roll:
        yield "The rest of the plan depends on the roll."
    if not plan.proved:
        yield "Not proved to be the best plan."
    yield from describe_sampling(plan.sampled, plan.roll)


def _draw_steps(plan: Solution) -> Iterator[Drawing]:
    """A row for each step. The placements that end a plan share one, unless they lose dice that no box shows."""
    steps, listed = plan.steps, len(plan.steps)
    while listed and isinstance(steps[listed - 1], Place) and plan.final.fed == plan.position.fed:
        listed -= 1
    for step in steps[:listed]:
        yield wrap_rows(_draw_step(step, plan.position), _STEP_WIDTH)
    if 0 < listed < len(steps):
        yield draw_label("Place the dice as below", bold=True)


def _draw_step(step: Step, position: Position) -> list[Drawing]:
    match step:
        case Trade():
            return [draw_label("Trade", bold=True), *draw_dice(step.give), draw_arrow(), *draw_dice(step.get)]
        case Discard():
            return [draw_label("Discard", bold=True), *draw_dice(step.give)]
        case Place():
            target = draw_text(f"on {name_boxes(position.scene.encounter)[step.box]}", width=_STEP_WIDTH)
            return [draw_label("Place", bold=True), *draw_dice(step.dice), target]
        case Rolled():
            return [draw_label("Rolled", bold=True), *draw_dice(step.dice)]
        case Use():
            names = {offer.skill.id: offer.skill.name for offer in position.scene.offers}
            name = names.get(step.name, step.name) + " (P2)" * (step.by == "partner")
            name += "" if step.option is None else f", option {step.option}"
            return [draw_text(name, bold=True, width=_STEP_WIDTH), *_draw_use(step)]


def _draw_use(step: Use) -> list[Drawing]:
    parts = _draw_labelled_dice("pay", draw_dice(step.pay))
    if step.give and step.get:
        parts += [*_draw_labelled_dice("turn", draw_dice(step.give)), draw_arrow(), *draw_dice(step.get)]
    else:
        parts += _draw_labelled_dice("pick up" if step.roll else "give up", draw_dice(step.give)) + _draw_labelled_dice(
            "gain", draw_dice(step.get)
        )
    return parts + _draw_labelled_dice("roll", draw_unrolled(step.roll))


def _draw_labelled_dice(verb: str, dice: Sequence[Drawing]) -> list[Drawing]:
    """Dice after a word, which stays on the line of the first. Nothing if there are none."""
    return [align_row([draw_label(verb, fill=MUTED), dice[0]]), *dice[1:]] if dice else []
