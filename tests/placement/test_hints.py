"""Hints know whether the best result is still in reach."""

import pytest

from odd_solver import OddSolverError, hint, solve
from tests.support.requests import GOBLIN, ask, place

BEST = solve(**GOBLIN).steps
BLUNDER = [place(0, "S5 S3")]


@pytest.mark.parametrize("field", ["steps", "played"])
def test_a_hint_tells_a_good_first_move_from_a_blunder(field):
    good, bad = hint(**GOBLIN, **{field: BEST[:1]}), hint(**GOBLIN, **{field: BLUNDER})
    assert (good.better, good.on_track, good.first) == (True, True, None)
    assert (bad.better, bad.on_track, bad.first) == (True, False, None)
    assert str(good) != str(bad)


def test_a_finished_best_plan_is_on_track():
    done = hint(**GOBLIN, played=BEST[:2], steps=BEST[2:])
    assert (done.better, done.on_track) == (False, True)


def test_a_blunder_in_played_is_taken_back_too():
    reply = ask("hint", GOBLIN, played=BLUNDER, steps=[place(3, "A4")], reveal="all")
    assert (reply["on_track"], reply["undo"], reply["plan"]["cost"]) == (False, 2, 1)


def test_a_wrong_size_of_hint_is_refused_with_the_choices():
    with pytest.raises(OddSolverError) as refusal:
        hint(**GOBLIN, reveal="frist")
    assert (refusal.value.field, refusal.value.suggestions[0]) == ("reveal", "first")
