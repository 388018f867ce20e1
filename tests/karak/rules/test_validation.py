import pytest
from msgspec.structs import replace

from odd_solver.karak import Board, Turn, advise
from odd_solver.karak import actions as do
from odd_solver.tabletop.errors import BadRequest, Impossible
from tests.support.karak_tables import corridor, hero, make_state, room

STATE = make_state(hero("wizard", "axe"), corridor(1), room(2, token="mummy"), rivals=[hero("thief", cursed=True)])


def change_hero(**changes):
    return replace(STATE, players=(replace(STATE.player, **changes), STATE.players[1]))


def add_tile(tile):
    return replace(STATE, board=STATE.board.put(tile))


@pytest.mark.parametrize(
    ("state", "rule"),
    [
        (replace(STATE, board=Board((*STATE.board.tiles, corridor(1)))), "a cell holds one tile"),
        (add_tile(corridor(0)), "the start tile lies at"),
        (add_tile(replace(corridor(3), kind="start")), "there is one start tile"),
        (add_tile(corridor(5)), r"no walk joins \(5, 0\)"),
        (add_tile(replace(corridor(1), token="chest")), "only in rooms"),
        (add_tile(room(2, token="mummy", items=("key",))), "has both"),
        (add_tile(room(3)), "the bag must hold 50, not 51"),
        (add_tile(room(2, token="dragon")), "the box has 1 of the dragon token"),
        (change_hero(hero="thief"), "a different hero"),
        (replace(STATE, seats=("person",)), "one entry for each player"),
        (change_hero(cursed=True), "one curse marker"),
        (change_hero(at=(9, 9)), "stands on a laid tile"),
        (change_hero(items=("axe",) * 3), "2 weapon slots"),
        (change_hero(items=("axe", "key")), "give 1 of it, but 2 pieces are in play"),
        (change_hero(treasures=1), "give 1 of it, but 2 pieces are in play"),
        (change_hero(stored=("key",)), "expert variant"),
        (change_hero(health=0), "has fainted"),
        (replace(STATE, turn=Turn(seat=2)), "seats of this game"),
        (replace(STATE, turn=Turn(trail=((0, 0),))), "turn.trail"),
        (replace(STATE, turn=Turn(dice=(1, 2))), "turn.dice has no place"),
        (replace(STATE, turn=Turn(phase="roll")), "stepped onto a monster"),
        (replace(STATE, turn=Turn(phase="tile", toward="E")), "an open exit"),
        (replace(STATE, turn=Turn(phase="lay", toward="N", tile=do.DrawTile("start", "cross"))), "from the stack"),
        (replace(STATE, turn=Turn(phase="opening")), "has not begun"),
        (replace(STATE, turn=Turn(retreated=True)), "only the swordsman"),
        (replace(STATE, ending="dragon"), "dragon's treasure"),
        (replace(STATE, ending="closed"), "no exit is open"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_impossible_state_is_refused_with_its_rule(state, rule):
    with pytest.raises(Impossible, match=rule):
        advise(state)


@pytest.mark.parametrize(
    ("state", "words"),
    [
        (change_hero(health=6), r"players\[0\].health"),
        (change_hero(items=("bow",)), "bow"),
        (change_hero(at=[0, 0]), "tuples"),
    ],
)
def test_a_malformed_state_from_python_is_refused_too(state, words):
    with pytest.raises(BadRequest, match=words):
        state.validate()
