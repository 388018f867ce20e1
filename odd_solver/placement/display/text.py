"""Positions, plans and grades as plain text. It is ASCII but for users' names, which cannot steer a terminal."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from odd_solver.placement.solution import Solution
from odd_solver.rules.dice import spell_out
from odd_solver.rules.display.text import format_boxes, format_heading
from odd_solver.rules.display.wording import describe_step
from odd_solver.rules.outcome import Outcome
from odd_solver.rules.position import Position
from odd_solver.tabletop.display.text import (
    Lines,
    align_columns,
    format_count,
    format_number,
    format_percent,
    indent,
    join_paragraphs,
    join_words,
)

if TYPE_CHECKING:
    from odd_solver.placement.grading import Grade

_LIKELIEST = 8
_BAR = 30


def format_plan(plan: Solution) -> str:
    """The steps in playing order, the boxes with their dice, and what comes of it."""
    return join_paragraphs(format_heading(plan.position), *_format_body(plan), _format_proof(plan))


def format_plans(plans: Sequence[Solution]) -> str:
    """Several plans for one position, each with its steps and the boxes that it leaves open."""
    blocks = []
    for rank, plan in enumerate(plans, 1):
        left = [str(box) for box, done in enumerate(plan.final.covered) if not done and not plan.roll]
        notes = [f"Open: {'box' if len(left) == 1 else 'boxes'} {join_words(left)}"] if left else []
        figures = "on average " * bool(plan.roll) + _format_figures(plan, plan.position)
        title = f"Plan {rank}: {figures} (cost {format_number(plan.cost)})"
        blocks.append([title, *indent(_format_steps(plan) + notes + _format_left_out(plan))])
    unproved = not all(plan.proved for plan in plans)
    caveat = ["Not proved: the search stopped early, so better or further plans may exist."] * unproved
    return join_paragraphs(format_heading(plans[0].position), *blocks, caveat)


def format_grade(grade: "Grade") -> str:
    """A player's plan, the best one if hers falls short, and the difference."""
    played, best = grade.played, grade.best
    blocks = [format_heading(played.position), ["Your plan"], *map(indent, _format_body(played))]
    if grade.loss <= 0:
        verdict = "Perfect: no plan is better." if grade.proved else "Not proved, but no better plan was found."
        return join_paragraphs(*blocks, [verdict])
    blocks += [["The best plan" if best.proved else "A better plan"], *map(indent, _format_body(best))]
    loss = (
        f"Loss: {format_number(grade.loss)}{_format_difference(played, best)}{'' if grade.proved else ', not proved'}."
    )
    return join_paragraphs(*blocks, [loss])


def _format_steps(plan: Solution) -> Lines:
    scene = plan.position.scene
    words = [describe_step(step, scene) for step in plan.steps]
    words += [f"Take {scene.guard.name}"] if scene.guard and plan.takes_guard else []
    width = len(str(len(words)))
    return [f"{count:>{width}}. {text}" for count, text in enumerate(words, 1)] or ["No steps."]


def _format_body(plan: Solution) -> list[Lines]:
    """The steps, the boxes and the result."""
    final = plan.final
    spare = [f"{'In hand' if plan.roll else 'Left over'}: {spell_out(final.pool)}"] if final.pool else []
    boxes = format_boxes(final, ended=not plan.roll) + spare
    if not plan.roll:
        return [_format_steps(plan), boxes, [f"Result: {_format_figures(plan, final)}"]]
    return [
        _format_steps(plan),
        boxes,
        [f"Now roll {plan.roll}. On average: {_format_figures(plan, final)}", *_format_distribution(plan)],
    ]


def _format_figures(end: Solution | Outcome, position: Position) -> str:
    """Such as `2 damage, 1 time`, with whatever else is at stake."""
    scene = position.scene
    fatal = isinstance(end, Outcome) or not end.roll
    fatal = fatal and scene.life is not None and end.damage >= scene.life
    parts = [f"{format_number(end.damage)} damage{' (fatal)' * fatal}"]
    parts += [f"{format_number(end.time)} time"] * (scene.encounter.kind != "boss")
    parts += [format_count(end.hits, "hit")] * (scene.encounter.kind == "boss" or end.hits != 0)
    parts += [format_count(end.tokens, "token")] * (end.tokens > 0)
    if end.loot < 1 - 1e-12:
        parts.append(f"loot lost {format_percent(1 - end.loot)} of the time" if end.loot else "loot lost")
    return ", ".join(parts)


def _format_distribution(plan: Solution) -> Lines:
    """The likeliest outcomes from best to worst, each with a bar."""
    likeliest = dict(sorted(plan.distribution, key=lambda entry: -entry[1])[:_LIKELIEST])
    ranked = sorted(likeliest, key=lambda outcome: plan.goal.rank_outcome(outcome, plan.final.scene))
    shares = [(_format_figures(outcome, plan.final), likeliest[outcome]) for outcome in ranked]
    if others := len(plan.distribution) - len(likeliest):
        shares.append((format_count(others, "other outcome"), 1 - sum(likeliest.values())))
    return indent(
        align_columns([(text, f"{format_percent(share):>6}", "#" * round(share * _BAR)) for text, share in shares])
    )


def _format_left_out(plan: Solution) -> Lines:
    return [f"Left out, as this engine cannot weigh their dice: {', '.join(plan.left_out)}."] if plan.left_out else []


def _format_proof(plan: Solution) -> Lines:
    if plan.proved:
        return [f"Proved best (cost {format_number(plan.cost)}).", *_format_left_out(plan)]
    bound = f"This costs {format_number(plan.cost)}, and no plan costs less than {format_number(plan.bound)}."
    return [f"Not proved best. {bound}", *_format_left_out(plan)]


def _format_difference(played: Solution, best: Solution) -> str:
    """How a plan's figures differ from the best, if no luck lies between them."""
    if played.roll or best.roll:
        return " on average"
    names = ("damage", "time", "tokens", "hits")
    parts = [f"{gap:+g} {name}" for name in names if (gap := getattr(played, name) - getattr(best, name))]
    parts += ["loot lost"] * (played.loot < best.loot)
    return f" ({', '.join(parts)})" if parts else ""
