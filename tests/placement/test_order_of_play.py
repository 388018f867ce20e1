"""Positions in which the order of play, or the supply along the way, decides."""

import pytest

from odd_solver import solve
from tests.support.engines import both_engines, box


def skill(name, *effects, **cost):
    return {"name": name, "cost": cost, "effects": list(effects)}


def with_skills(*skills, **fields):
    cards = fields.pop("cards", {}) | {"skill": list(skills)}
    return {"cards": cards, "skills": [each["name"] for each in skills], **fields}


def gain(dice):
    return {"do": "gain", "dice": dice}


def lich(*boxes):
    return {"boss": [{"name": "lich", "health": 9, "boxes": list(boxes), "traits": {"skulls_take_two": True}}]}


SKULL = {"color": "magic", "value": 3, "damage": 1, "hits": 1}
FLATTEN = skill("flatten", {"do": "set", "value": 3, "every": True})

CASES = {
    "two skills cannot pay for each other": (
        with_skills(skill("a", gain("A6 M6"), strength=1), skill("b", gain("S6"), agility=1), boxes=[box("M6")]),
        1,
    ),
    "placing shelters a die": (with_skills(FLATTEN, pool="S6 A1", boxes=[box("S6"), box("A3")]), 0),
    "nothing shelters behind open armor": (
        with_skills(FLATTEN, pool="S6 A1", boxes=[box("S6"), box("A3", armor=True)]),
        1,
    ),
    "a skull shelters a die once it has lost one": (
        with_skills(FLATTEN, pool="M6 M6 M1", boss="lich", cards=lich(SKULL | {"value": 6}, SKULL | {"hits": 0})),
        0,
    ),
    "a short supply gives the first die listed": (
        with_skills(skill("a", gain("S1 S6")), boxes=[box("S6")], supply={"S": 1}),
        1,
    ),
    "a discard frees the supply": (
        with_skills(skill("a", gain("S1 S6")), pool="S2 S2", boxes=[box("S6")], supply={"S": 2, "H": 0}),
        0,
    ),
    "a conversion with no value needs the whole supply": (
        with_skills(
            skill("a", {"do": "convert", "color": "S", "copies": 2}), pool="A6", boxes=[box("S6")], supply={"S": 1}
        ),
        1,
    ),
    "one H die feeds every skull": (
        {"pool": "S3 S3 S3 S3 M3 M3", "boss": "lich", "cards": lich(SKULL, SKULL), "supply": {"H": 1}},
        0,
    ),
    "no H die feeds none": (
        {"pool": "S3 S3 S3 S3 M3 M3", "boss": "lich", "cards": lich(SKULL, SKULL), "supply": {"H": 0}},
        1,
    ),
    "a skull refills the supply for a skill": (
        with_skills(skill("a", gain("M3")), pool="M3", boss="lich", cards=lich(SKULL), supply={"M": 1}),
        0,
    ),
    "a die on an open box keeps the supply short": (
        with_skills(
            skill(
                "a", gain("A1"), {"do": "convert", "colors": ["A"], "color": "S", "value": 1, "every": True}, gain("S6")
            ),
            pool="A2",
            boxes=[box("S6"), box("A20", 0, wide=True)],
            supply={"S": 1, "A": 1, "H": 0},
        ),
        0,
    ),
}


@both_engines
@pytest.mark.parametrize("name", CASES)
def test_the_damage(engine, name):
    fields, damage = CASES[name]
    plan = solve(**fields, engine=engine)
    assert (plan.damage, plan.proved) == (damage, True)
