"""The boss fight."""

import pytest

from odd_solver.game import actions as do
from odd_solver.tabletop.errors import IllegalStep
from tests.support.tables import (
    give_dice,
    list_damage,
    make_hero,
    place,
    play,
    spell_pool,
    spell_rolling,
    start_game,
    start_turn,
    use,
)

DRAGON_ARMOR = (place(0, "A5"), place(1, "A5"))


def fight(dungeon="dragons-cave", heroes="warrior", boss_damage=0, **fields):
    return start_game(heroes, dungeon, boss_damage=boss_damage, **{"tokens": 6, **fields})


def test_r98_r104_the_last_stairs_lead_to_the_boss_without_the_stored_dice():
    party = make_hero(damage=3, stored=["H"])
    state = start_turn(party, floor=3, deck=0, level=4, potions=["invisibility"]).apply(do.Descend())
    assert (state.boss_damage, list_damage(state), state.heroes[0].stored) == (0, [1], ())
    assert state.legal_actions() == [do.Gather(), do.Heal()] and spell_rolling(state) == "S S S S A A M H H"


def test_r82_no_feat_works_against_the_boss():
    with pytest.raises(IllegalStep, match="R82"):
        fight(heroes="rogue").apply(do.Feat(gamble=0))


def test_r98_r100_r102_each_round_is_fresh_takes_no_time_and_keeps_its_hits():
    state = give_dice(fight(heroes=make_hero("paladin", skills=["dexterity"])), "A5 A5 A1")
    after = play(state, do.Resolve((use("dexterity", "A1", get="A6"), *DRAGON_ARMOR, place(2, "A6"))), do.Heal())
    assert (after.phase, after.boss_damage, after.deck, after.position.used) == ("prepare", 1, state.deck, ())


def test_r99_the_floors_no_longer_count():
    state = fight("lichs-tomb")
    assert len(state.position.boxes) == 6 and "S2" in spell_pool(play(state, do.Gather(), "S2 S2 S2 S2 A2 A2 M2"))


@pytest.mark.parametrize(("tokens", "ending"), [(2, "lost"), (3, "won")])
def test_r101_the_last_hit_counts_only_for_a_party_that_survives(tokens, ending):
    state = play(
        give_dice(fight(boss_damage=5, tokens=tokens), "A5 A5 A6"), do.Resolve((*DRAGON_ARMOR, place(2, "A6")))
    )
    while state.phase == "rescue":
        state = state.apply(do.Heal())
    assert (state.phase, state.won) == (ending, ending == "won")


@pytest.mark.parametrize(("early", "left"), [(False, 2), (True, 1)])
def test_r103_healing_as_a_round_starts(early, left):
    assert list_damage(fight(heroes=make_hero(damage=4), rules={"boss_round_is_turn": early}).apply(do.Heal())) == [
        left
    ]


@pytest.mark.parametrize(("works", "taken"), [(True, 10), (False, 11)])
def test_r62_shield_aura_against_a_boss(works, taken):
    assert list_damage(
        give_dice(fight(heroes="mage", rules={"shield_aura_on_boss": works}), "").apply(do.Resolve())
    ) == [taken]


def test_r105_r106_the_dragon_and_the_yeti():
    with pytest.raises(IllegalStep, match="R105"):
        play(give_dice(fight(), "A5 A5 H6"), *DRAGON_ARMOR, place(2, "H6"))
    assert spell_pool(play(fight("yetis-cavern"), do.Gather(), "S1 S1 S1 S2 A1 A1 M1")) == "S2"


def test_r107_r108_the_hydra_heals_before_the_hits():
    state = give_dice(fight("hydras-reef", "paladin", boss_damage=1), "S6 S6 S1")
    assert play(state, do.Resolve((place(0, "S6 S6 S1"),)), do.Heal()).boss_damage == 1


def test_r109_r110_a_skull_of_the_lich_takes_two_dice_and_returns_the_first():
    state = give_dice(fight("lichs-tomb"), "S3 S4").apply(place(0, "S3"))
    assert not state.position.covered[0] and state.in_supply("S") == 7
    assert state.apply(place(0, "S4")).position.covered[0]


def test_r111_the_minotaurs_box_grows():
    assert [fight("minotaurs-maze", boss_damage=n).position.boxes[0].value for n in (0, 3, 5)] == [12, 12, 20]
