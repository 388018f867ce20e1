"""The networks and the fast game agree with the real game and with the kernel."""

import itertools
from pathlib import Path
from statistics import fmean

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from odd_solver import load_cards
from odd_solver.advisor.boss_evaluator import BossEvaluator
from odd_solver.advisor.floor_evaluator import FloorEvaluator
from odd_solver.advisor.forecast import PendingGamble, build_sampling_position, predict_outcomes
from odd_solver.advisor.model import play as fast_game
from odd_solver.advisor.model.boss import estimate_boss_fights
from odd_solver.advisor.model.loot import list_looted_games
from odd_solver.advisor.model.rooms import weigh_rooms
from odd_solver.advisor.model.settings import sort_deck
from odd_solver.advisor.model.tables import read_games, read_turns
from odd_solver.advisor.model.turns import TOKENS, Outcomes, apply_consequences
from odd_solver.advisor.policies import make_evaluator
from odd_solver.advisor.value import evaluate_tables, get_model, predict_strengths
from odd_solver.advisor.weights import WEIGHTS_FILE, load_networks, save_networks
from odd_solver.game import actions as do
from odd_solver.game import new_game, phases
from odd_solver.game.encounter import suffer_consequences
from odd_solver.game.table import Room
from odd_solver.rules.aftermath import compute_aftermath
from odd_solver.rules.cards import Gamble
from odd_solver.rules.outcome import Outcome
from odd_solver.tabletop.errors import BadFile
from odd_solver.tabletop.limits import Limit
from tests.support.tables import enter_room, give_dice, make_hero, play, start_loot, start_turn

CALIANA = load_cards(Path(__file__).parents[2] / "examples/caliana.toml")
ITEMS = ["ogre-1", "ogre-2", "phantom-2", "goblin-1", "bandit-2"]


def foresee(state, damage, time, tokens=0):
    return apply_consequences(read_turns(get_model(state), [state]), Outcomes(*np.array([[damage], [time], [tokens]])))


def read_game(state):
    return read_games(get_model(state), [state])


def assert_same_game(fast, state):
    real = read_game(state)
    assert np.allclose(fast.turns, real.turns, atol=1e-4) and np.array_equal(fast.places, real.places)
    assert np.allclose(fast.party_inputs, real.party_inputs, atol=1e-3)


@pytest.mark.parametrize("key", ["inputs.ability", "inputs.encounter", "inputs.party", "inputs.turn"])
def test_weights_whose_inputs_are_in_another_order_are_refused(key, tmp_path):
    with np.load(WEIGHTS_FILE) as file:
        np.savez(tmp_path / "weights.npz", **{**file, key: file[key][::-1]})
    with pytest.raises(BadFile, match="fitted again"):
        load_networks(tmp_path / "weights.npz")


def test_saved_weights_hold_the_same_arrays_and_no_others(tmp_path):
    save_networks(load_networks(WEIGHTS_FILE), tmp_path / "weights.npz")
    with np.load(WEIGHTS_FILE) as shipped, np.load(tmp_path / "weights.npz") as saved:
        assert sorted(saved) == sorted(shipped)
        assert all(np.array_equal(saved[key], shipped[key]) for key in shipped)


@given(
    name=st.sampled_from(["mage", "warrior", "caliana"]),
    talents=st.sampled_from([[], ["first-aid"], ["durability", "first-aid"]]),
    figures=st.tuples(*(st.integers(0, most) for most in (4, 4, 1, 4, 7, 9))),
)
@example("caliana", [], (0, 2, 0, 0, 1, 3))
def test_the_foreseen_consequences_are_those_that_the_game_plays(name, talents, figures):
    wounds, tokens, drunk, deck, damage, time = figures
    party = make_hero(name, damage=0 if name == "caliana" else wounds, talents=talents)
    state = new_game(party, deck=deck, tokens=tokens + drunk, closed=2, cards=CALIANA).but(stage="end")
    foreseen = foresee(state, damage, time, drunk)
    played = play(phases.settle(suffer_consequences(state.but(room=Room("ogre-1")), Outcome(damage, time, drunk))))
    while played.phase == "rescue":
        played = play(played, do.Heal())
    assert (foreseen[TOKENS] < 0) == (played.stage == "lost")
    assert played.stage == "lost" or np.array_equal(foreseen, foresee(played, 0, 0))


@given(st.tuples(*(st.integers(0, most) for most in (2, 3, 2, 2, 6, 9))))
def test_two_heroes_are_foreseen_to_die_only_if_no_split_saves_them(figures):
    first, second, tokens, stairs, damage, time = figures
    party = [make_hero("mage", damage=first), make_hero("warrior", damage=second)]
    state = enter_room("goblin", party, deck=0, stairs=stairs, tokens=tokens)
    is_fatal = compute_aftermath(state.position.scene, Outcome(damage, time)).death
    assert (foresee(state, damage, time)[TOKENS] < 0) == is_fatal


@pytest.mark.parametrize("heroes", ["warrior", "aquamancer", ["mage", "paladin"]])
@pytest.mark.parametrize("dungeon", ["dragons-cave", "minotaurs-maze"])
@pytest.mark.parametrize("floor", [1, 2, 3])
def test_the_fast_game_explores_and_descends_as_the_real_one_does(heroes, dungeon, floor):
    state = start_turn(heroes, dungeon, deck=5, floor=floor, closed=1, doors=["ogre"]).with_hero(0, damage=2)
    model, explored = get_model(state), phases.apply_action(state, do.Explore())
    assert_same_game(fast_game.explore(model.settings, read_game(state)), explored)
    at_stairs = state.but(deck=0, unseen_discards=state.unseen_discards + 5)
    assert_same_game(fast_game.descend(model, read_game(at_stairs)), phases.apply_action(at_stairs, do.Descend()))


@pytest.mark.parametrize("card", ["goblin-2", "skeleton-1", "ogre-2"])
@pytest.mark.parametrize(
    "heroes",
    [
        make_hero(skills=["dodge"]),
        make_hero(items=["bandit-1"], skills=["cleave", "haste"]),
        make_hero(items=["bandit-1"], skills=["cleave", "haste"], talents=["durability"]),
        [make_hero("mage", items=["bandit-1"]), make_hero("rogue", skills=["valor"])],
    ],
)
def test_the_fast_game_has_the_real_choices_of_loot(card, heroes):
    state = start_loot(card, heroes)
    index = [each.id for each in sort_deck(state.cards)].index(card)
    _, looted = list_looted_games(get_model(state), read_game(state), np.array([index]))
    real = [read_game(phases.apply_action(state, action)) for action in phases.list_choices(state, "loot")]
    assert sorted(map(bytes, looted.places)) == sorted(bytes(each.places[0]) for each in real)
    for places, inputs in zip(looted.places, looted.party_inputs, strict=True):
        (same,) = (each for each in real if np.array_equal(each.places[0], places))
        assert np.allclose(inputs, same.party_inputs[0], atol=1e-3)


@pytest.mark.parametrize("dungeon", ["dragons-cave", "hydras-reef", "minotaurs-maze"])
def test_the_fast_boss_fight_is_near_the_real_one(dungeon):
    party = make_hero("warrior", items=ITEMS, skills=["crushing fist", "dodge", "accuracy"])
    states = [new_game(party, dungeon, level=4, boss_damage=0, tokens=tokens) for tokens in (0, 3, 6)]
    fast = estimate_boss_fights(get_model(states[0]), read_games(get_model(states[0]), states))
    real = [BossEvaluator(Limit(), 60, 0).evaluate(state) for state in states]
    assert np.abs(fast - real).mean() < 0.15 and fast[0] < fast[1] < fast[2]


def test_a_worse_outcome_never_costs_less():
    state = give_dice(enter_room("beetle", "archer", "yetis-cavern", deck=4, potions=["mana"], tokens=2), "S1")
    losing = make_evaluator(state).make_objective(state)
    costs = {each: losing(each) for each in itertools.starmap(Outcome, itertools.product(*map(range, (4, 9, 3, 2))))}
    assert all(costs[a] <= costs[b] for a in costs for b in costs if a.no_worse_than(b))


def test_a_failed_gamble_is_forecast_with_poorer_dice():
    table = phases.apply_action(enter_room("ogre", "rogue", "yetis-cavern"), do.Feat(gamble=0))
    model, position = get_model(table), build_sampling_position(table, tokens=0)
    pending = PendingGamble(0, Gamble(dice=1, time_on_one=100), 1)
    outcomes, chances = predict_outcomes(model.networks, position, ((1, 4, 2, 0),), pending)
    failed = outcomes.time >= 100
    assert chances[failed].sum() == pytest.approx(1 / 6)
    on_success, on_failure = (np.average(outcomes.damage[each], weights=chances[each]) for each in (~failed, failed))
    assert on_failure > on_success + 0.2

    cards = np.array([[card.id for card in sort_deck(None)].index(table.here.card)])
    games = read_games(model, [start_turn("rogue", "yetis-cavern", doors=[table.here.card])])
    (by_damage,) = weigh_rooms(model, games, cards, noise=0).ways.chances.sum(2)
    on_success, on_failure = by_damage @ np.arange(by_damage.shape[1]) / by_damage.sum(1)
    assert on_failure > on_success + 0.2


def test_better_cards_are_stronger_and_more_likely_to_win():
    bare, armed = (
        start_turn(party, "dragons-cave", level=3, floor=3).but(stage="end")
        for party in (make_hero("rogue"), make_hero("rogue", items=ITEMS, skills=["valor", "crushing fist"]))
    )
    weak, strong = map(predict_strengths, (bare, armed))
    assert strong.combat_damage < weak.combat_damage and strong.round_damage < weak.round_damage
    assert strong.round_hits > weak.round_hits and np.diff(evaluate_tables(get_model(bare), [bare, armed]))[0] > 0.1


@pytest.mark.parametrize(
    "effects",
    [
        [{"do": "gain", "dice": "A1"}],
        [{"do": "roll", "colors": ["M", "S"]}],
        [{"do": "gain", "dice": "H6 H6 H6"}, {"do": "prevent", "damage": 5}],
    ],
)
def test_the_predicted_damage_with_an_unknown_skill_is_near_the_kernels(effects):
    cards = {"skill": [{"name": "Smite", "effects": effects}]}
    state = new_game(make_hero("rogue", skills=["smite"]), "yetis-cavern", deck=20, cards=cards)
    evaluator, damages = FloorEvaluator(get_model(state), Limit(), 24, 0, trusts_network=False), []
    for card in (each.id for each in state.catalog.deck if each.card.boxes):
        table = phases.apply_action(state.but(room=Room(card), doors=(card,)), do.Gather())
        outcomes, chances = evaluator.forecast_roll(table)
        damages.append(outcomes.damage @ chances)
    assert predict_strengths(state).combat_damage == pytest.approx(fmean(damages), abs=0.2, rel=0.2)
