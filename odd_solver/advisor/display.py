"""A review, and the summary of a simulation, as text."""

from collections import Counter

from odd_solver.advisor import Review, Summary
from odd_solver.advisor.grading import GRADES, Decision, Luck
from odd_solver.tabletop.display.text import align_columns, format_count, format_percent, join_paragraphs

_SHOWN = 5
_NOTABLE = 0.005


def review_text(review: Review, *, everything: bool = False) -> str:
    """The totals, then the costliest decisions and the largest swings of luck; or every entry, in order."""
    grades = Counter(decision.grade for decision in review.decisions)
    tally = ", ".join(f"{grades[grade]} {grade}" for grade in GRADES)
    totals = [
        f"The game is {review.result}. Figures are estimates, in points of the chance of winning.",
        f"Skill: {_points(-review.loss)} over {format_count(len(review.decisions), 'decision')} ({tally})",
        f"Luck:  {_points(review.luck)} over {format_count(len(review.chances), 'card or roll', 'cards and rolls')}",
        *([] if review.complete else ["Time ran out, so the rest of the log is not reviewed."]),
    ]
    entries: list[Decision | Luck] = [*review.decisions, *review.chances]
    if everything:
        return join_paragraphs(totals, _rows(sorted(entries, key=lambda entry: entry.number)))
    notable = sorted((entry for entry in entries if abs(_swing(entry)) >= _NOTABLE), key=lambda e: -abs(_swing(e)))
    blocks = []
    for title, kind in (("Costliest decisions", Decision), ("Largest swings of luck", Luck)):
        if rows := _rows([entry for entry in notable if isinstance(entry, kind)][:_SHOWN]):
            blocks.append([title, *rows])
    return join_paragraphs(totals, *blocks)


def _swing(entry: Decision | Luck) -> float:
    return -entry.loss if isinstance(entry, Decision) else entry.luck


def _points(chance: float) -> str:
    return f"{round(100 * chance, 1) + 0:+.1f}"


def _rows(entries: list[Decision | Luck]) -> list[str]:
    rows = []
    for entry in entries:
        place = "boss" if entry.floor is None else f"floor {entry.floor}"
        mark = entry.grade if isinstance(entry, Decision) else "luck"
        rows.append([f"{entry.number:>5}", place, f"{_points(_swing(entry)):>5}", mark, entry.text])
        if isinstance(entry, Decision) and entry.loss:
            rows.append(["", "", "", "better:", entry.best_text])
    return align_columns(rows) if rows else []


def summary_text(summary: Summary) -> str:
    """How often a policy won, and where its games ended."""
    low, high = map(format_percent, summary.interval)
    won = f"won {summary.wins:,} of {format_count(summary.games, 'game')}: {format_percent(summary.win_rate)}"
    places = {"boss": "lost to the boss", "won": "won", "cut off": "cut off"}
    endings = [
        [f"  {places.get(ending, f'lost on {ending}')}", f"{format_percent(count / summary.games):>6}"]
        for ending, count in summary.endings.items()
    ]
    heading = (
        f"{' and '.join(summary.heroes)} in {summary.dungeon}: {summary.policy} {won} (95% interval {low} to {high})"
    )
    return join_paragraphs([heading, *align_columns(endings), f"Mean level at the end: {summary.mean_level:.1f}"])
