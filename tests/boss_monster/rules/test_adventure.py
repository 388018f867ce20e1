"""The adventure, priority, and what destroying, deactivating and the other keywords mean."""

from odd_solver.boss_monster import Build, Draw, Pass, Wait
from odd_solver.boss_monster.rules.cards import SPELL_DECK
from odd_solver.boss_monster.rules.dungeon import count_treasure, list_active_rooms
from tests.support.boss_monster_tables import (
    CAVE,
    PLAIN,
    assert_refused,
    cast,
    choose,
    declare,
    list_damage,
    list_fates,
    list_hand,
    list_offered_cards,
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


def list_windows(state):
    """List whose adventure it is, and the hero's place and damage, at each window of the turn."""
    seen = []
    while state.phase == "adventure":
        visit = state.visit
        seen.append((state.active, *((visit.hero, visit.room, visit.inside, visit.damage) if visit else ())))
        state = state.apply(Pass())
    return seen


def resolve_plays(state):
    return pass_until(state, lambda now: not now.declared)


# The adventure


def test_each_player_is_active_once_by_xp_even_with_an_empty_queue():
    assert list_windows(pass_to_adventure(make_table({}, {}, {}))) == [(0,), (2,), (1,)]


def test_heroes_go_in_one_at_a_time_and_walk_towards_the_boss():
    state = pass_to_end_of_turn(
        make_adventure({"dungeon": [CAVE, PLAIN, "haunted-library"], "queue": ["nick", "the-fool"]})
    )
    assert list_fates(state) == [("nick", "soul", 2), ("the-fool", "soul", 0)]


def test_damage_adds_up_past_health_and_a_window_opens_at_each_step():
    state = make_adventure({"dungeon": [CAVE, CAVE], "queue": ["nick"]}).apply(Pass())
    assert list_windows(state) == [
        (0,),
        (0, "nick", 0, True, 3),
        (0, "nick", 1, False, 3),
        (0, "nick", 1, True, 6),
        (0,),
        (1,),
    ]


def test_death_is_checked_only_as_the_hero_leaves_the_room():
    state = make_adventure({"dungeon": [put_hero_in(CAVE, "nick", 4)]}, {"hand": ["assassin"]})
    assert pass_to_end_of_turn(state).players[0].souls == ("nick",)
    assert pass_to_end_of_turn(play(state, cast("assassin", card="nick"))).players[0].wounds == ("nick",)


def test_a_hero_alive_after_the_last_room_is_a_wound():
    state = pass_to_end_of_turn(make_adventure({"dungeon": [CAVE], "queue": ["nick"]}, {"queue": ["the-fool"]}))
    assert [player.wounds for player in state.players] == [("nick",), ("the-fool",)]


def test_a_queued_hero_is_outside_the_dungeon():
    assert_refused(make_adventure({"queue": ["nick"], "hand": ["fear"]}), cast("fear", card="nick"), "still outside")


def test_a_hero_sent_to_an_entrance_goes_last_and_waits_if_that_adventure_is_over():
    state = make_adventure({"dungeon": ["zombie-prison"]}, {"souls": ["nick"], "queue": ["tieg"]}, active="draculord")
    assert play(state, use(0, 1, card="nick")).players[1].queue == ("tieg", "nick")
    late = make_adventure({"boss": "gorgona", "dungeon": ["zombie-prison"]}, {"boss": "xyzax", "souls": ["nick"]})
    assert pass_to_end_of_turn(play(late, use(0, 1, card="nick"))).players[1].queue == ("nick",)


def test_waiting_passes_until_the_visit_ends():
    state = make_adventure({"dungeon": [CAVE, CAVE], "queue": ["nick", "tieg"], "hand": ["fear"]}, {"hand": []})
    state = state.apply(Wait())
    assert (list_fates(state), state.to_move, state.visit.hero) == ([("nick", "soul", 1)], 0, "tieg")
    assert_refused(make_table({}), Wait(), "waiting needs a hero")


def test_a_declared_play_wakes_a_waiting_player():
    state = make_adventure({"dungeon": [CAVE], "queue": ["nick"], "hand": ["counterspell"]})
    assert declare(state, Wait(), cast("jeopardy")).to_move == 0


# Spells and priority


def test_spells_keep_to_their_phases_cost_nothing_and_are_discarded():
    me = {"dungeon": [CAVE], "hand": ["giant-size", "giant-size", "kobold-strike"]}
    assert_refused(make_table(me), cast("giant-size", 0, 0), "only in the adventure phase")
    assert_refused(make_adventure(me), cast("kobold-strike"), "only in the build phase")
    assert_refused(make_adventure(me), cast("fear"), "cast from the hand")
    state = play(make_adventure(me), cast("giant-size", 0, 0), cast("giant-size", 0, 0))
    assert (list_damage(state), list_hand(state), state.discards) == ([9], ["kobold-strike"], ("giant-size",) * 2)


def test_an_ability_works_in_both_phases_but_not_before_its_room_is_revealed():
    assert use(0) in make_table({"dungeon": ["dark-altar"]}).legal_actions()
    state = make_table({"hand": ["dark-altar", "jeopardy"]}).apply(Build("dark-altar"))
    assert_refused(state, use(0), "face-down room has no ability")
    assert use(0) in pass_to_adventure(state).legal_actions()
    assert_refused(make_table({"dungeon": [CAVE]}), use(0), "no ability to activate")
    assert_refused(make_table({}), use(0), "none in that place")


def test_the_active_player_resolves_first_even_in_answer():
    me = {"dungeon": [put_hero_in("bottomless-pit", "johnny")]}
    state = declare(make_adventure(me, {"hand": ["freeze"]}), cast("freeze", 0, 0), use(0))
    assert list_fates(pass_to_end_of_turn(state)) == [("johnny", "soul", 0)]


def test_the_active_player_may_answer_with_any_number_of_plays():
    me = {"dungeon": [put_hero_in(CAVE, "nick", 3)], "hand": ["giant-size", "giant-size"]}
    state = declare(
        make_adventure(me, {"hand": ["fear", "jeopardy"]}), cast("fear", card="nick"), *[cast("giant-size", 0, 0)] * 2
    )
    state = pass_until(state, lambda now: len(now.declared) == 1)
    assert (list_damage(state), state.declared[0].card) == ([9], "fear")


def test_the_others_resolve_by_xp():
    state = make_table({}, {"hand": ["princess-in-peril", "jeopardy"]}, {"hand": ["princess-in-peril"]}, town=["tieg"])
    state = pass_until(state, lambda now: now.to_move == 1)
    state = resolve_plays(declare(state, *[cast("princess-in-peril", card="tieg")] * 2))
    assert [player.queue for player in state.players] == [(), (), ("tieg",)]


def test_cancels_resolve_before_the_active_player_and_the_latest_first():
    me = {"dungeon": [CAVE], "hand": ["giant-size", "counterspell"]}
    state = make_adventure(me, {"hand": ["counterspell", "jeopardy"]})
    state = declare(state, cast("giant-size", 0, 0), cast("counterspell", play=1))
    assert list_damage(resolve_plays(state)) == [3]
    assert list_damage(resolve_plays(declare(state, cast("counterspell", play=2)))) == [6]


def test_a_spell_is_wasted_if_its_room_is_destroyed_and_follows_a_room_that_slides():
    me = {"dungeon": [["jackpot-stash", CAVE], "dark-altar", "open-grave"]}
    state = make_adventure(me, {"hand": ["freeze", "jeopardy"]})
    wasted = resolve_plays(declare(state, cast("freeze", 0, 0), use(0)))
    assert (list_damage(wasted), wasted.discards) == ([3, 1, 2], ("freeze", "jackpot-stash"))
    slid = resolve_plays(declare(state, cast("freeze", 0, 2), use(1), choose(card="dark-altar")))
    assert list_damage(slid) == [1, 0]


def test_an_ability_is_lost_if_the_active_player_deactivates_its_room():
    state = make_adventure({"hand": ["freeze", "jeopardy"]}, {"dungeon": ["jackpot-stash"]})
    state = resolve_plays(declare(state, use(0), cast("freeze", 1, 0)))
    assert (list_top_rooms(state, 1), state.players[1].doublings) == (["jackpot-stash"], 0)


def test_an_ability_resolves_before_it_is_declared_again():
    state = declare(make_adventure({"dungeon": ["jackpot-stash"], "hand": ["jeopardy"]}), use(0))
    assert_refused(state.apply(cast("jeopardy")), use(0), "must resolve before")


# Keywords


def test_destroying_uncovers_the_room_below_without_its_build_effect_or_closes_the_gap():
    state = make_adventure({"dungeon": [CAVE, "jackpot-stash", ["jackpot-stash", "dark-laboratory"]]})
    state = play(state, use(2), use(1))
    assert (list_top_rooms(state), state.discards, state.agenda) == (
        [CAVE, "dark-laboratory"],
        ("jackpot-stash",) * 2,
        (),
    )


def test_covering_is_not_destroying():
    state = make_table({"dungeon": [["recycling-center", PLAIN], CAVE], "hand": ["open-grave"]})
    state = pass_to_adventure(state.apply(Build("open-grave", 1)))
    assert (state.discards, state.players[0].dungeon[1].rooms) == ((), ("open-grave", CAVE))


def test_a_hero_leaves_a_destroyed_room_at_once_and_skips_what_lay_under_it():
    def fate(damage):
        state = make_adventure({"dungeon": [put_hero_in(["jackpot-stash", CAVE], "nick", damage), "haunted-library"]})
        return list_fates(pass_to_end_of_turn(play(state, use(0))))

    assert [fate(2), fate(3), fate(4)] == [[("nick", "wound", None)], [("nick", "soul", 1)], [("nick", "soul", 0)]]


def test_a_hero_keeps_its_place_when_a_room_behind_it_goes():
    state = make_adventure({"dungeon": ["jackpot-stash", put_hero_in(PLAIN, "nick", 1), CAVE]})
    assert list_fates(pass_to_end_of_turn(play(state, use(0)))) == [("nick", "soul", 1)]


def test_a_room_destroyed_by_something_else_does_not_use_its_ability():
    state = play(
        make_adventure({"dungeon": ["dark-altar"], "hand": ["cave-in"]}, discards=["fear"]), cast("cave-in", 0, 0)
    )
    assert (list_hand(state), state.agenda) == ([], ())


def test_a_deactivated_room_counts_for_nothing_but_keeps_its_place():
    off = {"rooms": ["dark-altar", CAVE], "deactivated": True}
    state = make_adventure({"dungeon": ["goblin-armory", off, CAVE], "hand": ["cave-in", "annihilator"]})
    me = state.players[0]
    assert (list_damage(state), count_treasure(me, "cleric"), len(list_active_rooms(me))) == ([1, 0, 3], 1, 2)
    assert_refused(state, use(1), "deactivated room has no ability")
    assert_refused(state, cast("cave-in", 0, 1), "an active room")
    assert_refused(state, cast("annihilator", 0, 1), "an active trap room")


def test_a_moved_room_takes_its_stack_along():
    state = make_table({"dungeon": [["open-grave", CAVE]], "hand": ["centipede-tunnel"]})
    state = play(state, Build("centipede-tunnel"), choose(0, 0, 1))
    assert [stack.rooms for stack in state.players[0].dungeon] == [("open-grave", CAVE), ("centipede-tunnel",)]


def test_healing_moves_one_hero_from_wounds_to_souls():
    me = {"dungeon": [put_hero_in(["vampire-bordello", PLAIN], "nick", 4)], "wounds": ["hya", "tieg"]}
    me = play(make_adventure(me, late=True), choose(card="hya")).players[0]
    assert (me.souls, me.wounds) == (("hya", "nick"), ("tieg",))


def test_a_player_picks_a_discard_unless_it_is_random():
    picked = play(make_table({"dungeon": ["witchs-kitchen"], "hand": [CAVE, PLAIN]}), use(0))
    assert (picked.to_move, list_offered_cards(picked)) == (0, [PLAIN, CAVE])
    random = play(make_table({"dungeon": ["torture-chamber"]}, {"hand": [CAVE, PLAIN]}), use(0, 1))
    assert random.legal_actions() == [Draw(PLAIN), Draw(CAVE)]


def test_an_empty_deck_is_made_anew_from_the_discards_of_its_kind():
    gone = [card for card in SPELL_DECK if card not in ("fear", "exhaustion")] + ["fear"]
    me = {"dungeon": [put_hero_in("brainsucker-hive", "nick", 4)]}
    state = make_adventure(me, {"hand": []}, removed=gone, discards=["fear", "exhaustion", CAVE])
    state = play(state, choose(card="brainsucker-hive"), "fear")
    assert (list_hand(state), state.spell_deck, state.discards) == (["fear"], ("exhaustion",), (CAVE,))
    bare = pass_to_next_task(make_adventure(me, {"hand": []}, removed=list(SPELL_DECK)))
    assert list_hand(bare.apply(choose(card="brainsucker-hive"))) == []
