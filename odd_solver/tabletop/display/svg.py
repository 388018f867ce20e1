"""SVG elements whose text and attributes are always escaped."""

from html import escape

from odd_solver.tabletop.names import escape_controls

FONT = "system-ui, 'DejaVu Sans', sans-serif"


class Markup(str):
    """SVG that is already escaped. Any other string given to `make_element` is text."""

    __slots__ = ()


def _escape_value(value: object) -> str:
    return escape(escape_controls(f"{value:.6g}" if isinstance(value, float) else str(value)))


def make_element(tag: str, *children: str, **attributes: object) -> Markup:
    """An element. In an attribute's name `_` stands for `-`, and a trailing one is dropped; None leaves it out."""
    listed = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{_escape_value(value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    body = "".join(child if isinstance(child, Markup) else _escape_value(child) for child in children)
    return Markup(f"<{tag}{listed}>{body}</{tag}>" if body else f"<{tag}{listed}/>")


def make_document(width: float, height: float, title: str, *children: str) -> Markup:
    """A whole picture, with a title for those who cannot see it."""
    return make_element(
        "svg",
        make_element("title", title),
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:g} {height:g}",
        width=width,
        height=height,
        role="img",
        font_family=FONT,
    )
