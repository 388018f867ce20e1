from collections import Counter
from fractions import Fraction

import pytest

from odd_solver.karak import actions as do
from odd_solver.karak import room_odds
from odd_solver.karak.fight import rank_options
from odd_solver.tabletop.errors import BadRequest
from tests.support.karak_tables import EAST, corridor, hero, make_state, play, room


def list_outcomes(state, chance=Fraction(1)):
    """Yield every way in which the rules can play the room out: its chance, token, result and last state."""
    turn = state.turn
    if turn.phase in ("token", "roll"):
        for action, share in state.chances().items():
            if turn.phase == "roll" and state.apply(action).turn.phase != "fight":
                yield chance * share, state.here.token, settle(state, action.dice, do.Strike()), state.apply(action)
            else:
                yield from list_outcomes(state.apply(action), chance * share)
    elif turn.phase == "fight":
        choice = rank_options(*state.fight, turn.dice, turn.rerolled)[0].action
        if choice == do.Reroll():
            yield from list_outcomes(state.apply(choice), chance)
        else:
            yield chance, state.here.token, settle(state, turn.dice, choice), state.apply(choice)
    elif turn.phase == "move":
        yield chance, "chest", "chest", state.apply(do.Unlock() if "key" in state.player.items else do.End())
    else:
        yield from list_outcomes(state.apply(do.Attack()), chance)


def settle(state, dice, strike):
    fighter, monster = state.fight
    return fighter.resolve(monster, dice, strike)


@pytest.mark.parametrize(
    "player",
    [
        hero("thief", "key", "axe", at=(1, 0)),
        hero("warlock", "sword", "magic_bolt", at=(1, 0), health=1),
        hero("warrior", "daggers", at=(1, 0)),
        hero("swordsman", "axe", "sword", at=(1, 0), health=2),
        hero("oracle", at=(1, 0), health=1, cursed=True),
    ],
    ids=lambda player: player.hero,
)
def test_the_figures_equal_a_walk_through_the_rules(player):
    state = make_state(player, corridor(1), room(-1, token="mummy"), room(-2, token="chest"), rivals=[hero("wizard")])
    exploring = state.apply(do.Explore("E"))
    counted, tokens = Counter(), Counter()
    for chance, token, result, last in list_outcomes(exploring.apply(do.DrawTile("room", "cross"))):
        tokens[token] += chance
        counted[result] += chance
        counted["points"] += chance * Fraction(last.players[0].points)
        counted["damage"] += chance * (player.health - last.players[0].health)
        counted["faint"] += chance * (last.players[0].health == 0 and not last.ending)
    odds = room_odds(state)
    assert odds.room == sum(chance for draw, chance in exploring.chances().items() if draw.kind == "room")
    assert odds.tokens == tokens
    for figure in ("chest", "win", "tie", "lose", "points", "damage", "faint"):
        assert getattr(odds, figure) == counted[figure], figure


def test_the_oracle_places_the_better_of_every_pair():
    state = make_state(hero("oracle", "key"))
    liking = ["chest", "fallen", "giant_rat", "giant_spider", "mummy", "skeleton_turnkey", "skeleton_warrior"]
    liking += ["skeleton_king", "dragon"]
    pairs = [(a, b) for i, a in enumerate(state.bag) for b in state.bag[:i]]
    placed = Counter(min(pair, key=liking.index) for pair in pairs)
    assert room_odds(state).tokens == {token: Fraction(count, len(pairs)) for token, count in placed.items()}


def test_loot_is_the_chance_of_its_monster_times_that_of_the_win():
    odds = room_odds(make_state(hero("wizard")))
    assert odds.loot["axe"] == Fraction(3, 53) * Fraction(3, 36)
    assert "treasure" not in odds.loot


def test_a_fountain_behind_or_the_warriors_gift_prevents_fainting():
    assert room_odds(make_state(hero("wizard", health=1))).faint == 0
    assert room_odds(make_state(hero("warrior", at=(1, 0), health=1), corridor(1))).faint == 0


def test_the_question_is_for_a_hero_between_steps():
    state = play(make_state(hero("wizard"), room(1, token="mummy")), EAST)
    assert room_odds(state, seat=1).room == Fraction(52, 78)
    with pytest.raises(BadRequest, match="middle of a step"):
        room_odds(state)
    with pytest.raises(BadRequest, match="seats of this game are 0 to 1"):
        room_odds(state, seat=2)


def test_the_thief_falls_back_to_a_fountain_behind_the_monster_that_she_passed():
    state = play(make_state(hero("thief", health=1), room(1, token="mummy")), EAST, do.Sneak())
    assert room_odds(state).faint == 0 < room_odds(state).lose


def test_no_seat_is_answered_while_a_tile_or_a_token_is_in_the_air():
    exploring = play(make_state(hero("wizard")), do.Explore("E"))
    for shape in ("corner", "cross"):
        with pytest.raises(BadRequest, match="not settled"):
            room_odds(exploring.apply(do.DrawTile("room", shape)), seat=1)
