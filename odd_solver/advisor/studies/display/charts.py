"""Bars, estimates with their intervals, and a heat map."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from odd_solver.tabletop.display.layout import (
    INK,
    INNER,
    LINE,
    MARGIN,
    MUTED,
    PAPER,
    Drawing,
    draw_label,
    draw_text,
    make_drawing,
    stack,
)
from odd_solver.tabletop.display.svg import Markup, make_document, make_element
from odd_solver.tabletop.display.text import format_percent

_BLUE = "#2f62ad"
_PALE, _DEEP = (238, 243, 251), (8, 60, 130)
_LABEL_WIDTH = 140
_PLOT_WIDTH = INNER - _LABEL_WIDTH - 52
_MAX_TICKS = 4
_CELL_WIDTH, _CELL_HEIGHT, _ROW_NAME_WIDTH = 84, 42, 92


class Estimate(NamedTuple):
    """A chance or a difference of chances, with its interval and the figure to print beside it."""

    label: str
    value: float
    interval: tuple[float, float]
    figure: str


def _write(words: str, x: float, y: float, anchor: str = "middle", size: float = 11, fill: str = INK) -> Markup:
    return make_element("text", words, x=x, y=y, font_size=size, fill=fill, text_anchor=anchor)


def _draw_row(label: str, figure: str, *marks: str) -> Drawing:
    """A label, a plot and a figure, side by side. The marks have their origin at the middle of the plot's left edge."""
    name = draw_text(label, 11, width=_LABEL_WIDTH - 6)
    middle = name.height / 2
    plot = make_drawing(_PLOT_WIDTH, 0, *marks).at(_LABEL_WIDTH, middle)
    return make_drawing(INNER, name.height, name.markup, plot, _write(figure, INNER, middle + 4, "end"))


def draw_bars(shares: Sequence[tuple[str, float]], longest: float) -> Drawing:
    """A bar for each share. A share of `longest` fills the plot."""
    rows = []
    for label, share in shares:
        bar = make_element("rect", y=-6, width=max(1, _PLOT_WIDTH * share / longest), height=12, rx=2, fill=_BLUE)
        rows.append(_draw_row(label, format_percent(share), bar))
    return stack(rows, 4)


def _choose_ticks(low: float, high: float) -> list[float]:
    """A few round figures that span the range."""
    unit = 10.0 ** math.floor(math.log10((high - low) / _MAX_TICKS))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor * _MAX_TICKS >= high - low)
    return [step * number for number in range(math.floor(low / step), math.ceil(high / step - 1e-9) + 1)]


def draw_estimates(groups: Sequence[tuple[str, Sequence[Estimate]]]) -> Drawing:
    """A dot on a line for each estimate, under its group's heading. They share one axis in percent, which holds 0."""
    ends = [0.0, *(end for _, estimates in groups for each in estimates for end in (each.value, *each.interval))]
    ticks = _choose_ticks(min(ends), max(ends))

    def scale(value: float) -> float:
        return _PLOT_WIDTH * (value - ticks[0]) / (ticks[-1] - ticks[0])

    rows = []
    for heading, estimates in groups:
        rows += [draw_label(heading, 12, bold=True)] if heading else []
        for label, value, (low, high), figure in estimates:
            line = make_element("line", x1=scale(low), x2=scale(high), stroke=_BLUE, stroke_width=1.5)
            rows.append(_draw_row(label, figure, line, make_element("circle", cx=scale(value), r=3.5, fill=_BLUE)))
    body, axis = stack(rows, 4), []
    for tick in ticks:
        x = _LABEL_WIDTH + scale(tick)
        axis.append(make_element("line", x1=x, x2=x, y2=body.height + 3, stroke=LINE if tick else MUTED))
        axis.append(_write(f"{100 * tick:g}", x, body.height + 15, size=10, fill=MUTED))
    return make_drawing(INNER, body.height + 18, *axis, body.markup)


def draw_heat_map(
    title: str, rows: Sequence[str], columns: Sequence[str], cells: Sequence[Sequence[tuple[float, str]]]
) -> str:
    """A whole picture, as wide as its columns need. Each cell is a share, which sets its shade, and a note."""
    width = max(INNER, _ROW_NAME_WIDTH + _CELL_WIDTH * len(columns))
    names = [draw_text(name, 12, width=_CELL_WIDTH - 8) for name in columns]
    height = max(name.height for name in names)
    headings = (name.at(_ROW_NAME_WIDTH + _CELL_WIDTH * n + 6, height - name.height) for n, name in enumerate(names))
    lines = [make_drawing(width, height + 4, *headings)]
    for row, shares in zip(rows, cells, strict=True):
        name = draw_text(row, 12, width=_ROW_NAME_WIDTH - 6)
        height = max(_CELL_HEIGHT, name.height + 4)
        drawn = (_draw_cell(*cell, height).at(_ROW_NAME_WIDTH + _CELL_WIDTH * n, 0) for n, cell in enumerate(shares))
        lines.append(make_drawing(width, height, name.at(0, (height - name.height) / 2), *drawn))
    body = stack([draw_text(title, 14, bold=True, width=width), stack(lines)], 12)
    width, height = width + 2 * MARGIN, round(body.height + 2 * MARGIN)
    paper = make_element("rect", x=0.5, y=0.5, width=width - 1, height=height - 1, rx=12, fill=PAPER, stroke=LINE)
    return make_document(width, height, title, paper, body.at(MARGIN, MARGIN))


def _draw_cell(share: float, note: str, height: float) -> Drawing:
    shade = ",".join(str(round(pale + share * (deep - pale))) for pale, deep in zip(_PALE, _DEEP, strict=True))
    ink, middle = "white" if share > 0.62 else "black", _CELL_WIDTH / 2
    return make_drawing(
        _CELL_WIDTH,
        height,
        make_element("rect", x=1, y=1, width=_CELL_WIDTH - 2, height=height - 2, rx=3, fill=f"rgb({shade})"),
        _write(format_percent(share), middle, height / 2, size=14, fill=ink),
        _write(note, middle, height / 2 + 13, size=10, fill=ink),
    )
