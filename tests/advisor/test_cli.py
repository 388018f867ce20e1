"""`odd-solver review`."""

import json
from pathlib import Path

import pytest


def test_a_review_in_text_and_json(run):
    run("play --seed 2 --save game.json", "1", "1", "flee")
    graded = json.loads(run("review game.json --json").out)
    assert [decision["text"] for decision in graded["decisions"]] == ["Flee"] and len(graded["chances"]) == 1
    assert "Skill: " in run("review game.json").out and "Behind the door" in run("review game.json --all").out


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("review missing.json", "cannot read"),
    ],
)
def test_bad_input_gets_a_message(run, command, message):
    Path("broken.json").write_text('{"format": "odd')
    refused = run(command)
    assert refused.status == 2 and message in refused.err and Path("broken.json").read_text() == '{"format": "odd'
