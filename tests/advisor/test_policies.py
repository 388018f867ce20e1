"""The greedy baseline's fixed rules."""

from random import Random

from odd_solver import solve
from odd_solver.advisor import POLICIES
from odd_solver.game import actions as do
from tests.support.tables import enter_room, give_dice, make_hero, play, start_loot, start_turn, use


def greedy(state):
    return POLICIES["greedy"](state, Random(0))


def test_greedy_explores_only_without_a_door_and_descends_at_once():
    states = (
        start_turn(),
        start_turn(closed=1),
        start_turn(closed=1, doors=["ogre", "goblin"]),
        start_turn(closed=3, deck=0),
    )
    assert list(map(greedy, states)) == [do.Explore(), do.Open(), do.Enter("ogre-1"), do.Descend()]


def test_greedy_never_flees_sneaks_or_heals_early():
    start = start_turn(make_hero("mage", damage=4), closed=1, potions=["invisibility"])
    assert (greedy(start), greedy(play(start, do.Open(), do.Reveal("ogre-1")))) == (do.Open(), do.Enter("ogre-1"))


def test_greedy_takes_the_option_that_its_dice_suit():
    assert [greedy(start_turn(name, doors=["cave-in"])).option for name in ("warrior", "rogue")] == [0, 1]


def test_greedy_rolls_all_its_stored_dice_and_never_gambles():
    assert greedy(enter_room("ogre", make_hero(stored=["H", "H"]))) == do.Feat(stored=("H", "H"))
    assert greedy(enter_room("ogre", "rogue")) == do.Gather()


def test_greedy_rolls_its_free_skills_first_and_then_places_as_solve_does():
    skills, dice = ["valor", "backstab", "crushing blow"], "S1 S2 A1 A4"
    state = give_dice(enter_room("goblin", make_hero(skills=skills, damage=3), level=2, potions=["heroism"]), dice)
    assert greedy(state) == use("valor", roll="H")
    state = play(state, greedy(state), "H3")
    expected = solve(f"{dice} H3", "goblin", skills=skills[1:], life=3, chance=False)
    assert greedy(state) == do.Resolve(expected.steps)


def test_greedy_takes_an_item_then_a_skill_or_potion_then_xp():
    full = {"items": ["ogre"]}
    states = [
        start_loot("goblin-2"),
        start_loot("goblin-2", make_hero(**full)),
        start_loot("skeleton-1", make_hero(**full)),
    ]
    states.append(start_loot("goblin-2", make_hero(**full, skills=["cleave", "haste"])))
    assert [greedy(state) for state in states] == list(map(do.Loot, ("item", "skill", "potion", "xp")))
