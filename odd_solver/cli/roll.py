"""What `solve` and `check` share: the dice and the card as arguments, questions at the terminal, and pictures."""

import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
import typer

from odd_solver.cli.groups import Fields, drop_unset, merge_fields
from odd_solver.cli.options import complete_names
from odd_solver.placement.solution import Solution
from odd_solver.rules.dice import parse_dice
from odd_solver.rules.position import Position
from odd_solver.rules.setup import Setup, build_position
from odd_solver.rules.words.requests import Reading, expand_text, is_card, is_sentence
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.display.png import save_picture
from odd_solver.tabletop.errors import BadDice, BadRequest, OddSolverError
from odd_solver.tabletop.names import escape_controls

T = TypeVar("T")

Words = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="DICE CARD",
        help='The roll, then the encounter card: "S5 S3 A4" goblin. Colours are S, A, M and H, or yellow, pink, blue '
        'and black. Or the whole position in a sentence: "mage, ogre, 5 3 yellow, 4 pink, 3 health".',
        autocompletion=complete_names("cards"),
        show_default=False,
    ),
]
SvgFile = Annotated[
    Path | None, typer.Option("--svg", metavar="FILE", help="Also draw the plan in this .svg or .png file.")
]


def read_arguments(words: Sequence[str] | None, *groups: Fields) -> Reading:
    """The fields that a command's arguments and groups of options state. The arguments may be a sentence."""
    fields = merge_fields(*groups)
    has_foe = bool(fields.keys() & {"boss", "boxes"})
    dice, name = _split_dice_and_name(list(words or ()), has_foe)
    sentence, cards = " ".join(words or ()), fields.get("cards")
    if is_sentence(" ".join(dice) if is_card(" ".join(name), cards) else sentence, cards):
        return expand_text(fields | {"text": sentence}, Setup)
    if not name and not has_foe:
        parse_dice(dice, "roll")
        raise BadRequest('name the card after the dice, as in: "S5 S3 A4" goblin; or give --boss or --box')
    return Reading(drop_unset(roll=" ".join(dice) or None, card=" ".join(name) or None) | fields)


def _split_dice_and_name(words: list[str], has_foe: bool) -> tuple[list[str], list[str]]:
    """The words that spell dice, even wrongly, and those that name a card. Either may come first, quoted or not."""
    if _are_dice(words):
        return words, []
    valued = [index for index, word in enumerate(words) if re.search("[0-9]", word)]
    if valued and valued[0] and _are_dice(words[valued[0] :]):
        return words[valued[0] :], words[: valued[0]]
    cut = valued[-1] + 1 if valued else 0
    if cut == len(words) and not has_foe and re.search(r"[^\W\d]{3}", words[-1]):
        cut -= 1  # A name with a digit, such as goblin-1.
    return words[:cut], words[cut:]


def _are_dice(words: list[str]) -> bool:
    try:
        parse_dice(words)
    except BadDice:
        return False
    return True


def build_stated_position(fields: Fields) -> Position:
    """The position among a request's fields."""
    return build_position(convert({name: fields[name] for name in fields if name in Setup.__struct_fields__}, Setup))


def parse_typed_steps(fields: Fields, texts: Sequence[str]) -> list[Any]:
    """Typed steps from a request's position, as JSON data."""
    from odd_solver.cli.typed_steps import read_typed_steps

    return list(msgspec.json.decode(msgspec.json.encode(read_typed_steps(build_stated_position(fields), texts)[0])))


def is_at_terminal() -> bool:
    """Whether there is a person to ask."""
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def ask(prompt: str, read: Callable[[str], T]) -> T | None:
    """Ask until `read` takes the answer. None if the person gives an empty line, `q` or the end of input."""
    while True:
        try:
            text = input(prompt).strip()
            return None if text.lower() in ("", "q", "quit") else read(text)
        except EOFError:
            print()
            return None
        except (OddSolverError, UnicodeError) as error:
            print(escape_controls(str(error)))


def draw(plan: Solution, path: Path | None) -> None:
    """Write a plan's picture, if a file was named."""
    if path:
        from odd_solver.placement.display.pictures import plan_svg

        save_picture(path, plan_svg(plan))
