"""Outsize positions, and searches that are stopped."""

import _thread
import random
import threading

import pytest

from odd_solver import Outcome, frontier, solve
from odd_solver.placement.cpsat.search import solver
from odd_solver.tabletop.errors import Impossible, TooLarge
from tests.support.engines import both_engines, box

PLENTY = dict.fromkeys("SAMH", 100)
GOBLIN = {"roll": "S5 S3 S2 S1 A4 A2 M4", "card": "goblin", "open_doors": 2, "skills": ["cleave", "crushing-blow"]}


def crowded():
    """A position that takes CP-SAT seconds."""
    rng = random.Random(1)
    boxes = [box(f"{rng.choice('SAM')}{rng.randint(7, 17)}", rng.randint(1, 9), wide=True) for _ in range(64)]
    pool = [f"{rng.choice('SAMH')}{rng.randint(1, 6)}" for _ in range(100)]
    skills = ["cleave", "chaotic-aura", "static-burst", "consistency"]
    return {"pool": pool, "boxes": boxes, "skills": skills, "supply": PLENTY, "engine": "cpsat", "time_limit": None}


def test_the_largest_position_is_solved():
    plan = solve(pool=["S5"] * 28 + ["A5"] * 72, boxes=[box("S5")] * 64, supply=PLENTY, time_limit=None)
    assert (plan.damage, plan.proved, plan.final.pool) == (0, True, ())


@pytest.mark.parametrize("fields", [{"pool": ["S1"] * 101}, {"boxes": [box("S1")] * 65}, {"tokens": 21}])
def test_a_larger_one_is_refused(fields):
    with pytest.raises(TooLarge, match="limit"):
        solve(**{"boxes": [box("S1")], "supply": PLENTY} | fields)


@both_engines
@pytest.mark.parametrize(("fields", "cost"), [({"boxes": []}, 0), ({"boxes": [box("S1")]}, 100)])
def test_no_dice_is_a_position_too(engine, fields, cost):
    plan = solve(**fields, engine=engine)
    assert (plan.steps, plan.cost, plan.proved) == ((), cost, True)


@pytest.mark.parametrize("limit", [{"time_limit": 0}, {"stop": lambda: True}])
@pytest.mark.parametrize("goal", [{}, {"objective": lambda outcome: outcome.damage}])
def test_with_no_time_cpsat_gives_the_empty_plan_and_a_bound(limit, goal):
    plan = solve(**GOBLIN, **limit, **goal, engine="cpsat")
    assert (plan.steps, plan.outcome, plan.proved, plan.bound) == ((), Outcome(4, 2), False, 0)


def test_with_no_time_constraints_are_not_called_impossible():
    with pytest.raises(Impossible, match="found in time"):
        solve(**GOBLIN, constraints={"cover": [0]}, time_limit=0, engine="cpsat")


def test_a_party_with_20_tokens_and_many_skills_is_solved():
    skills = ["accuracy", "cleave", "dexterity", "flameweave", "static-burst"]
    plan = solve(**GOBLIN | {"skills": skills}, potions=["heroism"], tokens=20, weights={"token": 0}, engine="cpsat")
    assert (plan.cost, plan.proved) == (0, True)


def test_a_frontier_that_is_cut_short_says_so():
    assert not frontier(**GOBLIN, time_limit=0, engine="cpsat")[-1].proved


def test_whenever_cpsat_is_stopped_its_plan_and_bound_enclose_the_best():
    fields = {"pool": "S1 A6 A3", "boxes": [box("S4"), box("A6", 2), box("A4")], "skills": ["static-burst", "cleave"]}
    best, costs = solve(**fields, engine="cpsat").cost, set()
    for patience in range(40):
        answers = iter([False] * patience)
        plan = solve(**fields, engine="cpsat", stop=lambda answers=answers: next(answers, True))
        assert plan.bound <= best <= plan.cost
        assert plan.cost == best or not plan.proved
        costs.add(plan.cost)
    assert len(costs) > 1


@pytest.fixture
def searching(monkeypatch):
    """An event that is set once CP-SAT starts a search with no limit on its work."""
    started, run = threading.Event(), solver.CpSolver.solve

    def watched(self, model):
        if self.parameters.max_deterministic_time > 1000:
            started.set()
        return run(self, model)

    monkeypatch.setattr(solver.CpSolver, "solve", watched)
    return started


def test_a_stop_ends_a_running_search(searching):
    plan = solve(**crowded(), stop=searching.is_set)
    assert not plan.proved
    assert 0 <= plan.bound < plan.cost


def test_ctrl_c_ends_a_running_search_and_leaves_no_thread(searching):
    threads = threading.active_count()
    keyboard = threading.Thread(target=lambda: searching.wait(60) and _thread.interrupt_main())
    keyboard.start()
    with pytest.raises(KeyboardInterrupt):
        solve(**crowded())
    keyboard.join()
    assert threading.active_count() <= threads
