"""Rule 10: the two abilities of each hero, and their loss under the curse."""

from fractions import Fraction

from msgspec.structs import replace

from odd_solver.karak import actions as do
from tests.support.karak_tables import (
    EAST,
    assert_refused,
    corridor,
    face_monster,
    fountain,
    has_turn_passed,
    hero,
    make_state,
    play,
    roll,
    room,
)

NEW_ROOM = do.Explore("E"), do.DrawTile("room", "cross")
SACRIFICE = do.Strike(sacrifice=True)


def test_10_1a_the_warrior_rerolls_once_and_the_new_roll_binds():
    state = play(face_monster("mummy", hero("warrior", "magic_bolt")), EAST, roll(6, 6), do.Reroll(), roll(1, 1))
    assert_refused(state, do.Reroll(), "once in a fight")
    assert play(state, do.Strike()).players[0].health == 4
    assert (
        play(face_monster("giant_rat", hero("warrior")), EAST, roll(1, 1), do.Reroll(), roll(6, 6)).players[0].health
        == 5
    )
    assert has_turn_passed(play(face_monster("mummy", hero("warrior", cursed=True)), EAST, roll(1, 1)))


def test_10_1b_the_warrior_returns_at_a_fountain_in_place_of_fainting():
    tiles = corridor(1), room(2, token="mummy"), fountain(-1, exits="NE")
    state = play(make_state(hero("warrior", at=(1, 0), health=1), *tiles), EAST, roll(1, 1), do.Strike())
    assert_refused(state, do.Revive((1, 0)), "laid fountain")
    state = play(state, do.Revive((-1, 0)))
    assert has_turn_passed(state)
    assert state.players[0] == hero("warrior", at=(-1, 0))
    assert play(face_monster("mummy", hero("warrior", health=1, cursed=True)), EAST, roll(1, 1)).players[0].health == 0


def test_10_2a_the_thief_wins_a_level_total():
    assert play(face_monster("giant_rat", hero("thief")), EAST, do.Attack(), roll(2, 3)).players[0].items == (
        "daggers",
    )
    assert play(face_monster("giant_rat", hero("thief", cursed=True)), EAST, roll(2, 3)).players[0].items == ()


def test_10_2b_the_thief_sneaks_past_a_monster_or_stays_with_it():
    beside_it = play(make_state(hero("thief")), *NEW_ROOM, do.DrawToken("dragon"), do.Sneak())
    assert do.Explore("E") in beside_it.legal_actions()
    assert play(beside_it, do.End()).players[0] == hero("thief", at=(1, 0))


def test_10_2b_cursed_on_a_monsters_tile_she_fights_only_when_she_next_steps_onto_one():
    state = make_state(hero("thief", at=(1, 0), cursed=True), room(1, token="mummy"), room(2, token="mummy"))
    assert state.to_move == 0
    assert play(state, EAST).turn.phase == "roll"


def test_10_3a_the_wizard_keeps_his_bolts_but_not_his_portals():
    state = face_monster("skeleton_turnkey", hero("wizard", "magic_bolt", "magic_bolt", "healing_portal"))
    after = play(state, do.Cast(1, (0, 0)), EAST, roll(3, 4), do.Strike(2))
    assert after.players[0].items == ("key", "magic_bolt", "magic_bolt")


def test_10_3b_the_wizard_walks_through_walls_but_explores_only_by_exits():
    tiles = corridor(0, 1, "NS"), corridor(1, 0), corridor(1, 1, "NS")
    state = play(make_state(hero("wizard", at=(0, 1)), *tiles), EAST)
    assert state.player.at == (1, 1)
    assert_refused(state, do.Explore("E"), "needs an exit")
    assert_refused(make_state(hero("wizard", at=(0, 1), cursed=True), *tiles), EAST, "a wall is in the way")


def test_10_4a_the_warlock_pays_one_health_for_one_more():
    state = play(face_monster("giant_rat", hero("warlock")), EAST, roll(2, 3), SACRIFICE)
    assert state.players[0] == hero("warlock", "daggers", at=(2, 0), health=4)
    assert play(face_monster("dragon", hero("warlock")), EAST, roll(2, 3), SACRIFICE).players[0].health == 3
    cursed = play(face_monster("giant_rat", hero("warlock", "magic_bolt", cursed=True)), EAST, roll(2, 3))
    assert_refused(cursed, SACRIFICE, "not under the curse")


def test_10_4a_his_last_point_wins_the_fight_and_he_faints():
    state = play(face_monster("giant_rat", hero("warlock", health=1)), EAST, roll(2, 3), SACRIFICE)
    assert state.players[0] == hero("warlock", "daggers", at=(2, 0), health=0)
    assert play(face_monster("dragon", hero("warlock", health=1)), EAST, roll(2, 3), SACRIFICE).players[0].health == 0


def test_10_4b_the_warlock_swaps_for_all_his_steps_and_may_use_the_tile():
    tiles, rivals = (corridor(1), room(2, token="chest")), [hero("thief", at=(2, 0))]
    state = make_state(hero("warlock", "key"), *tiles, rivals=rivals)
    swapped = play(state, do.Swap(1))
    assert [player.at for player in swapped.players] == [(2, 0), (0, 0)]
    assert set(swapped.legal_actions()) == {do.Unlock(), do.End()}
    assert_refused(play(state, EAST), do.Swap(1), "all 4 steps")
    assert_refused(make_state(hero("warlock", cursed=True), *tiles, rivals=rivals), do.Swap(1), "not under the curse")


def test_10_4b_a_swap_onto_a_monster_starts_no_fight():
    state = make_state(hero("warlock"), room(1, token="dragon"), rivals=[hero("thief", at=(1, 0))])
    assert play(state, do.Swap(1)).legal_actions() == (do.End(),)


def test_10_5a_the_swordsman_never_keeps_a_one():
    state = play(face_monster("mummy", hero("swordsman")), EAST)
    assert_refused(state, roll(4, 1), "throws each 1 again")
    assert (state.chances()[roll(2, 2)], state.chances()[roll(2, 6)]) == (Fraction(1, 25), Fraction(2, 25))
    assert roll(1, 1) in play(face_monster("mummy", hero("swordsman", cursed=True)), EAST).legal_actions()


def test_10_5b_a_six_lets_the_swordsman_go_on_whatever_the_result():
    state = play(face_monster("skeleton_king", hero("swordsman")), EAST, roll(2, 6))
    assert (state.to_move, state.player.at, state.player.health) == (0, (1, 0), 4)
    state = play(state, EAST, roll(6, 5))
    assert (state.to_move, state.turn.steps, state.player.items) == (0, 2, ("axe",))
    assert has_turn_passed(play(face_monster("giant_rat", hero("swordsman")), EAST, roll(5, 5)))


def test_10_5b_but_not_once_he_faints_nor_in_the_fight_that_lifts_his_curse():
    assert has_turn_passed(play(face_monster("dragon", hero("swordsman", health=1)), EAST, roll(2, 6)))
    assert has_turn_passed(play(face_monster("mummy", hero("swordsman", cursed=True)), EAST, roll(6, 6)))


def test_10_6a_the_oracle_gains_one_on_her_first_step_in_a_new_room_too():
    def total(state):
        return state.describe(roll(3, 3)).split()[4]

    first = face_monster("mummy", hero("oracle"))
    assert total(play(first, EAST)) == "7"
    assert total(play(first, do.Walk("W"), EAST, EAST)) == "6"
    assert total(play(make_state(hero("oracle")), *NEW_ROOM, do.DrawToken("mummy"), do.DrawToken("mummy"))) == "7"
    assert total(play(face_monster("mummy", hero("oracle", cursed=True)), EAST)) == "6"


def test_10_6b_the_oracle_draws_two_tokens_and_returns_one():
    state = play(make_state(hero("oracle")), *NEW_ROOM, do.DrawToken("dragon"))
    assert_refused(state, do.DrawToken("dragon"), "bag holds no dragon")
    state = play(state, do.DrawToken("chest"))
    assert_refused(state, do.Choose("mummy"), "two tokens that she drew")
    state = play(state, do.Choose("chest"))
    assert (state.here.token, len(state.bag), "dragon" in state.bag) == ("chest", 52, True)
    assert play(make_state(hero("oracle", cursed=True)), *NEW_ROOM, do.DrawToken("chest")).here.token == "chest"


def test_10_6b_the_last_token_is_just_drawn():
    state = replace(play(make_state(hero("oracle")), *NEW_ROOM), bag=("chest",)).apply(do.DrawToken("chest"))
    assert (state.here.token, state.turn.phase) == ("chest", "move")
