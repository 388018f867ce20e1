"""Turns, doors, stairs and tiers."""

import pytest

from odd_solver.game import actions as do
from odd_solver.game import new_game
from odd_solver.tabletop.errors import IllegalStep
from tests.support.tables import (
    enter_room,
    give_dice,
    list_damage,
    make_hero,
    play,
    spell_rolling,
    start_game,
    start_turn,
)


def opened(card, *args, **fields):
    return play(start_turn(*args, closed=1, **fields), do.Open(), do.Reveal(card))


def test_r124_a_turn_costs_two_cards_which_lie_face_up():
    state = start_game().apply(do.Pass(("ogre-1", "goblin-2")))
    assert (state.phase, state.deck, state.discards) == ("turn", 42, ("goblin-2", "ogre-1"))


def test_r124_a_turn_enters_one_room():
    with pytest.raises(IllegalStep, match="R124"):
        opened("ogre-1", doors=["goblin-1"]).apply(do.Enter("goblin-1"))


def test_r125_the_game_starts_with_no_doors_and_exploring_fills_up_to_four():
    assert play(start_game()).legal_actions() == [do.Explore()]
    state = play(start_turn(doors=["ogre"], closed=1), do.Explore())
    assert (state.closed, state.doors, state.deck) == (3, ("ogre-1",), 20 - 2 - 2)


@pytest.mark.parametrize("fields", [{"closed": 4}, {"closed": 1, "deck": 0}])
def test_r125_no_exploring_at_the_limit_or_on_the_stairs(fields):
    with pytest.raises(IllegalStep, match="R125"):
        start_turn(**fields).apply(do.Explore())


def test_r126_a_short_deck_deals_what_it_has_for_nothing():
    state = play(start_turn(deck=2), do.Explore())
    assert (state.phase, state.closed, state.deck, state.stairs) == ("stairs", 2, 0, 0)


def test_r127_a_door_hides_any_card_that_nobody_has_seen():
    state = play(start_turn(make_hero(items=["ogre-1"]), closed=1, discards=["goblin-1"], xp=["wraith-2"]), do.Open())
    cards = {action.card for action in state.legal_actions()}
    assert len(cards) == 41 and not cards & {"ogre-1", "goblin-1", "wraith-2"}
    with pytest.raises(IllegalStep, match="R127"):
        state.apply(do.Reveal("goblin-1"))


def test_r24_fleeing_is_for_a_door_just_opened_and_spares_its_ability():
    state = play(opened("fire-elemental-1"), do.Flee())
    assert (state.phase, state.doors, list_damage(state)) == ("turn", ("fire-elemental-1",), [0])
    with pytest.raises(IllegalStep, match="R24"):
        state.apply(do.Flee())


def test_r128_every_third_token_on_the_stairs_is_a_damage():
    state = play(start_turn(deck=0, closed=3, stairs=2), do.Open(), do.Reveal("ogre-1"), do.Flee(), do.Stay())
    assert (list_damage(state), state.stairs) == ([1], 1)


def test_r129_descending_is_for_the_end_of_a_turn_or_stairs_just_uncovered():
    uncovered = play(opened("ogre-1", deck=2), do.Flee())
    assert uncovered.phase == "turn" and do.Descend() in uncovered.legal_actions()
    at_end = play(opened("ogre-1", deck=0), do.Flee())
    assert at_end.legal_actions() == [do.Descend(), do.Stay()]
    for state in (play(at_end, do.Stay()), start_turn(deck=1)):
        with pytest.raises(IllegalStep, match="R129"):
            state.apply(do.Descend())


def test_r130_time_left_over_goes_on_the_stairs_and_descending_clears_it():
    state = play(opened("ogre-1", deck=1), do.Flee())
    assert (state.deck, state.stairs) == (0, 1)
    below = state.apply(do.Descend())
    assert (below.floor, below.stairs, below.phase, below.due) == (2, 0, "time", 2)


def test_r130_with_no_doors_left_the_party_must_descend():
    state = play(start_turn(deck=0, doors=["ogre-1"], potions=["invisibility"]), do.Sneak("ogre-1"), do.Loot("xp"))
    assert state.legal_actions() == [do.Descend()]


def test_r131_the_new_deck_holds_the_discards_and_doors_but_no_loot():
    party = make_hero("mage", damage=2, items=["ogre"])
    state = start_turn(party, deck=0, closed=1, doors=["goblin"], xp=["wraith"], spent=["bandit"]).apply(do.Descend())
    assert (state.deck, state.door_count, state.discards, list_damage(state)) == (41, 0, (), [2])


def test_r88_the_warrior_heals_on_the_stairs_and_the_rogue_deals_a_door():
    assert list_damage(start_turn(make_hero(damage=3), deck=0).apply(do.Descend())) == [1]
    assert opened("ogre-1", "rogue").apply(do.Flee(deal=True)).closed == 1
    for state in (opened("ogre-1", "rogue", doors=["goblin", "wraith", "bandit"]), opened("ogre-1", "mage")):
        assert do.Flee(deal=True) not in state.legal_actions()


def test_r89_the_boxes_of_the_floors_add_up():
    counts = [len(enter_room("ogre", dungeon="dragons-cave", floor=floor).position.boxes) for floor in (1, 2, 3)]
    assert counts == [7, 8, 9]


def test_r90_the_hall_of_statues_costs_five_on_every_floor():
    assert play(new_game(), do.Explore()).deck == 44 - 9 - 4
    assert start_turn(dungeon="dragons-cave", deck=0).apply(do.Descend()).due == 5 + 2


def test_r93_each_turn_on_the_reef_costs_one_more():
    assert new_game(dungeon="hydras-reef").due == 3


def test_r96_r97_the_maze_has_three_doors_and_exploring_pays_first():
    assert start_turn(dungeon="minotaurs-maze").apply(do.Explore()).closed == 3
    state = play(start_turn(dungeon="minotaurs-maze", floor=2, deck=3), do.Explore())
    assert (state.closed, state.deck, state.stairs) == (2, 0, 0)


def test_r50_invisibility_costs_a_token_and_two_time_and_skips_the_foes_ability():
    party = make_hero("mage", items=["ogre"])
    for card in ("fire-elemental-1", "ice-elemental-1", "wraith-1"):
        state = play(opened(card, party, potions=["invisibility"]), do.Sneak(card))
        assert (state.phase, state.tokens, state.deck) == ("loot", 0, 18)
        assert (list_damage(state), state.heroes[0].items, state.heroes[0].stored) == ([0], ("ogre-1",), ())


def test_r44_only_healing_is_known_at_first():
    assert [potion.id for potion in start_game().potion_types] == ["healing"]
    with pytest.raises(IllegalStep, match="R44"):
        opened("ogre-1").apply(do.Sneak("ogre-1"))


def test_r64_healing_removes_three_at_the_start_of_a_turn_and_else_two():
    assert list_damage(start_turn(make_hero(damage=4)).apply(do.Heal())) == [1]
    assert list_damage(opened("ogre-1", make_hero(damage=4)).apply(do.Heal())) == [2]
    assert list_damage(give_dice(enter_room("ogre", make_hero(damage=4)), "S1").apply(do.Heal())) == [2]


def test_r142_r143_the_tiers():
    tiers = {tier: new_game(tier=tier) for tier in ("novice", "expert", "veteran", "fearless")}
    assert [(state.level, state.tokens) for state in tiers.values()] == [(2, 2), (1, 1), (1, 1), (1, 0)]
    standard = new_game(tier="standard").apply(do.Reveal("ogre-1"))
    assert (standard.xp_total, standard.deck, standard.due) == (4, 43, 7)
    assert spell_rolling(enter_room("ogre", tier="novice")).endswith("H")


def test_a_finished_game_takes_no_action():
    state = play(give_dice(enter_room("ogre", tokens=0), ""), do.Resolve())
    assert state.legal_actions() == []
    with pytest.raises(IllegalStep, match="over"):
        state.apply(do.Explore())
