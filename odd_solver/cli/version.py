"""`odd-solver --version`."""

import platform
from importlib.metadata import version

from odd_solver import __version__
from odd_solver.placement import kernel


def describe_versions() -> str:
    """State the package's version, and the rest of what a bug report needs."""
    engines = f"C++ kernel {'built' if kernel.is_available() else 'not built'}, OR-Tools {version('ortools')}"
    return f"odd-solver {__version__}\n{engines}, Python {platform.python_version()} on {platform.platform()}"
