"""Dice and boxes as plain shapes. Each also names its colour in letters, for those who cannot tell colours apart."""

from collections.abc import Iterable

from odd_solver.rules.box_names import describe_need, list_marks
from odd_solver.rules.boxes import DIE_COLOR, Box
from odd_solver.rules.dice import Color, Die
from odd_solver.rules.position import Position
from odd_solver.rules.scene import Encounter
from odd_solver.tabletop.display.layout import (
    BAD,
    GOOD,
    INK,
    INNER,
    LINE,
    MUTED,
    Drawing,
    draw_label,
    draw_text,
    make_drawing,
    stack,
    wrap_rows,
)
from odd_solver.tabletop.display.svg import make_element

_SIDE = 34
_PAD = 7
_GUTTER = 6
_WIDE_SLOT = 4 * _SIDE + 15
_FILLS: dict[Color, str] = {"S": "#f7cb4d", "A": "#f5a3c7", "M": "#8cc0f7", "H": "#23272f"}
_GREY = "#c4c7cc"


def _draw_centred_text(text: str, x: float, y: float, size: float, fill: str) -> str:
    return make_element("text", text, x=x, y=y, font_size=size, fill=fill, font_weight="bold", text_anchor="middle")


def draw_die(color: Color, shows: str, note: str = "") -> Drawing:
    """A die with its colour's letter, its value or `?`, and in small print whose it is or what it is for."""
    ink, lift = "#ffffff" if color == "H" else INK, 4 * bool(note)
    body = make_element("rect", width=_SIDE, height=_SIDE, rx=7, fill=_FILLS[color], stroke=INK)
    marks = [_draw_centred_text(color, 10, 23 - lift, 11, ink), _draw_centred_text(shows, 23, 23 - lift, 17, ink)]
    marks += [_draw_centred_text(note, _SIDE / 2, 30, min(9, 48 / len(note)), ink)] if note else []
    return make_drawing(_SIDE, _SIDE, body, *marks)


def draw_dice(dice: Iterable[Die]) -> list[Drawing]:
    return [draw_die(each.color, str(each.pips), f"{'P2' * each.seat} {each.only}".strip()) for each in dice]


def draw_arrow() -> Drawing:
    return make_drawing(
        16, 12, make_element("path", d="M1 6h13m-5-4 5 4-5 4", fill="none", stroke=MUTED, stroke_width=1.6)
    )


def draw_badge(number: int) -> Drawing:
    """The number of a step."""
    disc = make_element("circle", cx=11, cy=11, r=11, fill=INK)
    return make_drawing(22, 22, disc, _draw_centred_text(str(number), 11, 15, 11, "#ffffff"))


def draw_boxes(position: Position, *, settled: bool) -> Drawing:
    """Every box, the wide ones first. Once the plan is `settled`, an open box is marked as a loss."""
    order = sorted(range(len(position.boxes)), key=lambda index: not position.boxes[index].wide)
    return wrap_rows([_draw_box(position, index, settled) for index in order], gap=_GUTTER)


def _draw_box(position: Position, index: int, ended: bool) -> Drawing:
    box, covered = position.boxes[index], position.covered[index]
    lost, width = ended and not covered, INNER if box.wide else (INNER - _GUTTER) / 2
    slot = _draw_slot(box, position.placed[index])
    left = slot.width + 2 * _PAD
    state = "covered" if covered else "open" if lost else "1 die spent" if index in position.fed else ""
    words = _draw_caption(position.scene.encounter, index, state, width - left - 2)
    height = max(slot.height, words.height) + 2 * _PAD
    frame = make_element(
        "rect",
        width=width,
        height=height,
        rx=9,
        fill="#fdf0ee" if lost else "#ffffff",
        stroke=BAD if lost else GOOD if covered else LINE,
        stroke_width=1.4,
        stroke_dasharray="5 3" if lost else None,
    )
    parts = [frame, slot.at(_PAD, (height - slot.height) / 2), words.at(left, (height - words.height) / 2)]
    return make_drawing(width, height, *parts, *([_draw_shield().at(width - 13, -3)] if box.armor else []))


def _draw_slot(box: Box, dice: tuple[Die, ...]) -> Drawing:
    """Where the dice go: a square for one die, or a tray for a total."""
    held = wrap_rows(draw_dice(dice), _WIDE_SLOT)
    width, height = _WIDE_SLOT if box.wide else _SIDE, max(_SIDE, held.height)
    fill = _GREY if box.color == "any" else _FILLS[DIE_COLOR[box.color]]
    tray = make_element("rect", width=width, height=height, rx=7, fill=fill, fill_opacity=0.3, stroke=fill)
    return make_drawing(width, height, tray, held.markup)


def _draw_caption(encounter: Encounter, index: int, state: str, width: float) -> Drawing:
    box, floor = encounter.boxes[index], encounter.get_floor(index)
    marks = ", ".join([f"floor {floor}"] * bool(floor) + ["armor"] * box.armor + list_marks(box))
    marks += " missed" * (state == "open" and box.hits > 0)
    lines = [draw_text(describe_need(encounter, index).capitalize(), 12, bold=True, width=width)]
    lines += [draw_text(marks, 11, BAD if state == "open" else MUTED, width=width)] if marks else []
    tone = {"covered": GOOD, "open": BAD}.get(state, MUTED)
    return stack([*lines, draw_label(state, 11, tone, bold=state == "open")] if state else lines)


def _draw_shield() -> Drawing:
    outline = "M8 0l7 2.5v5.5c0 4.5-3.5 7.5-7 9c-3.5-1.5-7-4.5-7-9v-5.5z"
    return make_drawing(16, 17, make_element("path", d=outline, fill=MUTED, stroke="#ffffff"))
