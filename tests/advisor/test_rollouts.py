"""The slow setting, which plays games on to the end."""

import json

import numpy as np
import pytest

from odd_solver.advisor import advise
from odd_solver.advisor.rollouts import improve_advice, roll_out, weigh_errors
from odd_solver.game import actions as do
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.limits import Limit
from tests.support.requests import ask
from tests.support.tables import enter_room, give_dice, make_hero, start_game, start_loot, start_turn

PARTY = make_hero("paladin", items=["ogre-1", "bandit-2", "wraith-1", "phantom-2"], skills=["valor", "cleave"])
LATE = {"dungeon": "lichs-tomb", "floor": 3, "level": 3, "deck": 6}
STATES = {
    "loot": start_loot("goblin-2", PARTY, **LATE),
    "a turn": start_turn(PARTY, doors=["boulder"], closed=1, **LATE),
    "a roll": give_dice(enter_room("goblin", PARTY, **LATE), "S5 S4 S2 A3 M6 M5"),
}


@pytest.mark.parametrize("name", STATES)
def test_rollouts_correct_the_values_and_say_so(name):
    quick, slow = (advise(STATES[name], 9, samples=8, time_limit=None, rollouts=games) for games in (0, 16))
    before, after = ({each.action: each.value for each in ranked} for ranked in (quick, slow))
    assert before.keys() == after.keys() and before != after and list(after.values()) == sorted(after.values())[::-1]
    assert all(abs(after[action] - value) < 0.25 for action, value in before.items())
    assert slow[0].reason.endswith("rolling out 16 games.")


def test_the_games_of_two_actions_share_their_luck():
    same, other, again = roll_out(STATES["loot"], [do.Loot("xp"), do.Loot("item"), do.Loot("xp")], 32, Limit())
    assert np.allclose(same, again, atol=1e-4) and same.std() > 0 and not np.allclose(same, other, atol=1e-4)


def test_a_difference_counts_only_as_far_as_it_stands_out_from_the_noise():
    noise = np.resize([-1.0, 1.0], 100)
    _, clear, unclear = weigh_errors(np.array([0 * noise, 0.02 + 0.001 * noise, 0.02 + noise]), chance=0.5)
    assert clear == pytest.approx(0.02, rel=0.01) and 0 < unclear < 0.001


def test_rollouts_stop_at_the_limit_and_say_so():
    ranked = improve_advice(STATES["loot"], advise(STATES["loot"]), 100_000, Limit(stop=lambda: True))
    assert ranked[0].reason.endswith("Time ran out before any rollout.")


def test_the_boss_fight_needs_no_rollouts():
    state = start_game(PARTY, "lichs-tomb", level=3, boss_damage=2)
    assert advise(state, samples=4, rollouts=10) == advise(state, samples=4)


@pytest.mark.parametrize("rollouts", [-1, 0.5, True, 10**6])
def test_a_bad_number_of_rollouts_is_refused(rollouts):
    with pytest.raises(BadRequest, match="rollouts"):
        advise(STATES["loot"], rollouts=rollouts)


def test_requests_and_the_command_take_rollouts(run):
    text = "mage, lich's tomb floor 3, 4 cards left, 1 closed door"
    reply = ask("advise", text=text, rollouts=4, time_limit=600)
    assert reply["advice"][0]["reason"].endswith("rolling out 4 games.")
    assert json.loads(run(f'advise "{text}" --rollouts 4 --time-limit 600 --json').out)["advice"] == reply["advice"]
