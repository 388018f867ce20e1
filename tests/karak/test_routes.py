from heapq import heappop, heappush
from itertools import count

import pytest
from msgspec.structs import replace

from odd_solver.karak import Turn, shortest_routes
from odd_solver.karak import actions as do
from odd_solver.karak.rules.components import HEROES
from odd_solver.tabletop.errors import BadRequest
from tests.support.karak_tables import EAST, corridor, hero, make_state, play, play_game, portal, room

RING = [corridor(0, 1), corridor(1, 1), corridor(2, 1), corridor(2, 0)]


def solve_by_brute_force(state, goal, turns_first, may_fight):
    """Return the least (steps, turns) or (turns, steps), by trying the game's own moves and winning every fight."""
    order, seen = count(), set()
    queue = [((0, 0), next(order), 0, 1, state)]
    while queue:
        *_, steps, turns, state = heappop(queue)
        if state.player.at == goal:
            return steps, turns
        if (state.player.at, state.turn.steps) in seen:
            continue
        seen.add((state.player.at, state.turn.steps))
        following = [(steps, turns + 1, replace(state, turn=Turn()))]
        for move in state.legal_actions():
            if isinstance(move, do.Walk | do.Jump):
                after = state.apply(move)
                fights = after.turn.phase == "roll" and after.player.at != goal
                if not fights or (may_fight and after.here.token != "dragon"):
                    following.append(
                        (steps + 1, turns, replace(after, turn=Turn(steps=4 if fights else after.turn.steps)))
                    )
        for entry in following:
            heappush(queue, (entry[1::-1] if turns_first else entry[:2], next(order), *entry))
    return None


@pytest.mark.parametrize(("seed", "name"), list(enumerate(HEROES)))
def test_routes_equal_a_search_over_the_games_own_moves(seed, name):
    states = [state for state in play_game(seed) if state.turn.phase == "move" and not state.ending]
    state = states[len(states) // 2]
    rival = replace(state.players[1], hero=HEROES[seed - 1])
    state = replace(state, players=(replace(state.players[0], hero=name, health=5), rival), turn=Turn(steps=seed % 5))
    for tile in state.board.tiles[::4]:
        if tile.at != state.player.at:
            found = shortest_routes(state, tile.at)
            measured = [
                r and (r.steps, r.turns) for r in (found.fewest_steps, found.fewest_turns, found.without_fights)
            ]
            assert measured == [
                solve_by_brute_force(state, tile.at, *way) for way in ((False, True), (True, True), (True, False))
            ]


def test_the_fewest_steps_and_the_fewest_turns_can_differ():
    found = shortest_routes(make_state(hero("warlock"), room(1, token="mummy"), *RING), (2, 0))
    assert (found.fewest_steps.steps, found.fewest_steps.turns, found.fewest_steps.fights) == (2, 2, ((1, 0),))
    assert (found.fewest_turns.steps, found.fewest_turns.turns, found.fewest_turns.fights) == (4, 1, ())


def test_only_the_thief_gets_past_the_dragon():
    tiles = room(1, token="dragon"), corridor(2)
    assert shortest_routes(make_state(hero("thief"), *tiles), (2, 0)).without_fights.legs == ((EAST, EAST),)
    assert shortest_routes(make_state(hero("thief", cursed=True), *tiles), (2, 0)).fewest_steps is None


def test_the_legs_of_a_route_can_be_played():
    state = make_state(hero("wizard"), portal(1), *(corridor(x) for x in range(2, 7)), portal(7), corridor(8), steps=3)
    route = shortest_routes(state, (8, 0)).fewest_turns
    assert route.legs == ((EAST,), (do.Jump((7, 0)), EAST))
    assert play(state, *route.legs[0], do.End(), do.End(), *route.legs[1]).player.at == route.cells[-1] == (8, 0)


def test_a_hero_who_has_fainted_loses_a_turn_first():
    state = make_state(hero("wizard"), corridor(1), rivals=[hero("thief", health=0)])
    assert shortest_routes(state, (1, 0), seat=1).fewest_turns.legs == ((), (EAST,))


def test_the_goal_is_a_laid_tile():
    assert shortest_routes(make_state(hero("wizard")), (0, 0)).fewest_steps.turns == 0
    with pytest.raises(BadRequest, match=r"no tile is laid at \(3, 3\)"):
        shortest_routes(make_state(hero("wizard")), (3, 3))
