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
        "5 yellow 3 yellow 4 pink",
        "5 3 yellow, 4 pink",
        "yellow 5,3 and pink 4",
        "yellow 5 3, 4 pink",
        "S 5 3 / A 4",
        "[S5, S3, A4]",
        "['S5', 'S3', 'A4']",
        "s53 a4.",
        "5-3 gelb und 4 rosa",
        "Stärke 5 3, Geschick 4",
        "5 3 jaunes et 4 agilité",
        "five three yellow, four pink",
    ],
)
def test_every_spelling_gives_the_same_dice(text):
    assert parse_dice(text) == ("S5", "S3", "A4")


@pytest.mark.parametrize(
    "text", ["2xS5", "2 x yellow 5", "S5 x2", "two yellow 5s", "2 fives yellow", "double five yellow", "pair of 5s y"]
)
def test_a_count_is_marked_as_one(text):
    assert parse_dice(text) == ("S5", "S5")


def test_a_number_beside_a_colour_is_a_face():
    assert parse_dice("2 yellow 3 pink") == ("S2", "A3")


@pytest.mark.parametrize(
    ("text", "dice"),
    [("yellow 5, 3 pink 4, 2blue", "S5 S3 A4 M2"), ("yellow 5pink 4", "S5 A4"), ("s1 2 5s yellow 4", "S1 S2 S5 S4")],
)
def test_a_colour_keeps_the_numbers_that_follow_it_where_that_reading_is_whole(text, dice):
    assert spell_out(parse_dice(text)) == dice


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
        ("S10", "1 to 6"),
        ("2 5s", "a face or a count"),
        ("2 yellow 5s", "a face or a count"),
        ("two 5 yellow", "a face or a count"),
        ("2x5 yellow", "not a colour"),
        ("2, 5 3 yellow", "not clear whether '2'"),
        ("yellow 5 3 4 pink", "has no value"),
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
