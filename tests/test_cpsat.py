"""The public constraint program, as a user meets it."""

import subprocess
import sys

import pytest
from ortools.sat.python import cp_model

from odd_solver import check, position, solve
from odd_solver.cpsat import Model
from odd_solver.rules.steps import Trade, Use
from odd_solver.tabletop.errors import BadRequest, Impossible, TooLarge, UnknownName, Unsupported
from tests.support.engines import box

GOBLIN = position("S5 S3 S2 S1 A4 A2 M4", "goblin", open_doors=2, skills=["cleave"])
CROWDED = position(
    "S5 S3 A4 A1 M4 H2",
    boss="lich",
    hero="archer",
    skills=["static-burst", "triple-strike", "chaotic-aura", "dodge"],
    potions=["heroism"],
    tokens=2,
    health=3,
    partner={"roll": "S2 A3", "hero": "paladin", "skills": ["static-burst"], "health": 2},
)


def count_steps(plan, kind):
    return sum(isinstance(step, kind) for step in plan.steps)


@pytest.mark.parametrize("weights", [None, {"time": 300}])
def test_with_nothing_added_it_gives_the_plan_of_solve(weights):
    plan, best = Model(GOBLIN, weights=weights).solve(), solve(GOBLIN, weights=weights)
    assert (plan.outcome, plan.cost, plan.bound, plan.proved) == (best.outcome, best.cost, best.cost, True)
    assert check(GOBLIN, steps=plan.steps, weights=weights).loss == 0


def test_a_box_is_left_open_on_demand():
    model = Model(position("S6 S6", boxes=[box("S3"), box("S3")]))
    model.cp.add(model.covered[0] == 0)
    assert model.solve().final.covered == (False, True)


@pytest.mark.parametrize("trades", [0, 3, 6])
def test_the_plan_makes_exactly_the_trades_demanded(trades):
    model = Model(GOBLIN)
    model.cp.add(model.trades == trades)
    assert count_steps(model.solve(), Trade) == trades


def test_a_skill_that_gains_nothing_is_used_on_demand():
    model = Model(position("S6 S6", boxes=[box("S3")], skills=["cleave"]))
    assert count_steps(model.solve(), Use) == 0
    model.cp.add(model.used["Cleave"] == 1)
    plan = model.solve()
    assert (count_steps(plan, Use), plan.damage) == (1, 0)


def test_the_most_damage_declines_the_guard_and_claims_no_bound_on_the_cost():
    model = Model(position("S6", boxes=[box("S3", 4)], hero="paladin"))
    model.cp.maximize(model.damage)
    plan = model.solve()
    assert (plan.damage, plan.takes_guard, plan.cost, plan.bound, plan.proved) == (4, False, 400, 0, True)
    assert "4 damage" in str(plan)


def test_an_objective_may_have_fractions_or_be_cleared():
    model = Model(GOBLIN)
    model.cp.maximize(0.5 * model.time - 0.75 * model.damage)
    assert (model.solve().damage, model.solve().time) == (1, 2)
    model.cp.clear_objective()
    assert model.solve().cost == solve(GOBLIN).cost


def test_solving_leaves_the_model_as_it_was():
    model = Model(GOBLIN)
    before = str(model.cp.proto)
    model.solve_all(top=2)
    assert str(model.cp.proto) == before


def test_all_plans_differ_in_their_boxes_and_come_best_first():
    plans = Model(position("S6 A4", boxes=[box("S3", 2), box("A4"), box("M4", 4)])).solve_all()
    assert [(plan.final.covered, plan.damage) for plan in plans] == [
        ((False, False, True), 3),
        ((True, True, False), 4),
        ((True, False, False), 5),
        ((False, True, False), 6),
        ((False, False, False), 7),
    ]
    assert all(plan.proved for plan in plans)


def test_a_list_that_is_cut_short_says_so():
    lengths = set()
    for patience in range(1, 8):
        answers = iter([False] * patience)
        try:
            plans = Model(position("S6", boxes=[box("S3")] * 9)).solve_all(stop=lambda: next(answers, True))  # noqa: B023
        except Impossible:
            continue
        assert not plans[-1].proved
        lengths.add(len(plans))
    assert lengths


def test_no_plan_is_an_error_from_solve_and_an_empty_list_from_solve_all():
    model = Model(GOBLIN)
    model.cp.add(model.trades == 7)
    assert model.solve_all() == []
    with pytest.raises(Impossible, match="no plan meets"):
        model.solve()
    with pytest.raises(Impossible, match="in time"):
        Model(GOBLIN).solve(time_limit=0)


def test_the_constraints_of_solve_are_taken_too():
    constraints = {"keep": "S5", "avoid": ["cleave"], "cover": [0], "max_damage": 4}
    plan = Model(GOBLIN, constraints=constraints).solve()
    assert plan.outcome == solve(GOBLIN, constraints=constraints).outcome
    assert "S5" in plan.final.pool


def test_what_rolls_is_left_out_and_named():
    start = position("S5 A1", "goblin", skills=["backstab"])
    model = Model(start)
    plan = model.solve()
    assert (plan.cost, plan.left_out) == (solve(start.without_chance()).cost, ("backstab",))
    model.cp.add(model.used["backstab"] == 1)
    assert model.solve_all() == []


def test_a_box_that_is_already_covered_has_a_variable_too():
    model = Model(position("S5", boxes=[box("S3"), box("S3")], played=[{"do": "place", "box": 0, "dice": "S5"}]))
    assert [plan.final.covered for plan in model.solve_all()] == [(True, False)]
    model.cp.add_bool_or(~model.covered[0])
    assert model.solve_all() == []


def test_every_variable_has_a_name_of_its_own_and_every_constraint_a_rule():
    model = Model(CROWDED)
    names = [variable.name for variable in model.cp.proto.variables]
    assert all(names)
    assert len(set(names)) == len(names)
    assert {"covered[2]", "on_box[0][H6]", "used[partner:static-burst]", "used[heroism]", "healing"} <= set(names)
    assert all(constraint.name for constraint in model.cp.proto.constraints)


def test_the_listing_shows_a_users_constraints_and_objective():
    model = Model(GOBLIN)
    model.cp.add(model.covered[2] + model.covered[3] <= 1).only_enforce_if(~model.used["cleave"])
    model.cp.add(model.trades != 2)
    model.cp.add_all_different(model.damage, model.time)
    model.cp.maximize(2 * model.time - model.damage + 1)
    own, objective = str(model).partition("Your own constraints:\n")[2].split("\n\n")[:2]
    assert own.splitlines()[:2] == [
        "  if not used[cleave]: covered[2] + covered[3] <= 1",
        "  trades is at most 1 or at least 3",
    ]
    assert "all_diff" in own
    assert objective == "Objective:\n  maximize 2 time + 1 - damage"


def test_solver_parameters_reach_the_solver(capfd):
    plan = Model(GOBLIN).solve(num_workers=2, log_search_progress=True, search_branching=cp_model.AUTOMATIC_SEARCH)
    assert plan.proved
    assert "num_workers: 2" in capfd.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"num_worker": 2}, "did you mean 'num_workers'"),
        ({"num_workers": "two"}, "num_workers: CP-SAT does not take 'two'"),
        ({"num_workers": -3}, "CP-SAT refuses .*num_workers"),
        ({"time_limit": -1}, "time_limit"),
        ({"top": 0}, "top"),
    ],
)
def test_a_bad_argument_is_refused(arguments, message):
    with pytest.raises(BadRequest, match=message):
        Model(GOBLIN).solve_all(**arguments)


def test_what_cannot_be_modelled_is_refused():
    with pytest.raises(BadRequest, match="position"):
        Model("S5 S3")
    with pytest.raises(UnknownName, match="did you mean 'cleave'"):
        Model(GOBLIN).used["claeve"]
    with pytest.raises(Unsupported, match="dice in the air"):
        Model(solve("A1", boxes=[box("S2")], skills=["backstab"]).final)
    potions = [{"name": f"tonic {number}", "effects": [{"do": "gain", "dice": "S1"}]} for number in range(4)]
    with pytest.raises(TooLarge, match="limit of 64"):
        Model(position("", "goblin", cards={"potion": potions}, potions=[each["name"] for each in potions], tokens=20))


def test_without_ortools_the_import_says_how_to_get_it():
    script = "import sys; sys.modules['ortools'] = None; import odd_solver.cpsat"
    error = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert "needs OR-Tools, which is not installed; run pip install ortools" in error.splitlines()[-1]
