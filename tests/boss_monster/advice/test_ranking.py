"""The ranking agrees with the exact search, and its reasons name the cards that a line needs."""

from pathlib import Path
from random import Random

import pytest

from odd_solver.boss_monster import Build, Pass, advise, advisor, forced, load_position, read_position
from odd_solver.boss_monster.advice import proofs, search
from odd_solver.boss_monster.advice.goals import Outcome, make_outcome_goal
from odd_solver.boss_monster.advice.perspective import make_exact_view
from odd_solver.boss_monster.rules import engine
from odd_solver.tabletop.limits import Limit
from tests.support.boss_monster_random import make_close_finish, play_random_game
from tests.support.boss_monster_tables import CAVE, cast, make_table

EXAMPLE = Path(__file__).parents[3] / "examples" / "boss_monster.toml"
NINE_SOULS = [f"{kind} {health}" for kind in ("cleric", "mage", "fighter") for health in (4, 6, 8)]


def face_a_thief(**score):
    me = {"boss": "Cleopatra", "dungeon": ["Dizzygas Hallway", CAVE], "hand": ["Bottomless Pit", "Golem Factory"]}
    rival = {"boss": "Robobo", "dungeon": [CAVE, "Goblin Armory"]}
    return read_position({"town": ["thief 8"], "players": [me | score, rival]})


def face_a_winning_rival():
    rival = {"boss": "Robobo", "dungeon": [CAVE, "Goblin Armory"], "queue": ["thief 4"], "souls": NINE_SOULS}
    return read_position({"phase": "adventure", "players": [{"boss": "Draculord", "hand": ["Fear"]}, rival]})


def keeps(state, action, outcome):
    """Return whether a fresh search finds the outcome sure after an action, or None if it is cut short."""
    seat = state.to_move
    after = engine.apply_action(make_exact_view(state, seat), action)
    line = search.Search(seat, state.turn, make_outcome_goal(seat, outcome), Limit(nodes=20_000)).run(after)
    return bool(line.score[0]) or (False if line.proved else None)


def test_the_build_that_survives_comes_first_and_names_its_play():
    first, *others = advise(face_a_thief(wounds=["thief 4", "thief 6", "mage 8", "cleric 8"]))
    assert first.action.card == "bottomless-pit"
    assert first.reason.startswith("sure survival if the rivals play nothing: next Use Bottomless Pit")
    assert "loses" not in first.reason
    assert others[-1].reason.startswith("no sure survival")


def test_a_forced_win_comes_first():
    first = advise(face_a_thief(souls=NINE_SOULS))[0]
    assert (first.action.card, first.value) == ("bottomless-pit", 20)
    assert first.reason.startswith("a sure win")


def test_a_pass_names_the_spell_that_must_follow():
    first = advise(face_a_winning_rival())[0]
    assert (first.action, "Cast Fear" in first.reason, "loses" in first.reason) == (Pass(), True, False)


@pytest.mark.parametrize(
    ("state", "winner"),
    [
        (face_a_thief(souls=NINE_SOULS), 0),
        (face_a_thief(wounds=["thief 4", "thief 6", "mage 8", "cleric 8"]), None),
        (face_a_winning_rival(), None),
    ],
)
def test_the_bot_follows_such_a_line_to_its_end(state, winner):
    while state.to_move >= 0:
        state = state.apply(advisor(state, Random(0)) if state.to_move == 0 else Pass())
    assert state.winner == winner


def test_a_reason_names_the_spell_that_spares_a_wound():
    me = {"dungeon": [CAVE, "open-grave"], "hand": ["golem-factory", "exhaustion"], "queue": ["johnny"]}
    reasons = {line.action: line.reason for line in advise(make_table(me, {"hand": []}))}
    assert "+1.0 souls and +0.0 wounds" in reasons[Build("golem-factory")]
    assert reasons[Build("golem-factory")].endswith("needs Exhaustion in 8 of 8 samples")
    assert any("needs Exhaustion" in line.reason for line in advise(load_position(EXAMPLE)))


def test_no_proof_aims_at_a_room_under_a_face_down_one():
    me = {"boss": "gorgona", "hand": ["freeze"], "dungeon": [CAVE], "wounds": ["nick", "boden", "tieg", "jesta"]}
    rival = {"boss": "xyzax", "dungeon": ["?", ["?", CAVE], "open-grave"], "hand": []}
    state = make_table(me, rival, town=["johnny"])
    view = make_exact_view(state, 0)
    assert list(engine.list_actions(view)) == list(state.legal_actions())
    assert cast("freeze", 1, 2) in state.legal_actions()


def test_a_search_for_a_win_that_runs_out_of_time_spoils_no_survival(monkeypatch):
    goals = []
    monkeypatch.setattr(
        proofs, "make_outcome_goal", lambda seat, goal: goals.append(goal) or make_outcome_goal(seat, goal)
    )
    advice = advise(face_a_thief(wounds=4), stop=lambda: Outcome.WIN in goals)
    assert [line.reason for line in advice] == [line.reason for line in advise(face_a_thief(wounds=4))]


def list_last_decisions(seed):
    states = [state for state in play_random_game(seed) if state.to_move >= 0 and len(state.legal_actions()) > 1]
    late = [state for state in states if state.turn >= states[-1].turn - 1]
    return Random(seed).sample(late, min(4, len(late)))


def test_the_first_advice_keeps_whatever_forced_proves(monkeypatch):
    monkeypatch.setattr(search, "MAX_POSITIONS", 400)  # This also tries searches that are cut short.
    states = [state for seed in range(24) for state in list_last_decisions(seed)]
    states += map(make_close_finish, range(24))
    proved, at_stake = dict.fromkeys((Outcome.WIN, Outcome.OPEN), 0), 0
    for state in states:
        verdicts = forced(state)
        if verdicts.win.possible or verdicts.survival.possible:
            outcome, advice = Outcome.WIN if verdicts.win.possible else Outcome.OPEN, advise(state, samples=1)
            assert keeps(state, advice[0].action, outcome), state
            assert [line.value for line in advice] == sorted((line.value for line in advice), reverse=True)
            doomed = [line.reason.startswith("no sure survival") for line in advice]
            assert doomed == sorted(doomed)
            proved[outcome] += 1
            at_stake += any(doomed) or advice[0].reason.startswith("a sure win") != advice[-1].reason.startswith(
                "a sure win"
            )
    assert min(*proved.values(), at_stake) >= 5
