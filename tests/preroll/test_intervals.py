import math

import pytest

from odd_solver.preroll.intervals import compute_mean_interval


def test_samples_that_are_all_alike_leave_room_for_the_worst():
    low, high = compute_mean_interval([(0.0, 1000)], 0, 10_000)
    assert low == 0
    assert high == pytest.approx(10_000 * 3 / 1000, rel=0.02)


def test_a_cost_that_cannot_vary_has_no_width():
    assert compute_mean_interval([(7.0, 10)], 7, 7) == (7, 7)


def test_a_large_sample_gives_the_usual_interval():
    low, high = compute_mean_interval([(0.0, 50_000), (2.0, 50_000)], 0, 2)
    assert (1 - low, high - 1) == pytest.approx((1.96 / math.sqrt(100_000),) * 2, rel=0.01)


@pytest.mark.parametrize("expected_deaths", [0.1, 0.5, 1, 2, 2.9, 3.1, 4, 4.9, 7, 12, 30, 100])
def test_a_rare_death_is_covered_about_95_times_in_100(expected_deaths):
    size, cost = 400, 10_000
    chance = expected_deaths / size
    covered = 0.0
    for deaths in range(size + 1):
        low, high = compute_mean_interval([(0.0, size - deaths), (cost, deaths)], 0, cost)
        if low <= chance * cost <= high:
            covered += math.comb(size, deaths) * chance**deaths * (1 - chance) ** (size - deaths)
    assert covered >= 0.945
