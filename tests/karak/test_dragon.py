from fractions import Fraction
from functools import cache

import pytest
from msgspec.structs import replace

from odd_solver.karak import Turn, dragon_odds
from odd_solver.karak import actions as do
from odd_solver.tabletop.errors import BadRequest, TooLarge
from tests.support.karak_tables import EAST, corridor, face_monster, fountain, hero, make_state, play, room

BOLT, PORTAL = "magic_bolt", "healing_portal"
FAR = corridor(1, exits="EW"), corridor(2, exits="EW"), corridor(3, exits="EW"), room(4, token="dragon", exits="EW")
NEAR = (room(1, token="dragon", exits="EW"),)
GUARDED = corridor(1, exits="EW"), room(2, token="fallen", exits="EW"), room(3, token="dragon", exits="EW")
WALLED = corridor(1, exits="NW"), corridor(1, 1, "ES"), room(2, 1, "dragon", "SW"), fountain(2, 0, "NE")


def make_brute_force(turns):
    """Return a function that finds a state's chance by trying every move of the hero, while the rival passes."""

    @cache
    def value(state):
        if state.ending or state.turn.number > 2 * turns - 1:
            return Fraction(state.ending == "dragon")
        if state.turn.seat == 1:
            return value(state.apply(do.End()))
        if state.turn.phase == "roll":
            if state.here.token != "dragon":
                return Fraction(0)
            return sum(chance * value(state.apply(roll)) for roll, chance in state.chances().items())
        allowed = [
            action
            for action in state.legal_actions()
            if not isinstance(action, do.Explore | do.Swap) and getattr(action, "seat", 0) == 0
        ]
        return max(value(state.apply(action)) for action in allowed)

    return value


@pytest.mark.parametrize(
    ("player", "tiles", "turns"),
    [
        (hero("warrior", "axe", "sword", at=(3, 0), health=1), FAR, 3),
        (hero("warrior", "axe", BOLT, at=(3, 0), health=1, cursed=True), FAR, 3),
        (hero("warlock", "axe", BOLT, at=(3, 0), health=2), FAR, 3),
        (hero("warlock", "axe", "sword", health=1), NEAR, 2),
        (hero("oracle", "axe", at=(1, 0), health=1), FAR, 4),
        (hero("swordsman", "axe", "daggers", at=(2, 0), health=2), FAR, 2),
        (hero("swordsman", "axe", "daggers", health=1), NEAR, 2),
        (hero("thief", "axe", PORTAL, health=1), GUARDED, 3),
        (hero("thief", "axe", at=(3, 0), health=1, cursed=False), GUARDED, 3),
        (hero("thief", "axe", "axe", at=(2, 0), health=2, cursed=True), GUARDED, 3),
        (hero("wizard", "axe", BOLT, PORTAL, at=(1, 0), health=1, cursed=True), WALLED, 2),
        (hero("wizard", "axe", BOLT, health=1), WALLED, 3),
    ],
    ids=lambda value: getattr(value, "hero", ""),
)
def test_the_chance_equals_a_search_over_the_games_own_moves(player, tiles, turns):
    state = make_state(player, *tiles)
    odds, value = dragon_odds(state, turns), make_brute_force(turns)
    assert 0 < odds.chance == value(state)
    assert value(state.apply(odds.first)) == odds.chance


def test_the_thief_in_mid_turn_retreats_along_her_trail():
    state = play(
        make_state(hero("thief", "axe", health=1), *GUARDED[1:], fountain(1, 1, "ES"), corridor(1)), EAST, EAST
    )
    state = state.apply(do.Sneak())
    assert dragon_odds(state, 3).chance == make_brute_force(3)(state) > 0


def test_fainting_costs_a_turn():
    odds = dragon_odds(face_monster("dragon", hero("wizard", "axe", "axe", health=1)), 2)
    win, tie = Fraction(6, 36), Fraction(4, 36)
    assert odds.within == (win, win + tie * win)


def test_another_seat_starts_a_turn_of_its_own_once_it_wakes():
    rival = hero("thief", "axe", "axe", health=0)
    state = replace(make_state(hero("wizard"), *NEAR, rivals=[rival]), turn=Turn(steps=4))
    assert dragon_odds(state, 2, seat=1).within == (0, Fraction(10, 36))


def test_a_monster_in_the_way_or_too_weak_a_hero_means_no_chance():
    for state in (make_state(hero("wizard", "axe", "axe"), *GUARDED), make_state(hero("wizard", "axe"), *NEAR)):
        odds = dragon_odds(state, 20)
        assert (odds.chance, odds.first) == (0, None)


def test_a_stop_gives_the_turns_that_were_finished():
    state, answers = face_monster("dragon", hero("wizard", "axe", "axe")), iter([False, True])
    stopped, short = dragon_odds(state, 20, stop=lambda: next(answers)), dragon_odds(state, 2)
    assert (stopped, short.complete) == (replace(short, complete=False), True)


def test_questions_without_an_answer_are_refused():
    with pytest.raises(BadRequest, match="still in the bag"):
        dragon_odds(make_state(hero("wizard")), 3)
    with pytest.raises(BadRequest, match="from 1"):
        dragon_odds(make_state(hero("wizard"), *NEAR), 0)
    with pytest.raises(TooLarge, match="limit of 20"):
        dragon_odds(make_state(hero("wizard"), *NEAR), 21)
