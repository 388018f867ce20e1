"""Groups of options that several commands take.

A group is a function whose parameters are typer options, and which returns fields of a JSON request.
`add_option_groups` puts those options in place of one parameter of a command, which then receives the fields:

    @add_option_groups(position=position_options)
    def command(card: str, position: Fields, as_json: common.Json = False) -> None: ...
"""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Any

Fields = dict[str, Any]
Command = Callable[..., None]


def add_option_groups(**groups: Callable[..., Fields]) -> Callable[[Command], Command]:
    """Replace each named parameter of a command with the options of a group."""
    members = {name: signature(group).parameters for name, group in groups.items()}

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**given: Any) -> None:
            for name, group in groups.items():
                given[name] = group(**{option: given.pop(option) for option in members[name]})
            command(**given)

        spliced = [
            parameter.replace(kind=Parameter.KEYWORD_ONLY)
            for name, own in signature(command).parameters.items()
            for parameter in (members[name].values() if name in members else [own])
        ]
        run.__signature__ = Signature(spliced)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in spliced}
        return run

    return decorate


def drop_unset(**fields: Any) -> Fields:
    """Keep the fields that were given, which are those that are neither None nor an empty collection."""
    return {name: value for name, value in fields.items() if value is not None and value not in ([], {})}


def merge_fields(*groups: Fields) -> Fields:
    """Merge the fields of several groups into one request. Nested objects, such as `partner`, are merged too."""
    request: Fields = {}
    for group in groups:
        for name, value in group.items():
            request[name] = request.get(name, {}) | value if isinstance(value, dict) else value
    return request
