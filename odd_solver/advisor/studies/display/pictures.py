"""The results of studies as SVG."""

from collections.abc import Sequence
from itertools import groupby

from odd_solver.advisor.studies.comparison import Comparison
from odd_solver.advisor.studies.display import text
from odd_solver.advisor.studies.display.charts import Estimate, draw_bars, draw_estimates, draw_heat_map
from odd_solver.advisor.studies.grids import Grid
from odd_solver.advisor.studies.simulation import Summary
from odd_solver.advisor.studies.tiers import TierList
from odd_solver.tabletop.display.layout import MUTED, Drawing, draw_page, draw_section, draw_text, stack
from odd_solver.tabletop.display.text import format_percent


def _draw_heading(sentences: Sequence[str]) -> Drawing:
    return stack([draw_text(sentences[0], 14, bold=True), *(draw_text(each, 12, MUTED) for each in sentences[1:])], 4)


def draw_summary(summary: Summary) -> str:
    """Bars for the endings, and for what killed the party most often."""
    title = text.describe_summary(summary)
    charts = {"Endings": text.list_endings(summary), "Most often killed by": text.list_killers(summary)}
    longest = max(share for _, share in charts["Endings"] + charts["Most often killed by"])
    sections = [draw_section(heading, draw_bars(shares, longest)) for heading, shares in charts.items() if shares]
    return draw_page(title, [_draw_heading([title]), *sections])


def draw_comparison(comparison: Comparison) -> str:
    """The two win rates and their difference, each with its interval."""
    sentences = text.describe_difference(comparison)
    rates = [
        Estimate(name, summary.win_rate, summary.interval, format_percent(summary.win_rate))
        for name, summary in zip(comparison.names, (comparison.first, comparison.second), strict=True)
    ]
    gap = Estimate(
        comparison.names[1], comparison.difference, comparison.interval, text.format_points(comparison.difference)
    )
    return draw_page(
        " ".join(sentences),
        [
            _draw_heading(sentences),
            draw_section("Win rate in percent, with its 95% interval", draw_estimates([("", rates)])),
            draw_section("Difference in points", draw_estimates([("", [gap])])),
        ],
    )


def draw_grid(grid: Grid) -> str:
    """A heat map of the win rates."""
    cells = [[(cell.win_rate, text.format_span(cell.interval)) for cell in row] for row in grid.cells]
    return draw_heat_map(text.describe_grid(grid), grid.parties, grid.dungeons, cells)


def draw_tier_list(tiers: TierList) -> str:
    """Each entry's gain with its interval, by rank, and then each talent's gain for each mark."""
    sentences = text.describe_tier_list(tiers)
    ranks = [
        (
            f"Rank {rank}",
            [Estimate(f"{e.name} ({e.kind})", e.gain, e.interval, text.format_points(e.gain)) for e in entries],
        )
        for rank, entries in groupby(tiers.entries, lambda entry: entry.rank)
    ]
    blocks = [_draw_heading(sentences), draw_section("Gain, with its 95% interval", draw_estimates(ranks))]
    per_mark = [
        Estimate(
            f"{entry.name} ({entry.marks})",
            entry.gain / entry.marks,
            (entry.interval[0] / entry.marks, entry.interval[1] / entry.marks),
            text.format_points(entry.gain / entry.marks, 2),
        )
        for entry in tiers.talents
        if entry.marks
    ]
    if per_mark:
        blocks.append(draw_section("Gain a mark (marks needed)", draw_estimates([("", per_mark)])))
    return draw_page(" ".join(sentences), blocks)
