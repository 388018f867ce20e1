"""The optional parts of an installation, and how to get one that is missing."""

from importlib.util import find_spec
from typing import NamedTuple

from odd_solver.tabletop.errors import Unsupported


class Extra(NamedTuple):
    """What an extra is for, and the modules that it brings."""

    purpose: str
    modules: tuple[str, ...]


EXTRAS = {
    "server": Extra("the page and the HTTP service", ("fastapi", "starlette", "uvicorn")),
    "png": Extra("pictures as PNG", ("resvg_py", "font_roboto")),
    "dask": Extra("simulations on a cluster", ("distributed",)),
    "gym": Extra("the Gymnasium environment", ("gymnasium",)),
}


def has_extra(name: str) -> bool:
    """Whether the libraries of an extra are installed. This does not import them."""
    return all(find_spec(module) for module in EXTRAS[name].modules)


def tell_how_to_get(name: str) -> str:
    """Say how to install an extra. The double quotes suit every shell, also those of Windows."""
    return f'run pip install ".[{name}]" in a clone, or the command that `odd-solver doctor` gives'


def refuse_without_extra(name: str, what: str) -> Unsupported:
    """Make the error for `what`, which needs an extra that is missing."""
    return Unsupported(f"{what} needs the '{name}' extra; {tell_how_to_get(name)}")
