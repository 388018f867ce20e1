"""Terms, the setup and the variants."""

from collections import Counter
from random import Random

import pytest

from odd_solver.boss_monster import Build, Cast, Draw, Pass, Use, baseline, new_game
from odd_solver.boss_monster.rules import cards
from odd_solver.boss_monster.rules.cards import BOSSES, HEROES, KIND_OF, ROOMS, sum_worth
from odd_solver.boss_monster.rules.dungeon import compute_total_damage, count_treasure
from odd_solver.tabletop.errors import BadRequest, IllegalStep
from odd_solver.tabletop.match import steps
from tests.support.boss_monster_tables import (
    PLAIN,
    choose,
    deal,
    declare,
    list_hand,
    list_offered_cards,
    list_tasks,
    list_top_rooms,
    make_adventure,
    make_table,
    pass_to_end_of_turn,
    pass_to_next_task,
    play,
)

ROOMS_A = ["specters-sanctum", "open-grave", "ligers-den", "golem-factory", "dark-altar"]
ROOMS_B = ["dark-laboratory", "open-grave", "ligers-den", "golem-factory", "dark-altar"]


@pytest.fixture
def dealt():
    """Robobo in seat 0 and Draculord in seat 1 hold their seven cards."""
    start = new_game(2, bosses=["robobo", "draculord"])
    return declare(start, *ROOMS_A, "jeopardy", "freeze", *ROOMS_B, "jeopardy", "freeze")


@pytest.fixture
def discarded(dealt):
    return declare(dealt, *[choose(card=card) for card in ("open-grave", "freeze") * 2])


def test_the_box_holds_155_cards():
    assert (len(BOSSES), len(cards.ROOM_DECK), len(cards.SPELL_DECK), len(HEROES)) == (8, 75, 31, 41)
    assert sum(ROOMS[room].advanced for room in cards.ROOM_DECK) == 16


@pytest.mark.parametrize("players", [1, 5])
def test_two_to_four_play(players):
    with pytest.raises(BadRequest, match="2 to 4 players"):
        new_game(players)


def test_play_goes_by_descending_xp():
    assert len({boss.xp for boss in BOSSES.values()}) == 8
    assert new_game(4, bosses=["Gorgona", "King Croak", "Robobo", "Draculord"]).order == (3, 1, 0, 2)


def test_only_the_top_of_a_stack_counts():
    player = make_table({"dungeon": [["dark-altar", "neanderthal-cave"]]}).players[0]
    assert (compute_total_damage(player), count_treasure(player, "fighter")) == (1, 0)


def test_a_boss_adds_one_icon_and_no_damage():
    player = make_table({}).players[0]
    assert (compute_total_damage(player), count_treasure(player, "cleric"), count_treasure(player, "mage")) == (0, 1, 0)


def test_an_epic_hero_counts_twice_dead_or_alive():
    state = pass_to_end_of_turn(
        make_adventure({"dungeon": [{"rooms": PLAIN, "bonus": 11}], "queue": ["hya", "antonius", "nick"]}, late=True)
    )
    assert (sum_worth(state.players[0].souls), sum_worth(state.players[0].wounds)) == (3, 2)


def test_a_view_hides_faces_but_not_numbers_or_places():
    state = declare(
        make_table({"hand": ["open-grave", "dark-altar", "fear"], "souls": ["nick"]}, discards=["freeze"]),
        Build("dark-altar"),
    )
    seen = state.view(1)
    seen.validate()
    assert list_hand(seen) == ["unknown-room", "unknown-spell"]
    assert seen.players[0].dungeon[0].face_down == "unknown-room"
    assert (list_hand(seen, 1), seen.discards, seen.players[0].souls) == (["jeopardy"], ("freeze",), ("nick",))
    assert seen.room_deck == cards.ROOM_DECK


@pytest.mark.parametrize(("players", "ordinary", "epic"), [(2, 13, 8), (3, 17, 12), (4, 25, 16)])
def test_the_hero_decks_fit_the_number_of_players(players, ordinary, epic):
    assert Counter(HEROES[hero].epic for hero in new_game(players).hero_deck) == {False: ordinary, True: epic}


def test_epic_heroes_follow_the_ordinary_ones_within_one_reveal():
    gone = [hero for hero in cards.list_heroes(2, False) if not HEROES[hero].epic and hero != "nick"]
    state = pass_to_end_of_turn(make_adventure(removed=gone))
    with pytest.raises(IllegalStep, match="ordinary heroes come to town before any epic"):
        state.apply(Draw("hya"))
    assert declare(state, "nick", "hya").town == ("nick", "hya")


def test_each_player_is_dealt_a_boss_that_no_other_has():
    state = new_game(2).apply(Draw("xyzax"))
    assert {action.card for action in state.legal_actions()} == set(BOSSES) - {"xyzax"}
    assert [player.boss for player in state.apply(Draw("gorgona")).players] == ["xyzax", "gorgona"]


def test_each_draws_five_rooms_and_two_spells_then_discards_any_two(dealt, discarded):
    assert all(Counter(map(KIND_OF.get, player.hand)) == {"room": 5, "spell": 2} for player in dealt.players)
    assert len(list_offered_cards(dealt)) == 7
    assert [len(player.hand) for player in discarded.players] == [5, 5]
    assert discarded.discards == ("freeze", "freeze", "open-grave", "open-grave")


def test_first_rooms_are_ordinary_and_their_effects_go_by_xp(discarded):
    assert discarded.to_move == 1
    with pytest.raises(IllegalStep, match="advanced room must cover"):
        discarded.apply(Build("ligers-den"))
    placed = discarded.apply(Build("specters-sanctum"))
    assert list_top_rooms(placed, 1) == [None]
    revealed = placed.apply(Build("dark-laboratory"))
    assert (list_top_rooms(revealed, 0), list_top_rooms(revealed, 1)) == (["dark-laboratory"], ["specters-sanctum"])
    assert list_tasks(revealed)[:2] == [("haunt-rival", 1), ("draw-spell", 0)]


def test_nothing_is_cast_or_activated_during_the_setup():
    for seed in range(5):
        for _, state in steps(new_game(3), [baseline] * 3, seed):
            if state.turn:
                break
            assert not any(isinstance(action, Cast | Use) for action in state.legal_actions())


def test_the_first_room_is_optional(discarded):
    state = declare(discarded, Pass(), Pass())
    assert (state.turn, list_top_rooms(state, 0), list_top_rooms(state, 1)) == (1, [], [])


def test_i_choose_you_offers_two_bosses_each():
    state = declare(new_game(2, variants=["I Choose You"]), "xyzax", "robobo", "gorgona", "seducia")
    assert list_offered_cards(state) == ["robobo", "xyzax"]
    state = declare(state, choose(card="robobo"), choose(card="seducia"))
    assert ([player.boss for player in state.players], state.order) == (["robobo", "seducia"], (1, 0))


def test_machinations_offers_a_card_to_whoever_gained_no_soul():
    me = {"dungeon": ["neanderthal-cave"], "queue": ["the-fool"]}
    state = pass_to_next_task(make_adventure(me, variants=["machinations"]))
    assert (list_tasks(state), state.legal_actions()[0]) == ([("machinate", 1)], Pass())
    assert list_hand(play(state, choose(pile="spell"), "fear"), 1) == ["fear", "jeopardy"]
    assert pass_to_next_task(make_adventure(me)).phase == "start"


@pytest.mark.parametrize(("players", "dropped"), [(2, 4), (3, 4), (4, 8)])
def test_hard_mode_drops_the_heroes_of_health_four(players, dropped):
    missing = set(new_game(players).hero_deck) - set(new_game(players, variants=["hard-mode"]).hero_deck)
    assert [HEROES[hero].health for hero in missing] == [4] * dropped


def test_chance_draws_each_copy_alike():
    state = new_game(2, bosses=["xyzax", "robobo"])
    rng = Random(1)
    drawn = Counter(ROOMS[state.sample(rng).card].advanced for _ in range(3000))
    assert drawn[True] / 3000 == pytest.approx(16 / 75, abs=0.025)
    with pytest.raises(IllegalStep, match="nothing is to be drawn"):
        deal(state).sample(rng)
