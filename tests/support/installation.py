"""Runs Python as if parts of the installation were missing."""

import subprocess
import sys

KERNEL = "odd_solver.placement.kernel._kernel"


def run_without(modules, script, *arguments):
    """Run a script in a new process, in which these modules cannot be found."""
    hide = f"import sys; sys.modules.update(dict.fromkeys({list(modules)!r}))\n"
    return subprocess.run([sys.executable, "-c", hide + script, *arguments], capture_output=True, text=True)


def run_command_without(modules, *arguments):
    """Run `odd-solver` in the same way."""
    return run_without(modules, "from odd_solver.cli import main; main()", *arguments)
