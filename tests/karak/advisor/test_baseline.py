from random import Random

from odd_solver.karak import BOTS
from odd_solver.karak import actions as do
from tests.support.karak_tables import EAST, WEST, corridor, face_monster, hero, make_state, room


def ask_baseline(state):
    return BOTS["baseline"](state, Random(0))


def test_it_heads_for_the_nearest_exit_through_a_monster():
    tiles = corridor(1, exits="EW"), corridor(2, exits="EW"), corridor(3, exits="EW"), room(4, token="fallen")
    assert ask_baseline(make_state(hero("wizard", "axe", at=(3, 0)), *tiles)) == EAST
    assert ask_baseline(make_state(hero("wizard", "axe", at=(1, 0)), *tiles)) == WEST
    assert ask_baseline(make_state(hero("wizard"))) == do.Explore("N")


def test_it_goes_for_a_chest_only_with_a_key():
    assert ask_baseline(make_state(hero("wizard", "key"), room(1, token="chest"))) == EAST
    assert ask_baseline(make_state(hero("wizard", "key", at=(1, 0)), room(1, token="chest"))) == do.Unlock()
    assert isinstance(ask_baseline(make_state(hero("wizard"), room(1, token="chest"))), do.Explore)


def test_it_heals_at_one_health_and_no_sooner():
    assert ask_baseline(make_state(hero("wizard", health=1))) == do.Heal()
    assert isinstance(ask_baseline(make_state(hero("wizard", health=2))), do.Explore)


def test_it_attacks_the_dragon_from_one_chance_in_four():
    assert ask_baseline(face_monster("dragon", hero("wizard", "axe", "axe", "magic_bolt"))) == EAST
    assert isinstance(ask_baseline(face_monster("dragon", hero("wizard", "axe", "axe"))), do.Explore)


def test_it_attacks_the_dragon_when_nothing_else_is_left():
    bends = corridor(0, 1, "SW"), corridor(-1, 1, "ES"), corridor(-1, 0, "NE")
    tiles = *bends, room(1, token="dragon"), room(0, -1, exits="NE"), room(1, -1, exits="NW")
    assert ask_baseline(make_state(hero("wizard", "axe", "daggers"), *tiles)) == EAST
