"""Odds, choices, worth and the boss fight as pictures."""

from collections.abc import Sequence

from odd_solver.placement.display.pictures import distribution_svg
from odd_solver.preroll.boss.result import BossFight
from odd_solver.preroll.display.text import describe_accuracy, describe_fight, format_gain, format_loss, tabulate_fight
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

_ROW_HEIGHT = 20
_LABEL_WIDTH = 22


def draw_odds(odds: Odds) -> str:
    """Draw the distribution, with a title that says if it is an estimate."""
    notes = [f"from {odds.samples:,} rolls"] * (not odds.exact) + ["not proved"] * (not odds.proved)
    return distribution_svg(odds.distribution, f"{odds.title} ({', '.join(notes)})" if notes else odds.title)


def _draw_result(title: str, lines: Sequence[str], body: Sequence[Drawing], result: Odds | BossFight) -> str:
    blocks = [draw_text(title, 16, bold=True), *body, draw_text(describe_accuracy(result), 11, MUTED)]
    return draw_page(". ".join([title, *lines, describe_accuracy(result)]), blocks)


def _draw_bar_chart(title: str, rows: Sequence[tuple[str, float]], fill: str, result: Odds) -> str:
    """Draw each row as a line of text above a bar of its amount."""
    longest = max(amount for _, amount in rows) or 1

    def draw_bar(text: str, amount: float) -> Drawing:
        drawn = make_element("rect", width=max(0.0, INNER * amount / longest), height=6, rx=3, fill=fill)
        return stack([draw_text(text), make_drawing(INNER, 6, drawn)], 3)

    return _draw_result(title, [text for text, _ in rows], [stack([draw_bar(*row) for row in rows], 8)], result)


def draw_choices(choices: Choices) -> str:
    """Draw what each choice loses against the best."""
    rows = [(f"{choices.best.label}: best, at a cost of {choices.best.odds.cost:.2f}", 0.0)]
    rows += [(f"{choice.label}: loses {format_loss(choice)}", choice.loss) for choice in choices.ranked[1:]]
    return _draw_bar_chart(choices.title, rows, BAD, choices.best.odds)


def draw_worth(worth: Worth) -> str:
    """Draw what each added die or skill saves."""
    rows = [(f"With {g.label}: saves {format_gain(g.worth, g.worth_interval)}", g.worth) for g in worth.ranked]
    return _draw_bar_chart(worth.base.title, rows, GOOD, worth.base)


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
