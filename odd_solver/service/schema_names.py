"""The names of the types in the JSON Schemas, which become the names of classes in generated clients.

A name depends only on its own class, so adding an operation or moving a module does not rename any other.
"""

import re
from collections.abc import Iterable
from typing import Any, get_args, get_origin

from msgspec import inspect, structs

_SISTER_GAMES = ("karak", "boss_monster")

# The classes whose own name is that of another class, or of one that JavaScript has built in.
_RENAMED = {
    "game.actions.Feat": "GameFeat",
    "game.setup.HeroSetup": "GameHeroSetup",
    "preroll.results.Keep": "PrerollKeep",
    "rules.effects.Set": "SetEffect",
}


def name_request(op: str) -> str:
    """Name the type of an operation's request: `odds.boss_round` has `OddsBossRoundRequest`."""
    return f"{_to_pascal_case(op)}Request"


def name_reply(op: str) -> str:
    """Name the type of an operation's reply."""
    return f"{_to_pascal_case(op)}Reply"


def name_class(shape: Any) -> str:
    """Name a class, with the game in front if it belongs to a sister game: Karak's `State` is `KarakState`.

    A generic class is named after its argument, as in `CardEntry`, or if that is a union of a game's actions, after
    the game, as in `GameChoice`.
    """
    if (generic := get_origin(shape)) is not None:
        argument = get_args(shape)[-1]
        if isinstance(argument, type):
            return name_class(argument) + str(generic.__name__)
        packages = {_find_package(member) for member in get_args(argument)}
        game = next((game for game in (*_SISTER_GAMES, "game") if game in packages), "")
        return _to_pascal_case(game) + str(generic.__name__)
    game = package if (package := _find_package(shape)) in _SISTER_GAMES else ""
    path = f"{shape.__module__}.{shape.__name__}".removeprefix("odd_solver.")
    return _RENAMED.get(path, _to_pascal_case(game) + str(shape.__name__))


def list_classes(shapes: Iterable[Any]) -> list[Any]:
    """List the structs, named tuples and enums that these types are made of."""
    found: dict[Any, None] = {}
    waiting: list[Any] = [inspect.multi_type_info(shapes)]
    while waiting:
        part = waiting.pop()
        if isinstance(part, tuple):
            waiting.extend(part)
        elif isinstance(part, inspect.Type | inspect.Field) and getattr(part, "cls", None) not in found:
            if hasattr(part, "cls"):
                found[part.cls] = None
            waiting.extend(structs.astuple(part))
    return list(found)


def _find_package(shape: Any) -> str:
    return str(shape.__module__).removeprefix("odd_solver.").partition(".")[0]


def _to_pascal_case(name: str) -> str:
    return "".join(word.capitalize() for word in re.split(r"[._]", name))
