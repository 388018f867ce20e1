"""Help screens that label no flag with a Python type, as Typer does with `<bool>`."""

from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup


def _unlabel_flags(parameters: list[Any]) -> list[Any]:
    for parameter in parameters:
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    return parameters


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _unlabel_flags(super().get_params(ctx))


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _unlabel_flags(super().get_params(ctx))


def use_plain_help(app: typer.Typer) -> typer.Typer:
    """Give the app and all its commands such help screens, and return it."""
    app.info.cls = _Group
    for command in app.registered_commands:
        command.cls = _Command
    for group in app.registered_groups:
        if group.typer_instance:
            use_plain_help(group.typer_instance)
    return app
