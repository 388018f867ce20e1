"""Whole games: every card is accounted for, they end, and they can be saved."""

import pickle
import subprocess
import sys
from pathlib import Path
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from odd_solver.boss_monster import GAME, Build, Cast, Draw, State, baseline, new_game, simulate
from odd_solver.boss_monster.rules.table import Task, Visit
from odd_solver.tabletop import saves
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.errors import BadRequest, IllegalStep, Impossible, UnknownName
from odd_solver.tabletop.game import OVER
from odd_solver.tabletop.match import Match, steps
from odd_solver.tabletop.simulation import Runner
from tests.support.boss_monster_random import play_random_game
from tests.support.boss_monster_tables import (
    assert_refused,
    cast,
    declare,
    list_hand,
    list_top_rooms,
    make_table,
    pass_to_next_task,
    play,
)

SAVE_V1 = Path(__file__).with_name("save-v1.json")
ONE_CORE = Runner(workers=1)


@pytest.mark.parametrize("seed", range(12))
def test_random_games_end_and_every_state_is_sound(seed):
    states = play_random_game(seed)
    for state in states:
        state.validate()
    for state in states[::10]:
        assert convert(msgspec.to_builtins(state), State) == state == pickle.loads(pickle.dumps(state))
        assert len({state.describe(action) for action in state.legal_actions()}) == len(state.legal_actions())
    assert states[-1].winner is not None


@pytest.mark.parametrize("seed", range(6))
def test_a_real_table_can_be_followed_without_seeing_the_hands(seed):
    rng, state = Random(seed), new_game(2 + seed % 3)
    while state.to_move != OVER:
        state = state.apply(rng.choice(state.legal_actions())) if rng.random() < 0.9 else state.view(None)
        state.validate()
    assert state.winner is not None


def test_an_unknown_card_is_named_when_it_is_played_or_turned_over():
    state = make_table({}, {"hand": [], "dungeon": ["open-grave"], "unknown_rooms": 1, "unknown_spells": 1})
    state = pass_to_next_task(play(state, cast("freeze", 1, 0), Build("unknown-room")))
    assert_refused(state, Draw("ligers-den"), "not among the cards that can turn up")
    state = declare(state, "dark-altar")
    assert (list_top_rooms(state, 1), list_hand(state, 1)) == (["dark-altar", "open-grave"], [])
    assert (state.room_deck.count("dark-altar"), state.spell_deck.count("freeze")) == (2, 3)


@pytest.mark.parametrize(
    ("changes", "rule"),
    [
        ({"spell_deck": ()}, "the position has 0 of Annihilator, but the box has 2"),
        ({"discards": ("exhaustion",)}, "2 of Exhaustion, but the box has 1"),
        ({"town": ("pugi",)}, "Pugi takes no part in a game of 2"),
        ({"town": ("fear",)}, "Fear cannot be in town"),
        ({"order": (1, 0)}, "descending order of XP"),
        ({"order": (0,)}, "only 5 wounds put a player out"),
        ({"active": 3}, "seats of this game are 0 to 1"),
        ({"passed": (0, 1)}, "once everyone has passed"),
        ({"phase": "end"}, "nobody has a move"),
        ({"winner": 0}, "a winner once it is over"),
        ({"agenda": (Task("heal-wound", 0),)}, "cannot be done"),
        ({"agenda": (Task("dance", 0),)}, "no rule calls for the step 'dance'"),
        ({"visit": Visit("nick"), "hero_deck": tuple(set(make_table().hero_deck) - {"nick"})}, "only in the adventure"),
    ],
)
def test_an_impossible_state_is_refused_by_its_rule(changes, rule):
    with pytest.raises(Impossible, match=rule):
        replace(make_table(), **changes).validate()


def test_a_save_of_version_1_loads_and_plays_on():
    match = saves.load(GAME, SAVE_V1)
    assert (match.seed, match.state.turn, [player.boss for player in match.state.players]) == (
        4,
        3,
        ["robobo", "xyzax"],
    )
    while match.state.to_move != OVER:
        match = match.play(baseline(match.state, Random(0)))
    assert saves.from_data(GAME, saves.to_data(GAME, match)) == match


def test_a_seed_gives_the_same_game_and_undo_the_same_state():
    match = Match.begin(new_game(3), 5)
    assert match == Match.begin(new_game(3), 5) != Match.begin(new_game(3), 6)
    assert match.play(match.state.legal_actions()[0]).undo() == match


def test_the_baseline_builds_its_most_damaging_room_and_casts_only_to_kill():
    me = {"dungeon": ["open-grave"], "hand": ["dark-altar", "neanderthal-cave", "giant-size", "fear"]}
    for hero, casts in (("nick", []), ("delatorious", [cast("giant-size", 0, 0)])):
        played = []
        for action, state in steps(make_table(me, town=[hero]), [baseline] * 2, 0):
            played += [action] if isinstance(action, Build | Cast) else []
            if state.turn > 1:
                break
        assert played == [Build("neanderthal-cave"), *casts]
        assert state.players[0].souls == (hero,)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_simulation_finishes_and_depends_on_its_seed_alone(players):
    summary = simulate(players, games=6, seed=1, variants=["i-choose-you", "machinations"], runner=ONE_CORE)
    assert summary.finished == sum(record.wins for record in summary.bots) == 6
    assert summary == simulate(players, games=6, seed=1, variants=["machinations", "i choose you"], runner=ONE_CORE)


def test_a_simulation_refuses_bots_that_it_cannot_seat():
    with pytest.raises(UnknownName, match="did you mean 'advisor'"):
        simulate(bots=["adviser"])
    with pytest.raises(BadRequest, match="3 are named for 2"):
        simulate(bots=["advisor"] * 3)


@pytest.mark.parametrize("method", [State.apply, State.describe])
def test_what_is_no_action_is_refused(method):
    with pytest.raises(IllegalStep, match="not an action of Boss Monster"):
        method(make_table(), "pass")


def test_one_worker_needs_no_optional_library():
    script = """
import sys
sys.modules.update(dict.fromkeys(["joblib", "rich", "typer"]))
from odd_solver.boss_monster import simulate
from odd_solver.tabletop.simulation import Runner
print(simulate(games=2, runner=Runner(workers=1)).finished)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "2\n"
