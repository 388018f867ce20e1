"""The field `png`, with which any operation that draws a picture gives it as a PNG in base64."""

from base64 import b64encode
from collections.abc import Iterator
from typing import Any

from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.display.png import to_png
from odd_solver.tabletop.errors import TooLarge
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.operation import Operation


def draws_picture(op: Operation) -> bool:
    """Whether an operation draws SVG, either always or when its request has `"svg": true`."""
    return _has_svg_field(op.request_type) or _has_svg_field(op.reply_type)


def _has_svg_field(shape: Any) -> bool:
    return "svg" in getattr(shape, "__struct_fields__", ())


def take_png_field(fields: dict[str, Any], op: Operation) -> bool:
    """Take `png` out of a request's fields, and return it. A PNG is rendered from SVG, so it turns `svg` on."""
    if "png" not in fields or not draws_picture(op) or not convert(fields.pop("png"), bool | None, "png"):
        return False
    if _has_svg_field(op.request_type):
        fields["svg"] = True
    return True


def add_pngs(reply: dict[str, Any], limit: Limit) -> None:
    """Put a `png` beside each `svg` of a reply."""
    for number, holder in enumerate(list(_find_pictures(reply))):
        if number and limit.is_reached():
            raise TooLarge("stopped before every picture was rendered", field="png")
        holder["png"] = holder["svg"] and b64encode(to_png(holder["svg"])).decode()


def _find_pictures(data: Any) -> Iterator[dict[str, Any]]:
    if isinstance(data, dict) and "svg" in data:
        yield data
    for inner in data.values() if isinstance(data, dict) else data if isinstance(data, list | tuple) else ():
        yield from _find_pictures(inner)
