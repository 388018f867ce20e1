"""Each spell and each level-up. A test is named for its card."""

import pytest

from odd_solver.boss_monster import Build, Pass
from odd_solver.boss_monster.rules.cards import EFFECT_CARDS
from tests.boss_monster import test_rooms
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
    play,
    refused,
    steps_due,
    table,
    tops,
)


def level_up(boss, *rivals, held=(), **fields):
    """The first question as a boss gets its fifth room: dragon hatchery, goblin armory, two caves, dizzygas hallway."""
    me = {"boss": boss, "dungeon": ["goblin-armory", CAVE, CAVE, "dizzygas-hallway"], "hand": [PLAIN, *held]}
    return next_task(table(me, *rivals, **fields).apply(Build(PLAIN)))


def test_no_card_lacks_a_test():
    names = {*globals(), *vars(test_rooms)}
    assert [card for card in EFFECT_CARDS if f"test_{card.replace('-', '_')}" not in names] == []


def test_annihilator():
    state = adventure({"dungeon": [CAVE], "hand": ["annihilator"]}, {"dungeon": ["open-grave"]})
    refused(state, cast("annihilator", 0, 0), "trap room")
    assert damages(play(state, cast("annihilator", 1, 0)), 1) == [5]


def test_giant_size():
    state = adventure({"dungeon": ["open-grave"], "hand": ["giant-size"]}, {"dungeon": [CAVE]})
    refused(state, cast("giant-size", 0, 0), "monster room")
    assert damages(play(state, cast("giant-size", 1, 0)), 1) == [6]


def test_assassin():
    refused(
        adventure({"dungeon": [inside(CAVE, "nick")], "hand": ["assassin"]}), cast("assassin", card="nick"), "rival's"
    )
    state = play(adventure({"hand": ["assassin"]}, {"dungeon": [inside(CAVE, "nick")]}), cast("assassin", card="nick"))
    assert (state.health("nick"), end_of_turn(state).health("nick")) == (7, 4)


def test_cave_in():
    state = adventure({"dungeon": [inside("golem-factory", "johnny"), CAVE], "hand": ["cave-in"]}, {"dungeon": [CAVE]})
    refused(state, cast("cave-in", 1, 0), "room of yours")
    killed = play(state, cast("cave-in", 0, 0))
    assert (fates(killed), tops(killed), steps_due(killed)) == ([("johnny", "soul", 0)], [CAVE], [("draw-room", 0)])
    assert play(state, cast("cave-in", 0, 1)).visit.hero == "johnny"


def test_counterspell():
    state = table({"hand": ["counterspell", CAVE]})
    refused(state, cast("counterspell", play=1), "declared and not yet resolved")
    state = play(declare(state, cast("jeopardy")), cast("counterspell", play=1))
    assert (hand(state), state.discards) == ([CAVE], ("counterspell", "jeopardy"))


def test_exhaustion():
    rooms = [inside(PLAIN, "nick", 1), PLAIN, {"rooms": PLAIN, "deactivated": True}]
    assert (
        play(adventure({"dungeon": rooms, "hand": ["exhaustion"]}), cast("exhaustion", card="nick")).visit.damage == 3
    )
    refused(adventure({"hand": ["exhaustion"]}, {"dungeon": rooms}), cast("exhaustion", card="nick"), "your dungeon")


def test_fear():
    state = adventure({"hand": ["fear"]}, {"dungeon": [inside(CAVE, "nick", 4)]}, town=["tieg"])
    state = play(state, cast("fear", card="nick"))
    assert (state.town, state.visit, state.players[1].souls) == (("tieg", "nick"), None, ())


def test_freeze():
    state = table({"hand": ["freeze"]}, {"dungeon": ["dark-altar", CAVE]}, town=["nick", "boden"])
    frozen = play(state, cast("freeze", 1, 0))
    assert (after_bait(frozen).players[0].queue, damages(frozen, 1)) == (("nick",), [0, 3])
    assert damages(end_of_turn(frozen), 1) == [1, 3]


def test_jeopardy():
    state = table({"hand": ["jeopardy", "fear", CAVE, PLAIN]}, {"hand": ["freeze"], "unknown_rooms": 1})
    state = play(state, Build(CAVE), cast("jeopardy"), "open-grave")
    assert state.discards == (PLAIN, "fear", "freeze", "jeopardy", "open-grave")
    state = declare(state, "dark-altar", "dark-altar", "assassin", CAVE, CAVE, "jeopardy")
    assert (hand(state), hand(state, 1)) == (["assassin", "dark-altar", "dark-altar"], ["jeopardy", CAVE, CAVE])
    assert state.players[0].dungeon[0].face_down == CAVE


def test_kobold_strike():
    state = table({"dungeon": [PLAIN], "hand": [CAVE]}, {"hand": ["kobold-strike", "jeopardy", CAVE]})
    state = play(state, Build(CAVE), cast("kobold-strike"))
    assert (tops(state), hand(state)) == ([PLAIN], [CAVE])
    refused(state.apply(Pass()), Build(CAVE), "Kobold Strike bans building")


def test_motivation():
    me = {"hand": ["motivation", CAVE, PLAIN]}
    refused(table(me), cast("motivation"), "a rival with more rooms")
    state = table(me, {"dungeon": [CAVE]})
    assert tops(after_bait(play(state, cast("motivation"), Build(CAVE), Build(PLAIN)))) == [PLAIN, CAVE]
    refused(table(me, {"dungeon": [CAVE]}, active="robobo"), cast("motivation"), "time to build not over")


def test_princess_in_peril():
    state = play(
        table({"hand": ["princess-in-peril"]}, town=["frankov"], late=True), cast("princess-in-peril", card="frankov")
    )
    assert (state.town, state.players[0].queue) == ((), ("frankov",))


def test_soul_harvest():
    state = table({"hand": ["soul-harvest"], "souls": ["nick", "tieg"]})
    state = play(state, cast("soul-harvest", card="nick"), "fear", "freeze")
    assert (state.players[0].souls, state.removed, hand(state)) == (("tieg",), ("nick",), ["fear", "freeze"])


def test_teleportation():
    state = adventure({"dungeon": [CAVE, inside(CAVE, "johnny", 6)], "hand": ["teleportation"]})
    assert fates(end_of_turn(play(state, cast("teleportation", card="johnny")))) == [("johnny", "soul", 0)]


def test_teleportation_does_not_reset_a_maze():
    state = adventure({"dungeon": ["haunted-library", inside("minotaurs-maze", "nick", 2)], "hand": ["teleportation"]})
    assert fates(end_of_turn(play(state, cast("teleportation", card="nick")))) == [("nick", "wound", None)]


def test_trepidation():
    me = {"hand": ["trepidation"]}
    refused(adventure(me, {"souls": ["nick"]}), cast("trepidation", 1), "at least 2 souls more")
    state = play(adventure(me, {"souls": ["nick", "tieg"], "queue": ["boden"]}), cast("trepidation", 1))
    assert end_of_turn(state).players[1].queue == ("boden",)


def test_zombie_attack():
    state = table({"hand": ["zombie-attack"]}, {"souls": ["the-fool"], "dungeon": [CAVE]})
    rival = end_of_turn(play(state, cast("zombie-attack", 1, card="the-fool"))).players[1]
    assert (rival.souls, rival.wounds) == ((), ("the-fool",))


def test_draculord():
    state = declare(level_up("draculord", {"hand": ["jeopardy"], "unknown_rooms": 1}), choose(1), "open-grave")
    assert offered(state) == hand(state.view(0), 1) == ["jeopardy", "open-grave"]
    state = state.apply(choose(card="open-grave"))
    assert (hand(state), hand(state, 1), hand(state.view(0), 1)) == (["open-grave"], ["jeopardy"], ["unknown-spell"])


def test_xyzax():
    state = declare(level_up("xyzax", discards=["fear", "freeze", CAVE]), choose(card="fear"), choose(card=CAVE))
    assert (hand(state), state.discards) == (["fear", CAVE], ("freeze",))


def test_king_croak():
    state = level_up("king-croak", held=["open-grave"], discards=["ligers-den", "the-crushinator"])
    assert set(offered(state)) == {
        "beast-menagerie",
        "dracolich-lair",
        "ligers-den",
        "monsters-ballroom",
        "vampire-bordello",
    }
    state = state.apply(choose(card="ligers-den", pile="discards"))
    assert state.legal_actions() == [Pass(), Build("ligers-den", 0)]
    refused(state, Build("open-grave", 0), "only the room just found")
    assert tops(state.apply(Build("ligers-den", 0)))[0] == "ligers-den"


def test_cleopatra():
    state = level_up("cleopatra")
    assert offered(state) == ["all-seeing-eye", "recycling-center", "the-crushinator"]
    state = declare(state, choose(card="the-crushinator", pile="room"), Pass())
    assert (hand(state), state.room_deck.count("the-crushinator")) == (["the-crushinator"], 1)


def test_robobo():
    state = level_up("robobo", {"boss": "gorgona", "dungeon": ["dark-altar", PLAIN]}, {"dungeon": [CAVE]})
    assert steps_due(state) == [("sacrifice-room", 2), ("sacrifice-room", 1)]
    state = declare(state, choose(2, 0), choose(1, 0))
    assert (tops(state, 1), tops(state, 2), state.agenda, len(tops(state))) == ([PLAIN], [], (), 5)


def test_cerebellus():
    state = level_up("cerebellus")
    assert hand(state.apply(Pass())) == []
    state = declare(state, choose(card="cerebellus"), "fear", "freeze", "assassin", choose(card="fear"))
    assert hand(state) == ["assassin", "freeze"]


@pytest.mark.parametrize("hero", ["tieg", "nick", "hya"])
def test_seducia(hero):
    state = declare(level_up("seducia", town=["tieg"]), choose(card=hero))
    assert state.players[0].queue[0] == hero
    assert hero not in state.town + state.hero_deck


def test_gorgona():
    state = level_up("gorgona", town=["tempros", "nick"], late=True)
    assert state.legal_actions() == [choose(card="tempros"), choose(card="nick")]
    assert state.apply(choose(card="tempros")).players[0].souls == ("tempros",)
