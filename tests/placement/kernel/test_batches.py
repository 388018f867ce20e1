"""The kernel's batches of rolls, against solving each roll by itself."""

import random
from collections import Counter

import pytest
from hypothesis import given, note
from hypothesis import strategies as st

from odd_solver import frontier, position, solve
from odd_solver.placement import kernel
from odd_solver.placement.goal import Goal
from odd_solver.rules.dice import COLORS
from odd_solver.rules.position import PendingDie
from odd_solver.tabletop.limits import Limit
from tests.support.brute_force import landings
from tests.support.engines import needs_kernel
from tests.support.strategies import random_fields

pytestmark = needs_kernel

UNLIMITED = Limit()


def list_rolls(start, hand):
    """The position after each roll of the hand, with its probability."""
    throws = [PendingDie(0, color) for color, count in zip(COLORS, hand[0], strict=True) for _ in range(count)]
    return [(start.with_roll(step.dice), float(chance)) for step, chance in landings(throws)]


def deal_start(seed, skills, dice):
    """A position with a die or two, and a hand of up to `dice` more that the supply holds."""
    rng = random.Random(seed)
    fields = random_fields(rng, dice=2, boxes=5, skills=skills)
    note(f"position(**{fields})")
    start, drawn = position(**fields), rng.choices(COLORS, k=dice)
    return start, (tuple(min(drawn.count(color), start.in_supply(color)) for color in COLORS),)


@pytest.mark.parametrize(("skills", "dice"), [(0, 3), (2, 2)])
@given(seed=st.integers(0, 10**9), parts=st.integers(1, 3))
def test_all_rolls_equal_each_roll_solved(skills, dice, seed, parts):
    start, hand = deal_start(seed, skills, dice)
    expected, found = Counter(), Counter()
    for rolled, chance in list_rolls(start, hand):
        expected[solve(rolled, engine="search", time_limit=None).outcome] += chance
    for part in range(parts):
        distribution, proved = kernel.solve_all_rolls(start, hand, Goal(), UNLIMITED, part, parts)
        assert proved
        found.update(dict(distribution))
    assert found == pytest.approx(expected)


@pytest.mark.parametrize("card", ["ogre", "bandit", "glooping-ooze", "phantom", "fire-elemental"])
def test_the_sweep_by_colour_equals_the_search_roll_by_roll(card):
    # A skill that cannot help keeps the kernel from sweeping.
    idle = {"skill": [{"name": "idle", "effects": [{"do": "prevent"}]}]}
    fields = {"card": card, "dungeon": "hydras-reef", "floor": 3, "stored": 4, "cards": idle}
    swept, searched = (
        dict(kernel.solve_all_rolls(position(**fields, skills=skills), ((4, 2, 1, 1),), Goal(), UNLIMITED)[0])
        for skills in ([], ["idle"])
    )
    assert swept == pytest.approx(searched)


@given(seed=st.integers(0, 10**9))
def test_all_frontiers_equal_each_frontier_found(seed):
    start, hand = deal_start(seed, 1, 2)
    expected = Counter()
    for rolled, chance in list_rolls(start, hand):
        expected[tuple(sorted(plan.outcome for plan in frontier(rolled, engine="search", time_limit=None)))] += chance
    assert kernel.find_all_frontiers(start, hand, UNLIMITED) == (pytest.approx(expected), True)


def test_samples_share_their_dice_so_that_one_more_never_hurts():
    start = position(card="ogre", skills=["cleave"])
    fewer, more = (
        [
            Goal().compute_cost(found[0][0], start.scene)
            for found in kernel.solve_sampled_rolls(start, hand, Goal(), UNLIMITED, 5, range(80))[0]
        ]
        for hand in (((3, 2, 1, 0),), ((4, 2, 1, 0),))
    )
    assert all(after <= before for before, after in zip(fewer, more, strict=True))
    assert sum(more) < sum(fewer)


def test_the_heuristic_lies_between_best_play_and_rolling_nothing():
    start, hand = position(card="ogre", skills=["backstab", "valor"]), ((2, 3, 1, 0),)

    def mean(start, quick):
        found, _ = kernel.solve_sampled_rolls(start, hand, Goal(), UNLIMITED, 1, range(600), quick=quick)
        return sum(
            chance * Goal().compute_cost(outcome, start.scene) for each in found for outcome, chance in each
        ) / len(found)

    best, heuristic, idle = mean(start, False), mean(start, True), mean(start.without_chance(), False)
    assert best - 15 < heuristic < (3 * best + idle) / 4


def test_a_batch_past_its_deadline_gives_no_partial_answer():
    start = position(card="ogre", skills=["cleave"])
    assert kernel.solve_all_rolls(start, ((4, 3, 3, 1),), Goal(), Limit(0)) is None
