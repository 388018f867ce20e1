import pickle
import subprocess
import sys
import time

import pytest
from hypothesis import assume, given, note, settings
from hypothesis import strategies as st

from odd_solver import OddSolverError, Outcome, Weights, odds, position, worth
from odd_solver.placement import kernel
from odd_solver.preroll.counting import limit_to_pace
from odd_solver.preroll.settings import RunSettings
from odd_solver.tabletop.limits import Limit
from tests.preroll import naive
from tests.support import brute_force
from tests.support.strategies import random_fields, random_weights

ONE_BOX = [{"color": "strength", "value": 5, "damage": 2, "time": 1}]


@settings(max_examples=40)
@given(st.randoms(use_true_random=True), st.booleans())
def test_the_cost_is_that_of_a_naive_expectimax(rng, chance):
    fields, weights = random_fields(rng, chance=chance, dice=2, boxes=2, skills=1), random_weights(rng)
    fields.pop("played", None)
    heroes = [fields, fields["partner"]] if "partner" in fields else [fields]
    hands = ["".join(each[0] for each in hero.pop("roll", []) + hero.pop("pool", [])) for hero in heroes]
    start = position(**fields)
    for hero, hand in zip(heroes, hands, strict=True):
        hero["hand"] = naive.counts(hand)
    note(f"odds(**{fields}, weights={weights})")
    rolled = [[color for color in hand if color in start.scene.encounter.colors] for hand in hands]
    try:
        expected = naive.mean_cost(start, rolled, lambda outcome: weights.cost(outcome, fields.get("life")), 1500)
    except brute_force.TooBig:
        assume(False)
    found = odds(**fields, weights=weights, exact=True)
    assert found.cost == pytest.approx(float(expected), rel=1e-9, abs=1e-6)
    assert (found.exact, found.proved, found.interval) == (True, True, (found.cost, found.cost))


def test_the_figures_of_one_die_against_one_box():
    found = odds("1S", boxes=ONE_BOX, life=2)
    assert dict(found.distribution) == pytest.approx({Outcome(): 1 / 3, Outcome(2, 1): 2 / 3})
    assert (found.sweep, found.death, found.damage, found.time) == pytest.approx((1 / 3, 2 / 3, 4 / 3, 2 / 3))
    assert found.cost == pytest.approx(10_201 * 2 / 3)
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_sweep_of_a_boss_scores_every_hit():
    boss = {"name": "imp", "health": 3, "boxes": [{"color": "magic", "value": 4, "hits": 1}]}
    found = odds("1M", boss="imp", cards={"boss": [boss]})
    assert (found.damage, found.sweep) == (0, pytest.approx(0.5))


def test_a_hero_rolls_her_own_dice_and_a_peril_only_its_colour():
    assert odds(card="goblin", hero="warrior") == odds("4S 2A 1M", "goblin", hero="warrior")
    assert odds("2S 3A 3M 1H", "rune-puzzle", option=0) == odds("3M 1H", "rune-puzzle", option=0)


def test_a_partner_rolls_her_own_dice_unless_she_has_rolled():
    assert odds("1S", boxes=ONE_BOX, partner={"hand": "1S"}).sweep == pytest.approx(5 / 9)
    assert odds("1S", boxes=ONE_BOX, partner={"roll": "S5"}).sweep == pytest.approx(1)
    assert odds("1S", boxes=ONE_BOX, partner={"hero": "warrior"}).title.startswith("1S and 3S 1A")


def test_entry_is_reported_and_not_counted():
    found = odds("1S", "ice-elemental")
    assert (found.entry.damage, found.entry.time) == (0, 3)
    assert found.time == odds("1S", boxes=position(card="ice-elemental").boxes).time
    assert odds("1S", "fire-elemental").entry.damage == 1


def test_an_objective_replaces_the_weights():
    assert odds("1S", boxes=ONE_BOX, objective=lambda outcome: outcome.damage**2).cost == pytest.approx(4 * 2 / 3)


def test_an_objective_that_rewards_damage_proves_nothing():
    assert not odds("1S", boxes=ONE_BOX, objective=lambda outcome: -outcome.damage).proved


def test_water_blessing_drops_for_stored_dice_but_never_below_one():
    def sweep(need, stored):
        boxes = [{"color": "any", "value": need, "damage": 1}]
        return odds("", boxes=boxes, hero="aquamancer", partner={"hand": ""}, stored=stored).sweep

    assert [sweep(4, stored) for stored in (0, 1, 2, 4)] == pytest.approx([3 / 6, 3 / 6, 2 / 6, 1 / 6])
    assert sweep(1, 5) == pytest.approx(1)


@pytest.mark.parametrize("how", [{"exact": True}, {"samples": 3000}, {"exact": False, "precision": 4}])
def test_threads_agree_to_the_last_digit(how):
    alone, *shared = (
        odds("3S 3A 2M", "ogre", skills=["valor"] * (not how.get("exact")), threads=n, **how) for n in (1, 2, 3)
    )
    assert shared == [alone, alone]


@pytest.mark.parametrize(
    ("hand", "fields"),
    [
        ("4S 2A 1M", {"card": "ogre"}),
        ("4S 2A 1M", {"card": "goblin", "life": 3}),
        ("2S 1A", {"card": "goblin", "skills": ["valor"]}),
    ],
)
def test_intervals_cover_the_exact_figures_about_95_times_in_100(hand, fields):
    exact = odds(hand, **fields, exact=True)
    runs = [odds(hand, **fields, samples=200, seed=seed) for seed in range(150)]
    for figure, interval in (("cost", "interval"), ("sweep", "sweep_interval"), ("death", "death_interval")):
        ends = [getattr(run, interval) for run in runs]
        assert sum(low - 1e-9 <= getattr(exact, figure) <= high + 1e-9 for low, high in ends) >= 0.9 * len(runs)
    spread = (sum((run.cost - exact.cost) ** 2 for run in runs) / len(runs)) ** 0.5
    assert sum(run.interval[1] - run.interval[0] for run in runs) / len(runs) < 2 * 3.92 * spread


def test_sampling_goes_on_to_the_precision_and_tells_its_progress():
    told = []
    found = odds("4S 2A 1M", "ogre", exact=False, precision=3, progress=lambda *pair: told.append(pair))
    assert 2.5 < (found.interval[1] - found.interval[0]) / 2 <= 3
    assert not found.exact
    assert told[-1] == (found.samples, found.samples)
    assert all(done <= total for done, total in told)


def test_a_large_hand_is_sampled():
    found = odds("7S 5A 5M 2H", "ogre", dungeon="dragons-cave", floor=3, precision=50)
    assert not found.exact
    assert found.samples >= 200


@pytest.mark.parametrize("limit", [{"time_limit": 0}, {"stop": lambda: True}, {"stop": lambda: True, "threads": 2}])
def test_out_of_time_gives_a_rough_estimate_or_with_exact_an_error(limit):
    rough = odds("5S 4A 3M", "ogre", **limit)
    assert (rough.exact, rough.samples < 200) == (False, True)
    assert rough.interval[0] < rough.interval[1]
    with pytest.raises(OddSolverError, match="exact: stopped before"):
        odds("5S 4A 3M", "ogre", exact=True, **limit)


def test_counting_is_given_up_once_it_falls_behind(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    limit, settings = limit_to_pace(Limit(20), RunSettings())
    now[0] = 3.0
    settings.report(30, 100)
    assert not limit.is_reached()
    settings.report(5, 100)
    assert limit.is_reached()


def test_heavy_skills_that_roll_are_played_by_the_heuristic_and_still_help():
    fields = {"card": "ogre", "skills": ["valor", "backstab", "flurry"], "samples": 200}
    found = odds("3S 3A 1M", **fields)
    assert not found.proved
    assert found.interval[1] < odds("3S 3A 1M", **fields, chance=False).interval[0]


def test_a_search_that_is_cut_short_says_so():
    found = odds("2S 1A", "ogre", skills=["valor", "backstab", "flurry"], exact=True, nodes=5)
    assert (found.exact, found.proved) == (True, False)


@pytest.mark.parametrize(
    ("fields", "code", "cause"),
    [
        ({"hand": "9S"}, "impossible", "9 S .* holds 8"),
        ({"hand": "2H", "stored": 5}, "impossible", "holds 1"),
        ({"hand": "5S", "partner": {"hand": "4S"}}, "impossible", "9 S"),
        ({"hand": "8S", "pool": "S1"}, "impossible", "holds 7"),
        ({}, "bad_request", "hand: give the dice"),
        ({"hand": {"X": 1}}, "bad_request", "hand"),
        ({"hand": "1S", "roll": "S1"}, "bad_request", "before the roll"),
        ({"hand": "1S", "partner": {"hand": "1S", "roll": "S1"}}, "bad_request", "not both"),
        ({"hand": "1S", "exact": True, "samples": 5}, "bad_request", "forbids sampling"),
        ({"hand": "1S", "precision": 0}, "bad_request", "precision"),
        ({"hand": "1S", "weights": Weights(damage=-1)}, "bad_request", "weights.damage"),
        ({"hand": "1S", "sample": 5}, "bad_request", "did you mean 'samples'"),
        ({"hand": "1S", "progress": True}, "bad_request", "expected a function"),
        ({"hand": "1S", "engine": "cpsat"}, "unsupported", "kernel"),
        ({"hand": "8S 8A 8M 6H", "exact": True}, "too_large", "rolls to solve"),
        ({"hand": "60S", "supply": {"S": 60}}, "too_large", "48 dice"),
    ],
)
def test_bad_questions_are_refused_with_their_cause(fields, code, cause):
    with pytest.raises(OddSolverError, match=cause) as refusal:
        odds(card="ogre", **fields)
    assert refusal.value.code == code


def test_without_the_kernel_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(kernel.calls, "find_problem", lambda: "was not built")
    with pytest.raises(OddSolverError, match="install a C"):
        odds("1S", "ogre")


def test_importing_the_package_leaves_the_machinery_unloaded():
    script = "import sys, odd_solver; sys.exit(bool({'odd_solver.preroll.evaluation', 'numpy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_worth_is_the_difference_of_two_odds():
    found = worth("2S 2A 1M", "goblin", of=["strength", "H", "crushing blow", "S"])
    base = odds("2S 2A 1M", "goblin").cost
    assert {gain.name: gain.worth for gain in found.ranked} == pytest.approx(
        {
            "S": base - odds("3S 2A 1M", "goblin").cost,
            "H": base - odds("2S 2A 1M 1H", "goblin").cost,
            "crushing-blow": base - odds("2S 2A 1M", "goblin", skills=["crushing-blow"]).cost,
        }
    )
    assert [gain.worth for gain in found.ranked] == sorted((gain.worth for gain in found.ranked), reverse=True)


def test_what_cannot_be_rolled_or_used_is_worth_nothing_for_certain():
    found = worth("8M", "rune-puzzle", option=0, of=["S", "M", "backstab"], samples=50)
    assert [(gain.worth, gain.worth_interval) for gain in found.ranked] == [(0, (0, 0))] * 3
    with pytest.raises(OddSolverError, match="already has"):
        worth("1S", "ogre", skills=["valor"], of=["valor"])


def test_shared_rolls_make_a_difference_more_precise_than_either_cost():
    exact = worth("3S 2A 2M", "ogre", of=["M"]).ranked[0]
    sampled = worth("3S 2A 2M", "ogre", of=["M"], samples=4000).ranked[0]
    low, high = sampled.worth_interval
    assert low <= exact.worth <= high
    assert high - low < 0.7 * (sampled.odds.interval[1] - sampled.odds.interval[0])


def test_dice_that_a_peril_does_not_roll_need_no_supply():
    peril = {"kind": "peril", "boxes": [{"color": "strength", "value": 6, "damage": 1}]}
    assert odds("1S 6A", partner={"hand": "3A"}, **peril).damage == pytest.approx(5 / 6)


def test_worth_takes_a_colour_as_dice_spell_it():
    assert worth("1S", "goblin", of=["yellow", "black"]) == worth("1S", "goblin", of=["S", "H"])
