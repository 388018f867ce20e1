"""Each spell and each level-up. A test is named for its card."""

import pytest

from odd_solver.boss_monster import Build, Pass
from odd_solver.boss_monster.rules.cards import EFFECT_CARDS, ROOMS, SPELLS
from odd_solver.boss_monster.rules.chance import CHANCE_STEPS
from odd_solver.boss_monster.rules.choices import CHOICE_STEPS
from odd_solver.boss_monster.rules.plays import PLAY_RULES
from tests.boss_monster.rules import test_rooms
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
    play,
    put_hero_in,
)


def level_up(boss, *rivals, held=(), **fields):
    """Give a boss its fifth room, and play on to the first question.

    The dungeon is Dragon Hatchery, Goblin Armory, two Neanderthal Caves and Dizzygas Hallway.
    """
    me = {"boss": boss, "dungeon": ["goblin-armory", CAVE, CAVE, "dizzygas-hallway"], "hand": [PLAIN, *held]}
    return pass_to_next_task(make_table(me, *rivals, **fields).apply(Build(PLAIN)))


def test_no_card_lacks_a_test():
    names = {*globals(), *vars(test_rooms)}
    assert [card for card in EFFECT_CARDS if f"test_{card.replace('-', '_')}" not in names] == []


def test_every_effect_of_a_card_has_a_rule():
    steps = {step for card in EFFECT_CARDS.values() for step in card.steps}
    assert steps - {*CHOICE_STEPS, *CHANCE_STEPS} == set()
    assert set(PLAY_RULES) == {*SPELLS, *(room.id for room in ROOMS.values() if room.trigger == "use")}


def test_annihilator():
    state = make_adventure({"dungeon": [CAVE], "hand": ["annihilator"]}, {"dungeon": ["open-grave"]})
    assert_refused(state, cast("annihilator", 0, 0), "trap room")
    assert list_damage(play(state, cast("annihilator", 1, 0)), 1) == [5]


def test_giant_size():
    state = make_adventure({"dungeon": ["open-grave"], "hand": ["giant-size"]}, {"dungeon": [CAVE]})
    assert_refused(state, cast("giant-size", 0, 0), "monster room")
    assert list_damage(play(state, cast("giant-size", 1, 0)), 1) == [6]


def test_assassin():
    assert_refused(
        make_adventure({"dungeon": [put_hero_in(CAVE, "nick")], "hand": ["assassin"]}),
        cast("assassin", card="nick"),
        "rival's",
    )
    state = play(
        make_adventure({"hand": ["assassin"]}, {"dungeon": [put_hero_in(CAVE, "nick")]}), cast("assassin", card="nick")
    )
    assert (state.health("nick"), pass_to_end_of_turn(state).health("nick")) == (7, 4)


def test_cave_in():
    state = make_adventure(
        {"dungeon": [put_hero_in("golem-factory", "johnny"), CAVE], "hand": ["cave-in"]}, {"dungeon": [CAVE]}
    )
    assert_refused(state, cast("cave-in", 1, 0), "room of yours")
    killed = play(state, cast("cave-in", 0, 0))
    assert (list_fates(killed), list_top_rooms(killed), list_tasks(killed)) == (
        [("johnny", "soul", 0)],
        [CAVE],
        [("draw-room", 0)],
    )
    assert play(state, cast("cave-in", 0, 1)).visit.hero == "johnny"


def test_counterspell():
    state = make_table({"hand": ["counterspell", CAVE]})
    assert_refused(state, cast("counterspell", play=1), "declared and not yet resolved")
    state = play(declare(state, cast("jeopardy")), cast("counterspell", play=1))
    assert (list_hand(state), state.discards) == ([CAVE], ("counterspell", "jeopardy"))


def test_exhaustion():
    rooms = [put_hero_in(PLAIN, "nick", 1), PLAIN, {"rooms": PLAIN, "deactivated": True}]
    assert (
        play(make_adventure({"dungeon": rooms, "hand": ["exhaustion"]}), cast("exhaustion", card="nick")).visit.damage
        == 3
    )
    assert_refused(
        make_adventure({"hand": ["exhaustion"]}, {"dungeon": rooms}), cast("exhaustion", card="nick"), "your dungeon"
    )


def test_fear():
    state = make_adventure({"hand": ["fear"]}, {"dungeon": [put_hero_in(CAVE, "nick", 4)]}, town=["tieg"])
    state = play(state, cast("fear", card="nick"))
    assert (state.town, state.visit, state.players[1].souls) == (("tieg", "nick"), None, ())


def test_freeze():
    state = make_table({"hand": ["freeze"]}, {"dungeon": ["dark-altar", CAVE]}, town=["nick", "boden"])
    frozen = play(state, cast("freeze", 1, 0))
    assert (pass_to_adventure(frozen).players[0].queue, list_damage(frozen, 1)) == (("nick",), [0, 3])
    assert list_damage(pass_to_end_of_turn(frozen), 1) == [1, 3]


def test_jeopardy():
    state = make_table({"hand": ["jeopardy", "fear", CAVE, PLAIN]}, {"hand": ["freeze"], "unknown_rooms": 1})
    state = play(state, Build(CAVE), cast("jeopardy"), "open-grave")
    assert state.discards == (PLAIN, "fear", "freeze", "jeopardy", "open-grave")
    state = declare(state, "dark-altar", "dark-altar", "assassin", CAVE, CAVE, "jeopardy")
    assert (list_hand(state), list_hand(state, 1)) == (
        ["assassin", "dark-altar", "dark-altar"],
        ["jeopardy", CAVE, CAVE],
    )
    assert state.players[0].dungeon[0].face_down == CAVE


def test_kobold_strike():
    state = make_table({"dungeon": [PLAIN], "hand": [CAVE]}, {"hand": ["kobold-strike", "jeopardy", CAVE]})
    state = play(state, Build(CAVE), cast("kobold-strike"))
    assert (list_top_rooms(state), list_hand(state)) == ([PLAIN], [CAVE])
    assert_refused(state.apply(Pass()), Build(CAVE), "Kobold Strike bans building")


def test_motivation():
    me = {"hand": ["motivation", CAVE, PLAIN]}
    assert_refused(make_table(me), cast("motivation"), "a rival with more rooms")
    state = make_table(me, {"dungeon": [CAVE]})
    assert list_top_rooms(pass_to_adventure(play(state, cast("motivation"), Build(CAVE), Build(PLAIN)))) == [
        PLAIN,
        CAVE,
    ]
    assert_refused(make_table(me, {"dungeon": [CAVE]}, active="robobo"), cast("motivation"), "time to build not over")


def test_princess_in_peril():
    state = play(
        make_table({"hand": ["princess-in-peril"]}, town=["frankov"], late=True),
        cast("princess-in-peril", card="frankov"),
    )
    assert (state.town, state.players[0].queue) == ((), ("frankov",))


def test_soul_harvest():
    state = make_table({"hand": ["soul-harvest"], "souls": ["nick", "tieg"]})
    state = play(state, cast("soul-harvest", card="nick"), "fear", "freeze")
    assert (state.players[0].souls, state.removed, list_hand(state)) == (("tieg",), ("nick",), ["fear", "freeze"])


def test_teleportation():
    state = make_adventure({"dungeon": [CAVE, put_hero_in(CAVE, "johnny", 6)], "hand": ["teleportation"]})
    assert list_fates(pass_to_end_of_turn(play(state, cast("teleportation", card="johnny")))) == [("johnny", "soul", 0)]


def test_teleportation_does_not_reset_a_maze():
    state = make_adventure(
        {"dungeon": ["haunted-library", put_hero_in("minotaurs-maze", "nick", 2)], "hand": ["teleportation"]}
    )
    assert list_fates(pass_to_end_of_turn(play(state, cast("teleportation", card="nick")))) == [("nick", "wound", None)]


def test_trepidation():
    me = {"hand": ["trepidation"]}
    assert_refused(make_adventure(me, {"souls": ["nick"]}), cast("trepidation", 1), "at least 2 souls more")
    state = play(make_adventure(me, {"souls": ["nick", "tieg"], "queue": ["boden"]}), cast("trepidation", 1))
    assert pass_to_end_of_turn(state).players[1].queue == ("boden",)


def test_zombie_attack():
    state = make_table({"hand": ["zombie-attack"]}, {"souls": ["the-fool"], "dungeon": [CAVE]})
    rival = pass_to_end_of_turn(play(state, cast("zombie-attack", 1, card="the-fool"))).players[1]
    assert (rival.souls, rival.wounds) == ((), ("the-fool",))


def test_draculord():
    state = declare(level_up("draculord", {"hand": ["jeopardy"], "unknown_rooms": 1}), choose(1), "open-grave")
    assert list_offered_cards(state) == list_hand(state.view(0), 1) == ["jeopardy", "open-grave"]
    state = state.apply(choose(card="open-grave"))
    assert (list_hand(state), list_hand(state, 1), list_hand(state.view(0), 1)) == (
        ["open-grave"],
        ["jeopardy"],
        ["unknown-spell"],
    )


def test_xyzax():
    state = declare(level_up("xyzax", discards=["fear", "freeze", CAVE]), choose(card="fear"), choose(card=CAVE))
    assert (list_hand(state), state.discards) == (["fear", CAVE], ("freeze",))


def test_king_croak():
    state = level_up("king-croak", held=["open-grave"], discards=["ligers-den", "the-crushinator"])
    assert set(list_offered_cards(state)) == {
        "beast-menagerie",
        "dracolich-lair",
        "ligers-den",
        "monsters-ballroom",
        "vampire-bordello",
    }
    state = state.apply(choose(card="ligers-den", pile="discards"))
    assert state.legal_actions() == [Pass(), Build("ligers-den", 0)]
    assert_refused(state, Build("open-grave", 0), "only the room just found")
    assert list_top_rooms(state.apply(Build("ligers-den", 0)))[0] == "ligers-den"


def test_cleopatra():
    state = level_up("cleopatra")
    assert list_offered_cards(state) == ["all-seeing-eye", "recycling-center", "the-crushinator"]
    state = declare(state, choose(card="the-crushinator", pile="room"), Pass())
    assert (list_hand(state), state.room_deck.count("the-crushinator")) == (["the-crushinator"], 1)


def test_robobo():
    state = level_up("robobo", {"boss": "gorgona", "dungeon": ["dark-altar", PLAIN]}, {"dungeon": [CAVE]})
    assert list_tasks(state) == [("sacrifice-room", 2), ("sacrifice-room", 1)]
    state = declare(state, choose(2, 0), choose(1, 0))
    assert (list_top_rooms(state, 1), list_top_rooms(state, 2), state.agenda, len(list_top_rooms(state))) == (
        [PLAIN],
        [],
        (),
        5,
    )


def test_cerebellus():
    state = level_up("cerebellus")
    assert list_hand(state.apply(Pass())) == []
    state = declare(state, choose(card="cerebellus"), "fear", "freeze", "assassin", choose(card="fear"))
    assert list_hand(state) == ["assassin", "freeze"]


@pytest.mark.parametrize("hero", ["tieg", "nick", "hya"])
def test_seducia(hero):
    state = declare(level_up("seducia", town=["tieg"]), choose(card=hero))
    assert state.players[0].queue[0] == hero
    assert hero not in state.town + state.hero_deck


def test_gorgona():
    state = level_up("gorgona", town=["tempros", "nick"], late=True)
    assert state.legal_actions() == [choose(card="tempros"), choose(card="nick")]
    assert state.apply(choose(card="tempros")).players[0].souls == ("tempros",)
