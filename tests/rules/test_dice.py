"""Dice and names as people type them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from odd_solver import position
from odd_solver.rules.dice import DICE, Die, parse_dice, spell_out
from odd_solver.tabletop.errors import BadDice, TooLarge, UnknownName


@pytest.mark.parametrize(
    "text",
    [
        "S5 S3 A4",
        "s5 s3 a4",
        "S5,S3,A4",
        " S5;\tS3\nA4 ",
        "S5S3A4",
        "5S 3S 4A",
        "S:5,3 A:4",
        "S=5 3, A=4",
        "yellow 5 3 pink 4",
        "str 5 3 agi 4",
        "Strength5 strength3 AGILITY4",
        ["S5", "s3", "4a"],
    ],
)
def test_every_spelling_gives_the_same_dice(text):
    assert parse_dice(text) == ("S5", "S3", "A4")


def test_the_other_colours_and_the_marks():
    assert parse_dice("blue 1 mag 2 black 3 heroic 4") == ("M1", "M2", "H3", "H4")
    assert parse_dice("h6:armour m6:Spell ps4") == ("H6:armor", "M6:spell", "pS4")
    assert parse_dice("") == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("b4", "blue or black"),
        ("p4", "pink or the partner"),
        ("S7", "1 to 6"),
        ("S0", "1 to 6"),
        ("S53", "1 to 6"),
        ("5 3", "has no colour"),
        ("S3 A", "has no value"),
        ("S A3", "has no value"),
        ("yelow 5", "did you mean 'yellow'"),
        ("S-3", "cannot read"),
        ("S6:armor", "only H dice"),
        ([5], "is not text"),
    ],
)
def test_bad_dice_get_their_cause(text, message):
    with pytest.raises(BadDice, match=f"^roll: .*{message}"):
        parse_dice(text, "roll")


@pytest.mark.parametrize("text", ["S1 " * 101, " " * 5000])
def test_too_much_is_refused(text):
    with pytest.raises(TooLarge):
        parse_dice(text)


@given(st.lists(st.sampled_from(DICE), max_size=20))
def test_dice_come_back_from_their_text(dice):
    assert parse_dice(spell_out(dice)) == parse_dice(",".join(dice).lower()) == tuple(dice)


@settings(max_examples=300)
@given(st.text("SAMHpsamh0123456789 ,:\x1b", max_size=12) | st.text(max_size=12))
def test_any_text_is_read_or_refused(text):
    try:
        dice = parse_dice(text)
    except BadDice as error:
        assert "\x1b" not in str(error)
    else:
        assert len(dice) == sum(map(str.isdigit, text))


def test_values_stay_within_1_to_6():
    assert (Die("pA5").showing(9), Die("M6:spell").showing(0)) == ("pA6", "M1:spell")


@pytest.mark.parametrize("name", ["Dragon's Cave", "dragons cave", "DRAGONSCAVE", "dragon\u2019s_cave"])
def test_names_ignore_case_spaces_and_apostrophes(name):
    assert position("S1", "Plague Rat", dungeon=name) == position("S1", "plague-rat-2", dungeon="dragons-cave")


@pytest.mark.parametrize(
    ("fields", "meant"),
    [
        ({"card": "gobiln"}, "goblin"),
        ({"boss": "litch"}, "lich"),
        ({"card": "ogre", "skills": ["cleeve"]}, "cleave"),
        ({"card": "ogre", "hero": "palladin"}, "paladin"),
        ({"card": "ogre", "potions": ["heroin"]}, "heroism"),
        ({"card": "ogre", "dungeon": "yeti cavrn"}, "yetis-cavern"),
    ],
)
def test_a_typo_gets_the_nearest_name(fields, meant):
    with pytest.raises(UnknownName, match=f"did you mean '{meant}'"):
        position("S1", **fields)
