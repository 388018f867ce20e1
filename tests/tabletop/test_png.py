"""Pictures as PNG: in Python, in files and in replies."""

import struct
import sys
from base64 import b64decode
from functools import partial

import pytest
import resvg_py

from odd_solver import OddSolverError, solve, to_png
from odd_solver.tabletop.display.layout import draw_page, draw_text
from odd_solver.tabletop.display.png import save_picture
from odd_solver.tabletop.display.svg import make_document
from tests.support.requests import GOBLIN, ask


def read_size(png):
    assert png.startswith(b"\x89PNG\r\n\x1a\n")
    return struct.unpack(">II", png[16:24])


def test_text_is_rendered_on_a_machine_without_fonts(monkeypatch):
    monkeypatch.setattr(resvg_py, "svg_to_bytes", partial(resvg_py.svg_to_bytes, skip_system_fonts=True))
    lines = [draw_text("1 damage"), draw_text("2 damage"), draw_text("2 damage", bold=True)]
    assert len({to_png(draw_page("", [line])) for line in lines}) == 3


def test_a_huge_picture_is_scaled_down():
    width, height = read_size(to_png(make_document(20_000, 10_000, "")))
    assert 8e6 < width * height < 17e6


@pytest.mark.parametrize("picture", ["", "<svg", "<p/>", '<svg width="0" height="0"/>', 3, None])
def test_what_is_no_picture_is_refused(picture):
    with pytest.raises(OddSolverError, match="picture: "):
        to_png(picture)


def test_a_file_gets_the_format_of_its_name(tmp_path):
    plan = solve(**GOBLIN)
    save_picture(tmp_path / "plan.PNG", plan)
    save_picture(tmp_path / "plan.svg", plan)
    assert read_size((tmp_path / "plan.PNG").read_bytes())[0] == 1080
    assert (tmp_path / "plan.svg").read_text("utf-8") == plan._repr_svg_()
    with pytest.raises(OddSolverError, match=r"\.svg or \.png"):
        save_picture(tmp_path / "plan.jpg", plan)


def test_without_the_extra_the_error_names_it_and_no_file_is_written(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(OddSolverError, match="'png' extra"):
        save_picture(tmp_path / "plan.png", solve(**GOBLIN))
    assert list(tmp_path.iterdir()) == []
    assert ask("solve", GOBLIN, png=True)["error"]["code"] == "unsupported"


def test_a_reply_has_a_png_beside_each_svg():
    best = ask("check", roll="S5", card="goblin", steps=[], png=True)["best"]
    assert b64decode(best["png"]) == to_png(best["svg"])
    assert ask("solve", GOBLIN, png=False) == ask("solve", GOBLIN, png=None) == ask("solve", GOBLIN)
    assert ask("solve", GOBLIN, png="yes")["error"]["field"] == "png"
    assert "unknown field 'png'" in ask("cards", png=True)["error"]["message"]
