"""Rules 11 and 12: the end, the score and the expert variant."""

from odd_solver.karak import actions as do
from odd_solver.karak.rules.components import FULL_BAG, LOOT, POINTS
from odd_solver.karak.rules.turn import TURN_CAP
from odd_solver.tabletop.game import OVER
from tests.support.karak_tables import EAST, assert_refused, face_monster, hero, make_state, play, roll, room

SLAYER = hero("wizard", "axe", "axe")
FIVE = {"treasures": 5, "stored": ("spell", "spell", "spell", "weapon", "weapon")}


def slay(*rivals, slayer=SLAYER, **options):
    return play(face_monster("dragon", slayer, rivals=rivals, **options), EAST, roll(6, 6))


def stand_at_chest(player, **options):
    return play(make_state(player, room(1, token="chest"), expert=True, **options), EAST)


def test_11_1_sixteen_or_the_thiefs_fifteen_kills_the_dragon_and_ends_the_game():
    state = play(face_monster("dragon", SLAYER), EAST)
    assert (play(state, roll(4, 5)).ending, play(state, roll(5, 5)).to_move) == (None, OVER)
    assert play(face_monster("dragon", hero("thief", "axe")), EAST, do.Attack(), roll(6, 6)).ending == "dragon"
    assert_refused(slay(), do.End(), "the game is over")


def test_11_2_the_box_holds_thirteen_and_a_half_points():
    assert sum(POINTS.get(LOOT[token], 0) for token in FULL_BAG) == 13.5
    assert slay(slayer=hero("wizard", "axe", "axe", treasures=2)).players[0].points == 3.5


def test_11_3_most_points_win_whoever_kills_the_dragon():
    assert [slay(hero("thief", treasures=count)).winners for count in (1, 2)] == [(0,), (1,)]


def test_11_4_level_rivals_share_the_win():
    state = slay(hero("thief", treasures=2), hero("oracle", treasures=2))
    assert state.winners == (1, 2)
    assert str(state).endswith("The thief and the oracle share the win with 2 points.")


def test_a_game_stops_without_a_winner_at_the_turn_cap():
    state = play(make_state(hero("wizard", treasures=1), number=TURN_CAP), do.End())
    assert (state.ending, state.winners) == ("turn_cap", ())


def test_12_1_treasure_blocks_a_slot():
    state = stand_at_chest(hero("wizard", "key"))
    assert_refused(state, do.Unlock(), "treasure needs a slot")
    assert play(state, do.Unlock("weapon")).players[0].free("weapon") == 1
    no_key_slot = face_monster("skeleton_turnkey", hero("wizard", treasures=1, stored=("key",)), expert=True)
    assert play(no_key_slot, EAST, roll(6, 6)).board[2, 0].items == ("key",)


def test_12_2_six_treasures_win_at_once():
    state = play(stand_at_chest(hero("wizard", "key", **FIVE)), do.Unlock("key"))
    assert (state.ending, state.winners) == ("six_chests", (0,))
    assert (
        play(make_state(hero("wizard", "key", treasures=5), room(1, token="chest")), EAST, do.Unlock()).ending is None
    )


def test_12_3_the_player_picks_the_slot_and_leaves_what_was_in_it():
    state = stand_at_chest(hero("wizard", "key", "axe", treasures=1, stored=("weapon",)))
    unlocks = {action for action in state.legal_actions() if isinstance(action, do.Unlock)}
    assert unlocks == {do.Unlock("weapon", "axe"), do.Unlock("spell"), do.Unlock("key")}
    after = play(state, do.Unlock("weapon", "axe"))
    assert (after.players[0].stored, after.board[1, 0].items) == (("weapon", "weapon"), ("axe",))


def test_12_3_the_fallen_give_a_chest_and_the_dragon_is_only_scored():
    swordsman = hero("swordsman", "axe", treasures=5, stored=("spell", "spell", "spell", "weapon", "key"))
    assert play(face_monster("fallen", swordsman, expert=True), EAST, roll(6, 6)).ending == "six_chests"
    state = slay(hero("thief", **FIVE), expert=True)
    assert (state.players[0].stored, state.ending, state.winners) == ((), "dragon", (1,))
