"""Writing files: one writer at a time, no litter, and never in place of something that would be lost."""

import os

import pytest

from odd_solver.tabletop import files
from odd_solver.tabletop.errors import BadFile
from odd_solver.tabletop.files import lock_file, read_text, write_atomically


def test_a_write_clears_what_a_killed_one_left(tmp_path):
    for name in (".a[1].json.0badf00d.tmp", ".a[1].json.lock", ".b.json.0badf00d.tmp", ".a[1].json.mine.tmp"):
        (tmp_path / name).touch()
    write_atomically(tmp_path / "a[1].json", b"new")
    assert sorted(os.listdir(tmp_path)) == [".a[1].json.mine.tmp", ".b.json.0badf00d.tmp", "a[1].json"]


def test_a_read_only_file_is_left_alone(tmp_path):
    (path := tmp_path / "a.svg").write_bytes(b"old")
    path.chmod(0o444)
    with pytest.raises(BadFile, match="read-only"):
        write_atomically(path, b"new")
    assert path.read_bytes() == b"old"


def test_a_second_writer_is_refused_until_the_first_is_done(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(files, "_LOCK_SECONDS", 0.05)
    with lock_file(tmp_path / "a.json"), pytest.raises(BadFile, match="in use by another run"):
        write_atomically("a.json", b"second")
    write_atomically("a.json", b"third")
    assert read_text("a.json") == "third"


@pytest.mark.parametrize(("refusals", "expected"), [(3, "new"), (99, "old")])
def test_a_file_that_windows_holds_open_is_tried_again(tmp_path, monkeypatch, refusals, expected):
    (path := tmp_path / "a.json").write_bytes(b"old")
    failures, replace = [PermissionError(13, "Access is denied")] * refusals, os.replace

    def replace_when_free(*names):
        if failures:
            raise failures.pop()
        replace(*names)

    monkeypatch.setattr(os, "replace", replace_when_free)
    monkeypatch.setattr(files.time, "sleep", lambda seconds: None)
    if expected == "old":
        with pytest.raises(BadFile, match="Access is denied"):
            write_atomically(path, b"new")
    else:
        write_atomically(path, b"new")
    assert (read_text(path), os.listdir(tmp_path)) == (expected, ["a.json"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("kind", ["save", "campaign", "checkpoint"])
def test_an_output_never_replaces_stored_data(tmp_path, kind, encoding):
    (path := tmp_path / "a.json").write_text(text := f'{{"a": 1, "format": "odd-solver-{kind}"}}', encoding=encoding)
    with pytest.raises(BadFile, match="left as it is"):
        write_atomically(path, b"<svg/>")
    assert read_text(path) == text


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    write_atomically("~/a.txt", b"here")
    assert read_text("~/a.txt") == read_text(tmp_path / "a.txt") == "here"
