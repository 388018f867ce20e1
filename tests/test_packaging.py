"""pyproject.toml asks for the right libraries on each platform, and the code and the docs agree with it."""

import re
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from odd_solver.tabletop.extras import EXTRAS, has_extra

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
CORE = {each.name: each for each in map(Requirement, PROJECT["dependencies"])}
GUIDE = (ROOT / "docs/guide/installing.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("system", "machine", "version", "implementation", "expected"),
    [
        ("linux", "x86_64", "3.11", "CPython", True),
        ("linux", "aarch64", "3.14", "CPython", True),
        ("darwin", "arm64", "3.13", "CPython", True),
        ("darwin", "x86_64", "3.12", "CPython", True),
        ("win32", "AMD64", "3.14", "CPython", True),
        ("linux", "x86_64", "3.15", "CPython", False),
        ("darwin", "arm64", "3.15", "CPython", False),
        ("win32", "ARM64", "3.13", "CPython", False),
        ("linux", "armv7l", "3.11", "CPython", False),
        ("freebsd14", "amd64", "3.11", "CPython", False),
        ("linux", "x86_64", "3.11", "PyPy", False),
    ],
)
def test_ortools_is_asked_for_only_where_it_has_a_build(system, machine, version, implementation, expected):
    platform = {"sys_platform": system, "platform_machine": machine}
    python = {"python_version": version, "platform_python_implementation": implementation}
    assert CORE["ortools"].marker.evaluate(platform | python) == expected


def test_the_way_for_musl_installs_every_other_library():
    [listed] = re.findall(r"pip install --no-deps \.\npip install (.*)", GUIDE)
    assert set(listed.split()) == CORE.keys() - {"ortools"}


def test_the_guide_and_doctor_know_every_extra():
    declared = PROJECT["optional-dependencies"].keys()
    assert declared - {"dev", "docs", "fit", "test"} == EXTRAS.keys()
    assert [name for name in declared if f"`{name}`" not in GUIDE] == []


def test_an_extra_counts_as_installed_once_each_of_its_libraries_is():
    providers = packages_distributions()
    for name in filter(has_extra, EXTRAS):
        sought = {canonicalize_name(each) for module in EXTRAS[name].modules for each in providers[module]}
        assert sought == {Requirement(line).name for line in PROJECT["optional-dependencies"][name]}


def test_the_core_of_the_tests_names_files_that_exist():
    lines = (ROOT / "tests/core.txt").read_text("utf-8").splitlines()
    assert [line for line in lines if not (ROOT / line.removeprefix("--deselect=").partition("::")[0]).exists()] == []
