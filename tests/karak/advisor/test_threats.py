from fractions import Fraction

import pytest
from msgspec.structs import replace

from odd_solver.karak import actions as do
from odd_solver.karak import advise, dragon_odds
from odd_solver.karak.advisor.threats import Threats
from tests.support.karak_tables import EAST, WEST, corridor, face_monster, hero, make_state, play, play_game, roll, room

ROW = (*(corridor(x) for x in (-1, 1, 2, 3, 4)), room(5, token="dragon"))
SLAYER = hero("warrior", "axe", "axe", at=(4, 0))
WARRIORS_CHANCE = "the warrior's chance to win the game next turn"


def compute_threat(state):
    return Threats(state.board, state.turn.seat).compute_chances(state.players)[1 - state.turn.seat]


def test_a_healing_portal_sends_a_rival_away_from_the_dragon():
    state = make_state(hero("wizard", "healing_portal", at=(-1, 0)), *ROW, rivals=[SLAYER])
    best, *others = advise(state)
    assert (compute_threat(state), best.action) == (Fraction(11, 36), do.Cast(1, (0, 0)))
    assert f"this cuts {WARRIORS_CHANCE} from 31% to 0%" in best.reason
    assert all(f"{WARRIORS_CHANCE} stays at 31%" in advice.reason for advice in others)


def test_a_rival_who_would_lose_by_killing_the_dragon_is_no_threat():
    state = make_state(hero("wizard", "healing_portal", at=(-1, 0), treasures=2), *ROW, rivals=[SLAYER])
    assert not any("next turn" in advice.reason for advice in advise(state))


def test_the_warlock_swaps_a_rival_away():
    assert advise(make_state(hero("warlock", at=(-1, 0)), *ROW, rivals=[SLAYER]))[0].action == do.Swap(1)


def test_a_chest_that_takes_the_lead_out_of_reach_stops_the_threat():
    player = hero("wizard", "key", at=(-1, 0), treasures=1)
    best = advise(make_state(player, *ROW, room(-2, token="chest"), rivals=[SLAYER]))[0]
    assert best.plan == (WEST, do.Unlock())
    assert "from 31% to 0%" in best.reason


def test_bolts_and_the_curse_go_against_the_rival_who_threatens():
    player = hero("oracle", "magic_bolt", "magic_bolt", at=(-1, 0))
    rivals = [hero("thief", "sword", "sword", "key", treasures=1), replace(SLAYER, hero="swordsman")]
    state = make_state(player, *ROW, room(-2, token="mummy"), rivals=rivals)
    assert "beating the mummy cuts the swordsman's chance" in advise(state)[0].reason
    rolled = play(state, WEST, roll(2, 3))
    assert advise(rolled)[0].action == do.Strike(2)
    best = advise(play(rolled, do.Strike(2)))[0]
    assert best.action == do.Curse(2)
    assert "this cuts the swordsman's chance to win the game next turn" in best.reason


def test_it_leaves_a_monster_that_keeps_a_rival_from_the_dragon():
    tiles = corridor(1), room(2, token="giant_rat"), room(3, token="dragon")
    state = make_state(hero("wizard", at=(1, 0)), *tiles, rivals=[replace(SLAYER, at=(0, 0))])
    ranked = advise(state)
    assert ranked[-1].plan == (EAST,)
    assert f"beating the giant rat raises {WARRIORS_CHANCE} from 0% to 31%" in ranked[-1].reason


def test_a_fainted_rival_is_no_threat_and_is_not_woken():
    rival = hero("thief", "axe", "axe", at=(1, 0), health=0)
    state = make_state(hero("wizard", "healing_portal"), corridor(1), room(2, token="dragon"), rivals=[rival])
    reasons = {advice.action: advice.reason for advice in advise(state)}
    assert "next turn" not in reasons[do.End()]
    assert "raises the thief's chance" in reasons[do.Cast(1, (0, 0))]
    assert next(iter(reasons)) != do.Cast(1, (0, 0))


def test_a_sixth_treasure_is_a_threat_in_the_expert_variant():
    rival = hero("thief", "key", at=(4, 0), treasures=5, stored=("weapon",) * 2 + ("spell",) * 3)
    tiles = *ROW[:-1], room(5, token="chest")
    best = advise(make_state(hero("wizard", "healing_portal"), *tiles, rivals=[rival], expert=True))[0]
    assert best.action == do.Cast(1, (0, 0))
    assert "from 100% to 0%" in best.reason


@pytest.mark.parametrize("lead", [-1, 0, 3, 8])
def test_a_strike_that_wins_the_game_comes_first_at_any_score(lead):
    slayer = hero("warlock", "axe", "axe", "magic_bolt", "magic_bolt", health=1, treasures=1 + lead)
    state = play(face_monster("dragon", slayer, rivals=[hero("thief", treasures=1)]), EAST, roll(3, 4))
    assert advise(state)[0].action == do.Strike(2, sacrifice=True)


def test_the_threat_is_the_rivals_exact_chance_in_one_turn():
    threats = []
    for state in (state for seed in range(6) for state in play_game(seed)):
        if state.board.dragon and not state.ending and state.turn.phase == "move" and not state.turn.steps:
            seat = 1 - state.turn.seat
            wins = state.players[seat].points + 1.5 > state.player.points
            threats.append(compute_threat(state))
            assert threats[-1] == wins * dragon_odds(state, 1, seat).chance
    assert any(threats)
