"""Short names, a name in place of a list, and None in place of nothing."""

import pytest

from odd_solver import position
from odd_solver.rules.catalog import get_catalog
from odd_solver.service.dispatch import answer
from odd_solver.tabletop.errors import BadRequest, UnknownName
from odd_solver.tabletop.names import match_names


@pytest.mark.parametrize(
    ("short", "whole"),
    [
        ({"card": "rat"}, {"card": "plague-rat"}),
        ({"card": "the rats"}, {"card": "plague-rat"}),
        ({"card": "rat 2"}, {"card": "plague-rat"}),
        ({"card": "ooze"}, {"card": "glooping-ooze"}),
        ({"card": "goblins"}, {"card": "goblin"}),
        ({"card": "pit", "option": 0}, {"card": "pit-of-spikes", "option": 0}),
        ({"card": "bear trap", "option": "run"}, {"card": "bear-traps", "option": 1}),
        ({"card": "beartrap", "option": "1"}, {"card": "bear-traps", "option": 1}),
        ({"card": "disarm"}, {"card": "bear-traps", "option": 0}),
        ({"card": "Bear Traps: Run Through"}, {"card": "bear-traps", "option": 1}),
        ({"dungeon": "dragon cave"}, {"dungeon": "dragons-cave"}),
        ({"dungeon": "yeti"}, {"dungeon": "yetis-cavern"}),
        ({"dungeon": "lich"}, {"dungeon": "lichs-tomb"}),
        ({"skills": ["blow", "strikes"]}, {"skills": ["crushing-blow", "critical-strikes"]}),
        ({"skills": "blow", "used": "blow"}, {"skills": ["crushing-blow"], "used": ["crushing-blow"]}),
        ({"partner": {"skills": "cleave", "roll": None}}, {"partner": {"skills": ["cleave"]}}),
        ({"skills": None, "floor": None, "rules": {"cap_tokens": None}, "supply": {"S": None}}, {}),
    ],
)
def test_a_short_form_states_the_same_position(short, whole):
    assert position("S5", **{"card": "ogre"} | short) == position("S5", **{"card": "ogre"} | whole)


@pytest.mark.parametrize(
    ("fields", "field", "readings"),
    [
        ({"card": "elemental"}, "card", ["fire-elemental", "ice-elemental"]),
        ({"card": "ogre", "skills": ["crushing"]}, "skills", ["crushing-blow", "crushing-fist"]),
        ({"card": "bear traps", "option": "swim"}, "option", ["disarm-them", "run-through"]),
    ],
)
def test_an_unclear_name_is_refused_with_its_readings(fields, field, readings):
    with pytest.raises(UnknownName) as caught:
        position(**fields)
    assert (caught.value.field, sorted(caught.value.suggestions)) == (field, readings)


def test_two_different_options_are_refused():
    with pytest.raises(BadRequest, match="other option"):
        position(card="disarm", option=1)


@pytest.mark.parametrize("name", ["", "of", "1", "gob", "goblin goblin", "goblin rat"])
def test_what_is_no_word_of_a_name_fits_nothing(name):
    assert get_catalog().cards.match(name) == {}


def test_a_whole_name_wins_over_a_longer_one():
    known = ["goblin-king", "goblin"]
    assert [match_names(name, known) for name in ("goblin", "goblins", "king")] == [
        ["goblin"],
        ["goblin"],
        ["goblin-king"],
    ]


def test_a_request_takes_null_and_a_lone_name_at_any_depth():
    request = {
        "op": "check",
        "roll": "S5",
        "card": "goblin",
        "steps": [{"do": "use", "name": "valor"}],
        "skills": ["valor"],
    }
    steps = [{"do": "use", "name": "valor", "pay": None, "by": None}]
    assert answer(request | {"skills": "valor", "steps": steps, "weights": None, "time_limit": None}) == answer(request)
    assert answer({"op": "game.new", "heroes": "mage", "dungeon": "yeti"})["state"]["dungeon"] == "yetis-cavern"
