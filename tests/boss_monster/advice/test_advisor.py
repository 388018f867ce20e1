"""The advisor, and that no advice sees what its player cannot."""

from random import Random

import pytest

from odd_solver.boss_monster import (
    Build,
    Pass,
    Wait,
    advise,
    advisor,
    baseline,
    forced,
    forecast_builds,
    hero_odds,
    plan_adventure,
    simulate,
)
from odd_solver.boss_monster.advice.exact import can_build
from odd_solver.boss_monster.advice.perspective import deal_hidden_cards
from odd_solver.tabletop.errors import BadRequest, TooLarge
from odd_solver.tabletop.simulation import Runner
from tests.support.boss_monster_random import play_random_game
from tests.support.boss_monster_tables import (
    CAVE,
    PLAIN,
    cast,
    choose,
    declare,
    make_adventure,
    make_table,
    pass_to_end_of_turn,
    pass_to_next_task,
)


def ask_everything(state):
    exact = (
        forecast_builds(state) if can_build(state) else plan_adventure(state) if state.phase == "adventure" else None
    )
    return advise(state, samples=2), baseline(state, Random(0)), exact, forced(state), hero_odds(state)


@pytest.mark.parametrize("seed", range(4))
def test_advice_is_the_same_whatever_the_hidden_cards_are(seed):
    differed = 0
    for state in [state for state in play_random_game(seed) if state.to_move >= 0 and state.turn][2::9][:5]:
        other = deal_hidden_cards(state, state.to_move, Random(seed))
        other.validate()
        differed += other != state
        assert ask_everything(state) == ask_everything(other) == ask_everything(state.view(state.to_move))
    assert differed


def test_advice_is_the_same_whatever_lies_face_down():
    def facing(room):
        state = make_table({"hand": ["open-grave", CAVE]}, {"hand": [PLAIN, "dark-altar"]}, town=["nick"])
        return state.apply(Build(room))

    assert ask_everything(facing("open-grave")) == ask_everything(facing(CAVE))


def test_a_view_does_not_betray_that_a_rival_had_something_to_play():
    def seen(spell):
        host = {"boss": "xyzax", "dungeon": [CAVE, PLAIN], "queue": ["acacia"], "hand": [spell]}
        state = make_adventure({"boss": "gorgona", "hand": ["jeopardy"]}, host).apply(Pass())
        state = state.apply(Wait()) if state.to_move == 1 else state
        return state.waiting, state.view(0)

    (waiting, armed), (nobody, unarmed) = seen("giant-size"), seen("kobold-strike")
    assert (waiting, nobody, armed.to_move) == ((1,), (), 0)
    assert armed == unarmed


def test_advice_is_ranked_legal_and_marked_as_an_estimate():
    state = make_table({"dungeon": [CAVE], "hand": ["haunted-library", "dark-altar"]}, {"hand": []}, town=["tieg"])
    advice = advise(state)
    assert {line.action for line in advice} == set(state.legal_actions())
    assert [line.value for line in advice] == sorted((line.value for line in advice), reverse=True)
    assert (advice[0].action, advice[0].exact) == (Build("haunted-library"), False)
    assert advice[0].reason.startswith("about +1.0 souls and +0.0 wounds")


def test_the_advisor_does_not_lure_a_hero_that_would_finish_it():
    me = {"hand": ["dark-laboratory"], "wounds": ["nick", "boden", "tieg", "jesta"]}
    advice = advise(make_table(me, {"hand": []}, town=["dartteon"]))
    assert [(line.action, "loses in" in line.reason) for line in advice] == [
        (Pass(), False),
        (Build("dark-laboratory"), True),
    ]


def test_the_advisor_finds_a_kill_that_takes_three_spells():
    me = {"dungeon": [PLAIN, CAVE], "queue": ["frankov"], "hand": ["giant-size", "giant-size", "exhaustion"]}
    state = make_adventure(me, {"hand": []}, late=True)
    assert "Cast Exhaustion" in advise(state)[0].reason
    while state.phase == "adventure":
        state = state.apply(advisor(state, Random(0)))
    assert state.players[0].souls == ("frankov",)


def test_the_advisor_counters_a_spell_that_would_cost_it_the_game():
    me = {
        "dungeon": [CAVE],
        "queue": ["the-fool"],
        "hand": ["counterspell"],
        "wounds": ["nick", "boden", "tieg", "jesta"],
    }
    state = declare(make_adventure(me, {"hand": ["freeze"]}), cast("freeze", 0, 0))
    assert pass_to_end_of_turn(state).winner == 1
    assert advisor(state, Random(0)) == cast("counterspell", play=1)


def test_a_room_seen_in_the_deck_is_there_in_every_sample():
    me = {"boss": "cleopatra", "dungeon": [CAVE, CAVE, CAVE, "dizzygas-hallway"], "hand": [PLAIN]}
    state = pass_to_next_task(make_table(me, {"unknown_rooms": 66}).apply(Build(PLAIN)))
    assert choose(card="the-crushinator", pile="room") in [line.action for line in advise(state, samples=2)]


def test_a_stop_leaves_the_first_sample():
    state = make_table({"hand": [CAVE]}, {"unknown_rooms": 3}, town=["boden"])
    assert advise(state, samples=1000, stop=lambda: True) == advise(state, samples=1)


@pytest.mark.parametrize(("samples", "error"), [(0, BadRequest), (1001, TooLarge)])
def test_the_number_of_samples_is_bounded(samples, error):
    with pytest.raises(error, match="samples"):
        advise(make_table(), samples=samples)


def test_the_advisor_plays_a_whole_game():
    summary = simulate(games=1, seed=3, bots=["advisor"], runner=Runner(workers=1))
    assert [(record.bot, record.wins) for record in summary.bots] == [("advisor", 1), ("baseline", 0)]
