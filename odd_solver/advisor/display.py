"""Advice and reviews as text."""

import re
from collections import Counter

from odd_solver.advisor.consultation import Consultation
from odd_solver.advisor.grading import GRADES, Decision, Luck, Review
from odd_solver.game.actions import Resolve
from odd_solver.tabletop.display.text import align_columns, format_count, format_percent, join_paragraphs

_ROUNDING = 1e-14
_MAX_SHOWN = 5
_MIN_SWING_SHOWN = 0.005


def format_consultation(answer: Consultation) -> str:
    """Each choice with its steps and its reason, one sentence a line, and then what was assumed.

    Of the plans for a roll, those that are fatal or that come after a sure kill are left out, unless they are first.
    """
    best, *others = answer.advice
    if isinstance(best.action, Resolve):
        others = [each for each in others if not _is_certain(best.value) and not _is_certain(each.value)]
    blocks = []
    for rank, each in enumerate([best, *others], 1):
        title, steps = each.text, []
        if isinstance(each.action, Resolve):
            title = "Play the dice like this" if each.words else "Place no dice"
            steps = [f"   - {step}" for step in each.words]
        reason = [f"   {sentence}" for sentence in re.split(r"(?<=\.) (?=[A-Z])", each.reason)]
        blocks.append([f"{rank}. {title} [{_format_value(each.value)}]", *steps, *reason])
    if answer.assumed:
        blocks.append(["Assumed:", *(f"   {sentence}" for sentence in answer.assumed)])
    return join_paragraphs(*blocks)


def _is_certain(chance: float) -> bool:
    """Whether a value stands for a sure death or a sure kill. The advisor's estimates never reach 0 or 1."""
    return not _ROUNDING < chance < 1 - _ROUNDING


def _format_value(chance: float) -> str:
    if _is_certain(chance):
        return "wins the game" if round(chance) else "loses the game"
    return f"{format_percent(min(chance, 0.9999))} to win"


def format_review(review: Review, *, everything: bool = False) -> str:
    """The totals, then the costliest decisions and the largest swings of luck; or every entry, in order."""
    grades = Counter(decision.grade for decision in review.decisions)
    tally = ", ".join(f"{grades[grade]} {grade}" for grade in GRADES)
    chances = format_count(len(review.chances), "card or roll", "cards and rolls")
    totals = [
        f"The game is {review.result}. Figures are estimates, in points of the chance of winning.",
        f"Skill: {_format_points(-review.loss)} over {format_count(len(review.decisions), 'decision')} ({tally})",
        f"Luck:  {_format_points(review.luck)} over {chances}",
        *([] if review.complete else ["Time ran out, so the rest of the log is not reviewed."]),
        *review.assumed,
    ]
    entries: list[Decision | Luck] = [*review.decisions, *review.chances]
    if everything:
        return join_paragraphs(totals, _format_entries(sorted(entries, key=lambda entry: entry.number)))
    notable = sorted(
        (entry for entry in entries if abs(_get_swing(entry)) >= _MIN_SWING_SHOWN), key=lambda e: -abs(_get_swing(e))
    )
    blocks = []
    for title, kind in (("Costliest decisions", Decision), ("Largest swings of luck", Luck)):
        if rows := _format_entries([entry for entry in notable if isinstance(entry, kind)][:_MAX_SHOWN]):
            blocks.append([title, *rows])
    return join_paragraphs(totals, *blocks)


def _get_swing(entry: Decision | Luck) -> float:
    """How far an entry moved the chance of winning."""
    return -entry.loss if isinstance(entry, Decision) else entry.luck


def _format_points(chance: float) -> str:
    return f"{100 * chance:+z.1f}"


def _format_entries(entries: list[Decision | Luck]) -> list[str]:
    rows = []
    for entry in entries:
        place = "boss" if entry.floor is None else f"floor {entry.floor}"
        mark = entry.grade if isinstance(entry, Decision) else "luck"
        rows.append([f"{entry.number:>5}", place, f"{_format_points(_get_swing(entry)):>5}", mark, entry.text])
        if isinstance(entry, Decision) and entry.loss:
            rows.append(["", "", "", "better:", entry.best_text])
    return align_columns(rows) if rows else []
