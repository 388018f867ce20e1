"""Positions as people write them."""

import json
import tomllib
from pathlib import Path

import pytest

from odd_solver.boss_monster import hero_odds, list_assumptions, load_position, read_position
from odd_solver.tabletop.errors import BadFile, BadJson, BadRequest, Impossible, UnknownName
from tests.support.boss_monster_tables import (
    CAVE,
    list_fates,
    list_hand,
    make_adventure,
    make_position,
    make_table,
    pass_to_end_of_turn,
    put_hero_in,
)

EXAMPLE = Path(__file__).parents[3] / "examples" / "boss_monster.toml"


def test_names_may_be_spelled_as_people_type_them():
    state = make_table(
        {"boss": "KING CROAK", "hand": ["Witch\N{RIGHT SINGLE QUOTATION MARK}s kitchen", "cave_in"]},
        town=["Fire's Breath"],
    )
    assert (state.players[0].boss, list_hand(state), state.town) == (
        "king-croak",
        ["cave-in", "witchs-kitchen"],
        ("fires-breath",),
    )


def test_a_hero_may_be_given_by_class_and_health():
    assert make_table({"souls": ["Acacia"]}, {}, {}, town=["Cleric 6", "mage-4"]).town == ("charles", "tieg")


def test_the_first_player_is_to_move_whoever_is_active():
    state = make_adventure({"boss": "gorgona"}, {"boss": "xyzax", "queue": ["nick"]})
    assert (state.active, state.to_move, state.passed) == (1, 0, (1,))


@pytest.mark.parametrize(("pushed_back", "end"), [(False, "soul"), (True, "wound")])
def test_a_hero_before_a_maze_may_have_been_pushed_back_already(pushed_back, end):
    rooms = [put_hero_in("neanderthal-cave", "johnny", 6, pushed_back=pushed_back), "minotaurs-maze"]
    assert list_fates(pass_to_end_of_turn(make_adventure({"dungeon": rooms})))[0][1] == end


def test_extra_health_is_read():
    assert make_adventure({"dungeon": [put_hero_in("open-grave", "nick", 4, extra_health=3)]}).health("nick") == 7


@pytest.mark.parametrize(
    ("data", "error", "cause"),
    [
        (make_position({"hand": ["Feer"]}), UnknownName, "did you mean 'fear'"),
        (make_position({"hands": []}), BadRequest, "unknown field 'hands'; did you mean 'hand'"),
        (make_position(version=3), BadRequest, "version"),
        (make_position({"boss": "robobo"}), Impossible, "one copy of each boss"),
        (
            make_position({"hand": ["exhaustion"]}, discards=["exhaustion"]),
            Impossible,
            "2 of Exhaustion, but the box has 1",
        ),
        (make_position({"dungeon": ["?ligers-den"]}), Impossible, "advanced room must cover"),
        (make_position({"dungeon": [["ligers-den", "open-grave"]]}), Impossible, "share a treasure"),
        (make_position({"dungeon": ["dark-altar", "jackpot-stash"] * 3}), Impossible, "at most 5 stacks"),
        (make_position({"dungeon": [[]]}), Impossible, "at least one room"),
        (make_position({}, {"dungeon": ["?"]}), Impossible, "Robobo cannot have one face down yet"),
        (make_position({}, {"dungeon": ["?"]}, phase="adventure"), Impossible, "until the build phase ends"),
        (make_position({"dungeon": [put_hero_in("open-grave", "nick")]}), Impossible, "only in the adventure phase"),
        (
            make_position({"dungeon": [put_hero_in("open-grave", "nick"), put_hero_in("open-grave", "tieg")]}),
            Impossible,
            "one at a time",
        ),
        (
            make_position({"dungeon": [put_hero_in("open-grave", "nick")]}, active="robobo"),
            Impossible,
            "of the active player",
        ),
        (make_position({"dungeon": [{"rooms": "open-grave", "damage": 2}]}), BadRequest, "need a hero"),
        (make_position({"dungeon": [{"rooms": "boulder-ramp", "used": True}]}), BadRequest, "no once-a-turn use"),
        (make_position({}, {"unknown_spells": 31}), Impossible, "more unknown spells than there are unseen"),
        (make_position(town=["mage 4", "mage 4"]), Impossible, "more heroes like 'mage 4'"),
        (make_position(town=["nick"], variants=["hard mode"]), Impossible, "Nick takes no part"),
        (make_position({"souls": 20}, {"souls": 10}), Impossible, "add up to more than the heroes"),
        (make_position({"souls": [14]}), Impossible, "more unnamed heroes"),
        (make_position({"souls": -1}), BadRequest, "souls"),
        (make_position(town=["epic"]), UnknownName, "unknown hero"),
        (make_position(to_move="gorgona"), UnknownName, "choose from draculord, robobo"),
        (
            make_position({"dungeon": [CAVE]}, declared=[{"number": 1, "player": 1, "card": "freeze"}]),
            BadRequest,
            "Freeze needs a target",
        ),
        (
            make_position({"hand": [CAVE]}, agenda=[{"step": "first-room", "player": 0}]),
            Impossible,
            "belongs to the setup",
        ),
        (make_position(turn=0), Impossible, "the setup is turn 0"),
        (make_position(phase="reveal"), Impossible, "nobody has a move"),
        (make_position(agenda=[{"step": "pick-deck", "player": 3}]), BadRequest, "no player in the game"),
        (make_position({"boss": ["gorgona", "xyzax"]}), BadRequest, "two bosses only in the setup"),
        (make_position({"dungeon": ["open-grave"]}, phase="setup"), Impossible, "no room lies face up"),
        (make_position({"hand": ["fear"]}, phase="setup"), BadRequest, "no first room to place"),
        (make_position({"dungeon": [{"rooms": "open-grave", "used": 2}]}), Impossible, "only once a turn"),
        (
            make_position({"dungeon": [CAVE, CAVE, {"rooms": "open-grave", "hero": "nick"}]}, phase="adventure"),
            BadRequest,
            "would have killed Nick, so give its damage",
        ),
        (make_position({"out": True}), BadRequest, "cannot be out"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(data, error, cause):
    with pytest.raises(error, match=cause):
        read_position(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_toml_and_json_files_give_the_same_state(tmp_path, encoding):
    text = EXAMPLE.read_text()
    for content in (text.replace("\n", "\r\n"), json.dumps(tomllib.loads(text))):
        (tmp_path / "position").write_bytes(content.encode(encoding))
        assert load_position(tmp_path / "position") == load_position(EXAMPLE)


@pytest.mark.parametrize(("text", "error"), [("town = [", BadFile), ('{"town": ', BadJson), ("", BadRequest)])
def test_a_bad_file_is_named_in_the_error(tmp_path, text, error):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(error, match=r"mine\.toml"):
        load_position(tmp_path / "mine.toml")


def test_a_hero_given_by_class_is_not_one_that_a_short_name_means():
    state = make_table({}, {}, {}, {}, town=["thief 8", "thief 4", "Joman"])
    assert state.town[1:] == ("lance-uppercut", "joman-chimm")


def test_the_guides_mid_game_position_fits_in_15_lines_and_needs_no_assumption():
    guide = (EXAMPLE.parents[1] / "docs" / "guide" / "boss-monster.md").read_text(encoding="utf-8")
    text = guide.split("```toml\n")[1].split("```")[0]
    assert (len(text.splitlines()) <= 15, list_assumptions(tomllib.loads(text))) == (True, [])
    assert hero_odds(read_position(tomllib.loads(text))).by_health[0].health == 11
