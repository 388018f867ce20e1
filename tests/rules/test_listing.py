"""Listing the cards, in Python and on the command line."""

import pytest

from odd_solver import list_cards, position
from odd_solver.tabletop.errors import UnknownName


def test_each_listed_id_names_its_entry_in_a_position():
    listed = list_cards()
    assert (len(listed.cards), len(listed.skills), len(listed.talents)) == (22, 24, 15)
    scene = position(boss="lich", talents=[entry.id for entry in listed.talents]).scene
    assert set(scene.talents[0]) == {entry.data for entry in listed.talents}


def test_a_short_name_lists_all_that_it_fits_unless_it_is_a_whole_one():
    assert [entry.id for entry in list_cards("elemental").cards] == ["fire-elemental", "ice-elemental"]
    assert (len(list_cards("dragon").bosses), list_cards("dragon").dungeons) == (1, [])
    with pytest.raises(UnknownName, match="did you mean 'goblin'"):
        list_cards("gobiln")


def test_a_basic_skill_says_so():
    own = {"skill": [{"name": "Spark", "basic": True, "effects": [{"do": "gain", "dice": "M2"}]}]}
    assert list_cards("spark", cards=own).skills[0].summary == "In combat: gain M2. It is a basic skill."


def test_the_command_shows_talents(run):
    assert "planning    Combat group. In combat: gain H3." in run("cards talents").out
    assert "Spaces: 6 for any dungeon, 2 for difficulty 2 or 3." in run("cards first aid").out
