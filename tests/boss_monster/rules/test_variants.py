"""Unlimited lives, the mulligan, the setup that keeps seven cards, and The Crushinator as its FAQ reads it."""

import pytest

from odd_solver.boss_monster import Choose, Draw, Pass, Target, advise, baseline, new_game
from odd_solver.boss_monster.rules.cards import KIND_OF
from odd_solver.tabletop.match import play_out
from tests.support.boss_monster_tables import (
    CAVE,
    PLAIN,
    assert_refused,
    cast,
    deal,
    list_damage,
    list_hand,
    list_tasks,
    make_adventure,
    make_table,
    pass_to_end_of_turn,
    play,
    use,
)


def test_with_unlimited_lives_neither_wounds_nor_souls_end_the_game():
    state = pass_to_end_of_turn(make_table({"souls": 10}, {"wounds": 5}, variants=["unlimited-lives"]))
    assert (state.winner, state.order) == (None, (0, 1))


@pytest.mark.parametrize(("rival_souls", "winner"), [(6, 0), (7, 1), (8, 1)])
def test_with_unlimited_lives_the_best_score_wins_once_the_heroes_have_run_out(rival_souls, winner):
    me = {"souls": 12, "wounds": 5, "queue": ["hya"], "barred": True}
    state = make_adventure(me, {"souls": rival_souls}, removed=[10 - rival_souls], variants=["unlimited-lives"])
    assert pass_to_end_of_turn(state).winner == winner


def test_a_game_with_unlimited_lives_lasts_as_long_as_the_hero_decks():
    end = play_out(new_game(variants=["unlimited-lives"]), [baseline] * 2, 1)
    assert (end.turn, end.hero_deck, len(end.order)) == (11, (), 2)


def test_with_unlimited_lives_the_advisor_does_not_fear_a_fifth_wound():
    me = {"dungeon": [CAVE], "wounds": 4, "queue": ["johnny"]}
    assert advise(make_table(me, variants=["unlimited-lives"]))[0].value > -20 == advise(make_table(me))[0].value


def deal_opening(rooms):
    state = new_game(bosses=["draculord", "robobo"], variants=["mulligan"])
    for card in [*rooms, "fear", "freeze", "open-grave", "dark-laboratory", "golem-factory", "jackpot-stash", PLAIN]:
        state = state.apply(Draw(card))
    return state.apply(Draw("assassin")).apply(Draw("assassin"))


@pytest.mark.parametrize(
    ("rooms", "allowed"),
    [
        (["ligers-den", "ligers-den", "beast-menagerie", "vampire-bordello", "dark-altar"], True),
        ([CAVE, CAVE, PLAIN, "beast-menagerie", "dark-altar"], True),
        ([CAVE, CAVE, "goblin-armory", "ligers-den", "dark-altar"], False),
    ],
)
def test_a_mulligan_needs_four_advanced_rooms_or_four_with_one_treasure(rooms, allowed):
    assert (list_tasks(deal_opening(rooms))[0] == ("mulligan", 0)) == allowed


def test_a_mulligan_shuffles_the_hand_back_once():
    offered = deal_opening([CAVE, CAVE, CAVE, "beast-menagerie", "dark-altar"])
    assert list_hand(offered.apply(Pass())) == list_hand(offered)
    state = offered.apply(Choose(Target()))
    assert (state.room_deck.count(CAVE), state.discards) == (3, ())
    for card in list_hand(offered):
        if KIND_OF[card] == "room":
            state = state.apply(Draw(card))
    state = deal(state)
    state.validate()
    assert (len(list_hand(state)), list_tasks(state)[0]) == (7, ("discard-card", 0))


def test_keep_seven_starts_the_discards_with_random_cards():
    state = deal(new_game(variants=["keep-seven"]))
    assert sorted(map(KIND_OF.get, state.discards)) == ["room"] * 4 + ["spell"] * 2
    assert ([len(player.hand) for player in state.players], state.agenda[0].step) == ([7, 7], "first-room")


CRUSHING = {"dungeon": [["the-crushinator", "jackpot-stash"], CAVE, PLAIN, PLAIN], "hand": ["cave-in"]}


def test_the_crushinator_usually_works_once_and_boosts_itself():
    state = play(make_adventure(CRUSHING), use(0, 0, 3))
    assert list_damage(state) == [4, 5, 2]
    assert_refused(state, use(0, 0, 2), "once")


def test_by_the_faq_the_crushinator_works_again_and_boosts_only_other_rooms():
    state = play(make_adventure(CRUSHING, variants=["crushinator-faq"]), use(0, 0, 3), use(0, 0, 2))
    assert list_damage(state) == [2, 7]
    assert list_damage(pass_to_end_of_turn(state)) == [2, 3]
    assert list_damage(play(state, cast("cave-in", 0, 0))) == [5, 7]
