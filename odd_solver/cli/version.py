"""`odd-solver --version`."""

import platform
from importlib.metadata import PackageNotFoundError, version

from odd_solver import __version__
from odd_solver.placement import kernel


def find_version(library: str) -> str:
    """Find the installed version of a library, or say that there is none."""
    try:
        return version(library)
    except PackageNotFoundError:
        return "not installed"


def describe_system() -> str:
    """State the version of Python, the operating system and the machine."""
    return f"Python {platform.python_version()} on {platform.platform()}"


def describe_versions() -> str:
    """State the package's version, and the rest of what a bug report needs."""
    engines = f"C++ kernel {kernel.find_problem() or 'built'}, OR-Tools {find_version('ortools')}"
    return f"odd-solver {__version__}\n{engines}, {describe_system()}"
