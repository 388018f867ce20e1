"""Odds, choices, worth and the boss fight as pictures."""

from collections.abc import Sequence

from odd_solver.placement.display.pictures import distribution_svg
from odd_solver.preroll.boss.result import BossFight
from odd_solver.preroll.display.text import basis, fight_grid, fight_headline, gain_words, loss_words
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

_ROW = 20
_GUTTER = 22


def odds_svg(odds: Odds) -> str:
    """The distribution, with a title that says if it is an estimate."""
    notes = [f"from {odds.samples:,} rolls"] * (not odds.exact) + ["not proved"] * (not odds.proved)
    return distribution_svg(odds.distribution, f"{odds.title} ({', '.join(notes)})" if notes else odds.title)


def _sheet(title: str, lines: Sequence[str], body: Sequence[Drawing], result: Odds | BossFight) -> str:
    blocks = [draw_text(title, 16, bold=True), *body, draw_text(basis(result), 11, MUTED)]
    return draw_page(". ".join([title, *lines, basis(result)]), blocks)


def _bars(title: str, rows: Sequence[tuple[str, float]], fill: str, result: Odds) -> str:
    """A line of text for each row, above a bar of its amount."""
    longest = max(amount for _, amount in rows) or 1

    def bar(text: str, amount: float) -> Drawing:
        drawn = make_element("rect", width=max(0.0, INNER * amount / longest), height=6, rx=3, fill=fill)
        return stack([draw_text(text), make_drawing(INNER, 6, drawn)], 3)

    return _sheet(title, [text for text, _ in rows], [stack([bar(*row) for row in rows], 8)], result)


def choices_svg(choices: Choices) -> str:
    """What each choice loses against the best."""
    rows = [(f"{choices.best.label}: best, at a cost of {choices.best.odds.cost:.2f}", 0.0)]
    rows += [(f"{choice.label}: loses {loss_words(choice)}", choice.loss) for choice in choices.ranked[1:]]
    return _bars(choices.title, rows, BAD, choices.best.odds)


def worth_svg(worth: Worth) -> str:
    """What each addition saves."""
    rows = [(f"With {g.label}: saves {gain_words(g.worth, g.worth_interval)}", g.worth) for g in worth.ranked]
    return _bars(worth.base.title, rows, GOOD, worth.base)


def fight_svg(fight: BossFight) -> str:
    """The chance to win in percent for every damage, the greener the better, with the present one framed."""
    caption, stages, rows = fight_grid(fight)
    width = (INNER - _GUTTER) / len(stages)
    size = min(12.0, width / 2.2)

    def centred(text: object, x: float, row: int, fill: str = INK) -> str:
        return make_element("text", str(text), x=x, y=row * _ROW + 14, font_size=size, fill=fill, text_anchor="middle")

    parts = [centred(stage, _GUTTER + (column + 0.5) * width, 0, MUTED) for column, stage in enumerate(stages)]
    for own, row in enumerate(rows):
        parts.append(centred(own, _GUTTER / 2, own + 1, MUTED))
        for column, (stage, chance) in enumerate(zip(stages, row, strict=True)):
            x, now = _GUTTER + column * width, (stage, own) == (fight.start.boss_damage, fight.start.damage[0])
            box = {"x": x + 1, "y": (own + 1) * _ROW + 1, "width": width - 2, "height": _ROW - 2, "rx": 3}
            parts.append(
                make_element("rect", **box, fill=GOOD, fill_opacity=0.04 + chance / 2, stroke=INK if now else None)
            )
            parts.append(centred(_whole_percent(chance), x + width / 2, own + 1))
    lines, grid = fight_headline(fight), make_drawing(INNER, (len(rows) + 1) * _ROW, *parts)
    body = [stack(map(draw_text, lines), 3), stack([draw_text(f"{caption}, in percent", 12, MUTED), grid], 4)]
    return _sheet(fight.title, lines, body, fight)


def _whole_percent(chance: float) -> str:
    return "<1" if 0 < chance < 0.005 else ">99" if 0.995 <= chance < 1 - 1e-12 else f"{100 * chance:.0f}"
