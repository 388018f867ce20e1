"""Each reason names all that its choice costs."""

import re

import pytest

from odd_solver.advisor import advise
from odd_solver.game import actions as do
from tests.support.tables import enter_room, give_dice, make_hero, start_game, start_loot, start_turn


def get_reason(state, action):
    return next(advice.reason for advice in advise(state, 50, samples=24, time_limit=None) if advice.action == action)


def test_an_options_time_and_a_feats_time_are_named_and_added_up():
    state = start_turn("archer", "dragons-cave", doors=["bear-traps-1"])
    option, time = max(enumerate(way.time for way in state.card("bear-traps-1").card.options), key=lambda way: way[1])
    reason = get_reason(state, do.Enter("bear-traps-1", option))
    assert f"takes {time} time" in reason
    reason = get_reason(state.apply(do.Enter("bear-traps-1", option)).apply(do.Pass()), do.Feat(gamble=1))
    dice, in_all = map(float, re.findall(r"damage and ([\d.]+) time", reason))
    assert "Eagle Eye: pay 4 time, roll 3 H, give up 1" in reason and in_all == pytest.approx(dice + 4)


@pytest.mark.parametrize(
    ("card", "party", "words"),
    [
        ("fire-elemental-1", "warrior", "Flames costs 1 damage before the roll"),
        ("ice-elemental-1", "warrior", "Frost costs 3 time before the roll"),
        ("wraith-1", make_hero(items=["goblin-1"]), "Drain turns one of your items into XP: give up +1 strength"),
        ("ogre-1", "rogue", "a 1 costs 1 damage and 3 time"),
        ("ogre-1", "archer", "Use Eagle Eye: pay"),
        ("ogre-1", make_hero(damage=4), "It is fatal about"),
        ("ogre-1", make_hero(damage=3), "tokens on Healing about"),
    ],
)
def test_what_a_room_costs_is_named(card, party, words):
    assert words in get_reason(start_turn(party, "dragons-cave", doors=[card]), do.Enter(card))


def test_a_potions_token_is_named():
    state = start_turn(doors=["ogre-1"], potions=["heroism", "invisibility"], deck=0, stairs=1)
    assert "token on a potion" in get_reason(state, do.Enter("ogre-1"))
    sneaking = get_reason(state, do.Sneak("ogre-1"))
    assert "1 token and 2 time" in sneaking and "The stairs deal 1 damage" in sneaking


def test_the_stairs_are_named_wherever_time_reaches_them():
    state = start_turn(make_hero(damage=5), doors=["ice-elemental-1"], deck=0, stairs=2, tokens=0)
    assert "The stairs deal about" in get_reason(state, do.Enter("ice-elemental-1"))
    assert get_reason(state.but(stage="stairs"), do.Stay()).endswith("The stairs deal 1 damage. It is fatal.")
    rolled = give_dice(enter_room("goblin", deck=0, stairs=2), "S1")
    assert "The stairs deal 1 damage" in advise(rolled)[0].reason


def test_a_floors_own_time_is_named():
    assert "and 1 more time" in get_reason(start_turn(dungeon="minotaurs-maze", floor=3), do.Explore())
    assert "arriving costs 5 time" in get_reason(start_turn(dungeon="dragons-cave", deck=0), do.Descend())


def test_a_boss_round_names_its_chances_to_kill_and_to_die():
    reason = get_reason(start_game("paladin", "dragons-cave", boss_damage=5, tokens=0, level=4), do.Gather())
    assert "1 health left" in reason and "You kill the boss about" in reason and "It is fatal about" in reason


def test_a_skill_is_spelled_out():
    assert get_reason(start_loot("goblin-2"), do.Loot("skill")).startswith("Dodge: ")
