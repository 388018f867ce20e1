"""Numbers, lists and tables as plain text."""

from collections.abc import Iterable, Sequence

from odd_solver.tabletop.names import escape_controls

Lines = list[str]


def format_number(figure: float) -> str:
    """A figure to at most two decimals."""
    return f"{round(figure, 2) + 0:.2f}".rstrip("0").rstrip(".")


def format_percent(chance: float) -> str:
    """A chance, never rounded to 0% or 100% unless it is that."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-12 else f"{chance:.1%}"


def format_count(amount: float, one: str, many: str = "") -> str:
    """Such as `1 hit` and `2 hits`."""
    return f"{format_number(amount)} {one if amount == 1 else many or one + 's'}"


def join_words(parts: Sequence[str], last: str = "and") -> str:
    """Such as `a, b and c`."""
    return f"{', '.join(parts[:-1])} {last} {parts[-1]}" if len(parts) > 1 else "".join(parts)


def join_paragraphs(*blocks: Lines) -> str:
    """Blocks of lines with a blank line between, and control characters spelled out."""
    return "\n\n".join("\n".join(map(escape_controls, block)) for block in blocks if block)


def align_columns(rows: Sequence[Sequence[str]]) -> Lines:
    """Rows of cells, aligned on the left."""
    cells = [[escape_controls(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]


def indent(lines: Iterable[str]) -> Lines:
    return [f"  {line}" for line in lines]
