"""`odd-solver campaign`, and `play --campaign`."""

import doctest
import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from odd_solver import game
from odd_solver.game.campaign import load_sheet, new_sheet, save_sheet
from odd_solver.game.campaign.files import update_sheet
from odd_solver.rules.catalog import get_catalog
from tests.support.tables import BASIC_SKILLS

LAST_ROUND = '-d dragon --table --level 3 --tokens 6 --boss-damage 5 --roll "A5 A5 A6 S6 S6 S6 M6 M6 M6"'
WIN = ("A5 on 0", "A5 on 1", "A6 on 2", "1", *["heal"] * 6)


def test_a_campaign_goes_from_a_blank_sheet_to_a_full_one(run):
    run("campaign new mage.json --hero mage")
    for talent in get_catalog().talents:
        while talent not in load_sheet("mage.json").talents:
            assert "earns 9 marks of difficulty 3" in run("campaign record mage.json -d maze --won --level 4").out
            assert run(f"campaign mark mage.json '{talent.name}'").status == 0
    assert "The sheet is full." in run("campaign show mage.json --svg mage.svg").out
    assert Path("mage.svg").read_text("utf-8").count("(learned)") == 15
    assert len(json.loads(run("campaign show mage.json --json").out)["talents"]) == 15


def test_marks_are_counted_in_any_usual_spelling(run):
    run("campaign new mage.json --hero mage")
    run("campaign record mage.json -d dragon --won --level 4")
    run("campaign mark mage.json grit 2 'first aid=3',guile:1")
    assert {each.talent: each.marks[0] for each in load_sheet("mage.json").marked} == {
        "grit": 2,
        "first-aid": 3,
        "guile": 1,
    }


def test_play_asks_for_the_group_and_the_basic_skill(run):
    Path("basic.json").write_text(json.dumps(BASIC_SKILLS))
    run("campaign new mage.json --hero mage --marked veteran=6,guile=6,prepared=6")
    assert "lacks the basic skills" in run("play --campaign mage.json --group healing", "q").out
    out = run("play --campaign mage.json --cards basic.json --save game.json", "magic", "combat", "2", "q").out
    member = game.load("game.json").state.heroes[0]
    assert (member.talents, member.basic_skills) == (("guile", "veteran"), ("spark",))
    assert "unknown choice 'magic'" in out and load_sheet("mage.json").games == ()


def test_marks_are_awarded_once_even_after_an_undo_or_a_resume(run):
    run("campaign new mage.json --hero mage")
    run(f"play --campaign mage.json {LAST_ROUND} --tier expert --save game.json", WIN[0], "u", "save copy.json", "q")
    out = run("play --resume game.json", *WIN).out
    assert "You win" not in run("play --resume copy.json", "q").out
    assert "earns 10 marks" in out and (sheet := load_sheet("mage.json")).unplaced == (10, 0, 0)
    for again in (run("play --resume game.json"), run("play --resume copy.json --campaign mage.json", *WIN)):
        assert "recorded this game already" in again.out and load_sheet("mage.json") == sheet


def test_two_heroes_have_two_sheets_and_a_sheet_may_move(run):
    run("campaign new mage.json --hero mage --marked guile=6,prepared=6")
    run("campaign new rogue.json --hero rogue --marked cunning=6")
    sheets = "--campaign mage.json --campaign rogue.json --group combat,dungeon"
    run(f"play {sheets} -d yeti --floor 2 --health 1 --card ogre --roll S1 --save game.json", "q")
    assert [member.talents for member in game.load("game.json").state.heroes] == [("guile",), ("cunning",)]
    Path("rogue.json").rename("moved.json")
    assert "sheet has moved" in run("play --resume game.json").err
    assert "You lose" in run("play --resume game.json --campaign moved.json", "stop", "1").out
    assert [load_sheet(name).unplaced for name in ("mage.json", "moved.json")] == [(0, 1, 0)] * 2


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("campaign new mage.json --hero rogue", "exists already"),
        ("campaign mark mage.json veteran flying", "unknown talent 'flying'"),
        ("campaign mark mage.json veteran=7", "only 6 free spaces"),
        ("campaign mark mage.json veteran=x", "cannot read"),
        ("campaign record mage.json -d dragon --level 2", "--floors N or --won"),
        ("campaign show mage.json --svg mage.json", "the sheet itself"),
        ("campaign show missing.json", "cannot read"),
        ("play --campaign mage.json --group combat,healing", "R164"),
        ("play --campaign mage.json --group magic", "unknown group"),
        ("play --campaign mage.json", "--group: choose 'healing' or 'combat'"),
        ("play --campaign mage.json --group combat --hero rogue", "the sheets say who plays"),
        ("play --campaign mage.json --group combat --basic-skill cleave", "needs Veteran"),
        ("play --campaign mage.json --group combat -d yeti --talent planning", "the sheet says"),
        ("play --campaign mage.json --save mage.json", "exists already"),
        ("play --group combat", "no --campaign"),
    ],
)
def test_bad_input_leaves_the_sheet_as_it_was(run, command, message):
    run("campaign new mage.json --hero mage --marked guile=6,prepared=6")
    run("campaign record mage.json -d dragon --won --level 4")
    before = Path("mage.json").read_bytes()
    refused = run(command)
    assert refused.status == 2 and message in refused.err and Path("mage.json").read_bytes() == before


@pytest.mark.parametrize("page", ["campaign", "whole-game"])
def test_the_commands_of_the_guide_print_what_it_shows(run, page):
    guide = (Path(__file__).parents[2] / "docs" / "guide" / f"{page}.md").read_text("utf-8")
    examples = re.findall(r"^\$ odd-solver (.*)\n((?:(?!\$ |```).*\n)*)", guide, re.MULTILINE)
    assert examples
    for command, shown in examples:
        if "--save" in command:
            Path("game.json").unlink(missing_ok=True)
        status, out, err = run(command)
        assert (status, err) == (0, ""), command
        assert doctest.OutputChecker().check_output(shown or "...", out, doctest.ELLIPSIS), out


def test_runs_that_mark_one_sheet_at_once_lose_no_mark(tmp_path):
    save_sheet(new_sheet("mage"), path := tmp_path / "sheet.json")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: update_sheet(path, lambda sheet: sheet.record("lich", floors=1)), range(12)))
    assert len(load_sheet(path).games) == 12


@pytest.mark.parametrize(
    "command", ["solve S5 goblin --svg", "model S5 goblin --out", "simulate --policy random --games 1 --csv"]
)
def test_no_other_command_writes_over_a_sheet(run, command):
    run("campaign new kept.txt --hero mage")
    refused = run(f"{command} kept.txt")
    assert refused.status == 2 and "holds a campaign sheet" in refused.err and load_sheet("kept.txt").hero == "mage"
