"""Odds, choices, worth and the boss fight as pictures."""

from collections.abc import Sequence

from odd_solver.placement.display.charts import draw_charts
from odd_solver.preroll.boss.result import BossFight
from odd_solver.preroll.display.text import (
    describe_accuracy,
    describe_entry,
    describe_fight,
    describe_keep,
    format_gain,
    format_loss,
    format_notes,
    list_headline_figures,
    tabulate_fight,
)
from odd_solver.preroll.results import Choices, Odds, Worth
from odd_solver.tabletop.display.layout import (
    BAD,
    GOOD,
    INK,
    INNER,
    MUTED,
    Drawing,
    draw_page,
    draw_text,
    make_drawing,
    stack,
)
from odd_solver.tabletop.display.svg import make_element
from odd_solver.tabletop.display.text import format_percent

_ROW_HEIGHT = 20
_LABEL_WIDTH = 22


def draw_odds(odds: Odds) -> str:
    """Draw the main figures, and below them the distribution."""
    lines = [*describe_entry(odds), *list_headline_figures(odds)]
    captions, charts = zip(*draw_charts(odds.distribution), strict=True)
    body = [stack(map(draw_text, lines), 3), *charts]
    return _draw_result(odds.title, [*lines, *captions], body, odds, format_notes(odds.notes))


def _draw_result(
    title: str, lines: Sequence[str], body: Sequence[Drawing], result: Odds | BossFight, remarks: Sequence[str] = ()
) -> str:
    """Draw a whole picture. `lines` say in words what the `body` shows, for readers who cannot see it."""
    blocks = [draw_text(title, 16, bold=True), *body, *(draw_text(remark, 12) for remark in remarks)]
    accuracy = describe_accuracy(result)
    return draw_page(". ".join([title, *lines, *remarks, accuracy]), [*blocks, draw_text(accuracy, 11, MUTED)])


def _draw_bar_chart(title: str, rows: Sequence[tuple[str, Odds, float]], fill: str, remarks: Sequence[str]) -> str:
    """Draw each row as a line of text, the main figures of its odds, and a bar of its amount."""
    longest = max(amount for _, _, amount in rows) or 1

    def draw_row(text: str, odds: Odds, amount: float) -> Drawing:
        bar = make_element("rect", width=max(0.0, INNER * amount / longest), height=6, rx=3, fill=fill)
        return stack([draw_text(text), draw_text(_summarize(odds), 11, MUTED), make_drawing(INNER, 6, bar)], 3)

    lines = [f"{text}; {_summarize(odds)}" for text, odds, _ in rows]
    return _draw_result(title, lines, [stack([draw_row(*row) for row in rows], 8)], rows[0][1], remarks)


def _summarize(odds: Odds) -> str:
    parts = [f"{odds.damage:.2f} damage", f"{odds.time:.2f} time"]
    parts += [f"{odds.stairs_damage:.2f} damage from the stairs"] if odds.stairs_damage else []
    parts += [f"{odds.healing:.2f} tokens for Healing"] if odds.healing else []
    parts += [f"death {format_percent(odds.death)}"] if odds.life or odds.health else []
    parts += [f"boss killed {format_percent(odds.kill)}"] if odds.kill else []
    return ", ".join(parts)


def draw_choices(choices: Choices) -> str:
    """Draw what each choice loses against the best."""
    best, *others = choices.ranked
    rows = [(f"{best.label}: best, at a cost of {best.odds.cost:.2f}", best.odds, 0.0)]
    rows += [(f"{choice.label}: loses {format_loss(choice)}", choice.odds, choice.loss) for choice in others]
    return _draw_bar_chart(choices.title, rows, BAD, [*describe_keep(best), *format_notes(choices.notes)])


def draw_worth(worth: Worth) -> str:
    """Draw what each added die or skill saves."""
    rows = [
        (f"With {gain.label}: saves {format_gain(gain.worth, gain.worth_interval)}", gain.odds, gain.worth)
        for gain in worth.ranked
    ]
    return _draw_bar_chart(worth.base.title, rows, GOOD, format_notes(worth.base.notes))


def draw_fight(fight: BossFight) -> str:
    """Draw a grid of the chances to win. A better chance is greener, and the present state has a frame."""
    caption, boss_damages, rows = tabulate_fight(fight)
    width = (INNER - _LABEL_WIDTH) / len(boss_damages)
    size = min(12.0, width / 2.2)

    def draw_centred(text: object, x: float, row: int, fill: str = INK) -> str:
        return make_element(
            "text", str(text), x=x, y=row * _ROW_HEIGHT + 14, font_size=size, fill=fill, text_anchor="middle"
        )

    parts = [
        draw_centred(boss_damage, _LABEL_WIDTH + (column + 0.5) * width, 0, MUTED)
        for column, boss_damage in enumerate(boss_damages)
    ]
    for own, row in enumerate(rows):
        parts.append(draw_centred(own, _LABEL_WIDTH / 2, own + 1, MUTED))
        for column, (boss_damage, chance) in enumerate(zip(boss_damages, row, strict=True)):
            x, now = (
                _LABEL_WIDTH + column * width,
                (boss_damage, own) == (fight.start.boss_damage, fight.start.damage[0]),
            )
            box = {"x": x + 1, "y": (own + 1) * _ROW_HEIGHT + 1, "width": width - 2, "height": _ROW_HEIGHT - 2, "rx": 3}
            parts.append(
                make_element("rect", **box, fill=GOOD, fill_opacity=0.04 + chance / 2, stroke=INK if now else None)
            )
            parts.append(draw_centred(_format_whole_percent(chance), x + width / 2, own + 1))
    lines, grid = describe_fight(fight), make_drawing(INNER, (len(rows) + 1) * _ROW_HEIGHT, *parts)
    body = [stack(map(draw_text, lines), 3), stack([draw_text(f"{caption}, in percent", 12, MUTED), grid], 4)]
    return _draw_result(fight.title, lines, body, fight)


def _format_whole_percent(chance: float) -> str:
    return "<1" if 0 < chance < 0.005 else ">99" if 0.995 <= chance < 1 - 1e-12 else f"{100 * chance:.0f}"
