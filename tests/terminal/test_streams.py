"""Commands whose streams are closed or cannot show every character, and their help."""

import io
import sys
from xml.etree import ElementTree

import pytest


def run_in_cp1252(run, monkeypatch, command, *typed):
    monkeypatch.setattr(sys, "stdout", stream := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert run(command, *typed).status == 0
    return stream.buffer.getvalue().decode("cp1252")


@pytest.mark.parametrize("command", ["karak play --seed 1", "odds 2S goblin", "boss-monster play --seed 1", "play"])
def test_drawings_need_no_escapes_in_cp1252(run, monkeypatch, command):
    text = run_in_cp1252(run, monkeypatch, command, "q")
    assert text and "\\u" not in text


def test_karaks_map_keeps_its_shape_in_cp1252(run, monkeypatch):
    drawn = run("karak play --seed 1", "q").out.splitlines()
    plain = run_in_cp1252(run, monkeypatch, "karak play --seed 1", "q").splitlines()
    assert plain != drawn and list(map(len, plain)) == list(map(len, drawn))


@pytest.mark.parametrize(("stream", "status"), [("stdin", 0), ("stdout", 1), ("stderr", 0)])
def test_a_closed_stream_gives_no_traceback(run, monkeypatch, stream, status):
    monkeypatch.setattr(sys, stream, None)
    ran = run("simulate --policy random --games 1")
    getattr(sys, stream).close()
    assert ran.status == status and ("standard output is closed" in ran.err) == bool(status)


@pytest.mark.parametrize("command", ["", "solve", "campaign", "campaign show", "karak play", "boss-monster advise"])
def test_help_labels_no_flag_with_a_type(run, command):
    text = run(f"{command} --help").out
    assert "--help" in text and "<bool" not in text


def test_a_name_with_a_character_that_xml_forbids_still_makes_a_picture(run, tmp_path):
    card = '{"card": [{"name": "Imp\\ufffe\\uffff", "boxes": [{"color": "S", "value": 2}]}]}'
    (tmp_path / "imp.json").write_text(card, encoding="utf-8")
    assert run("solve S5 imp --cards imp.json --svg imp.svg").status == 0
    assert "Imp\\ufffe" in "".join(ElementTree.parse(tmp_path / "imp.svg").getroot().itertext())
