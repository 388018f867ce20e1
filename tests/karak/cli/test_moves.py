import pytest

from odd_solver.karak import actions as do
from odd_solver.karak.cli.moves import parse_move
from odd_solver.tabletop.errors import OddSolverError
from tests.support.karak_tables import EAST, face_monster, hero, make_state, play, play_game, portal, roll, room

TILE = make_state(hero("oracle")).apply(do.Explore("E"))
LAY = TILE.apply(do.DrawTile("room", "t_junction"))
TOKEN = TILE.apply(do.DrawTile("room", "cross"))
CHOOSE = play(TOKEN, do.DrawToken("giant_rat"), do.DrawToken("chest"))
MOVE = face_monster("skeleton_warrior", hero("warlock", "healing_portal"))
LOOT = play(face_monster("skeleton_king", hero("wizard", "daggers", "sword")), EAST, roll(6, 6))
PORTALS = make_state(hero("thief", at=(0, 1)), portal(0, 1, "NS"), portal(1), portal(-1))
FLOOR = make_state(hero("thief", at=(1, 0)), room(1, items=("daggers", "magic_bolt")))


@pytest.mark.parametrize(
    ("state", "text", "action"),
    [
        (TILE, "room straight", do.DrawTile("room", "straight")),
        (TILE, "T-junction corridor", do.DrawTile("corridor", "t_junction")),
        (TILE, "t room", do.DrawTile("room", "t_junction")),
        (TILE, "room wn", do.DrawTile("room", "corner")),
        (TILE, "Fountain", do.DrawTile("fountain", "corner")),
        (TILE, "crossing portal", do.DrawTile("portal", "cross")),
        (LAY, "wen", do.Lay("NEW")),
        (LAY, "north south", do.Lay("NSW")),
        (TOKEN, "rat", do.DrawToken("giant_rat")),
        (TOKEN, "9", do.DrawToken("skeleton_warrior")),
        (TOKEN, "king skeleton", do.DrawToken("skeleton_king")),
        (TOKEN, "skeleton 8", do.DrawToken("skeleton_turnkey")),
        (CHOOSE, "5", do.Choose("giant_rat")),
        (MOVE, "attack 9", EAST),
        (MOVE, "skeleton", EAST),
        (MOVE, "north", do.Explore("N")),
        (MOVE, "s explore", do.Explore("S")),
        (MOVE, "Taia swap", do.Swap(1)),
        (MOVE, "oracle portal", do.Cast(1, (0, 0))),
        (MOVE, "pass", do.End()),
        (LOOT, "drop dagger", do.Stow(leave="daggers")),
        (LOOT, "leave axe", do.Stow(leave="axe")),
        (PORTALS, "jump -1,0", do.Jump((-1, 0))),
        (PORTALS, "(1, 0)", do.Jump((1, 0))),
        (FLOOR, "dagger", do.Take("daggers")),
        (FLOOR, "pick up bolt", do.Take("magic_bolt")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_players_words_are_understood(state, text, action):
    assert parse_move(state, text) == action
    state.apply(action).validate()


@pytest.mark.parametrize(
    ("state", "text", "words"),
    [
        (TILE, "room", "one kind of tile and one shape"),
        (TILE, "room stright", "did you mean 'straight'"),
        (LAY, "north", "more than one choice"),
        (TOKEN, "skeleton", "more than one token"),
        (TOKEN, "rat 7", "more than one token"),
        (MOVE, "cast", "more than one choice"),
        (PORTALS, "jump", "more than one choice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_words_that_fit_several_choices_or_none_are_refused(state, text, words):
    with pytest.raises(OddSolverError, match=words):
        parse_move(state, text)


def test_each_choice_can_be_typed_as_it_is_described():
    for state in play_game(1, 4, expert=True)[:400:3]:
        for action in state.legal_actions() if state.turn.phase != "roll" else ():
            assert parse_move(state, state.describe(action)) == action
