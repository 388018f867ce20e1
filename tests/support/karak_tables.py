"""Small positions of Karak that the components can make, and short ways to play them."""

from functools import cache

import pytest
from msgspec.structs import replace

from odd_solver.karak import BOTS, Board, Player, State, Tile, Turn, new_game
from odd_solver.karak import actions as do
from odd_solver.karak.rules.components import FULL_BAG, LOOT
from odd_solver.tabletop.errors import IllegalStep
from odd_solver.tabletop.match import steps

EAST, WEST = do.Walk("E"), do.Walk("W")
_SOURCE = {loot: token for token, loot in LOOT.items()}


def room(x, y=0, token=None, exits="NESW", items=()):
    return Tile((x, y), "room", exits, token, items)


def corridor(x, y=0, exits="NESW"):
    return Tile((x, y), "corridor", exits)


def portal(x, y=0, exits="EW"):
    return Tile((x, y), "portal", exits)


def fountain(x, y=0, exits="NW"):
    return Tile((x, y), "fountain", exits)


def hero(name, *items, **fields):
    return Player(name, items=tuple(sorted(items)), **fields)


def make_state(player, *tiles, rivals=None, expert=False, **turn):
    """Make a valid state in the first player's turn. Cleared rooms south of the start account for the loot in play."""
    players = (player, *(rivals or [Player("oracle" if player.hero != "oracle" else "thief")]))
    drawn = [tile.token for tile in tiles if tile.token] + ["chest"] * sum(each.treasures for each in players)
    drawn += [_SOURCE[item] for holder in (*players, *tiles) for item in holder.items]
    rooms = sum(tile.kind == "room" for tile in tiles)
    cleared = [room(0, -1 - n, exits="NS" if n < 10 else "NES") for n in range(len(drawn) - rooms)]
    bag = list(FULL_BAG)
    for token in drawn + ["skeleton_turnkey"] * (rooms - len(drawn)):
        bag.remove(token)
    board = Board((Tile((0, 0), "start", "NESW"), *tiles, *cleared))
    state = State(players, board, tuple(bag), Turn(**turn), expert)
    state.validate()
    return state


def face_monster(monster, player, **options):
    """Make a state with the hero in a corridor at (1, 0), and the monster one step east."""
    return make_state(replace(player, at=(1, 0)), corridor(1), room(2, token=monster), **options)


def play(state, *actions):
    for action in actions:
        state = state.apply(action)
        state.validate()
    return state


def roll(first, second):
    return do.Roll((first, second))


def assert_refused(state, action, rule):
    with pytest.raises(IllegalStep, match=rule):
        state.apply(action)


def has_turn_passed(state):
    return state.turn.seat == 1 and state.turn.steps == 0


@cache
def play_game(seed, players=2, bot="baseline", expert=False):
    """Return every state of one game between bots."""
    start = new_game(players, expert=expert, seed=seed)
    return [start, *(state for _, state in steps(start, [BOTS[bot]] * players, seed))]
