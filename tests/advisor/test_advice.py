"""`advise`: what it returns, what it can see, and choices that any good player would make."""

from random import Random

import pytest

from benchmarks import game_random
from odd_solver.advisor import POLICIES, advise
from odd_solver.advisor.policies import make_evaluator
from odd_solver.game import actions as do
from odd_solver.game import new_game
from odd_solver.rules.dice import parse_dice
from odd_solver.rules.outcome import Outcome
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.game import CHANCE, OVER
from odd_solver.tabletop.match import steps
from tests.support.tables import OWN_CARDS, enter_room, give_dice, make_hero, play, start_game, start_loot, start_turn

CAVE = {"dungeon": "dragons-cave"}
QUICK = {"samples": 4, "nodes": 2000, "time_limit": None}


def get_best(state):
    return advise(state, time_limit=None)[0].action


def test_each_kind_of_decision_gets_legal_ranked_actions_with_reasons():
    phases = set()
    for index in range(0, 70, 3):
        rng = Random(index)
        start = game_random.draw_start(index, rng)
        policy = POLICIES["random" if index % 2 else "greedy"]
        for _, state in steps(start, [policy], index):
            if state.to_move not in (CHANCE, OVER) and (
                (state.phase, state.at_boss) not in phases or rng.random() < 0.03
            ):
                phases.add((state.phase, state.at_boss))
                ranked = advise(state, 50, **QUICK)
                values = [advice.value for advice in ranked]
                assert values == sorted(values, reverse=True) and 0 <= values[-1] <= values[0] <= 1
                assert all(advice.reason and state.apply(advice.action) != state for advice in ranked)
                assert state.phase == "dice" or {advice.action for advice in ranked} == set(state.legal_actions())
    on_floors = {"turn", "opened", "drain", "prepare", "keep", "dice", "store", "assign", "rescue", "loot", "level"}
    assert {phase for phase, at_boss in phases if not at_boss} == on_floors | {"stairs"}
    assert {phase for phase, at_boss in phases if at_boss} == {"prepare", "dice", "assign", "rescue"}


def test_r127_advice_is_the_same_however_the_hidden_cards_lie():
    def at_a_door(shuffle):
        state = new_game("mage")
        table = game_random.RealTable(state, Random(1))
        seen_later = {*range(7), 11, 12}  # The discards. Cards 7 to 10 become the closed doors.
        hidden = [card for place, card in enumerate(table.deck) if place not in seen_later]
        Random(shuffle).shuffle(hidden)
        table.deck = [card if place in seen_later else hidden.pop() for place, card in enumerate(table.deck)]
        while not (state.closed and state.phase == "turn"):
            action = table.draw_chance(state) if state.to_move == CHANCE else do.Explore()
            before, state = state, state.apply(action)
            table.follow(before, action, state)
        return tuple(table.closed), tuple(advise(state, time_limit=None))

    doors, advice = zip(*map(at_a_door, range(4)), strict=True)
    assert len(set(doors)) == 4 and len(set(advice)) == 1


def test_it_flees_from_likely_death_and_takes_an_easy_room():
    def opened(card, party, **fields):
        return play(start_turn(party, **CAVE, closed=3, **fields), do.Open(), do.Reveal(card))

    doomed = opened("ogre-1", make_hero("mage", damage=3), tokens=0)
    assert get_best(doomed) == do.Flee() and "fatal" in advise(doomed)[-1].reason
    assert get_best(opened("locked-door-1", "warrior")) == do.Enter("locked-door-1", 1)


def test_it_heals_when_three_beats_two_and_otherwise_waits():
    assert get_best(start_turn(make_hero("rogue", damage=4), **CAVE, closed=3, tokens=2)) == do.Heal()
    ranked = advise(start_turn(make_hero("rogue", damage=2), **CAVE, closed=3))
    assert ranked[0].action != do.Heal() and any("It can wait" in advice.reason for advice in ranked)


def test_it_keeps_the_die_that_the_curse_does_not_discard():
    state = play(enter_room("cave-in", "archer", "lichs-tomb", 1, floor=2, level=3), do.Feat(gamble=0), "H2 H1")
    assert get_best(state) == do.Keep(parse_dice("H1"))


def test_it_leaves_before_the_stairs_kill():
    state = start_turn(make_hero("mage", damage=4), **CAVE, deck=0, closed=2, stairs=1, tokens=0).but(stage="stairs")
    assert [(advice.action, advice.value > 0) for advice in advise(state)] == [(do.Descend(), True), (do.Stay(), False)]


def test_time_is_priced_by_the_table():
    def price_of_time(**fields):
        state = give_dice(enter_room("goblin", make_hero("rogue", damage=4), **CAVE, tokens=0, **fields), "S1")
        losing = make_evaluator(state).make_objective(state)
        return (losing(Outcome(time=1)) - losing(Outcome())) / (1 - losing(Outcome()))

    # The share of the winning chance that one time takes: little while the deck lasts, and all on full stairs.
    assert 0 <= price_of_time(deck=20) < 0.2 and price_of_time(deck=0, stairs=2) == pytest.approx(1)


def test_a_potion_is_drunk_to_survive_but_not_for_a_scratch():
    def tokens_after(card, option, wounds, dice):
        state = give_dice(
            enter_room(card, make_hero(damage=wounds), option=option, potions=["heroism"], tokens=1), dice
        )
        after = play(state, get_best(state))
        return after.phase, after.tokens

    assert tokens_after("boulder", 1, 5, "A1 A1 A2") == ("loot", 0)
    assert tokens_after("goblin", None, 0, "S4 S3 S5 A4 A1") == ("loot", 1)


def test_an_item_beats_xp_while_a_slot_is_free():
    assert get_best(start_loot("ogre-1", dungeon="dragons-cave", level=2)).kind != "xp"


def test_at_the_boss_it_goes_for_the_win_and_not_for_the_least_damage():
    state = give_dice(start_game("paladin", "dragons-cave", boss_damage=5, tokens=1), "A5 A5 S6 S6 S5")
    (advice, *_) = advise(state)
    after = state.apply(advice.action)
    assert advice.value == pytest.approx(1) and (after if after.won else after.apply(do.Heal())).won


@pytest.mark.parametrize(("early", "action"), [(False, do.Gather()), (True, do.Heal())])
def test_r103_it_heals_before_a_boss_round_only_if_that_removes_more(early, action):
    party = make_hero("paladin", damage=4, items=["goblin-1", "goblin-2", "bandit-1", "bandit-2", "wraith-1"])
    state = start_game(party, "minotaurs-maze", boss_damage=4, level=3, tokens=2, rules={"boss_round_is_turn": early})
    assert get_best(state) == action


def test_a_hero_who_is_set_up_dying_before_a_boss_round_is_healed():
    assert get_best(start_game("mage", boss_damage=0, tokens=3).with_hero(0, damage=8)) == do.Heal()


def test_it_wins_with_cards_that_it_has_never_seen():
    start = new_game(make_hero("monk", skills=["smite"]), "cellar", cards=OWN_CARDS)
    *_, (_, final) = steps(start, [POLICIES["advisor"]], 1)
    assert final.won


@pytest.mark.parametrize("options", [{"top": 0}, {"samples": 0}, {"nodes": 1.5}, {"time_limit": -1}, {"top": True}])
def test_bad_limits_are_refused(options):
    with pytest.raises(BadRequest, match=next(iter(options))):
        advise(start_turn(), **options)


def test_there_is_no_advice_for_chance():
    with pytest.raises(BadRequest, match="nothing to decide"):
        advise(new_game())
