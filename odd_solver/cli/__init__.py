"""Commands: parse, call, print."""

from odd_solver.cli.app import main

__all__ = ["main"]
