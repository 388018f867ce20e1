"""Both engines against trying everything, on small random positions."""

from unittest.mock import patch

from hypothesis import assume, given, reject, settings
from hypothesis import strategies as st
from msgspec import structs

from odd_solver import Constraints, frontier, solve
from odd_solver.placement import kernel
from odd_solver.placement.cpsat.search.relaxations import UnorderedProgram
from odd_solver.rules.dice import DICE, in_order
from odd_solver.rules.effects import Pick
from odd_solver.rules.outcome import list_outcomes
from odd_solver.rules.referee import play
from odd_solver.rules.steps import Place
from odd_solver.rules.uses import remove_dice
from odd_solver.tabletop.errors import IllegalStep, Impossible
from tests.support import brute_force
from tests.support.engines import both_engines, length
from tests.support.strategies import positions, weights

# One brute force serves both engines, as it takes far longer than they do.
ENGINES = ("cpsat", "search") if kernel.is_available() else ("cpsat",)


def endings(position):
    try:
        return brute_force.endings(position, most=800)
    except brute_force.TooBig:
        reject()


def best(found, position, prices):
    return brute_force.best_ending(found, lambda outcome: prices.cost(outcome, position.scene.life))


@settings(max_examples=200)
@given(positions(), weights())
def test_the_best_outcome_is_that_of_the_brute_force(position, prices):
    outcome, shortest = best(endings(position), position, prices)
    plans = {engine: solve(position, weights=prices, engine=engine) for engine in ENGINES}
    assert {(plan.outcome, plan.proved) for plan in plans.values()} == {(outcome, True)}
    assert length(plans["cpsat"]) == shortest


@settings(max_examples=80)
@given(positions(), weights())
def test_the_exact_model_is_exact_by_itself(position, prices):
    expected = best(endings(position), position, prices)
    with patch.object(UnorderedProgram, "read_plan", return_value=[]):
        plan = solve(position, weights=prices, engine="cpsat")
    assert (plan.outcome, length(plan)) == expected


@given(positions())
def test_the_frontier_is_that_of_the_brute_force(position):
    expected = sorted(brute_force.trade_offs(endings(position)))
    for engine in ENGINES:
        assert sorted(plan.outcome for plan in frontier(position, engine=engine)) == expected


@settings(max_examples=40)
@given(positions())
def test_any_monotone_objective_is_minimized(position):
    def objective(outcome):
        spent = max(outcome.damage**2, outcome.time / 2, outcome.tokens)
        return spent + 0.3 * (not outcome.loot) - min(outcome.hits, 1)

    expected, _ = brute_force.best_ending(endings(position), objective)
    for engine in ENGINES:
        assert solve(position, objective=objective, engine=engine).outcome == expected


@settings(max_examples=40)
@given(positions())
def test_each_of_the_top_plans_is_the_best_that_no_earlier_one_beats(position):
    assume(len(set(position.boxes)) == len(position.boxes))
    found = endings(position)
    for engine in ENGINES:
        left, plans = found, solve(position, top=4, engine=engine)
        for plan in plans:
            assert plan.outcome == best(left, position, plan.goal.weights)[0]
            left = {ending: steps for ending, steps in left.items() if not beats(plan, *ending)}
        assert len(plans) == 4 or not left


def beats(plan, covered, outcome):
    within = all(mine >= theirs for mine, theirs in zip(plan.final.covered, covered, strict=True))
    return within and plan.outcome.no_worse_than(outcome)


@given(positions(), st.sets(st.integers(0, 1), max_size=1), *[st.none() | st.integers(0, 3)] * 2)
def test_constraints_leave_the_best_plan_that_meets_them(position, cover, max_time, max_damage):
    limits = Constraints(cover=tuple(cover), max_time=max_time, max_damage=max_damage)
    allowed = {
        (covered, outcome): steps
        for (covered, outcome), steps in endings(position).items()
        if all(covered[index] for index in cover)
        and (max_time is None or outcome.time <= max_time)
        and (max_damage is None or outcome.damage <= max_damage)
    }
    try:
        plan = solve(position, constraints=limits, engine="cpsat")
    except Impossible:
        assert not allowed
    else:
        assert plan.outcome == best(allowed, position, plan.goal.weights)[0]
        assert all(plan.final.covered[index] for index in cover)


@both_engines
@given(positions(dice=6, boxes=4), st.sampled_from(DICE))
def test_another_die_never_makes_the_cost_worse(engine, position, extra):
    extra = extra.held_by(extra.seat % position.scene.seats)
    assume(position.in_supply(extra.color) > 0)
    richer = structs.replace(position, pool=in_order((*position.pool, extra)))
    assert solve(richer, engine=engine).cost <= solve(position, engine=engine).cost


@both_engines
@given(positions(dice=7, boxes=4), weights())
def test_a_plan_has_no_needless_step_and_places_no_needless_die(engine, position, prices):
    plan = solve(position, weights=prices, engine=engine)
    for index, step in enumerate(plan.steps):
        fewer_dice = [Place(step.box, remove_dice(step.dice, [each])) for each in getattr(step, "dice", ())]
        for instead in [[], *([place] for place in fewer_dice)]:
            try:
                final = play(position, [*plan.steps[:index], *instead, *plan.steps[index + 1 :]])
            except IllegalStep:
                continue
            assert final.covered != plan.final.covered or plan.outcome not in list_outcomes(final)


@given(positions(dice=6, boxes=4), st.data())
def test_a_kept_die_is_as_good_as_out_of_the_game(position, data):
    effects = [effect for offer in position.offers for _, variant in offer.variants for effect in variant]
    assume(position.pool and not any(isinstance(effect, Pick) and effect.every for effect in effects))
    kept = data.draw(st.sampled_from(position.pool))
    supply = [total - (color == kept.color) for color, total in zip("SAMH", position.scene.supply, strict=True)]
    scene = structs.replace(position.scene, supply=tuple(supply))
    poorer = structs.replace(position, pool=remove_dice(position.pool, [kept]), scene=scene)
    plan = solve(position, constraints={"keep": kept})
    assert kept in plan.final.pool
    assert plan.outcome == solve(poorer).outcome
