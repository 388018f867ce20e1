import json
import re
from pathlib import Path

import pytest

from odd_solver import solve
from tests.support import requests
from tests.support.command_line import GOBLIN
from tests.support.requests import ask, needs_cpsat, needs_kernel

BACKSTAB = '"S5 S3 A4 A1" goblin -s backstab'
FONT = """
[[skill]]
name = "Fontaine Bénie"
effects = [{ do = "gain", dice = "S6" }]
"""


def test_it_prints_the_plan_of_the_library(run):
    assert run(f"solve {GOBLIN}") == (0, f"{solve(**requests.GOBLIN)}\n", "")


@pytest.mark.parametrize(
    "words",
    [
        "S5 S3 A4 fire elemental",
        "s5,s3,a4 'Fire Elemental'",
        "5S 3S 4A fire-elemental-2",
        "'S:5,3 A:4' FIREELEMENTAL",
        "yellow 5 3 pink 4 fire elemental",
        "fire elemental 'str 5 3 agi 4'",
        "fire-elemental --pool 'S5 S3 A4'",
    ],
)
def test_dice_and_names_as_people_type_them(run, words):
    assert run(f"solve {words}").out == f"{solve('S5 S3 A4', 'fire-elemental')}\n"


@pytest.mark.parametrize(
    ("options", "op", "fields"),
    [
        (f"{GOBLIN} --top 2 --why", "solve", requests.GOBLIN | {"top": 2, "why_open": True}),
        (
            f"{GOBLIN} --frontier -w time=200,damage=1",
            "frontier",
            requests.GOBLIN | {"weights": {"time": 200, "damage": 1}},
        ),
        (
            f"{GOBLIN} --cover 2 --keep M4 --avoid 'Crushing Blow' --max-time 1 --max-damage 9",
            "solve",
            requests.GOBLIN
            | {"constraints": {"cover": [2], "keep": "M4", "avoid": ["crushing-blow"], "max_time": 1, "max_damage": 9}},
        ),
        (
            "A6 A5 S4 boulder --option 1 -d dragons-cave -f 2 --ruling grey-takes-any=no -p heroism -t 1 --life 2",
            "solve",
            {"roll": "A6 A5 S4", "card": "boulder", "option": 1, "dungeon": "dragons-cave", "floor": 2, "life": 2}
            | {"rules": {"grey_takes_any": False}, "potions": ["heroism"], "tokens": 1},
        ),
        (
            "S6 S4 --boss minotaur --boss-damage 4 --hero mage --partner archer "
            "--partner-roll A4 --partner-skill dodge",
            "solve",
            {"roll": "S6 S4", "boss": "minotaur", "boss_damage": 4, "hero": "mage"}
            | {"partner": {"hero": "archer", "roll": "A4", "skills": ["dodge"]}},
        ),
        (
            "S5 A4 M4 --box 'wide armor S8: 2 damage, 1 time' --box 'grey 4 1 hit' "
            "--placed '0: S3' --supply H=1 --stored 1",
            "solve",
            {"roll": "S5 A4 M4", "placed": [{"box": 0, "dice": "S3"}], "supply": {"H": 1}, "stored": 1}
            | {
                "boxes": [
                    {"color": "strength", "value": 8, "wide": True, "armor": True, "damage": 2, "time": 1},
                    {"color": "any", "value": 4, "hits": 1},
                ]
            },
        ),
        pytest.param(
            "S5 A4 goblin -s valor,dodge --used dodge --prevented damage=1 --no-chance --engine cpsat --time-limit 60",
            "solve",
            {"roll": "S5 A4", "card": "goblin", "skills": ["valor", "dodge"], "used": ["dodge"]}
            | {"prevented": {"damage": 1}, "chance": False, "engine": "cpsat"},
            marks=needs_cpsat,
        ),
    ],
)
def test_json_is_the_reply_of_batch(run, options, op, fields):
    result = run(f"solve {options} --json")
    assert (result.status, json.loads(result.out)) == (0, ask(op, fields))


def test_json_gives_an_error_as_batch_does(run):
    result = run("solve S7 goblin --json")
    assert (result.status, json.loads(result.out)) == (2, ask("solve", roll="S7", card="goblin"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "name the card"),
        ("S5 S3", "name the card"),
        ("S7", "a die shows 1 to 6"),
        ("S5 b4 goblin", "blue or black"),
        ("'S5 yelow 3' --boss dragon", "did you mean 'yellow'"),
        ("S5 gobiln", "did you mean 'goblin'"),
        ("S5 goblin --boss dragon", "not card and boss"),
        ("S5 goblin -w damage", "NAME=VALUE"),
        ("S5 goblin -w dmg=3", "did you mean 'damage'"),
        ("S5 goblin -w time=1 -w time=2", "twice"),
        ("S5 goblin -w time=-1", "whole number"),
        ("S5 goblin --ruling repeat-potions=maybe", "yes or no"),
        ("S5 goblin --time-limit nan", "time_limit"),
        ("S5 goblin --engine fast", "engine"),
        ("S5 goblin --top 0", "top"),
        ("S5 goblin --frontier --top 2", "--frontier"),
        ("S5 --box 'S4: 2 gold'", "cannot read"),
        ("S5 --box 'S4: 2 time 1 time'", "cannot read"),
        ("S5 --box H4", "colour of a box"),
        ("S5 goblin --cards nowhere.toml", "cannot read nowhere.toml"),
        ("S5 goblin --svg no/such/folder.svg", "cannot write"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(run, options, cause):
    status, out, err = run(f"solve {options}")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_potions_without_tokens_get_a_note(run):
    assert "Note: No potion is used" in run("solve S1 goblin -p heroism").out
    assert run("solve S1 goblin -p heroism -t 0").err == ""


def test_why_top_and_frontier_in_text(run):
    assert run(f"solve {GOBLIN} --why").out.splitlines()[-1].startswith("The pink 4 with 1 time: covering it would")
    assert re.findall(r"^Plan \d", run(f"solve {GOBLIN} --top 3").out, re.M) == ["Plan 1", "Plan 2", "Plan 3"]
    assert "Plan 1: 0 damage, 1 time (cost 1)" in run(f"solve {GOBLIN} --frontier").out


def test_svg_writes_the_picture(run):
    run(f"solve {GOBLIN} --svg plan.svg")
    assert Path("plan.svg").read_text("utf-8") == ask("solve", requests.GOBLIN, svg=True)["svg"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_own_cards_as_people_save_them(run, encoding):
    Path("own.toml").write_bytes(FONT.replace("\n", "\r\n").encode(encoding))
    assert "1. Use Fontaine Bénie: gain S6" in run("solve S4 goblin --cards own.toml -s 'fontaine benie'").out


@needs_kernel
def test_at_a_terminal_it_asks_what_was_rolled_and_goes_on(run):
    out = run(f"solve {BACKSTAB} --svg plan.svg", "7 1", "6", "A6 A6", "6 5").out
    assert out.count("How did S S land?") == 4
    assert "a die shows 1 to 6" in out and "the dice rolled are S S, not A6 A6" in out
    assert "Result: 0 damage, 1 time" in out
    first = Path("plan.svg").read_text("utf-8")
    assert "Result" not in run(f"solve {BACKSTAB} --svg plan.svg", "q").out
    assert Path("plan.svg").read_text("utf-8") != first


@needs_kernel
def test_elsewhere_it_prints_the_option_that_goes_on(run):
    option = run(f"solve {BACKSTAB}").out.splitlines()[-1].partition(" in: ")[2]
    assert option.endswith("rolled 3 5'")
    assert "Result: 0 damage, 1 time" in run(f"solve {BACKSTAB} {option}").out
