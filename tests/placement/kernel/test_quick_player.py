"""The kernel's quick player, against best play of the same sampled rolls."""

from statistics import fmean

import pytest

from odd_solver import position
from odd_solver.placement import kernel
from odd_solver.placement.goal import Goal
from odd_solver.tabletop.limits import Limit
from tests.support.engines import needs_kernel

pytestmark = needs_kernel

HAND, SAMPLES = ((2, 3, 2, 0),), range(80)


def list_costs(start):
    """The cost of each sample under the quick player and under best play."""
    goal, question = Goal(), (start, HAND, Goal(), Limit(), 1, SAMPLES)
    quick = [goal.compute_cost(outcome, start.scene) for outcome in kernel.play_sampled_rolls(*question)]
    solved, _ = kernel.solve_sampled_rolls(*question)
    return quick, [sum(chance * goal.compute_cost(outcome, start.scene) for outcome, chance in each) for each in solved]


@pytest.mark.parametrize(
    "skills", [["cleave", "dexterity", "flameweave", "dodge"], ["backstab", "valor"], ["trident", "crushing-blow"]]
)
def test_it_gets_most_of_what_the_skills_are_worth(skills):
    start = position(card="ogre", dungeon="yeti", skills=skills)
    (quick, best), (_, bare) = list_costs(start), list_costs(position(card="ogre", dungeon="yeti"))
    assert fmean(best) - 15 < fmean(quick) < (4 * fmean(best) + fmean(bare)) / 5
    assert "valor" in skills or all(own >= least - 1e-9 for own, least in zip(quick, best, strict=True))


def test_no_point_of_its_frontier_beats_the_true_one():
    question = (position(boss="lich", skills=["cleave", "dexterity"]), ((4, 4, 4, 2),), Goal(), Limit(), 1, range(20))
    pairs = list(
        zip(kernel.play_sampled_frontiers(*question), kernel.find_sampled_frontiers(*question)[0], strict=True)
    )
    assert all(any(best.no_worse_than(own) for best in true) for quick, true in pairs for own in quick)
    assert sum(quick == true for quick, true in pairs) >= len(pairs) / 2
