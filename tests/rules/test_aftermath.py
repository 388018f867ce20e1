"""The table around an encounter: health, the deck, the stairs and the boss's last point of health."""

import pytest

from odd_solver import Outcome, position
from odd_solver.rules.aftermath import Aftermath, compute_aftermath
from odd_solver.tabletop.errors import BadRequest

DEATH = Aftermath(death=True)
LICH = {"card": None, "boss": "lich", "boss_damage": 3}


def build_scene(**fields):
    return position(**{"card": "goblin"} | fields).scene


@pytest.mark.parametrize(
    ("fields", "outcome", "expected"),
    [
        ({}, Outcome(50, 50), Aftermath()),
        ({"health": 3}, Outcome(2), Aftermath()),
        ({"health": 3}, Outcome(3), DEATH),
        ({"health": 3, "tokens": 2}, Outcome(4), Aftermath(healing=1)),
        ({"health": 3, "tokens": 2}, Outcome(5), Aftermath(healing=2)),
        ({"health": 3, "tokens": 2}, Outcome(5, tokens=1), DEATH),
        ({"life": 3, "tokens": 2}, Outcome(3), DEATH),
        ({"deck": 2}, Outcome(0, 4), Aftermath()),
        ({"deck": 2}, Outcome(0, 8), Aftermath(2)),
        ({"deck": 0, "stairs": 2, "life": 2}, Outcome(1, 1), Aftermath(1, death=True)),
        ({"deck": 0, "health": 1, "tokens": 1}, Outcome(1, 3), Aftermath(1, 1)),
        ({"health": 2, "partner": {"health": 3}}, Outcome(3), Aftermath()),
        ({"health": 1, "partner": {"health": 9}}, Outcome(2), DEATH),
        ({"health": 1, "partner": {"health": 9}, "deck": 0}, Outcome(1, 9), Aftermath(3)),
        ({"health": 1, "partner": {"health": 1}, "tokens": 2}, Outcome(2), Aftermath(healing=2)),
        (LICH, Outcome(hits=1), Aftermath()),
        (LICH, Outcome(hits=2), Aftermath(kill=True)),
        (LICH | {"health": 2}, Outcome(2, hits=2), DEATH),
        (LICH | {"health": 2, "tokens": 1}, Outcome(2, hits=2), Aftermath(healing=1, kill=True)),
    ],
)
def test_the_aftermath_of_an_outcome(fields, outcome, expected):
    assert compute_aftermath(build_scene(**fields), outcome) == expected


def test_a_boss_ignores_the_deck():
    assert build_scene(**LICH, deck=0, stairs=2) == build_scene(**LICH)


@pytest.mark.parametrize(
    ("fields", "max_health"),
    [
        ({}, ()),
        ({"hero": "warrior"}, (6,)),
        ({"hero": "warrior", "health": 8}, (8,)),
        ({"hero": "warrior", "health": 2, "max_health": 7}, (7,)),
        ({"hero": "warrior", "partner": {}}, ()),
        ({"hero": "warrior", "health": 1, "partner": {"health": 2}}, (4, 2)),
    ],
)
def test_max_health_defaults_to_the_printed_health(fields, max_health):
    assert build_scene(**fields).max_health == max_health


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"health": 0}, "health"),
        ({"health": 2, "life": 2}, "life"),
        ({"health": 2, "partner": {}}, "partner.health"),
        ({"partner": {"health": 2}}, "health"),
        ({"health": 3, "max_health": 2}, "max_health"),
        ({"stairs": 1}, "stairs"),
        ({"stairs": 1, "deck": 4}, "stairs"),
        ({"stairs": 3, "deck": 0}, "stairs"),
    ],
)
def test_a_table_that_cannot_be_is_refused(fields, field):
    with pytest.raises(BadRequest) as caught:
        build_scene(**fields)
    assert caught.value.field == field


def test_a_scene_knows_the_dice_that_a_peril_does_not_roll():
    assert position("S2 M6 A1 H3", "locked-door", option=1, pool="M1").scene.off_color == ("A1", "M6")
