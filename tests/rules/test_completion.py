"""Steps that leave out what the rules settle."""

from itertools import islice

import pytest
from hypothesis import given, settings
from msgspec import structs

from odd_solver import check, position
from odd_solver.rules.completion import complete_step, complete_steps
from odd_solver.rules.legal import list_uses
from odd_solver.rules.referee import play_step
from odd_solver.rules.steps import Rolled, Trade, Use
from odd_solver.service.dispatch import answer
from odd_solver.tabletop.errors import IllegalStep
from tests.support.strategies import positions

SKILLS = ["crushing-blow", "cleave", "backstab", "flameweave", "triple-strike", "crushing-fist"]
PARTNER = {"roll": "M2", "hero": "mage"}
START = position("S6 S5 S3 A4 M5 M4", "goblin", skills=SKILLS, partner=PARTNER, potions=["heroism"], tokens=1)


def use(name, **fields):
    return {"do": "use", "name": name, **fields}


@pytest.mark.parametrize(
    ("stated", "whole"),
    [
        ([use("blow", pay="S3")], [Use("crushing-blow", ("S3",), get=("S6",))]),
        ([Use("crushing-blow", ("S3",))], [Use("crushing-blow", ("S3",), get=("S6",))]),
        ([use("cleave", pay="S3", give="A4")], [Use("cleave", ("S3",), ("A4",), ("A5",))]),
        ([use("cleave", pay="S3")], [Use("cleave", ("S3",))]),
        ([use("flameweave", pay="M5 M4")], [Use("flameweave", ("M5", "M4"), get=("M5",))]),
        ([use("power transfer", get="A1")], [Use("power-transfer", get=("A1",), by="partner")]),
        ([use("heroism", give="pM2")], [Use("heroism", give=("pM2",), get=("pM6",), by="partner")]),
        ([{"do": "trade", "give": "S5 A4"}], [Trade(("S5", "A4"), ("H4",))]),
        (
            [use("backstab"), {"do": "rolled", "dice": "2 6"}],
            [Use("backstab", ("A4",), roll="S S"), Rolled(("S2", "S6"))],
        ),
    ],
)
def test_a_step_with_one_legal_reading_is_completed(stated, whole):
    assert list(complete_steps(START, stated)[0]) == whole


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (use("crushing-blow"), "several ways"),
        (use("triple-strike"), "several ways"),
        (use("crushing", pay="S3"), "'crushing-blow' or 'crushing-fist'"),
        (use("blow", pay="A4"), r"Use Crushing Blow.*R35"),
        (use("blow", pay="S3", get="S5"), "R39"),
        ({"do": "trade", "give": "S5 pM2"}, "H2 or pH2"),
    ],
)
def test_a_step_with_no_reading_or_several_is_refused(step, cause):
    with pytest.raises(IllegalStep, match=cause) as caught:
        complete_steps(START, [{"do": "discard", "give": "M4"}, step])
    assert (caught.value.field, caught.value.step) == ("steps", 1)


def test_the_search_for_a_reading_is_bounded():
    pool = " ".join(f"{color}{pips}" for color in "SAMH" for pips in range(1, 7))
    with pytest.raises(IllegalStep, match="say which dice"):
        complete_steps(position(pool, "ogre", skills=["chaotic-aura"]), [use("chaotic-aura", get="S1")])


def test_check_and_hint_complete_their_steps():
    fields = {"roll": "S1", "card": "goblin", "skills": ["crushing-blow"], "steps": [use("crushing-blow", pay="S1")]}
    assert check(**fields).played.final.pool == ("S6",)
    assert answer({"op": "check", **fields})["steps"][0]["get"] == ("S6",)
    assert answer({"op": "hint", **fields})["on_track"]


@settings(max_examples=40)
@given(positions(chance=True, dice=5))
def test_a_use_without_its_payment_is_never_completed_to_another_one(start):
    for offer in start.offers:
        for whole in islice(list_uses(start, offer), 5):
            try:
                completed = complete_step(start, structs.replace(whole, pay=()))
            except IllegalStep as error:
                assert "several ways" in str(error)
            else:
                assert play_step(start, completed) == play_step(start, whole)
