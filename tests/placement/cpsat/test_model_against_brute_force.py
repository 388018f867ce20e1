"""The public `Model` against trying every legal step, on small random positions."""

import operator
from collections import Counter
from functools import cache

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from odd_solver import position
from odd_solver.cpsat import Model
from odd_solver.placement.goal import Goal
from odd_solver.rules.aftermath import compute_aftermath
from odd_solver.rules.legal import list_legal_steps
from odd_solver.rules.outcome import list_outcomes
from odd_solver.rules.referee import play_step
from odd_solver.rules.steps import Trade, Use
from odd_solver.tabletop.errors import Impossible
from tests.support.engines import box
from tests.support.strategies import positions, weights

FIGURES = ("damage", "time", "tokens", "loot", "hits", "stairs_damage", "healing", "death", "kill", "cost")
COMPARISONS = (operator.eq, operator.ne, operator.le, operator.ge)


def list_all_plans(start, goal, most_positions=600):
    """The values that the model's variables take, by name, for each plan that the referee allows."""

    @cache
    def list_endings(current):
        if list_endings.cache_info().misses > most_positions:
            reject()
        found = {(current.covered, *pair, ()) for pair in enumerate(list_outcomes(current))}
        for step in list_legal_steps(current):
            counted = name_count(step, start)
            found |= {
                (*end, tuple(sorted(counts + counted))) for *end, counts in list_endings(play_step(current, step))
            }
        return found

    plans = []
    for covered, takes_guard, outcome, counts in list_endings(start):
        plan = Counter(counts) | Counter([f"used[{start.scene.guard.id}]"] if takes_guard else [])
        plans.append(tabulate(plan, covered, outcome, goal, start.scene))
    return plans


def name_count(step, start):
    """The variable that counts this step, if one does."""
    if isinstance(step, Use):
        is_partners = step.by == "partner" and all(potion.id != step.name for potion in start.scene.potions)
        return (f"used[{'partner:' * is_partners}{step.name}]",)
    return ("trades",) if isinstance(step, Trade) else ()


def tabulate(counts, covered, outcome, goal, scene):
    values = Counter(counts)
    values.update({name: getattr(outcome, name) for name in FIGURES[:5]})
    values.update(compute_aftermath(scene, outcome)._asdict())
    values.update({f"covered[{index}]": done for index, done in enumerate(covered)})
    values["cost"] = goal.compute_cost(outcome, scene)
    return values


def tabulate_plan(plan):
    start = plan.position
    counts = [name for step in plan.steps for name in name_count(step, start)]
    counts += [f"used[{start.scene.guard.id}]"] if plan.takes_guard else []
    return tabulate(counts, plan.final.covered, plan.outcome, plan.goal, start.scene)


def list_choices(model):
    return [*model.covered, *model.used.values(), model.trades]


def list_figures(model):
    return [getattr(model, name) for name in FIGURES]


@settings(max_examples=100)
@given(positions() | positions(table=True, dice=3), weights(), st.randoms(use_true_random=True))
def test_random_constraints_and_objectives_give_the_best_of_the_brute_force(start, prices, rng):
    model = Model(start, weights=prices)
    allowed = list_all_plans(start, Goal(prices))
    demands = []
    for _ in range(rng.randint(1, 2)):
        chosen = rng.sample([*list_choices(model), model.trades, rng.choice(list_figures(model))], rng.randint(1, 2))
        compare, names = rng.choice(COMPARISONS), [each.name for each in chosen]
        # Most limits are ones that some plan has, so that few models are left with no plan.
        sums = sorted({sum(plan[name] for name in names) for plan in allowed})
        limit = rng.choice([*sums, *sums, max(sums, default=0) + 1])
        model.cp.add(compare(sum(chosen), limit))
        demands.append(
            lambda plan, names=names, compare=compare, to=limit: compare(sum(map(plan.__getitem__, names)), to)
        )
        allowed = list(filter(demands[-1], allowed))
    aim, sign = model.cost, 1
    if rng.random() < 0.6:
        aim, sign = rng.choice([model.trades, model.damage, *list_figures(model)]), rng.choice([1, -1, -1])
        model.cp.minimize(aim) if sign > 0 else model.cp.maximize(aim)

    if not allowed:
        with pytest.raises(Impossible, match="no plan meets"):
            model.solve(time_limit=None)
        return
    plan = model.solve(time_limit=None)
    found = tabulate_plan(plan)
    assert plan.proved
    assert all(is_met(found) for is_met in demands)
    assert sign * found[aim.name] == min(sign * each[aim.name] for each in allowed)


def compare_every_plan(start):
    """Check that the model's solutions and the legal plans give the public variables the same sets of values."""
    model = Model(start)
    variables = [*list_choices(model), *list_figures(model)]
    expected = {
        tuple(plan[each.name] for each in variables) for plan in list_all_plans(start, model.solve().goal, 3000)
    }
    found = set()
    while plans := model.solve_all(top=1, time_limit=None):
        values = tuple(int(tabulate_plan(plans[0])[each.name]) for each in variables)
        assert values not in found
        found.add(values)
        model.cp.add_forbidden_assignments(variables, [values])
    assert found == expected


@settings(max_examples=8)
@given(positions(table=True, dice=3, boxes=2, skills=1))
def test_the_model_holds_every_legal_plan_and_no_other(start):
    compare_every_plan(start)


def make_foe(boxes, **traits):
    return {"card": "foe", "cards": {"card": [{"name": "foe", "boxes": boxes, "traits": traits}]}}


SKULL = {"color": "magic", "value": 1, "damage": 1, "hits": 1}
MAGIC_6 = {"color": "magic", "value": 6, "damage": 1}


@pytest.mark.parametrize(
    "fields",
    [
        {"pool": "S6 S6 S6 S1 S1", "boxes": [box("M6")], "supply": {"H": 1}},
        {"pool": "H5 H6 S1 S1 S6 S6", "boxes": [box("M5"), box("M6")], "supply": {"H": 2}},
        {"pool": "H5 S2 S6 S6", **make_foe([SKULL, MAGIC_6], skulls_take_two=True), "supply": {"H": 1}},
        {"pool": "H6 H6 S6 S1 S1 S1", **make_foe([MAGIC_6], trade_size=3), "supply": {"H": 2}},
        {"pool": "H6 S1 S1", "partner": {"pool": "H3"}, "boxes": [box("M3")], "supply": {"H": 2}},
        {"pool": "S1 S2 H6:armor", "boxes": [box("M1")], "supply": {"H": 1}},
        {"pool": "S1 S2 S3", "boxes": [box("M1")], "supply": {"H": 0}},
    ],
)
def test_it_holds_every_number_of_trades_when_h_dice_are_short(fields):
    compare_every_plan(position(**fields))
