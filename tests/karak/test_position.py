import json
import tomllib
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from odd_solver.karak import Tile, advise, dragon_odds, load_position, read_position, write_position
from odd_solver.karak import actions as do
from odd_solver.karak.position import interpret_position
from odd_solver.karak.rules.components import FULL_BAG
from odd_solver.tabletop.errors import OddSolverError
from tests.support.karak_tables import play_game
from tests.support.requests import ask

EXAMPLE = Path(__file__).parents[2] / "examples" / "karak_position.toml"
GAMES = [(0, 2, "baseline", False), (1, 5, "baseline", True), (2, 3, "random", False), (3, 4, "baseline", False)]
PAIR = ["thief", "wizard"]


@st.composite
def states(draw):
    """Draw a game, then one of its phases, so that rare ones come up, and then a state in that phase."""
    game = play_game(*draw(st.sampled_from(GAMES)))[:-1][:1500]
    phase = draw(st.sampled_from(sorted({state.turn.phase for state in game})))
    return draw(st.sampled_from([state for state in game if state.turn.phase == phase]))


def count_gone(**fields):
    return Counter(FULL_BAG) - Counter(read_position(fields).bag)


@settings(max_examples=150)
@given(states())
def test_a_state_written_as_a_position_and_read_back_offers_the_same_choices(state):
    read, assumed = interpret_position(json.loads(json.dumps(write_position(state))))
    assert (read.legal_actions(), read.chances()) == (state.legal_actions(), state.chances())
    assert read == replace(state, bag=tuple(sorted(state.bag)), turn=replace(state.turn, number=1))
    assert not any("bag" in sentence for sentence in assumed)


@settings(max_examples=100)
@given(states())
def test_without_its_bag_a_position_still_offers_the_same_choices_and_the_right_number_of_tokens(state):
    read = read_position({field: value for field, value in write_position(state).items() if field != "bag"})
    assert state.to_move < 0 or read.legal_actions() == state.legal_actions()
    assert (len(read.bag), "dragon" in read.bag) == (len(state.bag), "dragon" in state.bag)


def test_tiles_and_players_may_have_the_fields_of_a_state():
    players = [{"hero": "thief", "at": [1, 0], "items": ["sword"]}, {"hero": "wizard"}]
    position = {"players": players, "tiles": [{"at": [1, 0], "kind": "room", "exits": "EW"}]}
    assert count_gone(**position) == {"skeleton_warrior": 1}
    reply = ask("karak.advise", position=position)
    assert "assumed" not in reply
    assert reply == ask("karak.advise", state=ask("karak.new", position=position)["state"])


@pytest.mark.parametrize(
    ("words", "tile"),
    [
        ("1,0 EW", Tile((1, 0), "room", "EW")),
        ("rat we room (1, 0)", Tile((1, 0), "room", "EW", "giant_rat")),
        ("9 1,0 west north", Tile((1, 0), "room", "NW", "skeleton_warrior")),
        ("cross skeleton king 1,0", Tile((1, 0), "room", "NESW", "skeleton_king")),
        ("1,0 straight portal EW", Tile((1, 0), "portal", "EW")),
        ("1,0 EW healing portal, dagger, +3", Tile((1, 0), "room", "EW", None, ("axe", "daggers", "healing_portal"))),
    ],
)
def test_a_tile_is_a_few_words_in_any_order(words, tile):
    assert read_position({"players": PAIR, "tiles": [words]}).board[1, 0] == tile


def test_the_bag_is_worked_out_or_else_named_as_assumed():
    fields = {"players": [{"hero": "thief", "treasures": 1}, "wizard"], "tiles": ["1,0 EW", "2,0 EW", "3,0 EW"]}
    assert count_gone(**fields) == {"chest": 1, "skeleton_turnkey": 1, "mummy": 1}
    assert "chest x1, skeleton turnkey x1 and mummy x1" in interpret_position(fields).assumed[0]
    fields["spent"] = ["portal", "bolt"]
    assert count_gone(**fields) == {"fallen": 1, "giant_spider": 1, "mummy": 1}
    assert not interpret_position(fields).assumed


def test_a_map_may_leave_out_the_rooms_that_loot_came_from():
    wizard = {"hero": "wizard", "at": [-1, 0], "items": ["portal"]}
    warrior = {"hero": "warrior", "at": [4, 0], "items": ["axe", "axe"]}
    tiles = [*(f"{x},0 corridor EW" for x in (-1, 1, 2, 3, 4)), "5,0 EW dragon"]
    state, assumed = interpret_position({"players": [wizard, warrior], "tiles": tiles})
    assert "3 more rooms than the map has" in assumed[0]
    assert (dragon_odds(state, 1, 1).chance, advise(state)[0].action) == (Fraction(11, 36), do.Cast(1, (0, 0)))
    assert read_position(write_position(state)) == state


def test_dice_put_the_hero_into_a_fight():
    fields = {"players": ["thief", {"hero": "Argentus", "at": "1,0", "items": "bolt"}], "tiles": ["1,0 EW 7"]}
    assert "is not fighting the mummy" in interpret_position(fields | {"to_move": 1}).assumed[-1]
    state = read_position(fields | {"to_move": "wizard", "dice": [3, 4]})
    assert (advise(state)[0].action, state.refuge) == (do.Strike(1), (0, 0))


def test_the_example_is_short_and_reads_the_same_from_json(tmp_path):
    (tmp_path / "same.json").write_text(json.dumps(tomllib.loads(EXAMPLE.read_text())))
    assert len(EXAMPLE.read_text().splitlines()) <= 15
    assert load_position(tmp_path / "same.json") == load_position(EXAMPLE)
    assert EXAMPLE.read_text() in (EXAMPLE.parents[1] / "docs" / "guide" / "karak.md").read_text("utf-8")


FIGHTING = {"players": [{"hero": "oracle", "at": "1,0"}, "thief"], "tiles": ["1,0 EW 7", "2,0 EW"], "dice": [3, 4]}


@pytest.mark.parametrize(
    ("fields", "field", "words"),
    [
        ({"players": ["thief"]}, "players", "2"),
        ({"players": ["thief", "bard"]}, "players[1]", "unknown hero"),
        ({"players": ["thief", {"hero": "wizard", "at": "3"}]}, "players[1].at", "a cell such as 2,-1"),
        ({"players": ["thief", {"hero": "wizard", "at": "3,3"}]}, "players", "stands on a laid tile"),
        ({"tiles": ["room EW"]}, "tiles[0]", "lacks its cell"),
        ({"tiles": ["1,0 straight"]}, "tiles[0]", "lacks its exits"),
        ({"tiles": ["1,0 corner EW"]}, "tiles[0]", "do not make that shape"),
        ({"tiles": ["1,0 EW rat mummy"]}, "tiles[0]", "more than one token"),
        ({"tiles": ["1,0 EW mumy"]}, "tiles[0]", "did you mean 'mummy'"),
        ({"tiles": ["1,0 EW skeleton"]}, "tiles[0]", "fits more than one"),
        ({"tiles": ["1,0 NS"]}, "tiles", "no walk joins (1, 0)"),
        ({"tiles": ["999,0 EW"]}, "tiles[0].at[0]", "80"),
        ({"tiles": ["1,0 EW 15", "2,0 EW 15"]}, "", "1 of the dragon"),
        ({"to_move": "oracle"}, "to_move", "not in this game"),
        ({"to_move": 2}, "to_move", "0 to 1"),
        ({"dice": [1, 2]}, "dice", "needs a monster"),
        (FIGHTING, "came_from", "(2, 0) or (0, 0)"),
        (FIGHTING | {"came_from": "0,0"}, "steps", "the oracle adds 1"),
        ({"turn": {"steps": 1}, "steps": 1}, "steps", "leave this out"),
        ({"spent": ["axe"]}, "spent[0]", "only keys and spells"),
        ({"spent": [], "bag": {"dragon": 1}}, "spent", "leave this out"),
        ({"bag": {"rat": 53, "dragon": 1}}, "bag", "53 tokens, not 54"),
        ({"version": 2}, "version", "upgrade"),
    ],
)
def test_a_fault_is_refused_with_its_field_and_cause(fields, field, words):
    error = ask("karak.advise", position={"players": PAIR} | fields)["error"]
    assert error["field"] == f"position.{field}".rstrip(".")
    assert words in error["message"]


def test_a_lead_beyond_all_the_treasure_in_the_box_still_gets_advice():
    players = [{"hero": "thief", "treasures": 40}, "wizard"]
    assert advise(read_position({"players": players, "bag": {"dragon": 1}}))


def test_a_question_needs_a_position_or_a_state():
    assert "exactly one" in ask("karak.room")["error"]["message"]
    with pytest.raises(OddSolverError, match="the game is over"):
        write_position(play_game(0)[-1])
