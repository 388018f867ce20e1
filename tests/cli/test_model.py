"""`odd-solver model`."""

import json
from pathlib import Path

import pytest
from google.protobuf import text_format
from ortools.sat import cp_model_pb2
from ortools.sat.python import cp_model

from tests.support.command_line import GOBLIN


def test_the_constraints_stand_under_the_rules_that_they_state(run):
    status, out, err = run(f"model {GOBLIN}")
    sections = {block.splitlines()[0]: block for block in out.split("\n\n")}
    armor = next(block for title, block in sections.items() if "R18" in title)
    assert (status, err) == (0, "")
    assert "covered[4] <= all_armor_covered" in armor
    assert "damage = 4 - covered[1] - covered[3] - 2 covered[4]" in out


def solve_with_plain_ortools(path):
    text = path.read_text() if path.suffix == ".txt" else None
    if text is None:
        text = text_format.MessageToString(cp_model_pb2.CpModelProto.FromString(path.read_bytes()))
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    model.proto.parse_text_format(text)
    solver.parameters.num_workers, solver.parameters.catch_sigint_signal = 1, False
    assert solver.solve(model) == cp_model.OPTIMAL
    return solver.objective_value


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        (GOBLIN, "goblin.pb.txt"),
        (f"{GOBLIN} --weight time=300 --keep S5 --deck 0 --stairs 2", "goblin.pb"),
        ('"S6 S5 A6 M6 M5 H6" --boss dragon --boss-damage 5 --health 4 --tokens 2', "dragon.txt"),
    ],
)
def test_plain_ortools_solves_the_file_to_the_cost_of_solve(run, arguments, name):
    assert run(f"model {arguments} --out {name}").status == 0
    assert (
        solve_with_plain_ortools(Path(name)) == json.loads(run(f"solve {arguments} --engine cpsat --json").out)["cost"]
    )


def test_it_names_what_it_leaves_out(run):
    assert "leaves out the effects that roll dice: backstab." in run('model "S5 A1" goblin --skill backstab').out


def test_a_file_that_cannot_be_written_is_an_error(run):
    status, _, err = run(f"model {GOBLIN} --out missing/goblin.txt")
    assert status == 2
    assert "cannot write missing/goblin.txt" in err
