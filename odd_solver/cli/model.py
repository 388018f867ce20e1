"""`odd-solver model`."""

import tempfile
from pathlib import Path
from typing import Annotated

import typer

from odd_solver.cli import options, roll, sentences
from odd_solver.cli.groups import Fields, add_option_groups
from odd_solver.placement.engines import list_rolling_skills
from odd_solver.rules.display.text import format_position
from odd_solver.service.question import Question
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.errors import BadFile
from odd_solver.tabletop.files import write_atomically
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.names import escape_controls

OutFile = Annotated[
    Path | None,
    typer.Option(
        "--out",
        metavar="FILE",
        help="Write the program to this file instead, in CP-SAT's own format: as text if the name ends in 'txt'.",
    ),
]


@add_option_groups(
    position=options.position_options,
    table=options.table_options,
    progress=options.progress_options,
    weights=options.weight_options,
    constraints=options.constraint_options,
)
def model(
    words: roll.Words = None,
    *,
    position: Fields,
    table: Fields,
    progress: Fields,
    weights: Fields,
    constraints: Fields,
    played: options.Played = None,
    out: OutFile = None,
) -> None:
    """A roll as a constraint program, with each constraint under the rule that it states.

    Effects that roll dice are left out.

    Try: odd-solver model "S5 S3 S2 S1 A4 A2 M4" goblin --open-doors 2
    """
    reading = roll.read_arguments(words, position, table, progress, weights, constraints)
    sentences.print_reading(reading)
    fields = reading.fields
    if played:
        fields["played"] = roll.parse_typed_steps(fields, played)
    question: Question = convert(fields, Question)
    start, goal, _ = question.to_problem(Limit())
    from odd_solver.cpsat import Model

    program = Model(start, weights=goal.weights, constraints=goal.constraints)
    print(format_position(start), end="\n\n")
    if left_out := list_rolling_skills(start):
        print(f"The program leaves out the effects that roll dice: {escape_controls(', '.join(left_out))}.\n")
    if out is None:
        print(program)
        return
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, "model.txt" if out.name.endswith("txt") else "model.pb")
        if not program.cp.export_to_file(str(draft)):
            raise BadFile(f"cannot write a draft of {out} in {folder}")
        write_atomically(out, draft.read_bytes())
    print(f"The program is written to {escape_controls(str(out))}.")
