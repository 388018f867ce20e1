"""Why a box stays open, and what would cover it."""

import pytest

from odd_solver import check, solve
from tests.support.engines import both_engines, box


@both_engines
@pytest.mark.parametrize(
    ("pool", "boxes", "cause", "extra_cost", "change"),
    [
        ("S3", [box("S5")], "out_of_reach", None, "S5 in place of S3"),
        ("S6", [box("S9", wide=True)], "out_of_reach", None, "an extra S3"),
        ("S6", [box("S15", wide=True)], "out_of_reach", None, "an extra S6 S3"),
        ("S5", [box("S5", 2), box("S4")], "trade_off", 100, "an extra S4"),
        ("S5 A1", [box("A4", 0, armor=True), box("S4")], "armor", None, "A4 in place of A1"),
    ],
)
def test_the_cause_and_the_smallest_change(engine, pool, boxes, cause, extra_cost, change):
    last = solve(pool=pool, boxes=boxes, engine=engine).why_open(engine=engine)[-1]
    assert (last.box, last.cause, last.extra_cost, str(last.change)) == (len(boxes) - 1, cause, extra_cost, change)
    assert last.proved


@both_engines
def test_a_box_that_a_potion_could_cover_names_its_price(engine):
    (reason,) = solve(pool="S1", boxes=[box("S6")], potions=["heroism"], tokens=1).why_open(engine=engine)
    assert (reason.extra_cost, reason.reason) == (150, "covering it would mean -1 damage, +1 tokens")


def test_a_clean_sweep_has_nothing_to_explain():
    assert solve(pool="S5", boxes=[box("S5")]).why_open() == ()


def test_an_explanation_that_ran_out_of_time_says_so():
    (reason,) = solve(pool="S3", boxes=[box("S5")]).why_open(time_limit=0)
    assert (reason.cause, reason.proved) == ("unknown", False)


def test_a_players_plan_is_explained_with_the_dice_that_she_rolled():
    steps = [{"do": "use", "name": "valor"}, {"do": "rolled", "dice": "H4"}]
    (only,) = check(boxes=[box("S5")], skills=["valor"], steps=steps).played.why_open()
    assert (only.cause, str(only.change)) == ("out_of_reach", "H5 in place of H4")


@pytest.mark.parametrize("constraints", [{"keep": "S5"}, {"cover": [1]}])
def test_a_box_that_the_constraints_keep_open_is_no_trade_off(constraints):
    fields = {"pool": "S5", "boxes": [box("S5", 2), box("S4")], "constraints": constraints}
    first = solve(**fields).why_open()[0]
    assert (first.cause, first.extra_cost) == ("out_of_reach", None)
    assert "constraints" in first.reason
    assert check(**fields, steps=[]).played.why_open()[0].extra_cost == -200
