"""Wrong arguments in Python get an error that names the cause, as wrong requests do."""

import math
import pickle
from decimal import Decimal
from fractions import Fraction
from operator import attrgetter

import pytest

from odd_solver import Box, Constraints, OddSolverError, Rules, Weights, check, load_cards, position, solve, solve_many
from odd_solver.rules.steps import Place
from tests.support.engines import both_engines, box

GOBLIN = {"roll": "S5 S3 A4", "card": "goblin"}


def skill(**effect):
    return {"skill": [{"name": "Hex", "effects": [effect]}]}


@pytest.mark.parametrize(
    ("fields", "code", "message"),
    [
        ({"timelimit": 3}, "bad_request", "did you mean 'time_limit'"),
        ({"weight": {}}, "bad_request", "did you mean 'weights'"),
        ({"stop": True}, "bad_request", "stop: expected a function"),
        ({"weights": Weights(damage=object())}, "bad_request", "weights.damage: expected int"),
        ({"rules": Rules(repeat_potions="no")}, "bad_request", "rules.repeat_potions: expected bool"),
        ({"card": None, "boxes": [Box("strength", object())]}, "bad_request", r"boxes\[0\].value: expected int"),
        ({"card": None, "boxes": {Box("red", 3)}}, "bad_request", "'red' is not allowed"),
        ({"placed": [{"box": 9, "dice": "S5"}]}, "bad_request", "placed: there is no box 9"),
        ({"supply": {"X": 9}}, "bad_request", "choose from A, H, M, S"),
        ({"played": [{"do": "plcae"}]}, "bad_request", "did you mean 'place'"),
        ({"cards": skill(do="gian")}, "bad_request", "did you mean 'gain'"),
        ({"cards": skill(do="gain", dice="S7")}, "bad_dice", r"cards.skill\[0\].effects\[0\].dice: a die shows 1 to 6"),
        ({"constraints": {"keep": ["S7"]}}, "bad_dice", "^constraints.keep: a die shows 1 to 6"),
        ({"card": "dragon"}, "unknown_name", "unknown card 'dragon'; it is a boss"),
        ({"skills": ["heroism"]}, "unknown_name", "it is a potion"),
        ({"skills": ["shield aura"]}, "unknown_name", "it comes with the hero 'mage'"),
    ],
)
def test_a_wrong_argument_is_named(fields, code, message):
    with pytest.raises(OddSolverError, match=message) as caught:
        solve(**GOBLIN | fields)
    assert caught.value.code == code


def test_a_step_with_a_wrong_field_is_named():
    with pytest.raises(OddSolverError, match=r"steps\[0\].box: expected int"):
        check(**GOBLIN, steps=[Place(object(), ("S5",))])


@both_engines
@pytest.mark.parametrize(
    "cost", [None, "3", (1, 2), math.nan, math.inf, 1e300, 10**400], ids=lambda cost: str(cost)[:9]
)
def test_an_objective_must_give_a_finite_number(engine, cost):
    with pytest.raises(OddSolverError, match="objective: expected a finite number"):
        solve(**GOBLIN, objective=lambda outcome: cost, engine=engine)


@pytest.mark.parametrize("kind", [Fraction, Decimal])
def test_an_objective_may_give_any_kind_of_number(kind):
    plan = solve(boxes=[box("S4")], skills=["valor"], objective=lambda outcome: kind(outcome.damage))
    assert repr(plan).startswith("<Plan cost=0.5,")


def test_a_plan_pickles_if_its_objective_does():
    plan = solve(**GOBLIN, objective=attrgetter("damage"))
    assert pickle.loads(pickle.dumps(plan)).steps == plan.steps


def test_constraints_take_lists_and_still_hash():
    listed = Constraints(cover=[0], keep=["S5", "A4"], avoid=[])
    assert {listed} == {Constraints(cover=(0,), keep="S5 A4")}
    assert solve(**GOBLIN, constraints={"keep": ["A4"]}).final.pool == ("A4",)


def test_a_time_limit_too_large_for_a_float_is_no_limit():
    assert solve(**GOBLIN, time_limit=10**400).proved


@pytest.mark.parametrize(
    ("positions", "message"),
    [
        (position(**GOBLIN), "expected a list of positions"),
        (GOBLIN, "expected a list of positions"),
        ([GOBLIN, ("S5", "goblin")], "position 1: expected a Position or a dict"),
        ([GOBLIN | {"top": 2}], "position 0: unknown field 'top'"),
        ([{1: 2}], "position 0: unknown field '1'"),
    ],
)
def test_solve_many_takes_only_a_list_of_positions(positions, message):
    with pytest.raises(OddSolverError, match=message):
        solve_many(positions)


@pytest.mark.parametrize("path", [None, 99, ["own.toml"], "own\0.toml"])
def test_cards_load_only_from_the_name_of_a_file(path):
    with pytest.raises(OddSolverError, match="is not the name of a file"):
        load_cards(path)


def test_dice_in_the_air_of_an_outsize_position_are_refused_for_its_size():
    with pytest.raises(OddSolverError, match="too large for it"):
        solve(boxes=[box("S4")] * 20, skills=["valor"], played=[{"do": "use", "name": "valor"}])
