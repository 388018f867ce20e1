"""A review keeps luck apart from skill."""

from statistics import fmean

import pytest

from odd_solver.advisor import advise, review
from odd_solver.game import Match
from odd_solver.game import actions as do
from odd_solver.rules.dice import parse_dice
from tests.support.tables import enter_room, gather_dice, make_hero, place, play, start_game, start_turn

ROLLING = gather_dice(enter_room("goblin", make_hero("paladin", damage=2), "dragons-cave", tokens=0))
GOOD, BAD = (do.Rolled(parse_dice(dice)) for dice in ("S6 S6 S6 A6 M6 M6 M6", "S2 S1 S1 A1 M1 M1 M1"))


def review_log(start, *log, **options):
    return review(Match.replay(start, log), **options)


def test_good_dice_badly_played_are_luck_and_a_blunder():
    graded = review_log(ROLLING, GOOD, do.Resolve())
    (decision,) = graded.decisions
    assert graded.luck > 0.02 and decision.grade == "blunder" and decision.best.steps
    assert graded.loss == pytest.approx(advise(ROLLING.apply(GOOD))[0].value - decision.value)
    assert "better:" in str(graded) and graded.result == "lost"


def test_bad_dice_well_played_lose_nothing():
    graded = review_log(ROLLING, BAD, advise(ROLLING.apply(BAD))[0].action)
    assert graded.luck < -0.02 and graded.loss == 0


def test_a_loss_falls_on_the_step_that_causes_it():
    roll = do.Rolled(parse_dice("S5 S4 S3 A1 M1 M1 M1"))
    graded = review_log(ROLLING, roll, do.Select(roll.dice[:1]), place(0, "S4"), do.Discard(roll.dice[:1]))
    assert [(each.number, each.loss > 0) for each in graded.decisions] == [(3, False), (4, True)]


def test_the_luck_of_a_door_is_nothing_on_average():
    start = start_turn("warrior", "dragons-cave", deck=3, closed=1, discards=start_turn().unseen[4:]).apply(do.Open())
    lucks = [review_log(start, card).luck for card in start.legal_actions()]
    assert fmean(lucks) == pytest.approx(0, abs=1e-9) and max(lucks) > 0


def test_a_won_boss_round_and_forced_moves():
    start = play(start_game("paladin", "minotaurs-maze", boss_damage=9, tokens=6), do.Gather())
    state = start.apply(GOOD)
    graded = review_log(start, GOOD, advise(state)[0].action, samples=8)
    assert (graded.result, graded.loss, graded.decisions[0].floor) == ("won", 0, None)
    assert review_log(start_turn(), do.Explore(), do.Pass()).decisions == ()


def test_a_review_that_is_stopped_says_so():
    graded = review_log(ROLLING, GOOD, do.Resolve(), stop=lambda: True)
    assert not graded.complete and "Time ran out" in str(graded)
