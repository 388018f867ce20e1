"""The results of studies as tables of text, and the sentences that their pictures share."""

from collections import Counter
from collections.abc import Iterable, Sequence

from odd_solver.advisor.studies.comparison import Comparison
from odd_solver.advisor.studies.grids import Grid
from odd_solver.advisor.studies.simulation import Summary
from odd_solver.advisor.studies.tiers import TierList
from odd_solver.tabletop.display.text import (
    Lines,
    align_columns,
    format_count,
    format_percent,
    indent,
    join_paragraphs,
    join_words,
)
from odd_solver.tabletop.statistics import wilson_interval

_MAX_KILLERS = 5
_MAX_NAMED = 3


def format_points(difference: float, decimals: int = 1) -> str:
    """A difference of two chances in percentage points, with its sign."""
    return f"{100 * difference:+z.{decimals}f}"


def _format_range(interval: Iterable[float], decimals: int = 1) -> str:
    return " to ".join(format_points(end, decimals) for end in interval)


def describe_wins(summary: Summary) -> str:
    """Such as `won 3 of 10 games: 30.0% (95% interval 10.8% to 60.3%)`."""
    low, high = map(format_percent, summary.interval)
    won = f"won {summary.wins:,} of {format_count(summary.games, 'game')}"
    return f"{won}: {format_percent(summary.win_rate)} (95% interval {low} to {high})"


def describe_summary(summary: Summary) -> str:
    """Who played where, and how often she won."""
    return f"{' and '.join(summary.heroes)} in {summary.dungeon}: {summary.policy} {describe_wins(summary)}"


def list_endings(summary: Summary) -> list[tuple[str, float]]:
    """Each ending in words, with its share of the games."""
    words = {"boss": "lost to the boss", "won": "won", "cut off": "cut off"}
    return [(words.get(each, f"lost on {each}"), count / summary.games) for each, count in summary.endings.items()]


def list_killers(summary: Summary) -> list[tuple[str, float]]:
    """What ended the most games, each with its share of all the games."""
    killers = Counter(record.killed_by for record in summary.records if record.killed_by)
    return [(name, count / summary.games) for name, count in killers.most_common(_MAX_KILLERS)]


def _format_shares(shares: Iterable[tuple[str, float]]) -> Lines:
    return indent(align_columns([[name, f"{format_percent(share):>6}"] for name, share in shares]))


def format_summary(summary: Summary) -> str:
    """How often a policy won, where its games ended, and what ended them."""
    level, killers = f"Mean level at the end: {summary.mean_level:.1f}", _format_shares(list_killers(summary))
    return join_paragraphs(
        [describe_summary(summary), *_format_shares(list_endings(summary)), level],
        ["Most often killed by", *killers] if killers else [],
        list(summary.notes),
    )


def describe_difference(comparison: Comparison) -> list[str]:
    """A sentence with the difference and its interval, and one that says what follows from them."""
    (first, second), (low, high) = comparison.names, comparison.interval
    points = f"{format_points(comparison.difference)} points (95% interval {_format_range(comparison.interval)})"
    verdict = "These games do not show which wins more often."
    if low > 0 or high < 0:
        verdict = f"These games show that {second if low > 0 else first} wins more often."
    return [f"From {first} to {second}: {points}.", verdict]


def format_comparison(comparison: Comparison) -> str:
    """The wins of the two alternatives, and the difference between them."""
    summaries, alone = (comparison.first, comparison.second), (comparison.only_first, comparison.only_second)
    rows = [["", "Wins", "Win rate", "95% interval", "Won alone", "Mean level"]]
    for name, summary, count in zip(comparison.names, summaries, alone, strict=True):
        rate, interval = format_percent(summary.win_rate), " to ".join(map(format_percent, summary.interval))
        rows.append(
            [name, f"{summary.wins} of {summary.games}", rate, interval, str(count), f"{summary.mean_level:.1f}"]
        )
    return join_paragraphs(align_columns(rows), describe_difference(comparison), list(comparison.notes))


def describe_grid(grid: Grid) -> str:
    """What the figures of a grid are."""
    cell = grid.cells[0][0]
    games = format_count(cell.games, "game")
    return f"The percentage that {cell.policy} won of {games} in each pairing, with its 95% interval"


def tabulate_grid(grid: Grid) -> list[list[str]]:
    """The cells of a grid as text, with headings, and with a last row and column that pool the others."""
    rows = [
        [party, *map(_format_pooled, zip(row)), _format_pooled(row)]
        for party, row in zip(grid.parties, grid.cells, strict=True)
    ]
    totals = [*zip(*grid.cells, strict=True), [cell for row in grid.cells for cell in row]]
    return [["", *grid.dungeons, "All"], *rows, ["All", *map(_format_pooled, totals)]]


def _format_pooled(cells: Sequence[Summary]) -> str:
    wins, games = sum(cell.wins for cell in cells), sum(cell.games for cell in cells)
    return f"{100 * wins / games:.1f} ({format_span(wilson_interval(wins, games))})"


def format_span(interval: tuple[float, float]) -> str:
    """An interval of a chance in whole percent, such as `64-70`."""
    return f"{100 * interval[0]:.0f}-{100 * interval[1]:.0f}"


def format_grid(grid: Grid) -> str:
    """The win rates by party and dungeon."""
    return join_paragraphs([describe_grid(grid)], align_columns(tabulate_grid(grid)), list(grid.notes))


def _name_or_count(names: Sequence[str], plural: str) -> str:
    return join_words(names, "or") if len(names) <= _MAX_NAMED else f"{len(names)} {plural}"


def describe_tier_list(tiers: TierList) -> list[str]:
    """What was played and what the figures are, with a warning if the games were too few to rank anything."""
    who = f"{_name_or_count(tiers.parties, 'parties')} in {_name_or_count(tiers.dungeons, 'dungeons')}"
    sentences = [
        f"{who}: {tiers.policy} won {format_percent(tiers.win_rate)} of {format_count(tiers.games, 'game')}.",
        "A gain is what starting with one entry adds to that, in percentage points.",
    ]
    if len(tiers.entries) > 1 and tiers.entries[-1].rank == tiers.entries[0].rank:
        sentences.append("These games do not tell the entries apart, so their order may be luck. Play more games.")
    return sentences


def format_tier_list(tiers: TierList) -> str:
    """The entries by their gain, the talents by their gain for each mark, and what was left out."""
    rows = [["Rank", "Kind", "Name", "Gain", "95% interval"]]
    for entry in tiers.entries:
        rows.append(
            [entry.rank, entry.kind, entry.name, f"{format_points(entry.gain):>5}", _format_range(entry.interval)]
        )
    left_out = indent(f"{name}: {reason}" for name, reason in tiers.left_out.items())
    return join_paragraphs(
        describe_tier_list(tiers),
        align_columns(rows),
        _format_marks(tiers),
        ["Left out", *left_out] if left_out else [],
        list(tiers.notes),
    )


def _format_marks(tiers: TierList) -> Lines:
    rows = [["Talent", "Group", "Marks needed", "Gain a mark", "95% interval", "Needs difficulty"]]
    for entry in tiers.talents:
        assert entry.marks and entry.group and entry.gain_per_mark is not None
        interval = _format_range([end / entry.marks for end in entry.interval], 2)
        gain = format_points(entry.gain_per_mark, 2)
        rows.append([entry.name, entry.group, str(entry.marks), gain, interval, str(entry.difficulty)])
    return ["Where to put marks", *indent(align_columns(rows))] if tiers.talents else []
