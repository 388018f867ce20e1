"""`odd-solver simulate`, `compare`, `grid` and `tier-list`."""

import csv
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from odd_solver.game.campaign import new_sheet, save_sheet

POLICY = """
from odd_solver.advisor import POLICIES

def mine(state, rng):
    return POLICIES["greedy"](state, rng)
"""


@pytest.fixture(autouse=True)
def write_files(run):
    Path("policy.py").write_text(POLICY)
    Path("broken.py").write_text("def (")
    Path("frail.toml").write_text('[[change.hero]]\nname = "Warrior"\nsolo.stats.health = 1\n')
    save_sheet(new_sheet("rogue", marked={"grit": 11}), "rogue.json")


def test_simulate_prints_its_figures(run):
    command = "simulate --hero warrior --dungeon dragons-cave --policy greedy --games 5 --seed 1 --workers 1"
    summary = json.loads(run(f"{command} --json").out)
    assert summary["games"] == 5 and summary["interval"][0] <= summary["wins"] / 5 <= summary["interval"][1]
    assert "records" not in summary
    assert f"greedy won {summary['wins']} of 5 games" in run(command).out


@pytest.mark.parametrize(
    ("command", "shown", "rows"),
    [
        ("simulate", "random won 0 of 2", 2),
        ("compare built-in frail.toml", "From built-in to frail.toml", 4),
        ("grid --hero mage,rogue --pair mage,rogue -d yeti", "Mage and Rogue", 3),
        ("tier-list --sheet rogue.json -d yeti --only grit,cleave", "Grit healing 3", 2),
    ],
)
def test_a_study_gives_a_table_a_plot_and_rows(run, command, shown, rows):
    command += " --policy random --games 2 --workers 1 --checkpoint run.jsonl"
    ran = run(f"{command} --csv rows.csv --svg plot.svg")
    assert (ran.status, ran.err) == (0, "") and shown in " ".join(ran.out.split())
    assert len(list(csv.DictReader(Path("rows.csv").read_text("utf-8-sig").splitlines()))) == rows
    assert ElementTree.parse("plot.svg").getroot().tag.endswith("svg")
    assert json.loads(run(f"{command} --json").out)


def test_a_policy_from_a_file_plays_on_several_workers(run):
    result = json.loads(run("compare greedy policy.py:mine --games 3 --workers 2 --json").out)
    assert result["names"] == ["greedy", "policy.py:mine"]
    assert result["first"] | {"policy": "mine"} == result["second"]


def test_a_card_file_changes_only_its_own_side(run):
    result = json.loads(run("compare built-in frail.toml --policy greedy --games 3 --workers 1 --json").out)
    assert result["first"]["mean_level"] > result["second"]["mean_level"]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("simulate --games 0", "1 or more"),
        ("simulate --dungeon dragoons-cave --games 1", "dragons-cave"),
        ("simulate --policy policy.py", "name the function too"),
        ("simulate --policy policy.py:yours", "defines no function 'yours'"),
        ("simulate --policy broken.py:mine", "cannot run broken.py: SyntaxError"),
        ("simulate --csv nowhere/games.csv", "there is no folder nowhere"),
        ("simulate --csv run --checkpoint ./run", "a file of their own"),
        ("compare greedy missing.toml", "cannot read missing.toml"),
        ("grid --pair mage", "expected two heroes"),
    ],
)
def test_bad_input_gets_a_message(run, command, message):
    refused = run(command)
    assert refused.status == 2 and message in refused.err
