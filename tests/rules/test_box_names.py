"""Boxes by the names that a player gives them."""

import pytest
from hypothesis import given

from odd_solver import position
from odd_solver.rules.box_names import find_box, name_boxes
from odd_solver.tabletop.errors import IllegalStep, UnknownName
from tests.support.engines import box
from tests.support.strategies import positions

GOBLIN = position(card="goblin", open_doors=2, dungeon="dragons-cave", floor=2).scene.encounter


def list_names(**fields):
    return list(name_boxes(position(**fields).scene.encounter))


def test_a_box_is_named_by_its_floor_shape_colour_and_value():
    names = name_boxes(GOBLIN)
    assert (names[0], names[1], names[5]) == ("the wide yellow 8", "the yellow 3", "floor 1's yellow 3")
    assert [GOBLIN.get_floor(index) for index in range(7)] == [None] * 5 + [1, 2]


@pytest.mark.parametrize("rules", [{}, {"grey_takes_any": False}])
def test_a_grey_box_is_called_grey_under_either_ruling(rules):
    assert list_names(card="boulder", option=1, dungeon="dragon", floor=2, rules=rules)[2] == "floor 2's grey 6"


def test_twins_are_told_apart():
    boxes = [box("S5"), box("S5", 0, time=2), box("A4"), box("A4"), box("M2", armor=True), box("M2")]
    assert list_names(boxes=boxes) == [
        "the yellow 5 with 1 damage",
        "the yellow 5 with 2 time",
        "the first pink 4",
        "the second pink 4",
        "the blue 2 with armor",
        "the blue 2 without armor",
    ]


def check_names_lead_back(encounter):
    assert [find_box(encounter, name) for name in name_boxes(encounter)] == list(range(len(encounter.boxes)))


@given(positions())
def test_every_name_leads_back_to_its_box(start):
    check_names_lead_back(start.scene.encounter)


def test_many_twins_have_names_of_their_own():
    check_names_lead_back(position(boxes=[box("S5")] * 20).scene.encounter)


@pytest.mark.parametrize(("text", "index"), [("yellow 8", 0), ("Floor 1 yellow 3", 5), ("blue 5", 6), ("yellow 3", 1)])
def test_a_name_may_be_short(text, index):
    assert find_box(GOBLIN, text) == index


@pytest.mark.parametrize("text", ["pink 4", "yellow 2", "blue 2", "floor 1's blue 5", "wide"])
def test_a_name_that_fits_no_box_or_several_is_refused(text):
    with pytest.raises(UnknownName):
        find_box(GOBLIN, text)


def test_the_referee_names_boxes():
    with pytest.raises(IllegalStep, match=r"Place S5 on the yellow 3\): armor comes first, and the wide yellow 4 is"):
        position("S5", "goblin", played=[{"do": "place", "box": 1, "dice": "S5"}])
