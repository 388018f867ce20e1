"""What differs on Windows and macOS, as far as it can be checked on any system."""

import re
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(("system", "reported"), [("linux", 64 * 2**10), ("darwin", 64 * 2**20)])
def test_peak_memory_is_read_in_the_unit_of_the_system(monkeypatch, system, reported):
    measure_peak_mb = runpy.run_path(str(ROOT / "benchmarks" / "peak_memory.py"))["measure_peak_mb"]
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "resource", Mock(getrusage=lambda _: SimpleNamespace(ru_maxrss=reported)))
        patch.setattr(sys, "platform", system)
        assert measure_peak_mb() == 64


def test_the_readme_gives_each_command_of_the_installation_in_its_windows_form():
    commands = re.findall(r"\.venv/bin/(.+?)(?: &&|$)", readme := (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    assert commands
    assert [command for command in commands if f".venv\\Scripts\\{command}\n" not in readme] == []
