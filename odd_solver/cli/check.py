"""`odd-solver check`."""

from typing import Annotated

import typer

from odd_solver.cli import options, roll, sentences
from odd_solver.cli.groups import Fields, add_option_groups
from odd_solver.cli.typed_steps import EXAMPLES, read_typed_steps
from odd_solver.placement.display.text import format_grade
from odd_solver.placement.grading import grade_steps
from odd_solver.rules.completion import complete_steps
from odd_solver.rules.display.text import format_position
from odd_solver.rules.position import Position
from odd_solver.service.encounter import CheckRequest, make_check_reply
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.limits import Limit
from odd_solver.terminal import common


@add_option_groups(
    position=options.position_options,
    table=options.table_options,
    progress=options.progress_options,
    weights=options.weight_options,
    search=options.search_options,
)
def check(
    words: roll.Words = None,
    *,
    position: Fields,
    table: Fields,
    progress: Fields,
    weights: Fields,
    search: Fields,
    steps: Annotated[
        list[str] | None,
        typer.Option(
            "--steps",
            metavar="STEPS",
            help=f"Your steps, with semicolons or repeated: {EXAMPLES}.",
            show_default="ask for them",
        ),
    ] = None,
    svg: roll.SvgFile = None,
    as_json: common.Json = False,
) -> None:
    """Grade your own placement against the best one.

    Try: odd-solver check "S5 S3 A4" goblin --steps "0: S5; 1: S3; 2: A4"
    """
    reading = roll.read_arguments(words, position, table, progress, weights, search)
    sentences.print_reading(reading, as_json)
    fields = reading.fields
    texts = steps if steps is not None else _ask_for_steps(roll.build_stated_position(fields))
    request: CheckRequest = convert(fields | {"steps": roll.parse_typed_steps(fields, texts)}, CheckRequest)
    start, goal, planner = request.to_problem(Limit())
    grade = grade_steps(start, complete_steps(start, request.steps)[0], goal, planner)
    roll.draw(grade.played, svg)
    if as_json:
        sentences.print_reply(make_check_reply(request, grade, planner), reading)
    else:
        print(format_grade(grade))


def _ask_for_steps(start: Position) -> list[str]:
    """Steps from a person at the terminal, who sees the position after each."""
    if not roll.is_at_terminal():
        raise BadRequest(f"give your steps with --steps, as in {EXAMPLES}")
    texts: list[str] = []

    def take(text: str) -> Position:
        tried = texts[:-1] if text.lower() in ("u", "undo") else [*texts, text]
        position = start
        for line in tried:
            _, position = read_typed_steps(position, [line])
        texts[:] = tried
        return position

    print(f"{format_position(start)}\n\nType steps such as {EXAMPLES}.\n'undo' takes one back; an empty line ends.")
    while (position := roll.ask("> ", take)) is not None:
        print(f"{format_position(position)}\n")
    print()
    return texts
