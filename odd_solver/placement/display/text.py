"""Positions, plans and grades as plain text. It is ASCII but for users' names, which cannot steer a terminal."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from odd_solver.placement.display.differences import list_differences
from odd_solver.placement.display.wording import (
    describe_aftermath,
    describe_figures,
    describe_outcome,
    describe_sampling,
)
from odd_solver.placement.notes import Note, list_notes
from odd_solver.placement.solution import Solution
from odd_solver.rules.box_names import name_boxes
from odd_solver.rules.dice import spell_out
from odd_solver.rules.display.text import format_boxes, format_heading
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


def format_plan(plan: Solution, notes: Sequence[Note] | None = None) -> str:
    """The steps in playing order, the boxes with their dice, and what comes of it. The notes are found if not given."""
    notes = list_notes(plan) if notes is None else notes
    return join_paragraphs(
        format_heading(plan.position), *_format_body(plan), _format_notes(notes), _format_proof(plan)
    )


def format_plans(plans: Sequence[Solution]) -> str:
    """Several plans for one position, each with its steps and the boxes that it leaves open."""
    blocks, names = [], name_boxes(plans[0].position.scene.encounter)
    for rank, plan in enumerate(plans, 1):
        left = [name for name, done in zip(names, plan.final.covered, strict=True) if not done and not plan.roll]
        still_open = [f"Open: {join_words(left)}"] if left else []
        figures = "on average " * bool(plan.roll) + describe_figures(plan, plan.position.scene)
        title = f"Plan {rank}: {figures} (cost {format_number(plan.cost)})"
        aftermath = list(describe_aftermath(plan.distribution, plan.position.scene))
        blocks.append([title, *indent(_format_steps(plan) + still_open + aftermath + _format_left_out(plan))])
    blocks.append(_format_notes(list_notes(plans[0])))
    if not all(plan.proved for plan in plans):
        blocks.append(["Not proved: the search stopped early, so better or further plans may exist."])
    return join_paragraphs(format_heading(plans[0].position), *blocks)


def format_grade(grade: "Grade") -> str:
    """A player's plan, the best one if hers falls short, and the difference."""
    played, best = grade.played, grade.best
    blocks = [format_heading(played.position), ["Your plan"], *map(indent, _format_body(played))]
    notes = _format_notes(list_notes(played))
    if grade.loss <= 0:
        verdict = "Perfect: no plan is better." if grade.proved else "Not proved, but no better plan was found."
        return join_paragraphs(*blocks, notes, [verdict])
    blocks += [["The best plan" if best.proved else "A better plan"], *map(indent, _format_body(best))]
    loss = (
        f"Loss: {format_number(grade.loss)}{_format_difference(played, best)}{'' if grade.proved else ', not proved'}."
    )
    return join_paragraphs(*blocks, notes, [loss])


def _format_steps(plan: Solution) -> Lines:
    scene = plan.position.scene
    words = plan.words
    words += [f"Take {scene.guard.name}"] if scene.guard and plan.takes_guard else []
    width = len(str(len(words)))
    return [f"{count:>{width}}. {text}" for count, text in enumerate(words, 1)] or ["No steps."]


def _format_body(plan: Solution) -> list[Lines]:
    """The steps, the boxes and the result."""
    final = plan.final
    spare = [f"{'In hand' if plan.roll else 'Left over'}: {spell_out(final.pool)}"] if final.pool else []
    boxes = format_boxes(final, ended=not plan.roll) + spare
    lead = f"Now roll {plan.roll}. On average" if plan.roll else "Result"
    result = [f"{lead}: {describe_figures(plan, final.scene)}", *describe_aftermath(plan.distribution, final.scene)]
    return [_format_steps(plan), boxes, result + (_format_distribution(plan) if plan.roll else [])]


def _format_distribution(plan: Solution) -> Lines:
    """The likeliest outcomes from best to worst, each with a bar."""
    likeliest = dict(sorted(plan.distribution, key=lambda entry: -entry[1])[:_LIKELIEST])
    ranked = sorted(likeliest, key=lambda outcome: plan.goal.rank_outcome(outcome, plan.final.scene))
    shares = [(describe_outcome(outcome, plan.final.scene), likeliest[outcome]) for outcome in ranked]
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
    return [f"Not proved best. {bound}", *describe_sampling(plan.sampled, plan.roll), *_format_left_out(plan)]


def _format_difference(played: Solution, best: Solution) -> str:
    """How a plan's figures differ from the best, if no luck lies between them."""
    if played.roll or best.roll:
        return " on average"
    parts = list_differences(played, best)
    return f" ({', '.join(parts)})" if parts else ""


def _format_notes(notes: Sequence[Note]) -> Lines:
    return [f"Note: {note}" for note in notes]
