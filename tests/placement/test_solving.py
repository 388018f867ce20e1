"""The questions that can be asked of a roll."""

import os
import pickle
import subprocess
import sys

import pytest

from odd_solver import Outcome, Weights, check, frontier, position, solve, solve_many
from odd_solver.tabletop.errors import BadRequest, IllegalStep, UnknownName
from tests.support.engines import both_engines, box, length

GOBLIN = {"roll": "S5 S3 S2 S1 A4 A2 M4", "card": "goblin", "open_doors": 2}
LATE = {
    "roll": "S6 S5 S4 A6 A4 A3 A2 A2 M5 M4 M4 M3 M2 M1 H5 H3",
    "card": "glooping-ooze",
    "dungeon": "lichs-tomb",
    "floor": 3,
    "skills": ["cleave", "static-burst", "crushing-blow"],
}
DILEMMA = {"pool": "S5", "boxes": [box("S5"), box("S4", 0, time=3)]}


@both_engines
def test_a_plan_says_what_it_is(engine):
    plan = solve(**GOBLIN, skills=["crushing blow"], engine=engine)
    assert (plan.outcome, plan.cost, plan.bound, plan.proved, plan.engine) == (Outcome(0, 1), 1, 1, True, engine)
    assert check(**GOBLIN, skills=["crushing blow"], steps=plan.steps).loss == 0


@both_engines
def test_weights_decide_a_dilemma(engine):
    assert solve(**DILEMMA, engine=engine).outcome == Outcome(0, 3)
    assert solve(**DILEMMA, weights={"time": 100}, engine=engine).outcome == Outcome(1, 0)
    assert solve(**DILEMMA, weights={"time": 100}, life=1, engine=engine).outcome == Outcome(0, 3)


@both_engines
def test_the_largest_weights_are_told_apart(engine):
    boxes = [box("S5", 100), box("S4", 0, time=100)]
    plan = solve(pool="S5", boxes=boxes, weights=Weights(damage=10**9 - 1, time=10**9), engine=engine)
    assert (plan.outcome, plan.cost) == (Outcome(100, 0), 100 * (10**9 - 1))


@both_engines
def test_among_equal_costs_less_damage_wins(engine):
    assert solve(**DILEMMA, weights={"damage": 3, "time": 1}, engine=engine).outcome == Outcome(0, 3)


@both_engines
def test_no_skill_or_trade_is_used_when_the_dice_suffice(engine):
    plan = solve("S6 S5 S4 S3 A6 A5 M6 M5 H6", "goblin", skills=["cleave", "brute-force", "dexterity"], engine=engine)
    assert (plan.cost, length(plan), len(plan.steps)) == (0, (0, 0), 5)


@both_engines
def test_a_plan_turns_no_more_dice_than_it_must(engine):
    plan = solve(pool="A1 S1 S2 M1 M2", boxes=[box("S4"), box("M1")], skills=["consistency"], engine=engine)
    assert (plan.cost, plan.steps[0].get) == (0, ("S4",))


@both_engines
def test_the_same_position_gives_the_same_plan_in_any_process(engine):
    script = f"import odd_solver; print(odd_solver.solve(**{LATE}, engine='{engine}').steps)"
    other = subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": "7"}, text=True)
    shuffled = LATE | {"roll": LATE["roll"].split()[::-1], "skills": LATE["skills"][::-1]}
    assert solve(**LATE, engine=engine) == solve(**shuffled, engine=engine)
    assert other.strip() == str(solve(**LATE, engine=engine).steps)


@both_engines
def test_top_plans_really_differ(engine):
    plans = solve(**DILEMMA, top=5, engine=engine)
    assert [(plan.final.covered, plan.cost) for plan in plans] == [((True, False), 3), ((False, True), 100)]


@both_engines
def test_swapping_twin_boxes_is_no_other_plan(engine):
    plans = solve(pool="S5 S4", boxes=[box("S4")] * 3, top=5, engine=engine)
    assert [plan.final.covered for plan in plans] == [(True, True, False)]


@both_engines
def test_the_frontier_comes_cheapest_first(engine):
    plans = frontier(**DILEMMA | {"pool": "S5 S1"}, potions=["heroism"], tokens=1, skills=["valor"], engine=engine)
    assert [plan.outcome for plan in plans] == [Outcome(0, 3), Outcome(1, 0), Outcome(0, 0, tokens=1)]
    assert plans[-1].proved


@both_engines
def test_check_measures_the_loss(engine):
    grade = check(**DILEMMA, steps=[{"do": "place", "box": 1, "dice": "s5"}], engine=engine)
    assert (grade.damage, grade.time, grade.best.cost, grade.loss) == (1, 0, 3, 97)
    with pytest.raises(IllegalStep, match="step 2"):
        check(**DILEMMA, steps=[{"do": "place", "box": 1, "dice": "S5"}] * 2, engine=engine)


@both_engines
@pytest.mark.parametrize("threads", [1, 2])
def test_solve_many_keeps_the_order(engine, threads):
    asked = [GOBLIN, position(**DILEMMA), DILEMMA | {"weights": {"time": 100}}, LATE]
    alone = [solve(**each, engine=engine) if isinstance(each, dict) else solve(each, engine=engine) for each in asked]
    assert solve_many(asked, threads=threads, engine=engine) == alone


def test_solve_many_names_the_position_at_fault():
    with pytest.raises(UnknownName, match="position 1: card: unknown card 'gobiln'"):
        solve_many([GOBLIN, {"card": "gobiln"}])


@both_engines
def test_plans_and_positions_can_be_pickled_and_hashed(engine):
    plan = solve(**LATE, engine=engine)
    for value in (plan, plan.position, plan.steps, plan.outcome, plan.goal):
        copy = pickle.loads(pickle.dumps(value))
        assert (copy, hash(copy)) == (value, hash(value))
    with pytest.raises(AttributeError):
        plan.cost = 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"top": 0}, "top"),
        ({"engine": "cpsta"}, "did you mean 'cpsat'"),
        ({"weights": {"damage": 10**9 + 1}}, "weights"),
        ({"weights": {"time": 1}, "objective": abs}, "objective"),
        ({"time_limit": -1}, "time_limit"),
        ({"time_limit": float("nan")}, "time_limit"),
        ({"nodes": 0}, "nodes"),
        ({"skils": []}, "skils"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(BadRequest, match=message):
        solve(**GOBLIN, **options)
