"""Talents in one encounter."""

import pytest

from odd_solver import Outcome, position, solve
from odd_solver.rules.aftermath import Aftermath, compute_aftermath
from odd_solver.rules.catalog import get_catalog
from odd_solver.rules.outcome import list_outcomes
from odd_solver.tabletop.errors import BadRequest, IllegalStep, UnknownName
from tests.support.engines import both_engines, box


def test_the_sheet_has_15_talents_in_four_groups():
    groups = [talent.group for talent in get_catalog().talents]
    assert groups == ["basic"] * 3 + ["healing"] * 4 + ["combat"] * 4 + ["dungeon"] * 4


@both_engines
@pytest.mark.parametrize(
    ("talent", "kind", "pool", "need"),
    [
        ("guile", "combat", "S5", "A5"),
        ("planning", "combat", "", "M3"),
        ("direct-hit", "combat", "M4", "M5"),
        ("cunning", "peril", "S5", "S6"),
    ],
)
def test_a_talent_that_changes_dice_works_once_and_in_its_place(engine, talent, kind, pool, need):
    fields = {"pool": f"{pool} {pool}", "boxes": [box(need)] * 2, "talents": [talent], "engine": engine}
    fields["stored"] = 6 * bool(pool)  # No trade can stand in for the talent.
    assert solve(**fields, kind=kind).damage == 1
    assert solve(**fields, kind="peril" if kind == "combat" else "combat").damage == 2
    assert solve(**fields, kind=kind, used=[talent]).damage == 2


@pytest.mark.parametrize(
    ("talent", "kind", "damage"), [("fortitude", "combat", (5 / 6) ** 2), ("foresight", "peril", 5 / 6)]
)
def test_a_talent_that_rerolls(talent, kind, damage):
    assert solve("S1 S2", boxes=[box("S6")], kind=kind, talents=[talent]).damage == pytest.approx(damage)


@pytest.mark.parametrize(("charges", "time"), [(False, 0), (True, 1)])
def test_fade_charges_for_a_talent_only_under_the_other_reading(charges, time):
    fields = {"talents": "planning", "played": [{"do": "use", "name": "planning"}]}
    assert position("", "shadow", rules={"fade_charges_talents": charges}, **fields).spent_time == time


@pytest.mark.parametrize(("option", "entry_time", "time"), [(0, 2, 1), (1, 0, 1)])
def test_speed_comes_off_the_option_or_else_off_the_consequences(option, entry_time, time):
    start = position("", "bear-traps", option=option, talents=["speed"])
    assert (start.scene.encounter.entry_cost[1], list_outcomes(start)[0].time) == (entry_time, time)


def test_speed_adds_to_other_prevention_and_does_nothing_in_a_combat():
    assert position("", "bear-traps", option=1, talents=["speed"], prevented={"time": 1}).prevented_time == 2
    assert position("", "goblin", talents=["speed"]).prevented_time == 0


def test_knowledge_adds_a_die_to_its_heros_hand_against_a_boss():
    partner = {"talents": ["knowledge"]}
    assert position("S1", boss="lich", partner=partner).scene.talent_dice == (0, 1)
    assert position("S1", boss="lich", partner=partner).pool == ("S1",)
    assert position("S1", "ogre", partner=partner).scene.talent_dice == (0, 0)


def test_durability_adds_to_the_printed_health():
    fields = {"card": "ogre", "hero": "mage", "talents": ["durability"], "health": 2}
    assert [position(**fields, max_health=given).scene.max_health for given in (None, 4)] == [(6,), (4,)]


@pytest.mark.parametrize(
    ("health", "outcome", "expected"),
    [
        (2, Outcome(4), Aftermath(healing=1)),
        (2, Outcome(5), Aftermath(death=True)),
        (2, Outcome(2, tokens=1), Aftermath()),
        (5, Outcome(5, tokens=1), Aftermath(death=True)),
    ],
    ids=["Healing removes 3", "and no more", "another potion heals 1", "but not past her full health"],
)
def test_first_aid(health, outcome, expected):
    scene = position("", "ogre", hero="mage", talents=["first aid"], health=health, tokens=1).scene
    assert compute_aftermath(scene, outcome) == expected


@pytest.mark.parametrize(("by", "death"), [("hero", True), ("partner", False)])
def test_first_aid_heals_only_its_owner_and_only_when_she_drinks(by, death):
    party = {"health": 3, "partner": {"health": 1, "max_health": 3, "talents": ["first-aid"]}}
    drink = [{"do": "use", "name": "heroism", "by": by}]
    final = position(boxes=[box("S6", 2)], potions=["heroism"], tokens=1, played=drink, **party)
    assert compute_aftermath(final.scene, list_outcomes(final)[0]).death is death


def test_a_skill_takes_the_place_of_a_talent_of_its_name():
    cards = {"skill": [{"name": "Planning", "effects": [{"do": "gain", "dice": "H6"}]}]}
    (offer,) = position("", "ogre", skills=["planning"], talents=["planning"], cards=cards).offers
    assert offer.skill.effects[0].dice == "H6"


@pytest.mark.parametrize(
    ("fields", "error", "message"),
    [
        ({"talents": ["planing"]}, UnknownName, "talents: unknown talent 'planing'; did you mean 'planning'"),
        ({"talents": ["speed"], "played": [{"do": "use", "name": "speed"}]}, IllegalStep, "needs no step"),
        ({"skills": ["guile"]}, UnknownName, "it is a talent"),
        ({"partner": {"talents": ["grit", "Grit"]}}, BadRequest, "partner.talents: 'grit' is listed twice"),
    ],
)
def test_a_wrong_talent_is_refused(fields, error, message):
    with pytest.raises(error, match=message):
        position("", "ogre", **fields)
