"""Laying out a picture that is as wide as a phone and is filled from top to bottom."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple
from unicodedata import east_asian_width

from odd_solver.tabletop.display.svg import Markup, make_document, make_element
from odd_solver.tabletop.names import escape_controls

WIDTH = 360
MARGIN = 14
INNER = WIDTH - 2 * MARGIN

INK = "#1d2129"
MUTED = "#565d6b"
LINE = "#c9c4b8"
PAPER = "#fbfaf6"
GOOD = "#17693b"
BAD = "#b3261e"

_GAP = 5


class Drawing(NamedTuple):
    """A drawing whose top left corner is at the origin."""

    width: float
    height: float
    markup: Markup

    def at(self, x: float, y: float) -> Markup:
        return make_element("g", self.markup, transform=f"translate({x:g} {y:g})")


def make_drawing(width: float, height: float, *parts: str) -> Drawing:
    return Drawing(width, height, make_element("g", *parts))


def estimate_width(text: str, size: float, bold: bool = False) -> float:
    """The width of a line of text. It errs on the wide side, since the viewer picks the font."""
    return sum(map(_estimate_ems, text)) * size * (1.14 if bold else 1)


def _estimate_ems(char: str) -> float:
    if char in "mwMW@%" or east_asian_width(char) in "WF":
        return 1
    if char in " .,:;'!|()/·iljtfr":
        return 0.36
    return 0.62 if char.islower() or char.isdigit() else 0.78


def draw_label(text: str, size: float = 13, fill: str = INK, *, bold: bool = False) -> Drawing:
    """One line of text."""
    drawn = make_element("text", text, y=size, font_size=size, fill=fill, font_weight="bold" if bold else None)
    return Drawing(estimate_width(text, size, bold), size * 1.3, drawn)


def draw_text(text: str, size: float = 13, fill: str = INK, *, bold: bool = False, width: float = INNER) -> Drawing:
    """Text on as many lines as it needs."""
    return stack(
        [draw_label(line, size, fill, bold=bold) for line in _wrap_text(escape_controls(text), size, bold, width)]
    )


def _wrap_text(text: str, size: float, bold: bool, width: float) -> Iterator[str]:
    line = ""
    for char in text:
        line += char
        if estimate_width(line.rstrip(), size, bold) > width:
            cut = line.rfind(" ") + 1 or len(line) - 1
            yield line[:cut].rstrip()
            line = line[cut:]
    yield line


def stack(pieces: Iterable[Drawing], gap: float = 0) -> Drawing:
    """Pieces one below another."""
    parts, width, y = [], 0.0, 0.0
    for each in pieces:
        parts.append(each.at(0, y))
        width, y = max(width, each.width), y + each.height + gap
    return make_drawing(width, max(0, y - gap), *parts)


def align_row(pieces: list[Drawing], gap: float = _GAP) -> Drawing:
    """Pieces side by side, centred on one line."""
    parts, x, height = [], 0.0, max((each.height for each in pieces), default=0)
    for each in pieces:
        parts.append(each.at(x, (height - each.height) / 2))
        x += each.width + gap
    return make_drawing(max(0, x - gap), height, *parts)


def wrap_rows(pieces: Iterable[Drawing], width: float = INNER, gap: float = _GAP) -> Drawing:
    """Pieces side by side, wrapped like words."""
    rows: list[list[Drawing]] = [[]]
    for each in pieces:
        if rows[-1] and sum(other.width + gap for other in rows[-1]) + each.width > width:
            rows.append([])
        rows[-1].append(each)
    return stack([align_row(row, gap) for row in rows], gap)


def draw_section(heading: str, *body: Drawing) -> Drawing:
    return stack([draw_label(heading, 12, MUTED, bold=True), *body], 6)


def draw_page(description: str, blocks: Iterable[Drawing]) -> str:
    """The whole picture. It has a background of its own, so it can be read on a page of any colour."""
    body = stack(blocks, 14)
    height = round(body.height + 2 * MARGIN)
    paper = make_element("rect", x=0.5, y=0.5, width=WIDTH - 1, height=height - 1, rx=12, fill=PAPER, stroke=LINE)
    return make_document(WIDTH, height, description, paper, body.at(MARGIN, MARGIN))
