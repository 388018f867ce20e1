"""A state that is written as a position and read back offers the same choices."""

import json

import pytest

from odd_solver.boss_monster import list_assumptions, new_game, read_position, write_position
from odd_solver.boss_monster.rules.dungeon import list_damage_on_the_way, list_treasure
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.match import steps
from tests.support.boss_monster_random import play_random_game, play_randomly
from tests.support.boss_monster_tables import CAVE, make_table


def summarize(state):
    """Return the choices of a state, and all that lies on its table."""
    choices = [(action, state.describe(action)) for action in state.legal_actions()]
    players = [
        (player.hand, player.souls, player.wounds, player.queue, list_damage_on_the_way(player), list_treasure(player))
        for player in state.players
    ]
    return (
        state.to_move,
        choices,
        players,
        state.visit,
        state.agenda,
        state.room_deck,
        state.spell_deck,
        state.hero_deck,
    )


def assert_round_trip(state):
    position = json.loads(json.dumps(write_position(state)))
    assert summarize(read_position(position)) == summarize(state), position


@pytest.mark.parametrize("seed", range(24))
def test_the_decisions_of_random_games_survive_a_round_trip(seed):
    decisions = [state for state in play_random_game(seed) if state.to_move >= 0]
    for index, state in enumerate(decisions):
        if state.agenda or index % 3 == 0:
            assert_round_trip(state.view(state.to_move) if index % 2 else state)


@pytest.mark.parametrize("seed", range(8))
def test_so_do_those_of_games_that_start_with_unknown_cards(seed):
    me = {"dungeon": ["dark-altar", ["zombie-prison", "?"], "vampire-bordello"], "souls": 7, "wounds": 2}
    rival = {"dungeon": [["jackpot-stash", "?", "?"], CAVE], "unknown_rooms": 3, "unknown_spells": 3, "souls": 6}
    start = make_table(me | {"hand": ["zombie-attack", "soul-harvest", "cave-in"]}, rival, town=["mage 11"])
    for _, state in steps(start, [play_randomly] * 2, seed):
        state.validate()
        if state.to_move >= 0:
            assert_round_trip(state)


def test_a_written_position_has_a_version_and_leaves_nothing_to_assume():
    position = write_position(make_table({"souls": 3, "hand": ["fear"]}, {"hand": []}))
    assert (position["version"], list_assumptions(position)) == (2, [])
    assert position["players"] == [
        {"boss": "Draculord", "hand": ["Fear"], "souls": [3]},
        {"boss": "Robobo", "hand": []},
    ]


def test_a_draw_is_no_position():
    with pytest.raises(BadRequest, match="a card is to be drawn"):
        write_position(new_game())
