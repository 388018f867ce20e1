"""Setting a game up, by names or field by field, and what is refused."""

import re
from pathlib import Path

import msgspec
import pytest

from odd_solver.game import State, new_game
from odd_solver.game import actions as do
from odd_solver.game.table import Room
from odd_solver.rules.position import Progress
from odd_solver.tabletop.errors import OddSolverError
from tests.support.tables import PLAIN, enter_room, give_dice, make_hero, place, start_turn


def test_cards_are_named_by_id_title_skill_or_potion():
    party = make_hero("Mage", items=["Ogre", "ogre 1"], skills=["Crushing Blow", "bandit"])
    state = new_game(party, "Lich's Tomb", level=2, potions=["mana"], doors=["goblin"], closed=1, deck=9)
    assert (state.heroes[0].items, state.heroes[0].skills) == (("ogre-1", "ogre-2"), ("bandit-1", "beetle-2"))
    assert (state.potions, state.phase, state.deck, state.unseen_discards) == (("arrow-wall-2",), "turn", 9, 28)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"heroes": "warior"}, "did you mean 'warrior'"),
        ({"heroes": "witch"}, "no side for one player"),
        ({"heroes": ["mage", "mage"]}, "one card of each hero"),
        ({"heroes": ["mage", "rogue", "archer"]}, "heroes"),
        ({"heroes": make_hero(damage=6)}, "R63"),
        ({"heroes": make_hero(items=["ogre", "goblin"])}, "R133"),
        ({"heroes": make_hero(skills=["dodge", "dodge"])}, "R132"),
        ({"heroes": make_hero(skills=["skeleton-1"])}, "R132"),
        ({"heroes": make_hero(skills=["cleeve"])}, "did you mean 'cleave'"),
        ({"heroes": make_hero(stored=["S"])}, "only H"),
        ({"heroes": make_hero("rogue", stored=["H"])}, "R83"),
        ({"tier": "easy"}, "choose from novice"),
        ({"tokens": 7}, "R48"),
        ({"potions": ["mana", "mana"]}, "R45"),
        ({"xp": ["ogre-1"], "doors": ["ogre-1"]}, "two places"),
        ({"xp": ["ogre"] * 3}, "in another place"),
        ({"closed": 5}, "R125"),
        ({"deck": 45}, "leave 44 cards"),
        ({"deck": 3, "stairs": 1}, "R128"),
        ({"boss_damage": 6}, "R102"),
        ({"boss_damage": 0, "floor": 1}, "R98"),
        ({"boss_damage": 0, "deck": 3}, "cannot go with"),
        ({"flor": 2}, "did you mean 'floor'"),
        ({"dungeon": "Pit", "cards": {"dungeon": [{"name": "Pit", "floors": [{"name": "A"}]}]}}, "no boss"),
    ],
)
def test_a_bad_setup_names_its_fault(fields, message):
    with pytest.raises(OddSolverError, match=message):
        new_game(**fields)


def list_faults():
    turn, dice = start_turn(doors=["ogre-1"]), give_dice(enter_room("goblin"), "S4 S3")
    yield turn.but(deck=21), "45 cards"
    yield turn.but(dungeon="Plain Cave"), "by its id"
    yield turn.but(stage="end"), "moved on"
    yield turn.but(stage="loot"), "has a room"
    yield turn.but(stage="loot", room=Room("goblin-1")), "open door"
    yield turn.but(stage="lost"), "R63"
    yield turn.but(blows=1), "lone hero"
    yield dice.with_room(option=1), "R28"
    yield dice.with_room(selected=place(0, "S6").dice), "selected"
    yield dice.with_room(progress=Progress(place(0, "S1 " * 9).dice)), "R1"
    yield dice.with_room(progress=Progress(placed=((), place(0, "S3").dice, (), (), ()))), "R18"
    yield dice.with_room(progress=Progress(spent_tokens=2)), "tokens"


@pytest.mark.parametrize(("state", "message"), list(list_faults()))
def test_an_impossible_state_names_its_fault(state, message):
    with pytest.raises(OddSolverError, match=message):
        state.validate()


def test_any_state_can_be_written_as_json():
    data = {"heroes": [{"hero": "mage"}], "dungeon": "plain-cave", "cards": PLAIN, "stage": "dice", "deck": 43}
    room = {"card": "goblin-1", "progress": {"pool": ["S5", "A4"]}}
    state = msgspec.convert({**data, "doors": ["goblin-1"], "room": room}, State)
    state.validate()
    assert state.apply(do.Resolve((place(0, "S5"), place(3, "A4")))).heroes[0].damage == 3


def test_each_ruling_of_the_game_has_a_test_that_names_it():
    tests = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    named = {int(n) for name in re.findall(r"def test_(\w+)", tests) for n in re.findall(r"(?:^|_)r(\d+)", name)}
    promotional_card, four_players = {43}, {121, 122, 123}
    assert set(range(24, 144)) - named == promotional_card | four_players
