"""A picture as wide as a phone, filled from top to bottom."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple
from unicodedata import east_asian_width

from odd_solver.tabletop.display.svg import Markup, document, element
from odd_solver.tabletop.names import printable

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


class Piece(NamedTuple):
    """A drawing whose top left corner is at the origin."""

    width: float
    height: float
    markup: Markup

    def at(self, x: float, y: float) -> Markup:
        return element("g", self.markup, transform=f"translate({x:g} {y:g})")


def piece(width: float, height: float, *parts: str) -> Piece:
    return Piece(width, height, element("g", *parts))


def text_width(text: str, size: float, bold: bool = False) -> float:
    """A generous guess, since the viewer picks the font."""
    return sum(map(_ems, text)) * size * (1.14 if bold else 1)


def _ems(char: str) -> float:
    if char in "mwMW@%" or east_asian_width(char) in "WF":
        return 1
    if char in " .,:;'!|()/·iljtfr":
        return 0.36
    return 0.62 if char.islower() or char.isdigit() else 0.78


def label(text: str, size: float = 13, fill: str = INK, *, bold: bool = False) -> Piece:
    """One line of text."""
    drawn = element("text", text, y=size, font_size=size, fill=fill, font_weight="bold" if bold else None)
    return Piece(text_width(text, size, bold), size * 1.3, drawn)


def phrase(text: str, size: float = 13, fill: str = INK, *, bold: bool = False, width: float = INNER) -> Piece:
    """Text on as many lines as it needs."""
    return stacked([label(line, size, fill, bold=bold) for line in _lines(printable(text), size, bold, width)])


def _lines(text: str, size: float, bold: bool, width: float) -> Iterator[str]:
    line = ""
    for char in text:
        line += char
        if text_width(line.rstrip(), size, bold) > width:
            cut = line.rfind(" ") + 1 or len(line) - 1
            yield line[:cut].rstrip()
            line = line[cut:]
    yield line


def stacked(pieces: Iterable[Piece], gap: float = 0) -> Piece:
    """Pieces one below another."""
    parts, width, y = [], 0.0, 0.0
    for each in pieces:
        parts.append(each.at(0, y))
        width, y = max(width, each.width), y + each.height + gap
    return piece(width, max(0, y - gap), *parts)


def in_line(pieces: list[Piece], gap: float = _GAP) -> Piece:
    """Pieces side by side, centred on one line."""
    parts, x, height = [], 0.0, max((each.height for each in pieces), default=0)
    for each in pieces:
        parts.append(each.at(x, (height - each.height) / 2))
        x += each.width + gap
    return piece(max(0, x - gap), height, *parts)


def flowed(pieces: Iterable[Piece], width: float = INNER, gap: float = _GAP) -> Piece:
    """Pieces side by side, wrapped like words."""
    rows: list[list[Piece]] = [[]]
    for each in pieces:
        if rows[-1] and sum(other.width + gap for other in rows[-1]) + each.width > width:
            rows.append([])
        rows[-1].append(each)
    return stacked([in_line(row, gap) for row in rows], gap)


def section(heading: str, *body: Piece) -> Piece:
    return stacked([label(heading, 12, MUTED, bold=True), *body], 6)


def sheet(description: str, blocks: Iterable[Piece]) -> str:
    """The whole picture. It brings its own paper, so it reads on any background."""
    body = stacked(blocks, 14)
    height = round(body.height + 2 * MARGIN)
    paper = element("rect", x=0.5, y=0.5, width=WIDTH - 1, height=height - 1, rx=12, fill=PAPER, stroke=LINE)
    return document(WIDTH, height, description, paper, body.at(MARGIN, MARGIN))
