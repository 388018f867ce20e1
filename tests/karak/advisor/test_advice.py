from random import Random

import pytest
from msgspec.structs import replace

from odd_solver.karak import BOTS, Board, advise, room_odds
from odd_solver.karak import actions as do
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.game import CHANCE
from tests.support.karak_tables import (
    EAST,
    WEST,
    corridor,
    face_monster,
    hero,
    make_state,
    play,
    play_game,
    portal,
    roll,
    room,
)


def sample_decisions(seed, players, expert=False):
    """Return some of a game's decisions, with a few from every phase that it reached."""
    by_phase = {}
    for state in play_game(seed, players, expert=expert):
        if state.to_move >= 0:
            by_phase.setdefault((state.turn.phase, "healing_portal" in state.player.items), []).append(state)
    return [state for states in by_phase.values() for state in states[:: len(states) // 4 + 1]]


def get_best_advice(state):
    return advise(state, top=1)[0]


@pytest.mark.parametrize(("seed", "players", "expert"), [(0, 5, False), (1, 5, True), (2, 2, False)])
def test_every_legal_action_is_ranked_with_a_plan_that_can_be_played(seed, players, expert):
    for state in sample_decisions(seed, players, expert):
        ranked = advise(state)
        assert sorted(map(repr, state.legal_actions())) == sorted(repr(advice.action) for advice in ranked)
        assert [advice.value for advice in ranked] == sorted((advice.value for advice in ranked), reverse=True)
        assert BOTS["advisor"](state, Random(0)) == ranked[0].action
        for advice in ranked:
            assert advice.value == pytest.approx(advice.points + advice.estimate)
            assert advice.reason and not advice.exact
            assert advice.plan[0] == advice.action
            play(state, *advice.plan)


def test_advice_depends_on_no_order_of_the_bag_or_the_tiles():
    rng = Random(0)
    for state in sample_decisions(3, 3):
        bag = tuple(rng.sample(state.bag, len(state.bag)))
        assert advise(replace(state, bag=bag)) == advise(state)
        relaid = replace(state, board=Board(state.board.tiles[::-1]))
        values = [{advice.action: advice.value for advice in advise(each)} for each in (state, relaid)]
        assert values[0] == pytest.approx(values[1])


def compute_expected_points(state):
    """Return the treasure that the advisor wins in this turn, by the game's own chances, up to the next new tile."""
    if state.ending or state.turn.seat != 0 or state.turn.phase == "tile":
        return state.players[0].points
    if state.to_move == CHANCE:
        return sum(chance * compute_expected_points(state.apply(action)) for action, chance in state.chances().items())
    return compute_expected_points(state.apply(BOTS["advisor"](state, Random(0))))


def test_points_are_the_mean_over_the_stack_the_bag_and_the_dice():
    state = make_state(hero("wizard", "key", "axe", "axe"), steps=3)
    exploring = state.apply(do.Explore("E"))
    straight = exploring.apply(do.DrawTile("room", "straight"))
    in_a_room = compute_expected_points(straight)
    advice = next(advice for advice in advise(state) if advice.action == do.Explore("E"))
    assert advice.points == pytest.approx(in_a_room * float(room_odds(state).room))
    assert advice.points > 0.1


def test_points_of_a_fight_are_its_chance_times_its_treasure():
    assert get_best_advice(face_monster("fallen", hero("warrior", "axe", "sword"))).points == pytest.approx(95 / 144)


def test_it_plans_four_steps_through_a_portal_to_a_chest():
    tiles = portal(1), portal(-1), corridor(-2), room(-3, token="chest")
    advice = get_best_advice(make_state(hero("warrior", "key", at=(1, 0)), *tiles, steps=1))
    assert advice.plan == (do.Jump((-1, 0)), WEST, WEST, do.Unlock())
    assert (advice.points, advice.reason) == (1, "then walk west, walk west, unlock the chest; a sure point")


def test_it_attacks_the_dragon_only_if_that_wins_the_game():
    slayer = hero("wizard", "axe", "axe")
    ahead, behind = (face_monster("dragon", slayer, rivals=[hero("thief", treasures=count)]) for count in (1, 2))
    assert get_best_advice(ahead).plan == (EAST,)
    assert advise(behind)[-1].plan == (EAST,)
    assert "ends the game in defeat" in advise(behind)[-1].reason


def test_it_spends_a_bolt_to_win_but_not_to_lose_the_game():
    slayer = hero("warlock", "axe", "axe", "magic_bolt")
    for treasures, strike in ((0, do.Strike(1)), (2, do.Strike(0))):
        state = face_monster("dragon", slayer, rivals=[hero("thief", treasures=treasures)])
        assert get_best_advice(play(state, EAST, roll(4, 5))).action == strike


def test_it_keeps_the_better_weapons_and_heals_when_that_is_free():
    looting = play(face_monster("skeleton_king", hero("wizard", "daggers", "sword")), EAST, roll(6, 6))
    assert get_best_advice(looting).action == do.Stow(leave="daggers")
    assert (
        get_best_advice(play(make_state(hero("wizard"), room(1, token="mummy")), EAST, roll(1, 1))).action == do.Heal()
    )


def test_the_warlock_swaps_to_reach_a_far_chest():
    tiles = (*(corridor(x, exits="EW") for x in range(1, 5)), room(5, exits="EW"), room(6, token="chest"))
    state = make_state(hero("warlock", "key"), *tiles, rivals=[hero("thief", at=(6, 0))])
    assert get_best_advice(state).plan == (do.Swap(1), do.Unlock())


def test_there_is_no_advice_on_chance():
    with pytest.raises(BadRequest, match="nothing to decide: the game awaits the draw of a tile"):
        advise(make_state(hero("wizard")).apply(do.Explore("N")))
