"""`odd-solver review` and `simulate`."""

import json
from pathlib import Path

import pytest


def test_a_review_in_text_and_json(run):
    run("play --seed 2 --save game.json", "1", "1", "flee")
    graded = json.loads(run("review game.json --json").out)
    assert [decision["text"] for decision in graded["decisions"]] == ["Flee"] and len(graded["chances"]) == 1
    assert "Skill: " in run("review game.json").out and "Behind the door" in run("review game.json --all").out


def test_simulate_prints_its_figures(run):
    command = "simulate --hero warrior --dungeon dragons-cave --policy greedy --games 9 --seed 1 --workers 1"
    summary = json.loads(run(f"{command} --json").out)
    assert summary["games"] == 9 and summary["interval"][0] <= summary["wins"] / 9 <= summary["interval"][1]
    assert f"greedy won {summary['wins']} of 9 games" in run(command).out


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("review missing.json", "cannot read"),
        ("simulate --games 0", "1 or more"),
        ("simulate --dungeon dragoons-cave --games 1", "dragons-cave"),
    ],
)
def test_bad_input_gets_a_message(run, command, message):
    Path("broken.json").write_text('{"format": "odd')
    refused = run(command)
    assert refused.status == 2 and message in refused.err and Path("broken.json").read_text() == '{"format": "odd'
