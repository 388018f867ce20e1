"""What changes with a partner."""

import pytest

from odd_solver.game import actions as do
from odd_solver.tabletop.errors import IllegalStep
from tests.support.tables import (
    count_losses,
    enter_room,
    give_dice,
    list_damage,
    make_hero,
    place,
    play,
    spell_pool,
    spell_rolling,
    start_loot,
    trade,
    use,
)

PAIR = ["warrior", "mage"]


def test_r112_the_heroes_use_their_other_sides_and_hold_their_own_loot():
    assert spell_rolling(enter_room("ogre", PAIR)) == "S S S A pA pM pM pM"
    state = start_loot("goblin-2", PAIR).apply(do.Loot("item", seat=1))
    assert [state.kit(seat).stats.strength for seat in (0, 1)] == [3, 1]
    with pytest.raises(IllegalStep, match="no partner"):
        start_loot("goblin-2").apply(do.Loot("item", seat=1))


def test_r113_r114_r116_skills_are_paid_alone_but_trades_and_wide_boxes_are_shared():
    state = give_dice(enter_room("ogre", [make_hero(skills=["crushing blow"]), "mage"]), "S3 pS4 A2 pM5")
    with pytest.raises(IllegalStep, match="R113"):
        state.apply(use("crushing-blow", "pS4", get="S6"))
    state = play(state, trade("A2 pM5", "pH2"), place(0, "S3 pS4"))
    assert spell_pool(state) == "pH2" and state.position.covered[0]


def test_r115_the_party_shares_out_one_bonus():
    state = enter_room("ogre", PAIR, level=4)
    hands = [spell_rolling(state.apply(action)).split() for action in state.legal_actions()]
    assert [(hand.count("H"), hand.count("pH")) for hand in hands] == [(2, 0), (1, 1), (0, 2)]


def test_r117_r118_damage_is_split_and_the_party_assigns_the_odd_point():
    state = give_dice(enter_room("goblin", PAIR), "S4 S3").apply(do.Resolve((place(0, "S4"), place(1, "S3"))))
    assert (state.phase, list_damage(state)) == ("assign", [1, 1])
    assert list_damage(state.apply(do.Assign(1))) == [1, 2]
    assert list_damage(enter_room("fire-elemental", PAIR).apply(do.Assign(0))) == [1, 0]


def test_r117_one_death_loses_the_game():
    state = give_dice(enter_room("goblin", ["warrior", make_hero("mage", damage=1)], tokens=0), "")
    assert state.position.scene.health == (4, 2) and state.apply(do.Resolve()).phase == "lost"


def test_r83_a_hero_with_a_partner_stores_one_die():
    assert give_dice(enter_room("goblin", PAIR), "").apply(do.Resolve()).heroes[0].stored == ("H",)


def test_r119_one_feat_is_settled_before_the_other_is_decided():
    state = play(enter_room("ogre", ["rogue", "archer"]), do.Feat(1, gamble=0), "pH3 pH3")
    assert spell_pool(state) == "pH3" and state.legal_actions() == [do.Gather(), do.Feat(0, gamble=0)]


def test_r120_the_partner_skills():
    state = give_dice(enter_room("goblin", PAIR), "")
    assert spell_pool(state.apply(use("power-transfer", get="S1", by="partner"))) == "S1"
    assert count_losses(state, use("fearless-charge")) == (4, 1)
