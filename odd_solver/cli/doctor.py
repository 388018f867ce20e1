"""`odd-solver doctor`."""

import sys
from collections.abc import Callable
from importlib import import_module

import typer

from odd_solver import __version__, solve
from odd_solver.cli import installer
from odd_solver.cli.version import describe_system, find_version
from odd_solver.placement import kernel
from odd_solver.placement.engines import CPSAT_PLATFORMS, Engine, has_cpsat
from odd_solver.tabletop.display.text import align_columns, indent, join_paragraphs
from odd_solver.tabletop.extras import EXTRAS, has_extra
from odd_solver.tabletop.operation import Reply
from odd_solver.terminal.common import Json, print_json

_COMPILERS = {
    "win32": 'the Build Tools for Visual Studio, with "Desktop development with C++"',
    "darwin": "Apple's compiler, with xcode-select --install",
    "linux": "a C++20 compiler and Python's headers, on Debian or Ubuntu with sudo apt install g++ python3-dev",
}


class Finding(Reply, frozen=True):
    """Whether one part works. If it does not, `problem` says why, and `advice` leads up to the `command` that helps."""

    name: str
    purpose: str
    works: bool = True
    problem: str | None = None
    advice: str | None = None
    command: str | None = None


def doctor(as_json: Json = False) -> None:
    """Try each engine and extra, and say how to get those that are missing.

    The exit status is 1 if neither engine can solve a roll.
    """
    engines, extras = [_check_kernel(), _check_cpsat()], [_check_extra(name) for name in EXTRAS]
    names = ["ortools", *map(installer.name_library, installer.list_requirements())]
    libraries = {name: find_version(name) for name in sorted(names)}
    if as_json:
        about = {"version": __version__, "system": describe_system(), "libraries": libraries}
        print_json(about | {"engines": engines, "extras": extras})
    else:
        print(_describe_findings(engines, extras, libraries))
    if not any(engine.works for engine in engines):
        raise typer.Exit(1)


def _check_kernel() -> Finding:
    purpose = "the C++ kernel, for speed, chance, odds and advice"
    problem = kernel.find_problem() or _find_failure(lambda: _solve_roll("search"))
    if not problem:
        return Finding("search", purpose)
    advice = f"Install {_COMPILERS.get(sys.platform, 'a C++20 compiler')}. Then run:"
    return Finding("search", purpose, False, problem, advice, installer.write_rebuild_command())


def _check_cpsat() -> Finding:
    purpose = "OR-Tools, for your own constraints and oversized positions"
    problem = _find_failure(lambda: _solve_roll("cpsat")) if has_cpsat() else "is not installed"
    if not problem:
        return Finding("cpsat", purpose)
    advice = f"{CPSAT_PLATFORMS}. Elsewhere, run:"
    return Finding("cpsat", purpose, False, problem, advice, installer.write_install_command(["ortools"], has_cpsat()))


def _check_extra(name: str) -> Finding:
    extra, installed = EXTRAS[name], has_extra(name)
    problem = _find_failure(lambda: [*map(import_module, extra.modules)]) if installed else "is not installed"
    if not problem:
        return Finding(name, extra.purpose)
    command = installer.write_install_command(installer.list_requirements(name) or [f".[{name}]"], installed)
    return Finding(name, extra.purpose, False, problem, "Run:", command)


def _find_failure(attempt: Callable[[], object]) -> str | None:
    try:
        attempt()
    except Exception as error:  # A broken library may raise anything.
        return f"fails ({type(error).__name__}: {error})"
    return None


def _solve_roll(engine: Engine) -> None:
    """Solve a roll whose best plan is known."""
    # There is no time limit, since the first import of OR-Tools can use it up on a slow machine.
    plan = solve("goblin with 2 doors, S5 S3 S2 S1 A4 A2 M4, crushing blow", engine=engine, time_limit=None)
    if (plan.damage, plan.time) != (0, 1):
        raise AssertionError(f"the best plan of a known roll came out as {plan.summary}")


def _describe_findings(engines: list[Finding], extras: list[Finding], libraries: dict[str, str]) -> str:
    findings = engines + extras
    rows = indent(align_columns([[each.name, "works" if each.works else "NO", each.purpose] for each in findings]))
    remedies = [
        [f"The {kind} '{each.name}' {each.problem}. {each.advice}", f"  {each.command}"]
        for kind, group in (("engine", engines), ("extra", extras))
        for each in group
        if not each.works
    ]
    return join_paragraphs(
        [f"odd-solver {__version__}, {describe_system()}", ", ".join(map(" ".join, libraries.items()))],
        ["Engines", *rows[: len(engines)], "Extras", *rows[len(engines) :]],
        *remedies,
    )
