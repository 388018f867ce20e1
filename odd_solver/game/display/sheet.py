"""A campaign sheet as text and as a picture."""

from collections import Counter
from collections.abc import Iterator

from odd_solver.game.campaign.marks import MARKS_FOR_BOSS, TIER_BONUS, GameResult
from odd_solver.game.campaign.sheet import Sheet
from odd_solver.rules.display.abilities import describe_talent_effects
from odd_solver.rules.talents import Talent
from odd_solver.tabletop.display import layout
from odd_solver.tabletop.display.layout import GOOD, INK, MUTED, Drawing
from odd_solver.tabletop.display.svg import make_element
from odd_solver.tabletop.display.text import align_columns, format_count, indent, join_paragraphs, join_words

_KINDS = ("any dungeon", "difficulty 2 or 3", "difficulty 3")
_COLORS = ("#17693b", "#9a6700", "#b3261e")
_SPACE = 16


def describe_result(game: GameResult) -> str:
    """How a game's marks come about, such as `5 marks from difficulty 2: 2 for floors and 3 for levels`."""
    parts = {"floors": game.floors, "levels": game.levels, "the boss": MARKS_FOR_BOSS * bool(game.boss)}
    parts[f"the {game.tier} tier"] = TIER_BONUS.get(game.tier, 0)
    reasons = join_words([f"{marks} for {reason}" for reason, marks in parts.items() if marks])
    return f"{format_count(game.marks, 'mark')} of difficulty {game.difficulty}: {reasons}" if reasons else "no marks"


def _format_title(sheet: Sheet) -> str:
    return f"The {sheet.catalog.heroes[sheet.hero].name}'s campaign"


def _summarize(sheet: Sheet) -> list[str]:
    beaten = Counter(game.boss for game in sheet.games if game.boss)
    bosses = ", ".join(name + f" ({count} times)" * (count > 1) for name, count in beaten.items())
    lines = [f"Games played: {len(sheet.games)}. Bosses beaten: {bosses or 'none'}."]
    if len(sheet.talents) == len(sheet.catalog.talents):
        return [*lines, "The sheet is full."]
    marks = [f"{count} of difficulty {n}" for n, count in enumerate(sheet.unplaced, 1) if count]
    return [*lines, f"Marks to place: {join_words(marks) or 'none'}."]


def _list_groups(sheet: Sheet) -> Iterator[tuple[str, list[Talent]]]:
    talents = list(sheet.catalog.talents)
    for group in dict.fromkeys(talent.group for talent in talents):
        yield group.capitalize(), [talent for talent in talents if talent.group == group]


def format_sheet(sheet: Sheet) -> str:
    """The sheet as a table, with `x` for a marked space and `.` for a free one."""
    rows, learned = [["", "Any", "2 or 3", "3", ""]], sheet.talents
    for group, talents in _list_groups(sheet):
        rows.append([group, "", "", "", ""])
        for talent in talents:
            spaces = [
                ("x" * n).ljust(total, ".") for n, total in zip(sheet.get_marks(talent), talent.spaces, strict=True)
            ]
            rows.append(
                [f"{'*' if talent in learned else ' '} {talent.name}", *spaces, describe_talent_effects(talent)]
            )
    legend = ["The columns say which difficulty of dungeon a space needs. A * shows a talent that she has."]
    return join_paragraphs([_format_title(sheet), *indent(_summarize(sheet))], align_columns(rows), legend)


def _draw_space(kind: int, *, marked: bool) -> Drawing:
    """A circle, a square or a diamond, so that the three kinds differ in more than their colour."""
    paint = {"fill": _COLORS[kind] if marked else "#ffffff", "stroke": _COLORS[kind], "stroke_width": 1.5}
    shapes = (
        make_element("circle", cx=8, cy=8, r=7, **paint),
        make_element("rect", x=1.5, y=1.5, width=13, height=13, rx=2, **paint),
        make_element("path", d="M8 0.5 15.5 8 8 15.5 0.5 8Z", **paint),
    )
    tick = make_element("path", d="M5 8.2 7.2 10.4 11 5.8", fill="none", stroke="#ffffff", stroke_width=1.7)
    return layout.make_drawing(_SPACE, _SPACE, shapes[kind], *([tick] if marked else []))


def _draw_talent(sheet: Sheet, talent: Talent) -> Drawing:
    marks = sheet.get_marks(talent)
    is_learned = marks == talent.spaces
    spaces = [
        _draw_space(kind, marked=n < marks[kind]) for kind, total in enumerate(talent.spaces) for n in range(total)
    ]
    name = f"{talent.name} (learned)" if is_learned else talent.name
    title = layout.draw_text(name, 14, GOOD if is_learned else INK, bold=True)
    effect = layout.draw_text(describe_talent_effects(talent), 12, MUTED)
    return layout.stack([title, layout.wrap_rows(spaces, gap=4), effect], 3)


def draw_sheet(sheet: Sheet) -> str:
    """The sheet as SVG."""
    head = [layout.draw_text(_format_title(sheet), 18, bold=True), *map(layout.draw_text, _summarize(sheet))]
    kinds = [
        layout.align_row([_draw_space(kind, marked=False), layout.draw_label(label, 11, MUTED)], 3)
        for kind, label in enumerate(_KINDS)
    ]
    groups = [
        layout.draw_section(group.upper(), *(_draw_talent(sheet, talent) for talent in talents))
        for group, talents in _list_groups(sheet)
    ]
    return layout.draw_page(_format_title(sheet), [layout.stack(head, 4), layout.wrap_rows(kinds, gap=8), *groups])
