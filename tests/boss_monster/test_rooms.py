"""Each room. A test is named for its card."""

from odd_solver.boss_monster import Build, Pass
from odd_solver.boss_monster.rules.dungeon import compute_total_damage, count_treasure
from tests.boss_monster.tables import (
    CAVE,
    PLAIN,
    adventure,
    after_bait,
    cast,
    choose,
    damages,
    declare,
    end_of_turn,
    fates,
    hand,
    inside,
    next_task,
    offered,
    pass_until,
    play,
    refused,
    steps_due,
    table,
    tops,
    use,
)


def two_die_in(room, *rival, **fields):
    """The first question or draw as two heroes come to die in a room."""
    return next_task(
        adventure(
            {"dungeon": [{"rooms": room, "bonus": 4}], "queue": ["nick", "tieg"], "wounds": ["jesta", "boden"]},
            *rival,
            **fields,
        )
    )


def only_once(state):
    """Whether the second hero dies, and the turn ends, without another question or draw."""
    return [end for _, end, _ in fates(end_of_turn(state))] == ["soul", "soul"]


def built(room, me=None, *rivals, **fields):
    me = me or {}
    return next_task(table({**me, "hand": [room, *me.get("hand", [])]}, *rivals, **fields).apply(Build(room)))


def test_dark_altar():
    state = play(table({"dungeon": ["dark-altar"]}, discards=["fear", CAVE]), use(0))
    assert (tops(state), offered(state)) == ([], ["dark-altar", "fear", CAVE])
    assert hand(state.apply(choose(card="fear"))) == ["fear"]


def test_open_grave():
    state = two_die_in("open-grave", discards=["fear", CAVE, PLAIN])
    assert state.legal_actions() == [choose(card=PLAIN), choose(card=CAVE)]
    state = state.apply(choose(card=CAVE))
    assert hand(state) == [CAVE] and only_once(state)


def test_specters_sanctum():
    state = built("specters-sanctum", {}, {"hand": ["fear", "jeopardy", CAVE]}, {"hand": [PLAIN]})
    assert state.legal_actions() == [choose(1)]
    state = declare(state, choose(1), "fear")
    assert (hand(state, 1), state.discards) == (["jeopardy", CAVE], ("fear",))


def test_succubus_spa():
    state = two_die_in("succubus-spa", {"hand": ["jeopardy", CAVE]})
    assert state.legal_actions() == [choose(1, pile="room"), choose(1, pile="spell")]
    state = declare(state, choose(1, pile="room"), CAVE)
    assert (hand(state), hand(state, 1)) == ([CAVE], ["jeopardy"]) and only_once(state)


def test_dracolich_lair():
    lair = [["dracolich-lair", "open-grave"]]
    refused(table({"dungeon": lair, "hand": [CAVE, "fear"]}), use(0), "two rooms in hand")
    state = table({"dungeon": lair, "hand": [CAVE, CAVE, PLAIN]}, discards=["dark-altar"])
    state = play(state, use(0), choose(card=CAVE), choose(card=CAVE), choose(card="dark-altar"))
    assert (hand(state), state.discards) == (["dark-altar", PLAIN], (CAVE, CAVE))
    refused(state, use(0), "once a turn")


def test_vampire_bordello():
    state = two_die_in(["vampire-bordello", "open-grave"])
    assert state.legal_actions() == [Pass(), choose(card="boden"), choose(card="jesta")]
    state = state.apply(choose(card="jesta"))
    assert state.players[0].wounds == ("boden",) and only_once(state)


def test_vampire_bordello_keeps_its_use_if_declined():
    state = next_task(two_die_in(["vampire-bordello", "open-grave"]).apply(Pass()))
    assert (len(state.fates), offered(state)) == (2, ["boden", "jesta"])


def test_vampire_bordello_keeps_its_use_while_there_is_no_wound():
    me = {"dungeon": [{"rooms": ["vampire-bordello", "open-grave"], "bonus": 1}], "queue": ["nick", "johnny", "tieg"]}
    assert offered(next_task(adventure(me))) == ["johnny"]


def test_a_room_that_falls_on_its_hero_spends_no_other_rooms_use():
    me = {"dungeon": [inside("golem-factory", "nick"), "golem-factory"], "hand": ["cave-in"]}
    state = declare(adventure(me), cast("cave-in", 0, 0), CAVE)
    assert (hand(state), [stack.spent for stack in state.players[0].dungeon]) == ([CAVE], [False])


def test_goblin_armory():
    assert damages(table({"dungeon": [CAVE, CAVE, "goblin-armory", "goblin-armory", "open-grave"]})) == [3, 4, 2, 2, 2]


def test_golem_factory():
    state = declare(two_die_in("golem-factory"), CAVE)
    assert hand(state) == [CAVE] and only_once(state)


def test_minotaurs_maze():
    state = adventure({"dungeon": [CAVE, "minotaurs-maze"], "queue": ["acacia", "jesta", "johnny"]})
    assert fates(end_of_turn(state)) == [("acacia", "soul", 0), ("jesta", "soul", 0), ("johnny", "wound", None)]
    assert compute_total_damage(state.players[0]) == 6


def test_minotaurs_maze_needs_an_active_room_just_before_it():
    rooms = ["minotaurs-maze", CAVE, {"rooms": PLAIN, "deactivated": True}, "minotaurs-maze"]
    assert fates(end_of_turn(adventure({"dungeon": rooms, "queue": ["nick"]}))) == [("nick", "wound", None)]


def test_minotaurs_maze_deals_a_bonus_once():
    state = adventure({"dungeon": [PLAIN, {"rooms": "minotaurs-maze", "bonus": 3}], "queue": ["nick", "the-fool"]})
    assert fates(end_of_turn(state)) == [("nick", "wound", None), ("the-fool", "soul", 1)]


def test_neanderthal_cave():
    state = table({"dungeon": [CAVE], "hand": ["beast-menagerie", "open-grave"]})
    refused(state, Build("beast-menagerie", 0), "no advanced room can go on Neanderthal Cave")
    assert Build("open-grave", 0) in state.legal_actions()


def test_beast_menagerie():
    me = {"dungeon": [["beast-menagerie", PLAIN]], "hand": [CAVE, "open-grave"]}
    assert hand(declare(table(me), Build(CAVE), "dark-altar")) == ["dark-altar", "open-grave"]
    for quiet in (Build("open-grave"), Build(CAVE, 0)):
        assert len(hand(after_bait(table(me).apply(quiet)))) == 1
    itself = table({"dungeon": [PLAIN], "hand": ["beast-menagerie"]}).apply(Build("beast-menagerie", 0))
    assert hand(after_bait(itself)) == []


def test_monsters_ballroom():
    state = table({"dungeon": [["monsters-ballroom", PLAIN], CAVE, "open-grave", PLAIN], "hand": ["freeze"]})
    assert (damages(state)[0], damages(play(state, cast("freeze", 0, 1)))[0]) == (3, 2)


def test_brainsucker_hive():
    state = two_die_in("brainsucker-hive")
    assert hand(state.apply(Pass())) == []
    state = declare(state, choose(card="brainsucker-hive"), "counterspell")
    assert hand(state) == ["counterspell"] and only_once(state)


def test_dark_laboratory():
    state = declare(built("dark-laboratory", {"hand": ["assassin", CAVE]}), "fear", "freeze")
    assert offered(state) == ["assassin", "fear", "freeze"]
    assert hand(state.apply(choose(card="assassin"))) == ["fear", "freeze", CAVE]


def test_haunted_library():
    state = declare(end_of_turn(adventure({"dungeon": ["haunted-library"]})), "nick", "tieg")
    assert hand(declare(state, choose(pile="spell"), "fear")) == ["fear"]
    assert hand(declare(state, choose(pile="room"), CAVE)) == [CAVE]


def test_witchs_kitchen():
    refused(table({"dungeon": ["witchs-kitchen"], "hand": ["open-grave"]}), use(0), "a monster room in hand")
    state = play(table({"dungeon": ["witchs-kitchen"], "hand": [CAVE, CAVE]}), use(0), choose(card=CAVE), "fear")
    assert hand(state) == ["fear", CAVE]
    refused(state, use(0), "once a turn")


def test_witchs_kitchen_stays_used_if_it_is_covered_and_uncovered():
    me = {"dungeon": [{"rooms": "witchs-kitchen", "used": True}], "hand": ["jackpot-stash", CAVE, "jeopardy"]}
    refused(play(after_bait(table(me).apply(Build("jackpot-stash", 0))), use(0)), use(0), "once a turn")


def test_all_seeing_eye():
    me = {"dungeon": [["all-seeing-eye", PLAIN]], "hand": ["fear", "assassin"]}
    state = declare(table(me, {"hand": ["freeze", "jeopardy", "counterspell"]}), cast("freeze", 0, 0), use(0, play=1))
    refused(state, cast("counterspell", play=2), "a spell that is declared")
    state = play(state, choose(card="fear"))
    assert (damages(state), state.discards) == ([3], ("fear", "freeze"))
    assert declare(state, cast("jeopardy")).agenda  # Nobody can answer the second spell.


def test_ligers_den():
    me = {"dungeon": [["ligers-den", PLAIN]], "hand": ["giant-size", "giant-size"]}
    state = adventure(me, {"hand": ["counterspell", "jeopardy"]})
    twice = play(state, cast("giant-size", 0, 0), "fear", cast("giant-size", 0, 0))
    assert (hand(twice), twice.agenda) == (["fear"], ())
    cancelled = play(declare(state, cast("giant-size", 0, 0)), cast("counterspell", play=1))
    assert (hand(cancelled), cancelled.agenda) == (["giant-size"], ())


def test_bottomless_pit():
    refused(adventure({"dungeon": ["bottomless-pit", inside(CAVE, "nick")]}), use(0), "a hero standing in it")
    state = play(adventure({"dungeon": [inside(["bottomless-pit", "golem-factory"], "antonius")]}, late=True), use(0))
    assert (state.players[0].souls, tops(state), state.agenda) == (("antonius",), ["golem-factory"], ())


def test_boulder_ramp():
    state = adventure({"dungeon": [PLAIN, inside("boulder-ramp", "hya", 1), CAVE]}, late=True)
    refused(state, use(1, 0, 1), "another active room")
    state = play(state, use(1, 0, 0), use(0, 0, 1))
    assert (state.visit.damage, tops(state)) == (11, ["boulder-ramp"])


def test_dizzygas_hallway():
    assert damages(table({"dungeon": ["open-grave", "dizzygas-hallway", "open-grave", "dizzygas-hallway", CAVE]})) == [
        2,
        1,
        4,
        1,
        3,
    ]


def test_jackpot_stash():
    me = {"dungeon": [["jackpot-stash", "dark-altar"], "jackpot-stash"], "hand": ["open-grave"]}
    once = after_bait(play(table(me), use(0), Build("open-grave")))
    assert count_treasure(once.players[0], "cleric") == 2 * 3 + 1
    assert count_treasure(play(once, use(2)).players[0], "cleric") == 4 * 3 + 1
    assert count_treasure(end_of_turn(once).players[0], "cleric") == 3 + 1


def test_recycling_center():
    state = table({"dungeon": [["recycling-center", PLAIN], "jackpot-stash", "jackpot-stash"]})
    state = play(state, use(1), choose(card="recycling-center"), CAVE, CAVE, use(1))
    assert (hand(state), state.legal_actions()) == ([CAVE, CAVE], [Pass(), choose(card="recycling-center")])
    itself = adventure({"dungeon": [["recycling-center", PLAIN]], "hand": ["cave-in"]})
    assert play(itself, cast("cave-in", 0, 0)).agenda == ()


def test_the_crushinator():
    me = {"dungeon": [["the-crushinator", PLAIN], [CAVE, "open-grave"], CAVE], "hand": ["cave-in"]}
    state = play(adventure(me), use(0, 0, 1))
    assert damages(state) == [4, 4, 5]
    refused(state, use(0, 0, 1), "once a turn")
    assert damages(play(state, cast("cave-in", 0, 0))) == [2, 4, 5]


def test_centipede_tunnel():
    state = built("centipede-tunnel", {}, {"dungeon": [CAVE, PLAIN, "open-grave"]})
    assert state.legal_actions() == [Pass(), choose(1, 0, 1), choose(1, 0, 2), choose(1, 1, 2)]
    assert tops(state.apply(choose(1, 0, 2)), 1) == ["open-grave", PLAIN, CAVE]


def test_construction_zone():
    state = built("construction-zone", {"hand": ["beast-menagerie", "specters-sanctum"]})
    refused(state, Build("beast-menagerie"), "must cover")
    assert tops(state.apply(Build("beast-menagerie", 0))) == ["beast-menagerie"]
    assert steps_due(state.apply(Build("specters-sanctum"))) == [("haunt-rival", 0)]
    assert tops(state.apply(Pass())) == ["construction-zone"]


def test_dragon_hatchery():
    state = after_bait(table({"dungeon": [PLAIN, PLAIN]}, town=["nick", "boden", "tieg", "jesta"]))
    assert (len(state.players[0].queue), damages(state)) == (4, [0, 0])


def test_mimic_vault():
    state = built("mimic-vault", town=["frankov", "boden"], late=True)
    assert state.legal_actions() == [choose(card="boden")]
    assert state.apply(choose(card="boden")).players[0].queue == ("boden",)


def test_monstrous_monument():
    state = built("monstrous-monument", discards=["ligers-den", "open-grave", CAVE, "fear"])
    assert offered(state) == ["ligers-den", CAVE]
    assert hand(state.apply(choose(card="ligers-den"))) == ["ligers-den"]


def test_torture_chamber():
    refused(table({"dungeon": ["torture-chamber"]}), use(0, 1), "a rival who holds a room")
    state = play(table({"dungeon": ["torture-chamber"]}, {"hand": [CAVE, "jeopardy"]}), use(0, 1), CAVE)
    assert (hand(state, 1), state.discards) == (["jeopardy"], (CAVE, "torture-chamber"))


def test_zombie_prison():
    state = play(
        adventure({"dungeon": ["zombie-prison"]}, {"souls": ["nick"], "dungeon": [CAVE]}), use(0, 1, card="nick")
    )
    state = pass_until(state, lambda now: now.fates)
    assert (tops(state), state.players[1].souls, state.players[1].wounds) == ([], (), ("nick",))
