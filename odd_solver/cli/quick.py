"""Reads a well-formed command line without building typer's parser.

That loads pydantic, and takes longer than all the rest of `odd-solver solve`. The options come from the same
declarations, and whatever is not plain sailing (help, a mistake, a range, a callback) is still left to typer.
"""

import argparse
from collections.abc import Callable, Sequence
from inspect import Parameter, signature
from pathlib import Path
from types import UnionType
from typing import Any, NoReturn, get_args, get_origin

from typer.models import ArgumentInfo


class _NotPlain(Exception):
    pass


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise _NotPlain


def read_plainly(command: Callable[..., None], words: Sequence[str]) -> dict[str, Any] | None:
    """The arguments for a command whose parameters all have defaults, or None if typer has to read these words."""
    if "--" in words:
        return None
    parameters = signature(command).parameters.values()
    parser = _Parser(add_help=False, allow_abbrev=False, argument_default=argparse.SUPPRESS, usage="")
    for parameter in parameters:
        _declare(parser, parameter)
    try:
        given = vars(parser.parse_intermixed_args(words))
    except _NotPlain:
        return None
    return {each.name: each.default for each in parameters} | {name: given[name] for name in given if given[name] != []}


def _declare(parser: argparse.ArgumentParser, parameter: Parameter) -> None:
    shape, info = get_args(parameter.annotation)
    shape = get_args(shape)[0] if isinstance(shape, UnionType) else shape
    many = get_origin(shape) is list
    kind = get_args(shape)[0] if many else shape
    # Inside `Annotated`, typer keeps an option's first flag as its `default`.
    flags = [flag for flag in (info.default, *(info.param_decls or ())) if isinstance(flag, str)]
    if kind not in (str, int, float, bool, Path) or (info.min, info.max, info.callback) != (None, None, None):
        return
    if isinstance(info, ArgumentInfo):
        parser.add_argument(parameter.name, type=kind, nargs="*" if many else "?", default=parameter.default)
        return
    reading: dict[str, Any] = {"type": kind, "action": "append" if many else "store"}
    reading = {"action": "store_true"} if kind is bool else reading
    parser.add_argument(*flags or [f"--{parameter.name.replace('_', '-')}"], dest=parameter.name, **reading)
