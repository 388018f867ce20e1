"""The packages import each other in one direction, without circles, and heavy libraries load only when used."""

import ast
import subprocess
import sys
from pathlib import Path

import networkx
import pytest

import odd_solver

ROOT = Path(odd_solver.__file__).parent
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix("__init__").strip("."): path
    for path in ROOT.rglob("*.py")
}
SOLVER = ["tabletop", "rules", "placement"]
GAMES = [*SOLVER, "preroll", "game", "advisor", "karak", "boss_monster"]

# What each package may import beside itself. The longest name that fits a module counts. "" is the top of the package.
MAY_IMPORT = {
    "tabletop": [],
    "rules": ["tabletop"],
    "placement": SOLVER,
    "cpsat": SOLVER,
    "render": SOLVER,
    "preroll": SOLVER,
    "game": SOLVER,
    "advisor": [*SOLVER, "preroll", "game"],
    "karak": ["tabletop"],
    "karak.cli": ["tabletop", "terminal", "karak"],
    "boss_monster": ["tabletop"],
    "boss_monster.cli": ["tabletop", "terminal", "boss_monster"],
    "service": [*GAMES, ""],
    "terminal": ["tabletop"],
    "web": ["tabletop", "service", ""],
    "server": [*GAMES, "service", "web", ""],
    "": [*SOLVER, "preroll", "game", "advisor"],
}
MAY_IMPORT["cli"] = [*MAY_IMPORT]
MAY_IMPORT["__main__"] = ["cli"]

# Where each library may be imported.
TERMINAL = ["terminal", "cli", "karak.cli", "boss_monster.cli", "advisor.fitting.__main__"]
LIBRARIES = {
    "ortools": ["placement.cpsat", "cpsat"],
    "joblib": ["tabletop.workers"],
    "distributed": ["tabletop.cluster"],
    "portalocker": ["tabletop.files"],
    "jax": ["advisor.fitting.training"],
    "optax": ["advisor.fitting.training"],
    "gymnasium": ["game.environment"],
    "numpy": ["advisor", "game.environment"],
    "networkx": ["karak", "boss_monster"],
    "resvg_py": ["tabletop.display.png"],
    "rich": TERMINAL,
    "typer": TERMINAL,
    "fastapi": ["server"],
    "starlette": ["server"],
    "uvicorn": ["server"],
}


def is_within(module, package):
    return f"{module}.".startswith(f"{package}.")


def find_package(module):
    return max((package for package in MAY_IMPORT if is_within(module, package)), key=len, default=module)


def list_imports(node, drawing=False):
    """Each dotted name that the code imports, and whether it does so in a method by which a value shows itself."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, drawing) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        assert not node.level, "imports are absolute"
        yield from ((f"{node.module}.{alias.name}", drawing) for alias in node.names)
    for child in ast.iter_child_nodes(node):
        yield from list_imports(child, drawing or getattr(node, "name", "") in ("__str__", "_repr_svg_"))


IMPORTS = {module: list(list_imports(ast.parse(path.read_text(encoding="utf-8")))) for module, path in FILES.items()}


@pytest.fixture(scope="module")
def graph():
    """Which of our modules imports which, leaving out a value's import of its own package's display."""
    found = networkx.DiGraph()
    for module, imports in IMPORTS.items():
        for name, drawing in imports:
            top, _, inner = name.partition(".")
            target = inner if inner in FILES else inner.rpartition(".")[0]
            owners = (module.partition(".")[0], module.rpartition(".")[0])
            if top == "odd_solver" and not (drawing and any(is_within(target, f"{own}.display") for own in owners)):
                found.add_edge(module, target)
    assert len(found) > 200
    return found


def test_imports_point_one_way(graph):
    def is_allowed(module, target):
        return find_package(target) in (find_package(module), *MAY_IMPORT[find_package(module)])

    assert [edge for edge in graph.edges if not is_allowed(*edge)] == []


def test_there_is_no_import_circle(graph):
    assert [sorted(circle) for circle in networkx.strongly_connected_components(graph) if len(circle) > 1] == []


@pytest.mark.parametrize(
    ("package", "other"),
    [
        ("placement.cpsat.model", "placement.cpsat.search"),
        ("placement.cpsat", "placement.kernel"),
        ("placement.kernel", "placement.cpsat"),
    ],
)
def test_the_parts_of_the_solver_stay_apart(graph, package, other):
    inside = [module for module in graph if is_within(module, package)]
    assert inside
    reached = set().union(*(networkx.descendants(graph, module) for module in inside))
    assert [module for module in reached if is_within(module, other)] == []


@pytest.mark.parametrize("library", LIBRARIES)
def test_a_library_is_imported_only_where_it_belongs(library):
    users = [module for module, imports in IMPORTS.items() if any(is_within(name, library) for name, _ in imports)]
    assert users
    assert [module for module in users if not any(is_within(module, home) for home in LIBRARIES[library])] == []


def test_no_function_hides_a_module():
    for package, imports in IMPORTS.items():
        if FILES[package].name == "__init__.py":
            prefix = f"{package}." if package else ""
            exported = {name.rpartition(".")[2] for name, _ in imports if name.removeprefix("odd_solver.") not in FILES}
            assert [name for name in exported if prefix + name in FILES] == [], package


def test_a_solve_on_the_kernel_loads_no_heavy_library():
    script = "import sys, odd_solver; odd_solver.solve('S5 A4', 'goblin', engine='search'); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "odd_solver.placement.kernel._kernel" in loaded
    assert loaded & set(LIBRARIES) == set()
