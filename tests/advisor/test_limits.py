"""A time limit, a cancellation and Ctrl-C end `advise` and `review` promptly.

No test here reads a clock. A limit is a `stop` function that turns true after a number of polls, and the work between
two polls is measured by counting Python's function calls.
"""

import sys
from itertools import count, pairwise

import pytest

from odd_solver.advisor import advise, boss_evaluator, forecast, review
from odd_solver.advisor.advice import TIME_RAN_OUT
from odd_solver.game import Match
from odd_solver.game import actions as do
from tests.support.tables import enter_room, give_dice, make_hero, start_game, start_turn

# Python makes about a million of the counted calls in a second, so this many take some 40 ms.
MAX_CALLS = 40_000

PAIR = [
    make_hero("mage", items=["ogre-1", "goblin-1"], skills=["valor", "haste"]),
    make_hero("archer", items=["ogre-2", "bandit-1"], skills=["cleave", "backstab"]),
]
STRONG = {"level": 4, "tokens": 3, "potions": ["heroism"]}
MINOTAUR = start_game(PAIR, "minotaurs-maze", boss_damage=2, **STRONG)
ROLL = "S5 A3 M6 M4 M2 H3 pS4 pS2 pA6 pA3 pA1 pM2"
STATES = {
    "before a boss round": MINOTAUR,
    "a roll against the boss": give_dice(MINOTAUR, ROLL),
    "four open doors": start_turn(PAIR, "lichs-tomb", doors=["wraith", "boulder", "cave-in", "beetle"], **STRONG),
    "a roll in a room": give_dice(enter_room("beetle", PAIR, "lichs-tomb", floor=2, **STRONG), ROLL),
}


@pytest.fixture(autouse=True)
def clear_caches():
    forecast.sample_outcomes.cache_clear()
    boss_evaluator.sample_fight.cache_clear()


def stop_after(polls):
    counter = count()
    return lambda: next(counter) >= polls


def run_until_stopped(call, polls):
    """The result of `call(stop)`, and the most function calls between two polls or after the first true one."""
    is_over, calls, marks = stop_after(polls), count(), [0]
    stopped = False

    def stop():
        nonlocal stopped
        if not stopped:
            marks.append(next(calls))
            stopped = is_over()
        return stopped

    sys.setprofile(lambda frame, event, _: event == "call" and next(calls))
    try:
        result = call(stop)
    finally:
        sys.setprofile(None)
    marks.append(next(calls))
    return result, max(later - earlier for earlier, later in pairwise(marks))


@pytest.mark.parametrize("polls", [0, 3, 60])
@pytest.mark.parametrize("name", STATES)
def test_advice_ends_soon_after_its_limit_and_is_still_legal(name, polls):
    state = STATES[name]
    ranked, calls = run_until_stopped(lambda stop: advise(state, samples=2000, time_limit=None, stop=stop), polls)
    assert calls < MAX_CALLS
    assert all(state.apply(each.action) != state and 0 <= each.value < 1 for each in ranked)
    assert ranked and (polls or all(each.reason.endswith(TIME_RAN_OUT) for each in ranked))


@pytest.mark.parametrize("polls", [0, 60])
def test_a_review_ends_soon_after_its_limit(polls):
    match = Match.begin(MINOTAUR, seed=1).play(do.Gather())
    graded, calls = run_until_stopped(lambda stop: review(match, stop=stop), polls)
    assert calls < MAX_CALLS and not graded.complete


@pytest.mark.parametrize("name", STATES)
def test_no_time_at_all_gives_the_rough_advice(name):
    assert advise(STATES[name], time_limit=0) == advise(STATES[name], stop=lambda: True)


def test_rough_advice_still_kills_and_survives():
    killing = give_dice(start_game("paladin", "dragons-cave", boss_damage=5, tokens=1), "A5 A5 S6 S6 S5")
    assert advise(killing, time_limit=0)[0].value == 1
    doomed = start_turn(make_hero("mage", damage=4), "dragons-cave", doors=["ogre"], closed=1, tokens=0)
    assert advise(doomed, time_limit=0)[-1].action == do.Enter("ogre-1")


def test_a_pass_that_is_cut_short_leaves_the_one_before_and_spoils_no_cache():
    state = start_turn("archer", "dragons-cave", doors=["ogre"])
    first, polls = advise(state, samples=24), count()
    forecast.sample_outcomes.cache_clear()
    whole = advise(state, samples=96, time_limit=None, stop=lambda: next(polls) < 0)
    forecast.sample_outcomes.cache_clear()
    assert advise(state, samples=96, time_limit=None, stop=stop_after(next(polls) * 3 // 4)) == first != whole
    assert advise(state, samples=96, time_limit=None) == whole


@pytest.mark.parametrize("name", STATES)
def test_ctrl_c_is_not_swallowed(name):
    is_over = stop_after(2)

    def interrupt():
        if is_over():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        advise(STATES[name], stop=interrupt)
