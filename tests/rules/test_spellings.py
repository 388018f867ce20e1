"""Card files and requests take the spellings that dice text takes, and a card file says what it replaces."""

import base64
import warnings

import pytest

from odd_solver import load_cards, position
from odd_solver.rules.cards import Stats
from odd_solver.rules.effects import Cost
from odd_solver.tabletop.errors import BadFile, BadRequest, Notice
from tests.support.requests import ask

CARDS = """
[[skill]]
name = "Feint"
where = ["{combat}", "{peril}"]
cost = {{ {strength} = 1 }}
effects = [{{ do = "{convert}", colors = ["{S}"], color = "{H}", count = 1 }}]

[[card]]
name = "Imp"
traits = {{ armored = ["{any}"] }}
boxes = [{{ color = "{strength}", value = 2 }}, {{ color = "{any}", value = 3 }}]
"""
USUAL = {word: word for word in ("combat", "peril", "strength", "convert", "S", "H", "any")}


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "cards.toml").write_text(text, encoding="utf-8")
        return load_cards(tmp_path / "cards.toml")

    return load


@pytest.mark.parametrize(
    "spellings",
    [
        {"strength": "Strength", "S": "Strength", "H": "Heroic", "any": "ANY", "combat": "COMBAT", "peril": "Peril"},
        {"strength": "S", "S": "s", "H": "h", "any": "gray", "convert": "Convert"},
        {"strength": "yellow", "S": "yellow", "H": "black", "any": "grey"},
        {"strength": "Gelb", "S": "jaune", "H": "schwarz", "any": "grau"},
    ],
)
def test_a_card_file_takes_any_spelling_of_a_colour_or_a_kind(load, spellings):
    assert load(CARDS.format(**USUAL | spellings)) == load(CARDS.format(**USUAL))


def test_a_change_takes_them_too(load):
    cards = load('[[change.hero]]\nname = "Mage"\nsolo.stats.M = 6\n[[change.skill]]\nname = "Cleave"\ncost.Yellow = 3')
    assert (cards.hero[0].solo.stats, cards.skill[0].cost) == (Stats(1, 2, 6, 5), Cost(strength=3))


@pytest.mark.parametrize(
    ("spellings", "message"),
    [
        ({"any": "black"}, r"'black' is not allowed here.*\(line 1[01]\)"),
        ({"H": "grey"}, r"'grey' is not allowed here.*\(line 6\)"),
    ],
)
def test_a_colour_that_does_not_fit_is_refused(load, spellings, message):
    with pytest.raises(BadFile, match=message):
        load(CARDS.format(**USUAL | spellings))


def test_two_spellings_of_one_key_are_refused(load):
    with pytest.raises(BadFile, match="'S' and 'yellow' mean the same"):
        load('[[skill]]\nname = "Feint"\ncost = { S = 1, yellow = 2 }')


def test_a_request_takes_them_too():
    def solve(color, letter, kind):
        reply = ask("solve", roll="S5 S2", boxes=[{"color": color, "value": 5}], supply={letter: 3}, kind=kind)
        return reply["boxes"], reply["steps"]

    assert solve("Yellow", "pink", "PERIL") == solve("strength", "A", "peril")


@pytest.mark.parametrize("dice", [["s5", "S3"], "S5 S3", "5 3 yellow", ["yellow 5 3"]])
def test_a_move_takes_dice_as_text(dice):
    state = {"heroes": [{"hero": "mage"}], "dungeon": "dragons-cave", "stage": "dice", "deck": 43, "doors": ["ogre-1"]}
    state["room"] = {"card": "ogre-1", "progress": {"pool": ["S5", "S3"]}}
    reply = ask("game.apply", state=state, action={"do": "select", "dice": dice})
    assert reply["state"]["room"]["selected"] == ["S5", "S3"]


def test_a_card_that_replaces_one_of_another_name_says_so(load, run):
    text = '[[card]]\nname = "Goblin+"\nboxes = [{ color = "S", value = 2 }]'
    with pytest.warns(Notice, match=r"The card 'Goblin\+' replaces 'Goblin'"):
        load(text)
    assert run("solve S5 goblin --cards cards.toml").err.startswith("note: cards.toml: The card 'Goblin+' replaces")
    assert "replaces" in ask("page.read", kind="cards", content=base64.b64encode(text.encode()).decode())["notes"][0]
    with warnings.catch_warnings(action="error"):
        load(text.replace("Goblin+", "goblin"))


@pytest.mark.parametrize("number", [2.0, "2", True])
def test_a_whole_number_has_no_other_spelling(number):
    with pytest.raises(BadRequest, match="open_doors: expected int"):
        position("S5", "goblin", open_doors=number)
