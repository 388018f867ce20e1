"""Positions, plans and distributions as SVG."""

from collections.abc import Iterator, Sequence

from odd_solver.placement.display.charts import charts
from odd_solver.placement.goal import Distribution
from odd_solver.placement.plan import Plan
from odd_solver.rules.display.pictures import draw_dice_section, draw_heading, draw_unrolled
from odd_solver.rules.display.shapes import arrow, badge, board, faces
from odd_solver.rules.position import Position
from odd_solver.rules.steps import Discard, Place, Rolled, Step, Trade, Use
from odd_solver.tabletop.display.layout import (
    INNER,
    MUTED,
    Piece,
    flowed,
    in_line,
    label,
    phrase,
    section,
    sheet,
)
from odd_solver.tabletop.display.text import percent

_STEP_WIDTH = INNER - 30


def plan_svg(plan: Plan) -> str:
    """What a plan comes to, its trades and skills in order, and the boxes as it leaves them."""
    start, final, verdict = plan.position, plan.final, _verdict(plan)
    blocks = [draw_heading(start), phrase(verdict, 15, bold=True), draw_dice_section("Dice", start.pool)]
    if rows := list(_step_rows(plan)):
        numbered = (in_line([badge(number), row], 8) for number, row in enumerate(rows, 1))
        blocks.append(section("Steps", *numbered))
    blocks.append(board(final, settled=not plan.roll))
    if final.pool and plan.steps:
        blocks.append(draw_dice_section("Still in the pool" if plan.roll else "Left over", final.pool))
    blocks += [phrase(note, 12, MUTED) for note in _notes(plan)]
    return sheet(". ".join([start.scene.encounter.name, verdict, *map(str, plan.steps)]), blocks)


def distribution_svg(distribution: Distribution, title: str) -> str:
    """The chance of each amount of damage, time, hits and tokens, and of losing the loot."""
    captions, bars = zip(*charts(distribution), strict=True)
    return sheet(". ".join([title, *captions]), [phrase(title, 16, bold=True), *bars])


def _verdict(plan: Plan) -> str:
    on_boss = plan.position.scene.encounter.kind == "boss"
    shown = {"damage": True, "time": not on_boss, "hits": on_boss or plan.hits, "tokens": plan.tokens}
    figures = {name: round(getattr(plan, name), 2) for name, wanted in shown.items() if wanted}
    parts = [f"{figure:g} {name.removesuffix('s') if figure == 1 else name}" for name, figure in figures.items()]
    if plan.loot < 1 - 1e-9:
        parts.append(f"loot kept {percent(plan.loot)} of the time" if plan.loot else "no loot")
    return "On average " * bool(plan.roll) + ", ".join(parts)


def _notes(plan: Plan) -> Iterator[str]:
    if plan.takes_guard and (guard := plan.position.scene.guard):
        yield f"This counts on {guard.name}."
    if plan.roll:
        yield "The rest of the plan depends on the roll."
    if not plan.proved:
        yield "Not proved to be the best plan."


def _step_rows(plan: Plan) -> Iterator[Piece]:
    """A row for each step. The placements that end a plan share one, unless they lose dice that no box shows."""
    steps, listed = plan.steps, len(plan.steps)
    while listed and isinstance(steps[listed - 1], Place) and plan.final.fed == plan.position.fed:
        listed -= 1
    for step in steps[:listed]:
        yield flowed(_step(step, plan.position), _STEP_WIDTH)
    if 0 < listed < len(steps):
        yield label("Place the dice as below", bold=True)


def _step(step: Step, position: Position) -> list[Piece]:
    match step:
        case Trade():
            return [label("Trade", bold=True), *faces(step.give), arrow(), *faces(step.get)]
        case Discard():
            return [label("Discard", bold=True), *faces(step.give)]
        case Place():
            return [label("Place", bold=True), *faces(step.dice), label(f"on box #{step.box}")]
        case Rolled():
            return [label("Rolled", bold=True), *faces(step.dice)]
        case Use():
            names = {offer.skill.id: offer.skill.name for offer in position.scene.offers}
            name = names.get(step.name, step.name) + " (P2)" * (step.by == "partner")
            name += "" if step.option is None else f", option {step.option}"
            return [phrase(name, bold=True, width=_STEP_WIDTH), *_use(step)]


def _use(step: Use) -> list[Piece]:
    parts = _led("pay", faces(step.pay))
    if step.give and step.get:
        parts += [*_led("turn", faces(step.give)), arrow(), *faces(step.get)]
    else:
        parts += _led("pick up" if step.roll else "give up", faces(step.give)) + _led("gain", faces(step.get))
    return parts + _led("roll", draw_unrolled(step.roll))


def _led(verb: str, dice: Sequence[Piece]) -> list[Piece]:
    """Dice after a word, which stays on the line of the first. Nothing if there are none."""
    return [in_line([label(verb, fill=MUTED), dice[0]]), *dice[1:]] if dice else []
