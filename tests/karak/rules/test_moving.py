"""Rules 1 to 4: setup, the turn, moving and exploring."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

from odd_solver.karak import Board, State, Tile, Turn, new_game
from odd_solver.karak import actions as do
from odd_solver.karak.rules.components import FULL_BAG, TILES, remove_one
from odd_solver.tabletop.errors import BadRequest, Impossible
from odd_solver.tabletop.game import CHANCE, OVER
from tests.support.karak_tables import (
    EAST,
    WEST,
    assert_refused,
    corridor,
    face_monster,
    fountain,
    has_turn_passed,
    hero,
    make_state,
    play,
    portal,
    roll,
    room,
)

WIZARD, WARLOCK = hero("wizard"), hero("warlock")
HALL = [corridor(x) for x in range(1, 6)]


def draw(kind, shape, direction="E"):
    return do.Explore(direction), do.DrawTile(kind, shape)


def test_1_1_two_to_five_different_heroes_start_whole_and_empty_handed():
    players = new_game(5, seed=7).players
    assert len({player.hero for player in players}) == 5
    assert {(player.health, player.items, player.points) for player in players} == {(5, (), 0)}
    assert [player.hero for player in new_game(["Thief", "oracle"]).players] == ["thief", "oracle"]
    for count in (1, 6):
        with pytest.raises(BadRequest, match="2 to 5 players"):
            new_game(count)
    with pytest.raises(Impossible, match="different hero"):
        new_game(["thief", "thief"])


def test_1_2_all_begin_on_a_fountain_with_four_exits():
    state = new_game(3)
    assert {player.at for player in state.players} == {(0, 0)}
    assert state.here.heals
    assert state.board.open_exits((0, 0)) == ["N", "E", "S", "W"]


def test_1_3_the_stack_holds_the_other_79_tiles():
    kinds = Counter(kind for kind, _ in Counter(new_game().board.supply).elements())
    assert kinds == {"room": 53, "corridor": 20, "portal": 4, "fountain": 2}


def test_1_4_the_bag_holds_43_monsters_and_10_chests():
    bag = new_game().bag
    assert (len(bag), bag.count("chest"), bag.count("dragon")) == (53, 10, 1)


def test_1_5_any_seat_may_open_and_turns_go_round():
    state = new_game(3)
    assert state.chances() == {do.Begin(seat): Fraction(1, 3) for seat in range(3)}
    assert [play(state, do.Begin(2), *[do.End()] * ends).to_move for ends in range(4)] == [2, 0, 1, 2]


def test_1_6_draws_follow_the_counts_of_what_is_left():
    state = play(make_state(WARLOCK, room(-1, token="fallen")), do.Explore("E"))
    assert state.chances()[do.DrawTile("room", "cross")] == Fraction(13, 78)
    state = play(state, do.DrawTile("room", "cross"))
    assert state.chances()[do.DrawToken("fallen")] == Fraction(1, 52)
    rng = Random(1)
    drawn = Counter(state.sample(rng) for _ in range(4000))
    assert all(abs(drawn[action] / 4000 - chance) < 0.02 for action, chance in state.chances().items())


def test_2_1_a_turn_has_up_to_four_steps():
    state = make_state(WARLOCK, *HALL)
    assert has_turn_passed(play(state, EAST, do.End()))
    for step in (EAST, do.Explore("N")):
        assert_refused(play(state, *[EAST] * 4), step, "at most 4 steps")


def test_2_2_a_walk_a_jump_and_exploring_are_one_step_each():
    state = make_state(WARLOCK, portal(1), portal(-1))
    assert play(state, EAST, do.Jump((-1, 0)), *draw("corridor", "cross", "W")).turn.steps == 3


@pytest.mark.parametrize(
    ("tile", "actions"),
    [
        (room(1, token="giant_rat"), [roll(6, 5)]),
        (room(1, items=("axe",)), [do.Take("axe")]),
        (room(1, token="chest"), [do.Unlock()]),
        (fountain(1), [do.Heal()]),
    ],
)
def test_2_3_a_fight_a_pick_up_a_chest_or_healing_ends_the_turn(tile, actions):
    assert has_turn_passed(play(make_state(hero("wizard", "key", health=4), tile), EAST, *actions))


@pytest.mark.parametrize(
    ("tile", "use"),
    [(room(4, items=("axe",)), do.Take("axe")), (room(4, token="chest"), do.Unlock()), (fountain(4), do.Heal())],
)
def test_2_4_using_a_tile_needs_no_step(tile, use):
    assert use in play(make_state(hero("wizard", "key", health=4), *HALL[:3], tile), *[EAST] * 4).legal_actions()


def test_2_5_a_turn_may_have_no_step():
    assert play(make_state(hero("wizard", health=2)), do.Heal()).players[0].health == 5


def test_3_1_a_walk_needs_an_exit_on_both_tiles():
    state = make_state(WARLOCK, corridor(1), corridor(1, 1, "NS"), corridor(0, 1))
    assert_refused(play(state, do.Walk("N")), EAST, "both tiles need an exit")
    assert_refused(play(state, EAST, do.Walk("N")), WEST, "both tiles need an exit")
    assert_refused(state, WEST, "there is none to the west")


def test_3_2_heroes_share_tiles_and_pass_each_other():
    state = make_state(WARLOCK, *HALL, rivals=[hero("thief", at=(1, 0)), hero("oracle", at=(1, 0))])
    after = play(state, EAST, EAST)
    assert (after.player.at, after.players[1:]) == ((2, 0), state.players[1:])


def test_3_3_portals_lead_to_each_other_and_can_be_walked():
    state = play(make_state(WARLOCK, portal(1), corridor(2), portal(-1)), EAST)
    assert play(state, do.Jump((-1, 0))).player.at == (-1, 0)
    assert play(state, EAST).player.at == (2, 0)
    assert_refused(state, do.Jump((2, 0)), "another laid portal")
    assert_refused(play(make_state(WARLOCK, portal(1)), EAST), do.Jump((1, 0)), "another laid portal")


def test_3_4_a_monster_stops_a_hero_but_chests_and_items_do_not():
    state = make_state(WARLOCK, room(1, token="chest"), room(2, items=("key",)), room(3, token="mummy"))
    state = play(state, EAST, EAST, EAST)
    assert state.to_move == CHANCE
    assert_refused(state, WEST, "awaits the roll of the dice")


def test_4_1_exploring_needs_an_exit_that_faces_an_empty_cell():
    state = play(make_state(WARLOCK, corridor(1, exits="EW")), EAST)
    assert_refused(state, do.Explore("N"), "has none to the north")
    assert_refused(state, do.Explore("W"), "needs an empty cell")
    assert all(isinstance(action, do.DrawTile) for action in play(state, do.Explore("E")).legal_actions())


def test_4_2_a_tile_is_laid_with_an_exit_back_whatever_its_other_edges_meet():
    state = play(make_state(WARLOCK, corridor(0, 1), corridor(1, 1, "EW")), *draw("corridor", "corner"))
    assert set(state.legal_actions()) == {do.Lay("SW"), do.Lay("NW")}
    assert_refused(state, do.Lay("NE"), "exit facing back to the west")
    assert_refused(state, do.Lay("EW"), "keeps its shape")
    assert play(state, do.Lay("NW")).here == corridor(1, exits="NW")


@pytest.mark.parametrize(
    "actions", [draw("corridor", "cross"), draw("portal", "straight"), (*draw("fountain", "corner"), do.Lay("NW"))]
)
def test_4_3_only_a_room_takes_a_token(actions):
    state = play(make_state(WARLOCK), *actions)
    assert (len(state.bag), state.to_move, state.turn.phase) == (53, 0, "move")


def test_4_4_a_new_room_holds_a_monster_to_fight_or_a_chest_to_pass():
    state = play(make_state(WARLOCK), *draw("room", "cross"))
    assert play(state, do.DrawToken("mummy")).turn.phase == "roll"
    assert play(state, do.DrawToken("chest"), WEST).board[1, 0].token == "chest"


def test_4_5_a_cleared_room_stays_empty():
    state = play(face_monster("giant_rat", WIZARD), EAST, roll(6, 6), do.End(), WEST, EAST)
    assert (state.here.token, state.turn.phase, len(state.bag)) == (None, "move", 52)


def test_4_6_the_bag_empties_with_the_last_room_and_then_nobody_explores():
    exits = {"straight": "EW", "t_junction": "NEW", "cross": "NESW"}
    sorts = [sort for sort in Counter(TILES).elements() if sort[0] != "start"]
    sorts.remove(("room", "cross"))
    line = [Tile((x, 0), kind, exits[shape]) for x, (kind, shape) in enumerate((s for s in sorts if s[1] in exits), 1)]
    stubs = (tile.at[0] for tile in line if "N" in tile.exits)
    line += [Tile((next(stubs), 1), kind, "SW") for kind, shape in sorts if shape == "corner"]
    tokens = iter(remove_one(FULL_BAG, "chest"))
    tiles = [replace(tile, token=next(tokens)) if tile.kind == "room" else tile for tile in line]
    state = State((WIZARD, WARLOCK), Board((Tile((0, 0), "start", "NESW"), *tiles)), ("chest",), Turn())
    assert play(state, do.Explore("W")).chances() == {do.DrawTile("room", "cross"): 1}
    state = play(state, *draw("room", "cross", "W"), do.DrawToken("chest"))
    assert (state.bag, len(state.board.tiles)) == ((), 80)
    assert_refused(state, do.Explore("W"), "every tile is laid")


def test_4_7_a_labyrinth_that_closes_before_the_dragon_is_found_is_scored():
    bends = {(0, 1): "ES", (1, 1): "SW", (1, 0): "NW", (0, -1): "NW"}
    tiles = [corridor(*cell, exits) for cell, exits in bends.items()]
    state = make_state(hero("wizard", treasures=1), *tiles, room(-1, -1, exits="NE"))
    state = play(state, *draw("fountain", "corner", "W"), do.Lay("ES"), do.End())
    assert (state.to_move, state.ending, state.winners) == (OVER, "closed", (0,))
