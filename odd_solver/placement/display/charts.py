"""The bars of a distribution."""

from collections import defaultdict
from collections.abc import Iterator

from odd_solver.placement.goal import Distribution
from odd_solver.tabletop.display.layout import INK, INNER, Drawing, draw_label, draw_section, make_drawing, stack
from odd_solver.tabletop.display.svg import make_element
from odd_solver.tabletop.display.text import format_percent

_MOST_BARS = 12
_ROW = 17
_LEFT = 58
_LONGEST = INNER - _LEFT - 56
_COUNTS = {
    "damage": ("Damage", "#d9655b"),
    "time": ("Time", "#c99a2e"),
    "hits": ("Hits", "#4c9a6c"),
    "tokens": ("Potion tokens", "#6c8fd0"),
}


def draw_charts(distribution: Distribution) -> Iterator[tuple[str, Drawing]]:
    """A caption and a chart for damage, for each other count that can be other than 0, and for loot at risk."""
    for name, (heading, fill) in _COUNTS.items():
        chances: dict[int, float] = defaultdict(float)
        for outcome, chance in distribution:
            chances[getattr(outcome, name)] += float(chance)
        if name == "damage" or any(chances):
            caption = f"{heading}: {sum(value * chance for value, chance in chances.items()):.2f} on average"
            yield caption, draw_section(caption, _draw_bars(_group_values(chances), fill))
    if lost := float(sum(chance for outcome, chance in distribution if not outcome.loot)):
        caption = f"Loot: lost {format_percent(lost)} of the time"
        yield caption, draw_section(caption, _draw_bars([("kept", 1 - lost), ("lost", lost)], "#8a8f99"))


def _group_values(chances: dict[int, float]) -> list[tuple[str, float]]:
    """A row for each value, or for each range of values where there would be too many."""
    low, high = min(chances, default=0), max(chances, default=0)
    step = (high - low) // _MOST_BARS + 1
    ranges = [range(start, min(start + step, high + 1)) for start in range(low, high + 1, step)]
    return [
        (f"{span[0]} to {span[-1]}" if len(span) > 1 else str(span[0]), sum(chances.get(value, 0) for value in span))
        for span in ranges
    ]


def _draw_bars(rows: list[tuple[str, float]], fill: str) -> Drawing:
    tallest = max(chance for _, chance in rows) or 1
    return stack([_draw_bar(name, chance, _LONGEST * chance / tallest, fill) for name, chance in rows], 2)


def _draw_bar(name: str, chance: float, length: float, fill: str) -> Drawing:
    size = min(12, 80 / len(name))
    value = make_element("text", name, x=_LEFT - 7, y=13, font_size=size, fill=INK, text_anchor="end")
    bar = make_element("rect", x=_LEFT, y=1, width=max(length, 1.0 * bool(chance)), height=_ROW - 2, rx=3, fill=fill)
    return make_drawing(INNER, _ROW, value, bar, draw_label(format_percent(chance), 12).at(_LEFT + length + 6, 1))
