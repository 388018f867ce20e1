"""Loot and levels."""

import pytest

from odd_solver.game import actions as do
from odd_solver.tabletop.errors import IllegalStep
from tests.support.tables import make_hero, play, start_loot, start_turn


def test_r132_a_card_becomes_one_thing():
    state = start_loot("goblin-2")
    assert state.legal_actions() == [do.Loot("item"), do.Loot("skill"), do.Loot("xp")]
    item, skill, xp = map(state.apply, state.legal_actions())
    assert (item.kit().stats.strength, skill.kit().skills[0].name, xp.xp_total) == (5, "Dodge", 2)
    assert (item.xp, item.doors, skill.heroes[0].items) == ((), (), ())


def test_r132_no_skill_twice():
    with pytest.raises(IllegalStep, match="R132"):
        start_loot("goblin-2", make_hero(skills=["arrow-wall-1"])).apply(do.Loot("skill"))


def test_r45_a_new_potion_type_gives_a_token_and_takes_no_slot():
    state = start_loot("skeleton-2", make_hero(skills=["dodge", "cleave"])).apply(do.Loot("potion"))
    assert (state.tokens, [potion.id for potion in state.potion_types]) == (2, ["healing", "clarity"])
    with pytest.raises(IllegalStep, match="R45"):
        start_loot("skeleton-2", potions=["rune-puzzle-2"]).apply(do.Loot("potion"))


@pytest.mark.parametrize(("capped", "tokens"), [(True, 6), (False, 7)])
def test_r47_r48_the_party_holds_six_tokens(capped, tokens):
    assert start_loot("skeleton-2", tokens=6, rules={"cap_tokens": capped}).apply(do.Loot("potion")).tokens == tokens


@pytest.mark.parametrize(
    ("heroes", "limits"),
    [
        ("mage", [(1, 2, 0, 6), (3, 3, 1, 8), (5, 4, 1, 10), (7, 5, 2, 5)]),
        (["mage", "rogue"], [(1, 1, 0, 6), (2, 2, 1, 8), (3, 3, 1, 10), (4, 4, 2, 5)]),
    ],
)
def test_r133_r134_r135_the_limits_of_each_level(heroes, limits):
    cards = [start_turn(heroes, level=level).level_card for level in (1, 2, 3, 4)]
    assert [(card.items, card.skills, card.bonus_dice, card.xp) for card in cards] == limits


def test_r136_at_the_limit_a_new_card_replaces_an_old_one_which_becomes_xp():
    state = start_loot("goblin-2", make_hero(items=["bandit-1"]))
    with pytest.raises(IllegalStep, match="R136"):
        state.apply(do.Loot("item"))
    after = state.apply(do.Loot("item", replacing="bandit-1"))
    assert (after.heroes[0].items, after.xp) == (("goblin-2",), ("bandit-1",))
    with pytest.raises(IllegalStep, match="R136"):
        start_loot("goblin-2", make_hero(items=["bandit-1"]), level=2).apply(do.Loot("item", replacing="bandit-1"))


def test_r137_a_swap_may_not_be_fatal():
    swap, wounded = do.Loot("item", replacing="ogre-1"), make_hero(items=["ogre-1"], damage=6)
    with pytest.raises(IllegalStep, match="R137"):
        start_loot("goblin-2", wounded).apply(swap)
    assert start_loot("phantom-1", wounded).apply(swap).life() == 1


def test_r139_r140_advancing_is_compulsory_spends_whole_cards_and_gives_a_token():
    state = start_loot("ogre-1", xp=["goblin-1", "bandit-1"]).apply(do.Loot("xp"))
    assert state.legal_actions() == [do.Advance(("bandit-1", "ogre-1")), do.Advance(("goblin-1", "ogre-1"))]
    with pytest.raises(IllegalStep, match="R139"):
        state.apply(do.Advance(("bandit-1", "goblin-1")))
    after = state.apply(do.Advance(("bandit-1", "ogre-1")))
    assert (after.level, after.xp, after.spent, after.tokens) == (2, ("goblin-1",), ("bandit-1", "ogre-1"), 2)


def test_r140_advancing_repeats_while_it_can_be_paid():
    state = start_loot("ogre-1", xp=["ogre-2", "phantom-1", "goblin-1"]).apply(do.Loot("xp"))
    assert play(state, do.Advance(("goblin-1", "ogre-1")), do.Advance(("ogre-2", "phantom-1"))).level == 3


def test_r141_at_the_last_level_five_xp_buy_a_token_when_there_is_room():
    state = play(start_loot("bandit-1", xp=["goblin-1"], level=4), do.Loot("xp"), do.Advance(("bandit-1", "goblin-1")))
    assert (state.level, state.tokens, state.xp) == (4, 2, ())
    full = play(start_loot("bandit-1", xp=["goblin-1"], level=4, tokens=6), do.Loot("xp"))
    assert (full.phase, full.xp_total) == ("turn", 5)
