"""The parts of the build that need nothing fetched."""

import re
import subprocess
import sys

import pytest

from odd_solver.service.dispatch import list_operations
from odd_solver.web.build.site import check_site_folder
from odd_solver.web.build.tools import BuildError, make_cached
from odd_solver.web.build.typescript import build_root_schema


def test_missing_tools_are_named_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    run = subprocess.run([sys.executable, "-m", "odd_solver.web.build", tmp_path / "out"], capture_output=True)
    assert run.returncode == 1
    assert re.fullmatch(rb"error: these programs must be on the PATH: node.*npm.*micromamba.*\n", run.stderr)
    assert list(tmp_path.iterdir()) == []


def test_a_folder_of_other_files_is_not_replaced(tmp_path):
    check_site_folder(tmp_path)
    (tmp_path / "diary.txt").touch()
    with pytest.raises(BuildError, match="holds other files"):
        check_site_folder(tmp_path)


def test_the_cache_keeps_only_finished_work_and_follows_its_inputs(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    (source := tmp_path / "source").write_text("one")
    filled = []
    with pytest.raises(ZeroDivisionError):
        make_cached("part", [source], lambda folder: 1 / 0)
    first = make_cached("part", [source], filled.append)
    assert (make_cached("part", [source], filled.append), len(filled)) == (first, 1)
    source.write_text("two")
    assert make_cached("part", [source], filled.append) != first


def test_every_operation_has_types_with_readable_names():
    root = build_root_schema()
    assert list(root["properties"]) == list(list_operations())
    assert {"SolveRequest", "OddsBossRoundReply", "State", "KarakState", "BossMonsterState"} <= root["$defs"].keys()
    assert [name for name in root["$defs"] if not re.fullmatch("[A-Z][A-Za-z]{2,35}", name)] == []


def test_a_game_needs_numpy_only_for_advice():
    script = """import sys; from odd_solver.service.dispatch import call
call({"op": "game.new", "heroes": ["mage"], "dungeon": "dragons-cave"}); print("numpy" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
