"""`text` beside other fields, with a user's own cards, and through Python, JSON and the command line."""

import json
import re
from pathlib import Path

import pytest

from odd_solver import OddSolverError, odds, position, solve
from odd_solver.rules.dice import parse_dice
from tests.support.requests import ask
from tests.support.sentences import expand, read

SENTENCE = "warrior, dragon's cave floor 2, goblin with 2 doors: 5 3 2 1 yellow, 4 2 pink, 4 blue; cleave; 3 health"
FIELDS = {
    "hero": "warrior",
    "dungeon": "dragons-cave",
    "floor": 2,
    "card": "goblin",
    "open_doors": 2,
    "roll": "S5 S3 S2 S1 A4 A2 M4",
    "skills": ["cleave"],
    "health": 3,
}
BOX = {"color": "magic", "value": 3, "damage": 1}
GAIN = [{"do": "gain", "dice": "S6"}]
OWN_NAMES = ["Hérisson", "Three Blue Mice", "Orc, Chief", "R2-D2", "No Way Out", "Hand", "The Thing", "ゴブリン"]
OWN = {
    "card": [{"name": name, "boxes": [BOX]} for name in OWN_NAMES],
    "skill": [{"name": name, "effects": GAIN} for name in ("Second Chance", "Help", "Ogre")],
}


def test_python_takes_a_sentence_first_or_as_text():
    assert position(SENTENCE) == position(text=SENTENCE) == position(**FIELDS)
    assert solve("mage with 5 3 yellow", "ogre").cost == solve("S5 S3", "ogre", hero="mage").cost
    assert odds("ogre, 2 yellow 1 pink").cost == odds("2S 1A", "ogre").cost


@pytest.mark.parametrize(
    ("op", "more"), [("solve", {}), ("frontier", {}), ("hint", {}), ("steps", {}), ("check", {"steps": []})]
)
def test_a_request_with_text_equals_the_one_with_its_fields(op, more):
    assert ask(op, text=SENTENCE, **more) == ask(op, **FIELDS, **more) | {"read": FIELDS}


def test_a_position_inside_a_request_may_be_text():
    assert ask("page.table", position={"text": SENTENCE}) == ask("page.table", position=FIELDS) | {"read": FIELDS}


def test_what_the_question_does_not_need_is_shown_apart():
    reply = ask("solve", text="ogre, S5, level 2, 4 xp")
    assert (reply["read"], reply["unused"]) == ({"roll": "S5", "card": "ogre"}, {"xp": 4, "level": 2})


def test_what_the_question_cannot_take_is_refused():
    assert (
        "'used', which this question does not take" in ask("advise", text="mage, lich, used haste")["error"]["message"]
    )


def test_text_and_fields_add_up():
    given = {"skills": "Dodge", "card": "Plague Rat", "roll": "3S 5S", "partner": {"hero": "mage", "health": None}}
    assert expand("rat, 5 3 yellow, cleave and dodge; mage rolled M4", **given).fields == given | {
        "skills": ["Dodge", "cleave"],
        "partner": {"hero": "mage", "roll": "M4"},
    }


def test_fields_settle_what_the_text_leaves_open():
    assert read("yeti") == {"boss": "yeti"}
    assert read("yeti", card="ogre") == {"dungeon": "yetis-cavern"}
    assert read("disarm", card="bear traps") == {"option": 0}
    assert read("took 2 damage", hero="mage", card="ogre") == {"health": 3}


@pytest.mark.parametrize(
    ("text", "given", "field"),
    [
        ("ogre", {"card": "goblin"}, "card"),
        ("mage", {"hero": "rogue"}, "hero"),
        ("floor 2", {"floor": 1}, "floor"),
        ("5 3 yellow", {"roll": "S5"}, "roll"),
        ("no skills", {"skills": ["cleave"]}, "skills"),
        ("bear traps, disarm", {"option": "run through"}, "option"),
        ("partner has 2 health", {"partner": {"health": 3}}, "partner.health"),
    ],
)
def test_a_field_that_the_text_contradicts_is_refused(text, given, field):
    error = ask("solve", text=text, **given)["error"]
    assert (error["field"], "contradicts the text" in error["message"]) == (field, True)


@pytest.mark.parametrize("name", ["text", "roll", "card", "hero", "skills", "partner", "cards", "option", "health"])
@pytest.mark.parametrize("value", [7.5, [[]], {"x": 1}])
def test_an_ill_typed_field_beside_text_gets_our_error(name, value):
    text = "bear traps disarm, warrior A5 cleave 3 health, partner mage A4 2 health"
    assert ask("solve", **{"text": text, name: value})["error"]["code"] in ("bad_request", "bad_dice")


@pytest.mark.parametrize(
    ("text", "code", "suggestions"),
    [
        ("gobln S5", "unknown_name", ["goblin"]),
        ("elemental S5", "unknown_name", ["fire-elemental", "ice-elemental"]),
        ("warrior vs dragon with 3 health", "bad_request", ["warrior has 3 health", "the boss has 3 health"]),
        ("ogre, S5" + " " * 1000, "too_large", None),
    ],
)
def test_a_refusal_lists_the_readings(text, code, suggestions):
    error = ask("solve", text=text)["error"]
    assert (error["code"], error["field"], error.get("suggestions")) == (code, "text", suggestions)


@pytest.mark.parametrize("roll", ["S7 A3", "yelow 5", "S3 and A"])
def test_wrong_dice_are_not_taken_for_a_sentence(roll):
    with pytest.raises(OddSolverError, match=r"^roll: "):
        position(roll, "ogre")


@pytest.mark.parametrize("name", OWN_NAMES)
def test_own_cards_are_read_whatever_their_names_hold(name):
    assert position(f"mage vs {name}: 5 3 blue, 2 hp", cards=OWN) == position(
        "M5 M3", name, hero="mage", health=2, cards=OWN
    )


def test_own_skills_go_before_filler_and_share_a_name_with_a_card():
    assert read("mice, second chance and help", cards=OWN)["skills"] == ["second-chance", "help"]
    assert read("goblin, ogre", cards=OWN) == {"skills": ["ogre"], "card": "goblin"}


def test_a_command_shows_how_it_read_its_sentence(run):
    first, second, _, *plan = run(f'solve "{SENTENCE}, 4 xp"').out.splitlines()
    assert first == (
        "Read as: in Dragon's Cave floor 2, against Goblin, 2 open doors; "
        "Warrior: rolled S5 S3 S2 S1 A4 A2 M4, 3 health, skill Cleave."
    )
    assert second == "Not needed here: 4 XP."
    flags = "--open-doors 2 --hero warrior -d dragons-cave -f 2 -s cleave --health 3"
    assert plan == run(f"solve {FIELDS['roll']} goblin {flags}").out.splitlines()
    assert json.loads(run(f'solve "{SENTENCE}" --json').out) == ask("solve", text=SENTENCE)


@pytest.mark.parametrize(
    "command",
    [
        "solve mage ogre 5 3 blue",
        "check 'mage, ogre, 5 3 blue' --steps 'discard M3'",
        "model 'mage, ogre, 5 3 blue'",
        "odds 'mage, ogre, 2 blue 1 pink'",
        "choices 'mage, boulder, 2 blue 1 pink'",
    ],
)
def test_each_command_takes_a_sentence(run, command):
    result = run(command)
    assert (result.status, result.out.startswith("Read as: against ")) == (0, True)


def test_the_guide_is_true(run):
    guide = (Path(__file__).parents[3] / "docs" / "guide" / "words.md").read_text("utf-8")
    command, shown = re.search(r"\$ odd-solver (.*)\n(.*)\n", guide).groups()
    assert run(command).out.startswith(shown)
    assert read(re.search(r"```text\n(.*)\n", guide)[1])["partner"]["roll"] == "A6 A3 M5"
    rows = re.findall(r"^\| (`.*`) \| ([SAMH][1-6].*) \|$", guide, re.MULTILINE)
    assert len(rows) == 3
    for spellings, dice in rows:
        for spelling in re.findall("`(.*?)`", spellings):
            assert read(f"ogre: {spelling}")["roll"] == " ".join(parse_dice(spelling)) == dice
