"""A real table may hold other tiles and tokens than the assumed mix has."""

import pytest

from odd_solver.karak import actions as do
from odd_solver.karak import advise, read_position, room_odds
from odd_solver.karak.rules.components import FULL_BAG
from tests.support.karak_tables import assert_refused, corridor, hero, make_state, play, room


def test_a_fifth_straight_corridor_takes_the_place_of_another_corridor():
    state = make_state(hero("wizard", at=(4, 0)), *(corridor(x, exits="EW") for x in range(1, 5))).apply(
        do.Explore("E")
    )
    fifth = do.DrawTile("corridor", "straight")
    assert fifth not in state.chances()
    supply = play(state, fifth).board.supply
    assert (sum(supply.values()), supply["corridor", "cross"]) == (80 - 6, 6)


def test_a_third_fallen_takes_the_place_of_the_commonest_token():
    state = make_state(hero("thief"), room(1, token="fallen"), room(2, token="fallen"))
    after = play(state, do.Explore("N"), do.DrawTile("room", "cross"), do.DrawToken("fallen"))
    assert (after.here.token, len(after.bag), after.bag.count("skeleton_turnkey")) == ("fallen", 50, 11)


def test_there_is_still_one_dragon_and_one_start_tile():
    state = make_state(hero("thief"), room(1, token="dragon")).apply(do.Explore("N"))
    assert_refused(state, do.DrawTile("start", "cross"), "the stack holds no")
    assert_refused(state.apply(do.DrawTile("room", "cross")), do.DrawToken("dragon"), "the bag holds no dragon")


def test_the_last_token_is_the_dragon_and_a_room_after_it_stays_empty():
    state = read_position({"players": ["thief", "wizard"], "bag": {"dragon": 1}})
    assert room_odds(state).tokens == {"dragon": 1}
    drawing = play(state, do.Explore("N"), do.DrawTile("room", "cross"))
    assert_refused(drawing, do.DrawToken("mummy"), "only the dragon")
    after = play(drawing, do.DrawToken("dragon"), do.Sneak(), do.Explore("N"), do.DrawTile("room", "cross"))
    assert (after.turn.phase, after.here.token) == ("move", None)
    assert advise(after)


@pytest.mark.parametrize("words", ["corridor EW", "EW", "EW rat", "portal cross", "EW axe"])
def test_a_position_may_show_any_mix(words):
    state = read_position({"players": ["thief", "wizard"], "tiles": [f"{x},0 {words}" for x in range(1, 31)]})
    assert len(state.bag) == len(FULL_BAG) - state.filled_rooms
    assert sum(count for (kind, _), count in state.board.supply.items() if kind == "room") == len(state.bag)
    assert advise(state, 1)
