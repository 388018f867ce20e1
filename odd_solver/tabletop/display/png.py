"""Pictures as PNG, for chat services and other places that do not show SVG."""

import math
from pathlib import Path
from typing import Protocol

from odd_solver.tabletop.errors import BadRequest, Unsupported
from odd_solver.tabletop.extras import refuse_without_extra
from odd_solver.tabletop.files import write_atomically
from odd_solver.tabletop.names import quote

# Pictures are laid out as wide as a phone, whose screen has about three pixels for each unit.
_PIXELS_PER_UNIT = 3
_MAX_PIXELS = 16_000_000
_OTHER_IMAGE_TYPES = (".avif", ".bmp", ".gif", ".jpeg", ".jpg", ".pdf", ".tif", ".tiff", ".webp")


class Drawable(Protocol):
    """A value that draws itself in a notebook."""

    def _repr_svg_(self) -> str: ...


def to_png(picture: Drawable | str) -> bytes:
    """Render a picture as the bytes of a PNG file. This needs the `png` extra.

    Args:
        picture: Anything that draws itself in a notebook, such as a plan, a position or odds, or the text of its SVG.
    """
    if not isinstance(picture, str) and not hasattr(picture, "_repr_svg_"):
        raise BadRequest(f"expected a plan or another result that draws itself, got {quote(picture)}", field="picture")
    try:
        import font_roboto
        import resvg_py
    except ImportError:
        raise refuse_without_extra("png", "a PNG") from None
    svg = str(picture if isinstance(picture, str) else picture._repr_svg_())
    # Many servers have no fonts, and the renderer would then leave out all text in silence. So the extra brings one.
    fonts = [font_roboto.Roboto, font_roboto.RobotoBold]
    try:
        return resvg_py.svg_to_bytes(svg, zoom=_choose_zoom(svg), font_files=fonts, sans_serif_family="Roboto")
    except (ValueError, SyntaxError) as error:
        raise BadRequest(f"it cannot be read as SVG: {quote(str(error))}", field="picture") from None


def _choose_zoom(svg: str) -> float:
    from xml.etree import ElementTree

    root = ElementTree.fromstring(svg)
    area = float(root.get("width", 1)) * float(root.get("height", 1))
    return min(_PIXELS_PER_UNIT, math.sqrt(_MAX_PIXELS / max(1, area)))


def save_picture(path: Path, picture: Drawable | str) -> None:
    """Write a picture as a PNG if the file's name ends in `.png`, and otherwise as SVG."""
    suffix = path.suffix.lower()
    if suffix in _OTHER_IMAGE_TYPES:
        raise Unsupported(f"cannot write {quote(path.name)}: a picture is written as .svg or .png")
    svg = picture if isinstance(picture, str) else picture._repr_svg_()
    write_atomically(path, to_png(svg) if suffix == ".png" else svg.encode())
