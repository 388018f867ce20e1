"""Errors say in attributes what they say in words."""

import pickle

import pytest

from odd_solver import position
from odd_solver.tabletop.errors import BadFile, IllegalStep, OddSolverError, UnknownName
from odd_solver.tabletop.names import suggest_names
from odd_solver.tabletop.operation import report_error

ERROR = UnknownName("no such hero", field="hero", step=0, rule="R1", suggestions=suggest_names("mag", ["mage"]))


def list_details(error):
    return error.field, error.step, error.rule, error.suggestions


def test_the_message_is_made_from_the_attributes():
    assert str(ERROR) == "hero: no such hero (R1); did you mean 'mage'?"


def test_an_error_pickles_with_its_attributes():
    copy = pickle.loads(pickle.dumps(ERROR))
    assert (type(copy), str(copy), list_details(copy)) == (UnknownName, str(ERROR), ("hero", 0, "R1", ["mage"]))


def test_a_reworded_error_keeps_its_attributes():
    copy = ERROR.reword("cannot load it", BadFile)
    assert (type(copy), str(copy), list_details(copy)) == (BadFile, "cannot load it", list_details(ERROR))


def test_an_error_within_a_field_gets_the_whole_path():
    copy = ERROR.within("partner").within("position")
    assert (copy.field, str(copy)) == ("position.partner.hero", f"position.partner.{ERROR}")


def test_a_reply_has_only_the_details_that_apply():
    expected = {"code": "illegal_step", "message": "no", "step": 0}
    assert report_error(IllegalStep("no", step=0), 7) == {"id": 7, "error": expected}


PLACE = {"do": "place", "box": 0, "dice": "S5"}


@pytest.mark.parametrize(
    ("fields", "details"),
    [
        ({"card": "gobiln"}, ("card", None, None, ["goblin"])),
        ({"partner": {"roll": "S7"}}, ("partner.roll", None, None, [])),
        ({"partner": {"skills": ["cleeve"]}}, ("partner.skills", None, None, ["cleave", "flameweave"])),
        ({"partner": {"rol": "S1"}}, ("partner.rol", None, None, ["roll"])),
        ({"floor": 9}, ("floor", None, None, [])),
        ({"stored": 7}, ("stored", None, "R4", [])),
        ({"pool": "S1 " * 8}, ("roll", None, "R1", [])),
        ({"placed": [{"box": 1, "dice": "S6"}]}, ("placed", None, "R18", [])),
        ({"played": [PLACE, PLACE | {"dice": "A4"}]}, ("played", 1, "R15", [])),
        ({"played": [PLACE, {"do": "place", "dice": "S3"}]}, ("played[1].box", 1, None, [])),
        ({"played": [PLACE | {"dice": "S9"}]}, ("played[0].dice", 0, None, [])),
    ],
)
def test_the_errors_of_a_position_point_at_their_cause(fields, details):
    with pytest.raises(OddSolverError) as caught:
        position("S5 S3 A4", **{"card": "goblin"} | fields)
    assert list_details(caught.value) == details
