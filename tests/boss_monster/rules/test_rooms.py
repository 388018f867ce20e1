"""Each room. A test is named for its card."""

from odd_solver.boss_monster import Build, Pass
from odd_solver.boss_monster.rules.dungeon import compute_total_damage, count_treasure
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


def kill_two_in(room, *rival, **fields):
    """Send two heroes to die in a room, and play on to the first question or draw."""
    return pass_to_next_task(
        make_adventure(
            {"dungeon": [{"rooms": room, "bonus": 4}], "queue": ["nick", "tieg"], "wounds": ["jesta", "boden"]},
            *rival,
            **fields,
        )
    )


def works_only_once(state):
    """Return whether the second hero dies, and the turn ends, without another question or draw."""
    return [end for _, end, _ in list_fates(pass_to_end_of_turn(state))] == ["soul", "soul"]


def build_room(room, me=None, *rivals, **fields):
    me = me or {}
    return pass_to_next_task(
        make_table({**me, "hand": [room, *me.get("hand", [])]}, *rivals, **fields).apply(Build(room))
    )


def test_dark_altar():
    state = play(make_table({"dungeon": ["dark-altar"]}, discards=["fear", CAVE]), use(0))
    assert (list_top_rooms(state), list_offered_cards(state)) == ([], ["dark-altar", "fear", CAVE])
    assert list_hand(state.apply(choose(card="fear"))) == ["fear"]


def test_open_grave():
    state = kill_two_in("open-grave", discards=["fear", CAVE, PLAIN])
    assert state.legal_actions() == [choose(card=PLAIN), choose(card=CAVE)]
    state = state.apply(choose(card=CAVE))
    assert list_hand(state) == [CAVE] and works_only_once(state)


def test_specters_sanctum():
    state = build_room("specters-sanctum", {}, {"hand": ["fear", "jeopardy", CAVE]}, {"hand": [PLAIN]})
    assert state.legal_actions() == [choose(1)]
    state = declare(state, choose(1), "fear")
    assert (list_hand(state, 1), state.discards) == (["jeopardy", CAVE], ("fear",))


def test_succubus_spa():
    state = kill_two_in("succubus-spa", {"hand": ["jeopardy", CAVE]})
    assert state.legal_actions() == [choose(1, pile="room"), choose(1, pile="spell")]
    state = declare(state, choose(1, pile="room"), CAVE)
    assert (list_hand(state), list_hand(state, 1)) == ([CAVE], ["jeopardy"]) and works_only_once(state)


def test_dracolich_lair():
    lair = [["dracolich-lair", "open-grave"]]
    assert_refused(make_table({"dungeon": lair, "hand": [CAVE, "fear"]}), use(0), "two rooms in hand")
    state = make_table({"dungeon": lair, "hand": [CAVE, CAVE, PLAIN]}, discards=["dark-altar"])
    state = play(state, use(0), choose(card=CAVE), choose(card=CAVE), choose(card="dark-altar"))
    assert (list_hand(state), state.discards) == (["dark-altar", PLAIN], (CAVE, CAVE))
    assert_refused(state, use(0), "once a turn")


def test_vampire_bordello():
    state = kill_two_in(["vampire-bordello", "open-grave"])
    assert state.legal_actions() == [Pass(), choose(card="boden"), choose(card="jesta")]
    state = state.apply(choose(card="jesta"))
    assert state.players[0].wounds == ("boden",) and works_only_once(state)


def test_vampire_bordello_keeps_its_use_if_declined():
    state = pass_to_next_task(kill_two_in(["vampire-bordello", "open-grave"]).apply(Pass()))
    assert (len(state.fates), list_offered_cards(state)) == (2, ["boden", "jesta"])


def test_vampire_bordello_keeps_its_use_while_there_is_no_wound():
    me = {"dungeon": [{"rooms": ["vampire-bordello", "open-grave"], "bonus": 1}], "queue": ["nick", "johnny", "tieg"]}
    assert list_offered_cards(pass_to_next_task(make_adventure(me))) == ["johnny"]


def test_a_room_that_falls_on_its_hero_spends_no_other_rooms_use():
    me = {"dungeon": [put_hero_in("golem-factory", "nick"), "golem-factory"], "hand": ["cave-in"]}
    state = declare(make_adventure(me), cast("cave-in", 0, 0), CAVE)
    assert (list_hand(state), [stack.spent for stack in state.players[0].dungeon]) == ([CAVE], [False])


def test_goblin_armory():
    assert list_damage(make_table({"dungeon": [CAVE, CAVE, "goblin-armory", "goblin-armory", "open-grave"]})) == [
        3,
        4,
        2,
        2,
        2,
    ]


def test_golem_factory():
    state = declare(kill_two_in("golem-factory"), CAVE)
    assert list_hand(state) == [CAVE] and works_only_once(state)


def test_minotaurs_maze():
    state = make_adventure({"dungeon": [CAVE, "minotaurs-maze"], "queue": ["acacia", "jesta", "johnny"]})
    assert list_fates(pass_to_end_of_turn(state)) == [
        ("acacia", "soul", 0),
        ("jesta", "soul", 0),
        ("johnny", "wound", None),
    ]
    assert compute_total_damage(state.players[0]) == 6


def test_minotaurs_maze_needs_an_active_room_just_before_it():
    rooms = ["minotaurs-maze", CAVE, {"rooms": PLAIN, "deactivated": True}, "minotaurs-maze"]
    assert list_fates(pass_to_end_of_turn(make_adventure({"dungeon": rooms, "queue": ["nick"]}))) == [
        ("nick", "wound", None)
    ]


def test_minotaurs_maze_deals_a_bonus_once():
    state = make_adventure({"dungeon": [PLAIN, {"rooms": "minotaurs-maze", "bonus": 3}], "queue": ["nick", "the-fool"]})
    assert list_fates(pass_to_end_of_turn(state)) == [("nick", "wound", None), ("the-fool", "soul", 1)]


def test_neanderthal_cave():
    state = make_table({"dungeon": [CAVE], "hand": ["beast-menagerie", "open-grave"]})
    assert_refused(state, Build("beast-menagerie", 0), "no advanced room can go on Neanderthal Cave")
    assert Build("open-grave", 0) in state.legal_actions()


def test_beast_menagerie():
    me = {"dungeon": [["beast-menagerie", PLAIN]], "hand": [CAVE, "open-grave"]}
    assert list_hand(declare(make_table(me), Build(CAVE), "dark-altar")) == ["dark-altar", "open-grave"]
    for quiet in (Build("open-grave"), Build(CAVE, 0)):
        assert len(list_hand(pass_to_adventure(make_table(me).apply(quiet)))) == 1
    itself = make_table({"dungeon": [PLAIN], "hand": ["beast-menagerie"]}).apply(Build("beast-menagerie", 0))
    assert list_hand(pass_to_adventure(itself)) == []


def test_monsters_ballroom():
    state = make_table({"dungeon": [["monsters-ballroom", PLAIN], CAVE, "open-grave", PLAIN], "hand": ["freeze"]})
    assert (list_damage(state)[0], list_damage(play(state, cast("freeze", 0, 1)))[0]) == (3, 2)


def test_brainsucker_hive():
    state = kill_two_in("brainsucker-hive")
    assert list_hand(state.apply(Pass())) == []
    state = declare(state, choose(card="brainsucker-hive"), "counterspell")
    assert list_hand(state) == ["counterspell"] and works_only_once(state)


def test_dark_laboratory():
    state = declare(build_room("dark-laboratory", {"hand": ["assassin", CAVE]}), "fear", "freeze")
    assert list_offered_cards(state) == ["assassin", "fear", "freeze"]
    assert list_hand(state.apply(choose(card="assassin"))) == ["fear", "freeze", CAVE]


def test_haunted_library():
    state = declare(pass_to_end_of_turn(make_adventure({"dungeon": ["haunted-library"]})), "nick", "tieg")
    assert list_hand(declare(state, choose(pile="spell"), "fear")) == ["fear"]
    assert list_hand(declare(state, choose(pile="room"), CAVE)) == [CAVE]


def test_witchs_kitchen():
    assert_refused(
        make_table({"dungeon": ["witchs-kitchen"], "hand": ["open-grave"]}), use(0), "a monster room in hand"
    )
    state = play(make_table({"dungeon": ["witchs-kitchen"], "hand": [CAVE, CAVE]}), use(0), choose(card=CAVE), "fear")
    assert list_hand(state) == ["fear", CAVE]
    assert_refused(state, use(0), "once a turn")


def test_witchs_kitchen_stays_used_if_it_is_covered_and_uncovered():
    me = {"dungeon": [{"rooms": "witchs-kitchen", "used": True}], "hand": ["jackpot-stash", CAVE, "jeopardy"]}
    assert_refused(
        play(pass_to_adventure(make_table(me).apply(Build("jackpot-stash", 0))), use(0)), use(0), "once a turn"
    )


def test_all_seeing_eye():
    me = {"dungeon": [["all-seeing-eye", PLAIN]], "hand": ["fear", "assassin"]}
    state = declare(
        make_table(me, {"hand": ["freeze", "jeopardy", "counterspell"]}), cast("freeze", 0, 0), use(0, play=1)
    )
    assert_refused(state, cast("counterspell", play=2), "a spell that is declared")
    state = play(state, choose(card="fear"))
    assert (list_damage(state), state.discards) == ([3], ("fear", "freeze"))
    assert declare(state, cast("jeopardy")).agenda  # Nobody can answer the second spell.


def test_ligers_den():
    me = {"dungeon": [["ligers-den", PLAIN]], "hand": ["giant-size", "giant-size"]}
    state = make_adventure(me, {"hand": ["counterspell", "jeopardy"]})
    twice = play(state, cast("giant-size", 0, 0), "fear", cast("giant-size", 0, 0))
    assert (list_hand(twice), twice.agenda) == (["fear"], ())
    cancelled = play(declare(state, cast("giant-size", 0, 0)), cast("counterspell", play=1))
    assert (list_hand(cancelled), cancelled.agenda) == (["giant-size"], ())


def test_bottomless_pit():
    assert_refused(
        make_adventure({"dungeon": ["bottomless-pit", put_hero_in(CAVE, "nick")]}), use(0), "a hero standing in it"
    )
    state = play(
        make_adventure({"dungeon": [put_hero_in(["bottomless-pit", "golem-factory"], "antonius")]}, late=True), use(0)
    )
    assert (state.players[0].souls, list_top_rooms(state), state.agenda) == (("antonius",), ["golem-factory"], ())


def test_boulder_ramp():
    state = make_adventure({"dungeon": [PLAIN, put_hero_in("boulder-ramp", "hya", 1), CAVE]}, late=True)
    assert_refused(state, use(1, 0, 1), "another active room")
    state = play(state, use(1, 0, 0), use(0, 0, 1))
    assert (state.visit.damage, list_top_rooms(state)) == (11, ["boulder-ramp"])


def test_dizzygas_hallway():
    assert list_damage(
        make_table({"dungeon": ["open-grave", "dizzygas-hallway", "open-grave", "dizzygas-hallway", CAVE]})
    ) == [
        2,
        1,
        4,
        1,
        3,
    ]


def test_jackpot_stash():
    me = {"dungeon": [["jackpot-stash", "dark-altar"], "jackpot-stash"], "hand": ["open-grave"]}
    once = pass_to_adventure(play(make_table(me), use(0), Build("open-grave")))
    assert count_treasure(once.players[0], "cleric") == 2 * 3 + 1
    assert count_treasure(play(once, use(2)).players[0], "cleric") == 4 * 3 + 1
    assert count_treasure(pass_to_end_of_turn(once).players[0], "cleric") == 3 + 1


def test_recycling_center():
    state = make_table({"dungeon": [["recycling-center", PLAIN], "jackpot-stash", "jackpot-stash"]})
    state = play(state, use(1), choose(card="recycling-center"), CAVE, CAVE, use(1))
    assert (list_hand(state), state.legal_actions()) == ([CAVE, CAVE], [Pass(), choose(card="recycling-center")])
    itself = make_adventure({"dungeon": [["recycling-center", PLAIN]], "hand": ["cave-in"]})
    assert play(itself, cast("cave-in", 0, 0)).agenda == ()


def test_the_crushinator():
    me = {"dungeon": [["the-crushinator", PLAIN], [CAVE, "open-grave"], CAVE], "hand": ["cave-in"]}
    state = play(make_adventure(me), use(0, 0, 1))
    assert list_damage(state) == [4, 4, 5]
    assert_refused(state, use(0, 0, 1), "once a turn")
    assert list_damage(play(state, cast("cave-in", 0, 0))) == [2, 4, 5]


def test_centipede_tunnel():
    state = build_room("centipede-tunnel", {}, {"dungeon": [CAVE, PLAIN, "open-grave"]})
    assert state.legal_actions() == [Pass(), choose(1, 0, 1), choose(1, 0, 2), choose(1, 1, 2)]
    assert list_top_rooms(state.apply(choose(1, 0, 2)), 1) == ["open-grave", PLAIN, CAVE]


def test_construction_zone():
    state = build_room("construction-zone", {"hand": ["beast-menagerie", "specters-sanctum"]})
    assert_refused(state, Build("beast-menagerie"), "must cover")
    assert list_top_rooms(state.apply(Build("beast-menagerie", 0))) == ["beast-menagerie"]
    assert list_tasks(state.apply(Build("specters-sanctum"))) == [("haunt-rival", 0)]
    assert list_top_rooms(state.apply(Pass())) == ["construction-zone"]


def test_dragon_hatchery():
    state = pass_to_adventure(make_table({"dungeon": [PLAIN, PLAIN]}, town=["nick", "boden", "tieg", "jesta"]))
    assert (len(state.players[0].queue), list_damage(state)) == (4, [0, 0])


def test_mimic_vault():
    state = build_room("mimic-vault", town=["frankov", "boden"], late=True)
    assert state.legal_actions() == [choose(card="boden")]
    assert state.apply(choose(card="boden")).players[0].queue == ("boden",)


def test_monstrous_monument():
    state = build_room("monstrous-monument", discards=["ligers-den", "open-grave", CAVE, "fear"])
    assert list_offered_cards(state) == ["ligers-den", CAVE]
    assert list_hand(state.apply(choose(card="ligers-den"))) == ["ligers-den"]


def test_torture_chamber():
    assert_refused(make_table({"dungeon": ["torture-chamber"]}), use(0, 1), "a rival who holds a room")
    state = play(make_table({"dungeon": ["torture-chamber"]}, {"hand": [CAVE, "jeopardy"]}), use(0, 1), CAVE)
    assert (list_hand(state, 1), state.discards) == (["jeopardy"], (CAVE, "torture-chamber"))


def test_zombie_prison():
    state = play(
        make_adventure({"dungeon": ["zombie-prison"]}, {"souls": ["nick"], "dungeon": [CAVE]}), use(0, 1, card="nick")
    )
    state = pass_until(state, lambda now: now.fates)
    assert (list_top_rooms(state), state.players[1].souls, state.players[1].wounds) == ([], (), ("nick",))
