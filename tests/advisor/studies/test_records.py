"""The record of a game says what killed the party, and what loot it took."""

from collections import Counter

import pytest

from odd_solver.advisor import POLICIES, simulate
from odd_solver.advisor.studies.records import play_game
from odd_solver.game import actions as do
from odd_solver.game import new_game
from odd_solver.game.display.wording import format_item
from odd_solver.tabletop.match import play_out
from tests.support.tables import give_dice, make_hero, play, start_game, start_turn

DYING = make_hero("mage", damage=4)
PAIR = [make_hero("mage", damage=2), make_hero("rogue", damage=2)]


def give_up(state, rng):
    """Enter the first door, gamble if possible, and place no dice."""
    actions = [do.Resolve()] if state.phase == "dice" else state.legal_actions()
    return next((action for action in actions if isinstance(action, do.Feat)), actions[0])


def find_killer(start, seed=0):
    record = play_game(start, give_up, seed)
    return record.cause, record.killed_by


@pytest.mark.parametrize("heroes", [DYING, PAIR], ids=["solo", "pair"])
@pytest.mark.parametrize(
    ("fields", "killer"),
    [
        ({"deck": 20, "doors": ["ogre"]}, ("combat", "Ogre")),
        ({"deck": 20, "doors": ["fire-elemental"]}, ("combat", "Fire Elemental")),
        ({"boss_damage": 0}, ("boss", "Dragon")),
    ],
)
def test_a_foe_is_named(heroes, fields, killer):
    def never_gamble(state, rng):
        return do.Gather() if state.phase == "prepare" else give_up(state, rng)

    record = play_game(start_game(heroes, tokens=0, **fields), never_gamble, 0)
    assert (record.cause, record.killed_by) == killer


def test_a_peril_is_named():
    assert find_killer(start_turn(make_hero(damage=5), doors=["cave-in"], tokens=0)) == ("peril", "Cave-in")


@pytest.mark.parametrize("heroes", [DYING, PAIR], ids=["solo", "pair"])
def test_time_that_is_spent_on_the_stairs_kills_as_the_stairs(heroes):
    start = start_turn(heroes, deck=0, stairs=2, closed=1, tokens=0)
    opened = play(start, do.Open(), do.Reveal("ogre-1"), do.Flee())
    record = play_game(opened, lambda state, rng: do.Stay() if state.phase == "stairs" else do.Assign(0), 0)
    assert (record.cause, record.killed_by, record.ending) == ("stairs", "Stairs", "floor 1")


def test_the_stairs_kill_a_hero_who_survives_the_consequences():
    entered = play(start_turn("paladin", deck=0, stairs=2, doors=["bandit"], tokens=0), do.Enter("bandit-1"))
    rolled = give_dice(entered, "S1").with_hero(0, damage=0)
    far = rolled.but(deck=20, stairs=0, unseen_discards=rolled.unseen_discards - 20).apply(do.Resolve())
    assert far.stage != "lost" and far.due
    assert find_killer(rolled.with_hero(0, damage=far.life() - 1)) == ("stairs", "Stairs")
    assert find_killer(rolled.with_hero(0, damage=far.life())) == ("combat", "Bandit")


def test_a_gamble_that_shows_a_one_kills_as_the_feat():
    start = start_turn(make_hero("rogue", damage=4), doors=["ogre"], tokens=0)
    killers = Counter(find_killer(start, seed) for seed in range(30))
    assert set(killers) == {("feat", "Daring Gamble"), ("combat", "Ogre")}
    assert killers["feat", "Daring Gamble"] < killers["combat", "Ogre"]


def test_the_seed_replays_the_game_and_the_loot_is_what_the_party_holds():
    # Greedy replaces nothing, so it ends with all that it took, but for the items that Drain turned into XP.
    for record in simulate("paladin", policy="greedy", games=6, workers=1).records:
        final = play_out(new_game("paladin"), [POLICIES["greedy"]], record.seed)
        assert (record.won, record.level, record.cause is None) == (final.won, final.level, final.won)
        assert sorted(record.skills) == sorted(final.card(card).skill.name for card in final.heroes[0].skills)
        assert sorted(record.potions) == sorted(potion.name for potion in final.potion_types[1:])
        held = Counter(format_item(final.card(card).item) for card in final.heroes[0].items)
        drained = len(record.items) - held.total()
        assert held <= Counter(record.items)
        assert 2 * drained <= final.worth(final.xp + final.spent) - record.xp <= 4 * drained


@pytest.mark.parametrize("heroes", ["archer", ["rogue", "warrior"]], ids=["solo", "pair"])
def test_every_lost_game_has_a_killer(heroes):
    for record in simulate(heroes, "yetis-cavern", policy="random", games=15, workers=1).records:
        assert record.killed_by and (record.cause == "boss") == (record.ending == "boss")
