"""The start of a turn, the build, the bait and the end."""

import pytest

from odd_solver.boss_monster import Build, Pass
from odd_solver.boss_monster.rules.cards import list_heroes
from odd_solver.tabletop.game import OVER
from tests.support.boss_monster_tables import (
    PLAIN,
    assert_refused,
    cast,
    choose,
    deal,
    declare,
    list_offered_cards,
    list_tasks,
    list_top_rooms,
    make_adventure,
    make_table,
    pass_to_adventure,
    pass_to_end_of_turn,
    pass_to_next_task,
    pass_until,
    play,
    put_hero_in,
    use,
)

FOUR = ["open-grave", "golem-factory", "neanderthal-cave", "haunted-library"]
FIVE_WOUNDS = ["nick", "boden", "tieg", "jesta", "acacia"]
EPICS = ["katelyn", "frankov", "tempros", "hya"]
OTHER_EPICS = ["lord-van-ette", "antonius", "terric-warhelm", "cecil-leoran"]


def list_queues(state):
    return [list(player.queue) for player in pass_to_adventure(state).players]


# Start of the turn


def test_one_hero_comes_for_each_player_who_began_and_joins_the_end_of_the_town():
    state = pass_to_end_of_turn(make_adventure({}, {}, {"wounds": FIVE_WOUNDS, "out": True}, town=["johnny"]))
    assert declare(state, "the-fool", "charles", "kalish").town == ("johnny", "the-fool", "charles", "kalish")


def test_each_draws_one_room_in_xp_order():
    assert list_tasks(pass_to_end_of_turn(make_adventure({}, {}, {})))[3:] == [
        ("draw-room", 0),
        ("draw-room", 2),
        ("draw-room", 1),
    ]


def test_nothing_is_cast_at_the_start_of_a_turn():
    assert_refused(
        pass_to_end_of_turn(make_adventure()),
        cast("jeopardy"),
        "played only in the adventure phase, or in the build phase",
    )


# Build


def test_each_places_one_room_face_down_in_xp_order():
    state = make_table({"hand": ["open-grave", "dark-altar", "jeopardy"]}, {"hand": ["golem-factory", "jeopardy"]})
    state = state.apply(Build("open-grave"))
    assert state.players[0].dungeon[0].face_down == "open-grave"
    assert_refused(state, Build("dark-altar"), "one room a turn")
    state = state.apply(Pass())
    assert_refused(state, Build("golem-factory"), "only the active player")
    assert list_top_rooms(pass_to_adventure(declare(state, Build("golem-factory"))), 1) == ["golem-factory"]


def test_a_room_comes_from_the_hand():
    assert_refused(make_table({"hand": ["fear"]}), Build("open-grave"), "built from the hand")
    assert_refused(make_table({"hand": ["fear"]}), Build("open-grve"), "did you mean 'open-grave'")


def test_an_ordinary_room_starts_a_stack_at_the_entrance_or_covers_any_room():
    state = make_table({"dungeon": [["ligers-den", "haunted-library"]], "hand": ["open-grave"]})
    assert list_top_rooms(pass_to_adventure(state.apply(Build("open-grave")))) == ["open-grave", "ligers-den"]
    assert list_top_rooms(pass_to_adventure(state.apply(Build("open-grave", 0)))) == ["open-grave"]
    assert_refused(state, Build("open-grave", 1), "stack that exists")
    assert_refused(
        make_table({"dungeon": [*FOUR, PLAIN], "hand": ["open-grave"]}), Build("open-grave"), "at most 5 stacks"
    )


def test_an_advanced_room_covers_a_room_that_shares_a_treasure():
    state = make_table(
        {"dungeon": ["haunted-library", "open-grave", ["all-seeing-eye", PLAIN]], "hand": ["ligers-den"]}
    )
    assert [action.on for action in state.legal_actions() if isinstance(action, Build)] == [0, 2]
    assert_refused(state, Build("ligers-den", 1), "share a treasure")
    assert_refused(state, Build("ligers-den"), "must cover")


def test_only_an_active_room_is_covered_and_a_second_copy_is_fine():
    me = {
        "dungeon": ["open-grave", {"rooms": PLAIN, "deactivated": True}],
        "hand": ["open-grave", "dark-altar", "motivation"],
    }
    state = play(make_table(me, {"dungeon": ["dark-altar", PLAIN]}), cast("motivation"), Build("open-grave", 0))
    assert_refused(state, Build("dark-altar", 0), "face-down room cannot be covered")
    assert_refused(state, Build("dark-altar", 1), "deactivated room cannot be covered")


def test_a_face_down_room_and_the_room_under_it_are_out_of_reach():
    me = {"dungeon": ["jackpot-stash", ["the-crushinator", PLAIN]], "hand": ["open-grave", "freeze"]}
    state = make_table(me).apply(Build("open-grave", 0))
    assert_refused(state, use(0), "under a face-down room cannot be destroyed")
    assert_refused(state, use(1, 0, 0), "no face-down room on it")
    assert_refused(state, cast("freeze", 0, 0), "no face-down room on it")


def test_anyone_may_cast_until_the_reveal():
    state = make_table({"hand": ["freeze"]}, {"dungeon": ["open-grave"], "hand": ["golem-factory", "jeopardy"]})
    state = play(state, Build("golem-factory"), cast("freeze", 1, 1))
    assert (state.phase, state.active, state.players[1].dungeon[1].deactivated) == ("build", 1, True)


def test_rooms_are_revealed_together_and_nothing_is_cast_until_the_adventure():
    state = make_table({"hand": ["specters-sanctum", "freeze"]}, {"hand": ["dark-laboratory", "jeopardy"]})
    state = pass_to_next_task(declare(state, Build("specters-sanctum"), Build("dark-laboratory")))
    assert list_top_rooms(state, 1) == ["dark-laboratory"]
    assert list_tasks(state)[:2] == [("haunt-rival", 0), ("draw-spell", 1)]
    assert_refused(state, cast("freeze", 1, 0), "before the reveal")


@pytest.mark.parametrize(("first", "step"), [("draculord", "inspect-hand"), ("specters-sanctum", "haunt-rival")])
def test_the_owner_orders_a_level_up_and_a_build_effect(first, step):
    state = pass_to_next_task(
        make_table({"dungeon": FOUR, "hand": ["specters-sanctum"]}).apply(Build("specters-sanctum"))
    )
    assert list_offered_cards(state) == ["draculord", "specters-sanctum"]
    assert state.apply(choose(card=first)).agenda[0].step == step


def test_a_boss_levels_up_once():
    state = make_table({"dungeon": FOUR, "hand": [PLAIN], "levelled": True})
    assert list_top_rooms(pass_to_adventure(state.apply(Build(PLAIN)))) == [PLAIN, *FOUR]


def test_a_deactivated_room_puts_the_level_up_off_until_the_end_of_the_turn():
    state = pass_to_next_task(
        play(make_table({"dungeon": FOUR, "hand": [PLAIN, "freeze"]}), cast("freeze", 0, 0), Build(PLAIN))
    )
    assert (state.phase, list_tasks(state)) == ("end", [("inspect-hand", 0)])


# Bait


def test_treasure_is_the_icons_of_active_rooms_and_the_boss():
    rival = {"dungeon": ["dark-altar"]}
    assert list_queues(make_table({}, rival, town=["nick"])) == [[], ["nick"]]
    assert list_queues(make_table({"dungeon": ["open-grave", "succubus-spa"]}, rival, town=["nick"])) == [["nick"], []]
    assert list_queues(make_table({}, {"dungeon": [{"rooms": "dark-altar", "deactivated": True}]}, town=["nick"])) == [
        ["nick"],
        [],
    ]


def test_heroes_queue_oldest_first_and_stay_in_town_without_a_sole_leader():
    state = make_table({"dungeon": ["golem-factory"]}, town=["acacia", "boden", "tieg", "nick"])
    assert list_queues(state) == [["acacia", "nick"], []]
    assert pass_to_adventure(state).town == ("boden", "tieg")


def test_the_fool_seeks_whoever_is_alone_in_last_place():
    assert list_queues(make_table({"souls": ["nick"]}, town=["the-fool"])) == [[], ["the-fool"]]
    assert list_queues(make_table({"souls": ["nick"]}, {}, {}, town=["the-fool"])) == [[], [], []]


def test_no_window_opens_between_the_reveal_and_the_bait():
    state = make_table({"hand": ["open-grave"]}, town=["nick"]).apply(Build("open-grave"))
    state = pass_until(state, lambda now: list_top_rooms(now) == ["open-grave"])
    assert (state.phase, state.town) == ("adventure", ())


# End of the turn


def test_the_effects_of_a_turn_end_with_it():
    rooms = [{"rooms": "open-grave", "deactivated": True}, {"rooms": "witchs-kitchen", "bonus": 3, "used": True}]
    state = pass_to_end_of_turn(make_adventure({"dungeon": rooms, "damage_bonus": 2, "barred": True}))
    assert state.players[0] == make_adventure({"dungeon": ["open-grave", "witchs-kitchen"]}).players[0]


def test_five_wounds_put_a_player_out_with_their_cards_whatever_their_souls():
    doomed = {"wounds": FIVE_WOUNDS, "souls": [*EPICS, "nate"], "hand": ["fear"], "dungeon": ["open-grave"]}
    state = pass_to_end_of_turn(make_adventure({}, {}, doomed, late=True))
    assert (state.order, state.winner, state.discards) == ((0, 1), None, ())
    assert state.room_deck.count("open-grave") == 1


def test_ten_souls_win_and_nine_do_not():
    assert pass_to_end_of_turn(make_adventure({}, {"souls": [*EPICS, "nick", "tieg"]}, late=True)).winner == 1
    assert pass_to_end_of_turn(make_adventure({}, {"souls": [*EPICS, "nick"]}, late=True)).winner is None


def test_the_last_player_left_wins():
    state = pass_to_end_of_turn(make_adventure({}, {"wounds": FIVE_WOUNDS}))
    assert (state.winner, state.to_move, state.legal_actions()) == (0, OVER, [])
    assert_refused(state, Pass(), "the game is over")


@pytest.mark.parametrize(("wounds", "winner"), [([], 1), (["johnny"], 0)])
def test_among_several_with_ten_souls_the_best_score_wins_then_the_lowest_xp(wounds, winner):
    rival = {"souls": [*OTHER_EPICS, "boden", "jesta"], "wounds": wounds}
    assert pass_to_end_of_turn(make_adventure({"souls": [*EPICS, "nick", "tieg"]}, rival, late=True)).winner == winner


def test_if_all_go_out_together_the_best_score_wins():
    me = {"wounds": FIVE_WOUNDS, "souls": ["johnny"]}
    assert pass_to_end_of_turn(make_adventure(me, {"wounds": ["hya", "katelyn", "the-fool"]}, late=True)).winner == 0


def test_a_fifth_wound_healed_in_the_same_turn_does_not_count():
    me = {"dungeon": [["vampire-bordello", PLAIN]], "wounds": FIVE_WOUNDS[:4], "queue": ["johnny", "the-fool"]}
    state = pass_to_end_of_turn(play(make_adventure(me), choose(card="johnny")))
    assert (state.order, len(state.players[0].wounds)) == ((0, 1), 4)


def test_a_tenth_soul_lost_in_the_same_turn_does_not_count():
    state = make_adventure({"dungeon": ["zombie-prison"]}, {"souls": [*EPICS, "nick", "tieg"]}, late=True)
    assert pass_to_end_of_turn(play(state, use(0, 1, card="nick"))).winner is None


def test_without_heroes_to_come_a_turn_in_which_none_moves_ends_the_game():
    gone = [hero for hero in list_heroes(2, False) if hero not in ("tieg", "the-fool", "nick")]
    state = pass_to_end_of_turn(
        make_table({"souls": ["nick"]}, {"dungeon": ["neanderthal-cave"]}, town=["tieg", "the-fool"], removed=gone)
    )
    assert (state.winner, state.town) == (None, ("tieg",))
    assert pass_to_end_of_turn(deal(state)).winner == 1


def test_a_hero_who_flees_keeps_no_damage():
    state = play(
        make_adventure({"dungeon": [put_hero_in("open-grave", "nick", 3)], "hand": ["fear"]}), cast("fear", card="nick")
    )
    state = pass_until(deal(pass_to_end_of_turn(state)), lambda now: now.visit)
    assert (state.visit.hero, state.visit.damage) == ("nick", 2)
