"""The kernel's C++ keeps to its layers, and agrees with its Python wrapper."""

import re
from importlib import import_module
from pathlib import Path

import pytest

from odd_solver.placement.kernel import calls
from tests.support.engines import needs_kernel

SOURCES = Path(__file__).parents[3] / "odd_solver/placement/kernel/src"
LAYERS = ["core", "cover", "relaxation", "moves", "chance", "estimate", "api"]
MAY_INCLUDE = {folder: {*LAYERS[: index + 1]} for index, folder in enumerate(LAYERS)}
MAY_INCLUDE |= {"tables": {"core", "tables"}, "api": {*LAYERS, "tables"}}


def test_each_folder_includes_only_the_layers_below_it():
    included = {}
    for path in SOURCES.glob("*/*"):
        names = re.findall(r'#include "([^/"]*)', path.read_text())
        included.setdefault(path.parent.name, set()).update(names)
    assert {folder: names - MAY_INCLUDE[folder] for folder, names in included.items()} == {
        folder: set() for folder in MAY_INCLUDE
    }


def test_the_kind_of_an_effect_is_only_ever_switched_on():
    comparing = [
        path.name
        for path in SOURCES.glob("*/*")
        if re.search(r"[=!<>]= Effect::(?!SAME_|ANY_)[A-Z]{3}", path.read_text())
    ]
    assert comparing == []


@needs_kernel
@pytest.mark.parametrize("name", ["BOX_CAPACITY", "SKILL_CAPACITY", "SUPPLY_CAPACITY"])
def test_python_knows_what_the_kernel_holds(name):
    assert getattr(calls, name) == getattr(import_module("odd_solver.placement.kernel._kernel"), name)


@needs_kernel
@pytest.mark.parametrize(
    ("text", "cause"), [(b"", "cut short"), (b'{"question":{', "cut short"), (b"]", "bracket"), (b"{}", "question")]
)
def test_a_request_that_cannot_be_read_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        import_module("odd_solver.placement.kernel._kernel").answer(text, None, bool)
