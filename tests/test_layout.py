"""The packages import each other in one direction, and the heavy libraries load only when used."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import odd_solver

ROOT = Path(odd_solver.__file__).parent
DUNGEON = ["tabletop", "rules", "placement", "odds", "game", "advisor"]
SISTERS = ["karak", "boss_monster"]
FRONT = ["render", "service", "cli"]


def allowed(package):
    if package in SISTERS:
        return {"tabletop", package}
    order = DUNGEON + SISTERS + FRONT
    return set(order[: order.index(package) + 1])


def imports(node, drawing=False):
    """The packages that code imports, but for `render` inside the methods by which a value shows itself."""
    names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
    if isinstance(node, ast.ImportFrom):
        names = [f"{node.module}.{alias.name}" for alias in node.names]
    for top, package, *_ in (name.split(".") for name in names if "." in name):
        if top == "odd_solver" and package != "__version__" and not (drawing and package == "render"):
            yield package
    for child in ast.iter_child_nodes(node):
        yield from imports(child, drawing or getattr(node, "name", "") in ("__str__", "_repr_svg_"))


@pytest.mark.parametrize("package", DUNGEON + SISTERS + FRONT)
def test_imports_point_one_way(package):
    files = list((ROOT / package).rglob("*.py"))
    found = {(path.name, other) for path in files for other in imports(ast.parse(path.read_text(encoding="utf-8")))}
    assert found
    assert {(name, other) for name, other in found if other not in allowed(package)} == set()


def test_a_solve_on_the_kernel_loads_no_heavy_library():
    script = "import sys, odd_solver; odd_solver.solve('S5 A4', 'goblin', engine='search'); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "odd_solver.placement.kernel._kernel" in loaded
    assert loaded & {"ortools", "networkx", "numpy", "joblib", "rich", "typer", "fastapi"} == set()
