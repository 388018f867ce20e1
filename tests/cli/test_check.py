"""`check`, and steps as people type them."""

import json

import pytest

from odd_solver import position, solve
from odd_solver.cli.typed_steps import read_typed_steps
from odd_solver.rules.steps import Place, Rolled, Trade, Use
from odd_solver.tabletop.errors import OddSolverError
from tests.support import requests
from tests.support.command_line import GOBLIN
from tests.support.requests import ask, cases, needs_kernel, place

SKILLS = ["crushing-blow", "cleave", "backstab", "dodge", "mana-fountain", "lucky-familiar"]
START = position("S5 S3 A4", "goblin", skills=SKILLS, partner={"roll": "M2", "hero": "mage"})


def test_it_grades_typed_steps(run):
    out = run(f"check {GOBLIN} --steps '3: A4; S5 S3 on 0'").out
    assert "Result: 3 damage, 1 time" in out
    assert out.endswith("Loss: 300 (+3 damage).\n")


def test_json_is_the_reply_of_batch(run):
    reply = json.loads(run(f"check {GOBLIN} --steps '0: S5 S3' --steps '3: A4' --json").out)
    assert reply == ask("check", requests.GOBLIN, steps=[place(0, "S5 S3"), place(3, "A4")])


def test_at_a_terminal_it_asks_for_the_steps(run):
    typed = ["0: S5 S3", "undo", "1: S3", "crushing blow pay S1", "0: S6 S2", "1: S3; 3: A4; 4: S5", ""]
    out = run(f"check {GOBLIN}", *typed).out
    assert "armor comes first" in out
    assert out.endswith("Perfect: no plan is better.\n")
    assert "give your steps with --steps" in run(f"check {GOBLIN}").err


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("1. Place S5 on box 0 (wide armor S4)", [Place(0, ("S5",))]),
        ("2. Place S3 on the yellow 3\ns5 on yellow 4", [Place(0, ("S5",)), Place(1, ("S3",))]),
        ("blow pay S3", [Use("crushing-blow", ("S3",), get=("S6",))]),
        ("box 0 = 5s", [Place(0, ("S5",))]),
        ("1: S3\nPlace S5 on box 0", [Place(0, ("S5",)), Place(1, ("S3",))]),
        ("TRADE s5, a4", [Trade(("S5", "A4"), ("H4",))]),
        ("trade S5 pM2 for pH2", [Trade(("S5", "pM2"), ("pH2",))]),
        ("Crushing Blow pay S3", [Use("crushing-blow", ("S3",), get=("S6",))]),
        ("dodge", [Use("dodge", ("A4",))]),
        ("use mana fountain", [Use("mana-fountain", get=("M6:spell",))]),
        ("cleave pay S3 turn A4", [Use("cleave", ("S3",), ("A4",), ("A5",))]),
        ("lucky familiar reroll S3", [Use("lucky-familiar", give=("S3",), roll="S")]),
        ("partner power transfer gain A1", [Use("power-transfer", get=("A1",), by="partner")]),
        ("backstab; rolled 26", [Use("backstab", ("A4",), roll="S S"), Rolled(("S2", "S6"))]),
    ],
)
def test_what_the_rules_settle_may_be_left_out(text, steps):
    assert read_typed_steps(START, [text])[0] == steps


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("crushing blow", "several ways"),
        ("cleave pay S3", "several ways"),
        ("crushing blow pay A4", "it costs 1 S die"),
        ("crushing blow pay S3 pay S5", "twice"),
        ("cleeve pay S3", "did you mean 'cleave'"),
        ("S5 0", "cannot read the step"),
        ("???", "cannot read the step"),
        ("place S5", "as dice on a box"),
        ("A4 on pink 4", "fits more than one box"),
        ("9: S5", "no box 9"),
        ("trade", "name the dice"),
        ("discard", "name the dice"),
        ("dodge option x", "expected a number"),
        ("rolled S3", "no dice are being rolled"),
        ("backstab; rolled 3", "a value for each of S S"),
    ],
)
def test_a_step_that_is_unclear_or_illegal_is_refused(text, cause):
    with pytest.raises(OddSolverError, match=cause):
        read_typed_steps(START, [text])


@needs_kernel
def test_the_lines_of_a_printed_plan_can_be_pasted_back():
    for case in cases("skills")[::3] + cases("chance")[::5]:
        plan = solve(**{name: value for name, value in case["request"].items() if name not in ("op", "id")})
        printed = str(plan).split("\n\n")[1].replace("No steps.", "")
        assert read_typed_steps(plan.position, [printed])[1] == plan.final, printed
