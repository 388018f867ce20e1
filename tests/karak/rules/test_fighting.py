"""Rules 5 to 9: fights, the inventory, chests, health and the curse."""

import pytest

from odd_solver.karak import actions as do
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
    roll,
    room,
)

WIZARD = hero("wizard")
PORTAL = "healing_portal"


def test_5_1_the_total_is_dice_weapons_bolts_and_abilities():
    state = play(face_monster("fallen", hero("oracle", "axe", "sword", "magic_bolt")), EAST, roll(2, 4))
    assert state.describe(do.Strike(1)) == "cast 1 bolt: 13 against 12 is a win"


def test_5_2_choices_are_made_with_the_dice_in_view_and_bolts_come_last():
    state = play(face_monster("mummy", hero("warrior", "magic_bolt")), EAST)
    assert_refused(state, do.Strike(1), "awaits the roll")
    state = play(state, roll(3, 4))
    assert set(state.legal_actions()) == {do.Strike(0), do.Strike(1), do.Reroll()}
    assert_refused(play(state, do.Strike(1)), do.Reroll(), "not allowed now")


def test_5_3_a_higher_total_wins_the_room_and_the_loot():
    state = play(face_monster("skeleton_turnkey", WIZARD), EAST, roll(4, 5))
    assert (state.players[0], state.board[2, 0].token) == (hero("wizard", "key", at=(2, 0)), None)


def test_5_4_a_level_total_is_a_retreat_without_harm():
    assert play(face_monster("skeleton_turnkey", WIZARD), EAST, roll(4, 4)).players[0] == hero("wizard", at=(1, 0))


def test_5_5_a_lower_total_costs_exactly_one_health():
    assert play(face_monster("dragon", WIZARD), EAST, roll(1, 1)).players[0] == hero("wizard", at=(1, 0), health=4)


def test_5_6_an_unbeaten_monster_waits_at_full_strength_for_anyone():
    state = face_monster("skeleton_turnkey", WIZARD, rivals=[hero("oracle")])
    state = play(state, EAST, roll(3, 4), EAST, EAST)
    assert state.describe(roll(4, 4)) == "roll 4 and 4: 8 against 8 is a tie"


def test_5_7_a_retreat_goes_back_to_the_last_tile_without_a_monster():
    state = make_state(hero("thief"), corridor(1), room(2, token="mummy"), room(3, token="fallen"))
    assert play(state, EAST, EAST, do.Sneak(), EAST, do.Attack(), roll(1, 1)).players[0].at == (1, 0)


def test_5_7_with_a_monster_on_every_tile_of_the_trail_it_ends_where_the_turn_began():
    state = make_state(hero("thief", at=(1, 0)), *(room(x, token="mummy") for x in (1, 2, 3)))
    assert play(state, EAST, do.Sneak(), EAST, do.Attack(), roll(1, 1)).players[0].at == (1, 0)


def test_5_8_a_fountain_at_the_end_of_a_retreat_heals():
    state = play(make_state(hero("wizard", health=3), room(1, token="mummy")), EAST, roll(1, 1))
    assert [play(state, choice).players[0].health for choice in state.legal_actions()] == [5, 2]
    assert_refused(state, do.Explore("N"), "the fight has ended the turn")


def test_5_9_that_healing_prevents_fainting():
    state = play(make_state(hero("wizard", health=1), room(1, token="mummy")), EAST, roll(1, 1), do.Heal(), do.End())
    assert (state.to_move, state.player.health) == (0, 5)


def test_5_10_nothing_is_picked_up_or_unlocked_after_a_retreat():
    for tile, use in ((room(1, token="chest"), do.Unlock()), (room(1, items=("axe",)), do.Take("axe"))):
        tiles = tile, room(2, token="fallen")
        assert has_turn_passed(play(make_state(hero("wizard", "key"), *tiles), EAST, EAST, roll(1, 6)))
        assert_refused(play(make_state(hero("swordsman", "key"), *tiles), EAST, EAST, roll(2, 6)), use, "retreats to")


@pytest.mark.parametrize(
    ("monster", "held", "must_choose"),
    [
        ("giant_rat", ["axe", "key", PORTAL, PORTAL, PORTAL], False),
        ("giant_rat", ["axe", "sword"], True),
        ("giant_spider", ["magic_bolt"] * 2, False),
        ("giant_spider", ["magic_bolt"] * 3, True),
        ("fallen", ["axe", "axe", "key", PORTAL, PORTAL, PORTAL], False),
    ],
)
def test_6_1_two_weapons_three_spells_and_a_key_fit(monster, held, must_choose):
    state = play(face_monster(monster, hero("warrior", *held)), EAST, roll(6, 6), do.Strike())
    assert (state.turn.phase == "loot") == must_choose


@pytest.mark.parametrize(("weapons", "total"), [(["daggers"], 11), (["sword"], 12), (["axe", "daggers"], 14)])
def test_6_2_weapons_add_up_and_last(weapons, total):
    state = play(face_monster("dragon", hero("wizard", *weapons)), EAST)
    assert f"{total} against 15" in state.describe(roll(5, 5))
    assert play(state, roll(5, 5)).players[0].items == tuple(weapons)


def test_6_3_with_full_slots_an_old_or_the_new_item_is_left():
    state = play(face_monster("skeleton_king", hero("wizard", "daggers", "sword")), EAST, roll(6, 6))
    assert {stow.leave for stow in state.legal_actions()} == {"daggers", "sword", "axe"}
    assert_refused(state, do.Stow(), "slots of its kind are full")
    after = play(state, do.Stow(leave="daggers"))
    assert (after.players[0].items, after.board[2, 0].items) == (("axe", "sword"), ("daggers",))
    second_key = play(face_monster("skeleton_turnkey", hero("wizard", "key")), EAST, roll(6, 6))
    assert (second_key.players[0].items, second_key.board[2, 0].items) == (("key",), ("key",))


def test_6_4_a_loose_item_is_taken_or_swapped():
    state = play(make_state(hero("wizard", "daggers", "sword"), room(1, items=("axe",))), EAST)
    assert_refused(state, do.Take("axe"), "slots of its kind are full")
    assert_refused(state, do.Take("key"), "no key here")
    after = play(state, do.Take("axe", "daggers"))
    assert (after.players[0].items, after.board[1, 0].items) == (("axe", "sword"), ("daggers",))


def test_6_5_any_number_of_bolts_add_one_each():
    state = play(face_monster("skeleton_turnkey", hero("warlock", "magic_bolt", "magic_bolt")), EAST, roll(3, 4))
    assert [play(state, do.Strike(bolts)).players[0].items for bolts in (1, 2)] == [("magic_bolt",), ("key",)]
    assert_refused(state, do.Strike(3), "this one has 2")


def test_6_6_a_healing_portal_sends_any_hero_to_any_fountain_for_no_step():
    state = make_state(hero("wizard", PORTAL, health=2), fountain(1), rivals=[hero("thief", health=1, cursed=True)])
    own, gift = play(state, do.Cast(0, (1, 0))), play(state, do.Cast(1, (1, 0)))
    assert (own.player, own.turn) == (hero("wizard", at=(1, 0)), state.turn)
    assert gift.players == (hero("wizard", health=2), hero("thief", at=(1, 0)))
    assert_refused(state, do.Cast(0, (5, 5)), "laid fountain")
    assert_refused(own, do.Cast(0, (0, 0)), "no healing portal")


def test_6_7_what_is_spent_never_goes_back_into_the_bag():
    state = make_state(hero("wizard", PORTAL, "key"), room(1, token="chest"))
    after = play(state, do.Cast(0, (0, 0)), EAST, do.Unlock())
    assert (after.bag, after.players[0].items, after.board[1, 0].items) == (state.bag, (), ())


def test_6_8_a_portal_is_not_cast_in_a_fight_but_wakes_the_fainted_and_items_pile_up():
    assert_refused(
        play(face_monster("mummy", hero("warrior", PORTAL)), EAST, roll(1, 1)), do.Cast(0, (0, 0)), "not allowed now"
    )
    state = make_state(hero("wizard", PORTAL), rivals=[hero("thief", health=0)])
    assert has_turn_passed(play(state, do.Cast(1, (0, 0)), do.End()))
    pile = play(make_state(hero("wizard", "daggers", "daggers"), room(1, items=("axe", "key"))), EAST)
    assert play(pile, do.Take("axe", "daggers")).board[1, 0].items == ("daggers", "key")


def test_7_1_a_key_turns_a_chest_into_a_point():
    state = play(make_state(hero("wizard", "key"), room(1, token="chest")), EAST, do.Unlock())
    assert (state.players[0], state.board[1, 0].token) == (hero("wizard", at=(1, 0), treasures=1), None)


def test_7_2_a_chest_waits_for_the_first_key():
    state = play(make_state(WIZARD, room(1, token="chest"), rivals=[hero("thief", "key")]), EAST)
    assert_refused(state, do.Unlock(), "needs a key")
    assert [player.points for player in play(state, do.End(), EAST, do.Unlock()).players] == [0, 1]


@pytest.mark.parametrize(("monster", "points"), [("fallen", 1), ("dragon", 1.5)])
def test_7_3_the_treasure_of_a_monster_needs_no_key(monster, points):
    assert play(face_monster(monster, hero("wizard", "axe", "axe")), EAST, roll(6, 6)).players[0].points == points


def test_8_1_a_fountain_heals_a_hero_who_stops_there_and_no_other():
    state = make_state(hero("wizard", at=(1, 0), health=1, cursed=True), corridor(1), corridor(-1))
    assert_refused(state, do.Heal(), "needs a fountain")
    assert play(state, WEST, do.Heal()).players[0] == WIZARD
    assert play(state, WEST, WEST, do.End()).players[0] == hero("wizard", at=(-1, 0), health=1, cursed=True)


def test_8_2_a_hero_who_faints_misses_one_turn_and_gets_one_health():
    state = play(face_monster("mummy", hero("wizard", health=1)), EAST, roll(1, 1))
    assert (state.to_move, state.players[0].health) == (1, 0)
    state = play(state, do.End())
    assert (state.to_move, state.players[0].health) == (1, 1)
    assert play(state, do.End()).to_move == 0


def test_8_3_the_fainted_keep_all_they_own_even_if_everyone_faints():
    state = face_monster("mummy", hero("wizard", "key", health=1, treasures=2), rivals=[hero("thief", health=0)])
    state = play(state, EAST, roll(1, 1))
    assert (state.players[0], state.to_move) == (hero("wizard", "key", at=(1, 0), health=1, treasures=2), 1)


def beat_mummy(player, *rivals):
    return play(face_monster("mummy", player, rivals=rivals), EAST, roll(6, 6))


def list_cursed(state):
    return [player.cursed for player in state.players]


def test_9_1_who_beats_a_mummy_takes_its_bolt_and_moves_the_one_curse():
    state = play(beat_mummy(WIZARD, hero("thief", cursed=True), hero("oracle")), do.Curse(2))
    assert (state.players[0].items, list_cursed(state)) == (("magic_bolt",), [False, False, True])


def test_9_2_the_cursed_keep_their_items_but_not_their_abilities():
    state = play(face_monster("skeleton_turnkey", hero("wizard", "axe", "magic_bolt", cursed=True)), EAST, roll(2, 3))
    assert play(state, do.Strike(1)).players[0].items == ("axe", "key")


def test_9_3_a_fountain_a_healing_portal_or_a_mummy_lifts_the_curse():
    state = make_state(hero("wizard", PORTAL, cursed=True))
    assert not any(list_cursed(play(state, do.Heal())) + list_cursed(play(state, do.Cast(0, (0, 0)))))
    assert list_cursed(beat_mummy(hero("wizard", cursed=True), hero("thief"))) == [False, True]


def test_9_4_the_curse_may_stay_where_it_is():
    state = beat_mummy(WIZARD, hero("thief", cursed=True), hero("oracle"))
    assert list_cursed(play(state, do.Curse(1))) == [False, True, False]


def test_9_5_cursing_cannot_be_declined():
    state = beat_mummy(WIZARD, hero("thief"), hero("oracle"))
    assert_refused(state, do.End(), "a rival to curse")
    assert_refused(state, do.Curse(0), "another player")
