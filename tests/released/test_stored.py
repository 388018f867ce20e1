"""What users stored with a release opens, whole."""

import gzip
import json
from pathlib import Path

import pytest

from odd_solver import boss_monster, load_cards, solve
from tests.support.requests import ask

RELEASE = Path(__file__).parent / "ae65912"
SAVES = json.loads(gzip.decompress((RELEASE / "saves.json.gz").read_bytes()))


@pytest.mark.parametrize("load", SAVES, ids=lambda load: f"{load['op']}-{load['save']['seed']}")
def test_a_save_replays_to_its_end(load):
    reply = ask(load["op"], save=load["save"])
    assert reply["state"] == load["save"]["state"]
    assert [played["action"] for played in reply["played"]] == load["save"]["log"]


@pytest.mark.parametrize("games_kept", [12, 7])
def test_the_checkpoint_resumes(run, tmp_path, games_kept):
    released = (RELEASE / "checkpoint.jsonl").read_text().splitlines(keepends=True)
    (tmp_path / "run.jsonl").write_text("".join(released[: 1 + games_kept]))
    ran = run("simulate --policy greedy --games 12 --seed 5 --workers 1 --checkpoint run.jsonl --json")
    assert ran.status == 0, ran.err
    assert (json.loads(ran.out)["games"], json.loads(ran.out)["wins"]) == (12, 1)
    assert json.loads(ran.out)["notes"] == []
    _, *lines = map(json.loads, (tmp_path / "run.jsonl").read_bytes().splitlines())
    assert lines == [{"game": game, "result": json.loads(line)} for game, line in enumerate(released[1:])]


def test_a_card_file_gives_the_same_answers():
    party = {"cards": load_cards(RELEASE / "cards.toml"), "hero": "bard", "dungeon": "troll bridge"}
    party |= {"skills": ["mana font"], "potions": ["vigor"], "tokens": 1}
    plans = [
        solve("S3 S3 S1 A5 M4 M2", "goblin", open_doors=2, **party),
        solve("S3 S3", "moat", option=0, **party),
        solve("S4 M5 M2", boss="troll", boss_damage=1, **party),
    ]
    assert [plan.cost for plan in plans] == [4, 200, 50]


def test_a_boss_monster_position_opens():
    state = boss_monster.load_position(RELEASE / "boss_monster.toml")
    assert len(state.legal_actions()) == 7


@pytest.mark.parametrize(
    ("command", "run_settings", "result"),
    [
        ("simulate", None, {"ending": "boss", "level": 3}),
        (
            "karak simulate --bots advisor,baseline",
            {"game": "karak", "bots": ["advisor", "baseline"], "heroes": None, "expert": False},
            {"ending": "dragon", "turns": 9, "heroes": ["thief", "wizard"], "points": [2, 1], "wins": [1, 0]},
        ),
        (
            "boss-monster simulate --bot advisor",
            {"game": "boss-monster", "bots": ["advisor", "baseline"], "variants": []},
            {"winner": 0, "turns": 9},
        ),
    ],
)
def test_a_summary_says_that_the_advisor_has_changed_since_the_release(run, tmp_path, command, run_settings, result):
    header = json.loads((RELEASE / "checkpoint.jsonl").read_bytes().splitlines()[0])
    header["settings"]["run"] = run_settings or header["settings"]["run"] | {"policy": "advisor"}
    (tmp_path / "run.jsonl").write_bytes(f"{json.dumps(header)}\n{json.dumps(result)}\n".encode())
    ran = run(f"{command} --games 1 --seed 5 --checkpoint run.jsonl")
    assert "The policy has changed since the checkpoint began" in ran.out, ran.err
