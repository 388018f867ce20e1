"""What a position may leave out: it is worked out, stays unknown, or is named as assumed."""

from random import Random

import pytest

from odd_solver.boss_monster import (
    Build,
    Draw,
    Pass,
    advise,
    advisor,
    forced,
    hero_odds,
    list_assumptions,
    plan_adventure,
    read_position,
)
from odd_solver.boss_monster.rules.cards import sum_worth
from odd_solver.boss_monster.rules.heroes import count_heroes_left
from odd_solver.tabletop.game import CHANCE
from tests.support.boss_monster_tables import (
    CAVE,
    cast,
    choose,
    declare,
    list_fates,
    list_hand,
    list_tasks,
    make_adventure,
    make_position,
    make_table,
    pass_to_end_of_turn,
    pass_to_next_task,
    play,
)
from tests.support.requests import ask

SEVEN = ["open-grave", "golem-factory", "dark-altar", "ligers-den", CAVE, "fear", "freeze"]


@pytest.mark.parametrize(
    ("before", "more", "damage"),
    [([CAVE], {}, 5), (["dizzygas-hallway", "minotaurs-maze"], {}, 4), ([CAVE], {"pushed_back": True}, 7)],
)
def test_a_heros_damage_is_worked_out_from_the_rooms(before, more, damage):
    dungeon = [*before, {"rooms": "open-grave", "hero": "thief 6", **more}, "minotaurs-maze"]
    position = make_position({"dungeon": dungeon}, phase="adventure")
    assert read_position(position).visit.damage == damage
    assert list_assumptions(position) == [f"Jesta has taken {damage} damage, which is what the rooms so far deal."]


def test_a_hero_without_a_stated_damage_dies_of_the_rooms_that_it_passed():
    state = make_adventure({"dungeon": [CAVE, {"rooms": "open-grave", "hero": "thief 4"}]})
    assert list_fates(pass_to_end_of_turn(state)) == [("joman-chimm", "soul", 1)]


@pytest.mark.parametrize(
    ("scores", "town", "left", "assumed"),
    [
        ((3, 1, 2), ["fool"], (6, 8), []),
        ((6, 1, 6), ["mage 11"], (0, 7), []),
        ((9, 2, 6), ["11 mage"], (0, 5), ["Draculord's souls include 2 epic heroes."]),
        (
            (0, 0, 0),
            ["mage 11"],
            (0, 7),
            ["Epic heroes have come, so the 13 ordinary heroes not accounted for left the game."],
        ),
    ],
)
def test_souls_and_wounds_may_be_numbers(scores, town, left, assumed):
    position = make_position({"souls": scores[0], "wounds": scores[1]}, {"souls": scores[2]}, town=town)
    me, rival = (state := read_position(position)).players
    assert tuple(map(sum_worth, (me.souls, me.wounds, rival.souls))) == scores
    assert (count_heroes_left(state), list_assumptions(position)) == (left, assumed)


def test_any_unseen_hero_may_still_come_while_one_is_left_in_the_deck():
    state = make_table({"souls": [6, "Nick"]}, {"souls": 5})
    chances = {(group.treasure, group.health): group for group in hero_odds(state).by_both}
    assert (chances["mage", 4].first, chances["mage", 11].at_least_one) == (1 / 12, 1 / 8)
    state = pass_to_end_of_turn(state)
    assert len(state.legal_actions()) == 12
    assert Draw("tempros") in state.apply(Draw("tieg")).legal_actions()


def test_an_unnamed_soul_is_named_as_it_is_raised():
    state = make_table({"hand": ["zombie-attack"]}, {"souls": 2})
    state = play(state, cast("zombie-attack", 1, card="unknown-hero"), "johnny")
    assert (state.players[1].queue, state.players[1].souls, state.health("johnny")) == (
        ("johnny",),
        ("unknown-hero",),
        10,
    )


@pytest.mark.parametrize(("dungeon", "possible"), [([], True), (["open-grave"], True), ([CAVE, "open-grave"], False)])
def test_no_proof_counts_on_which_hero_an_unnamed_soul_is(dungeon, possible):
    rival = {"dungeon": dungeon, "souls": [1, "fool"] if not dungeon else [1], "wounds": 4, "hand": []}
    assert forced(make_table({"hand": ["zombie-attack"]}, rival)).win.possible is possible


@pytest.mark.parametrize("stack", ["Beast Menagerie", ["Beast Menagerie", "?"]])
def test_a_covered_room_may_be_unknown_until_it_is_uncovered(stack):
    state = make_adventure({"dungeon": [stack], "hand": ["cave-in"], "queue": ["johnny"]})
    assert plan_adventure(state).souls == (1, 0)
    state = play(state, cast("cave-in", 0, 0))
    fitting = {action.card for action in state.legal_actions()}
    assert (state.to_move, "golem-factory" in fitting, {CAVE, "open-grave", "monsters-ballroom"} & fitting) == (
        CHANCE,
        True,
        set(),
    )
    assert declare(state, "golem-factory").players[0].dungeon[0].rooms == ("golem-factory",)


def test_the_room_under_a_face_down_one_may_be_unknown():
    state = make_table({"boss": "gorgona", "hand": ["kobold-strike"]}, {"boss": "xyzax", "dungeon": [["?", "?"]]})
    assert forced(state).survival.possible and advise(state, samples=2)
    assert list_tasks(play(state, cast("kobold-strike"))) == [("uncover", 1)]


def test_ones_own_face_down_room_is_named_and_shows_who_is_active():
    me = {"dungeon": ["?Open Grave", CAVE], "hand": ["freeze", "golem-factory"]}
    state = make_table(me, {"dungeon": [["?", CAVE]]}, town=["nick"])
    assert (state.active, state.to_move, state.players[0].dungeon[0].face_down) == (1, 0, "open-grave")
    assert advise(state)[0].reason.startswith("about +")
    assert not any(isinstance(action, Build) for action in make_table(me).legal_actions())


@pytest.mark.parametrize(
    ("hand", "variants", "first"),
    [
        (SEVEN, [], ["discard-card", "discard-card", "first-room"]),
        (SEVEN[1:], [], ["discard-card", "first-room"]),
        (SEVEN[2:], [], ["first-room"]),
        (SEVEN, ["keep-seven"], ["first-room"]),
        (["golem-factory"] * 3 + [CAVE] * 2 + SEVEN[-2:], ["mulligan"], ["mulligan", "discard-card"]),
    ],
)
def test_the_hand_shows_how_far_the_setup_has_come(hand, variants, first):
    position = {
        "phase": "setup",
        "variants": variants,
        "players": [{"boss": "gorgona", "hand": hand}, {"boss": "xyzax"}],
    }
    state = read_position(position)
    assert [step for step, seat in list_tasks(state) if seat == 0][: len(first)] == first
    assert advise(state, samples=1)[0].action in state.legal_actions()
    assert list_assumptions(position)[0].startswith(
        f"Xyzax holds {5 if 'keep-seven' in variants else 3} rooms and 2 spells"
    )


def test_the_choice_of_a_boss_is_a_position():
    state = make_table({"boss": ["gorgona", "xyzax"]}, {"hand": []}, phase="setup", variants=["i-choose-you"])
    assert advisor(state, Random(0)) in (choose(card="gorgona"), choose(card="xyzax"))


def test_a_declared_spell_and_an_open_question_can_be_stated():
    freeze = {"number": 1, "player": 1, "card": "freeze", "target": {"player": 0, "room": 0}}
    me = {"dungeon": [CAVE], "queue": ["fool"], "hand": ["counterspell"], "wounds": 4}
    state = make_adventure(me, {"hand": []}, declared=[freeze])
    assert [line.action for line in advise(state)] == [cast("counterspell", play=1), Pass()]
    state = make_table({"hand": ["fear", "jeopardy"]}, phase="reveal", agenda=[{"step": "discard-spell", "player": 0}])
    assert list_hand(pass_to_next_task(state).apply(advise(state)[0].action)) == ["fear"]


@pytest.mark.parametrize("op", ["position", "advise", "builds", "forced", "odds"])
def test_a_reply_lists_what_was_assumed_if_anything_was(op):
    bare = {"players": [{"boss": "gorgona"}, {"boss": "xyzax"}]}
    assert ask(f"boss_monster.{op}", position=bare)["assumed"] == list_assumptions(bare) != []
    assert "assumed" not in ask(f"boss_monster.{op}", position=make_position())
