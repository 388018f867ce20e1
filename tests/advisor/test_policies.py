"""The greedy baseline's fixed rules, and simulations."""

import sys
from random import Random

import pytest

from odd_solver import solve
from odd_solver.advisor import POLICIES, simulate, simulation
from odd_solver.game import actions as do
from odd_solver.tabletop.errors import BadFile, UnknownName
from odd_solver.tabletop.simulation import Runner
from odd_solver.tabletop.statistics import wilson_interval
from tests.support.tables import enter_room, give_dice, make_hero, play, start_loot, start_turn, use

ONE_WORKER = Runner(workers=1)


def greedy(state):
    return POLICIES["greedy"](state, Random(0))


def test_greedy_explores_only_without_a_door_and_descends_at_once():
    states = (
        start_turn(),
        start_turn(closed=1),
        start_turn(closed=1, doors=["ogre", "goblin"]),
        start_turn(closed=3, deck=0),
    )
    assert list(map(greedy, states)) == [do.Explore(), do.Open(), do.Enter("ogre-1"), do.Descend()]


def test_greedy_never_flees_sneaks_or_heals_early():
    start = start_turn(make_hero("mage", damage=4), closed=1, potions=["invisibility"])
    assert (greedy(start), greedy(play(start, do.Open(), do.Reveal("ogre-1")))) == (do.Open(), do.Enter("ogre-1"))


def test_greedy_takes_the_option_that_its_dice_suit():
    assert [greedy(start_turn(name, doors=["cave-in"])).option for name in ("warrior", "rogue")] == [0, 1]


def test_greedy_rolls_all_its_stored_dice_and_never_gambles():
    assert greedy(enter_room("ogre", make_hero(stored=["H", "H"]))) == do.Feat(stored=("H", "H"))
    assert greedy(enter_room("ogre", "rogue")) == do.Gather()


def test_greedy_rolls_its_free_skills_first_and_then_places_as_solve_does():
    skills, dice = ["valor", "backstab", "crushing blow"], "S1 S2 A1 A4"
    state = give_dice(enter_room("goblin", make_hero(skills=skills, damage=3), level=2, potions=["heroism"]), dice)
    assert greedy(state) == use("valor", roll="H")
    state = play(state, greedy(state), "H3")
    expected = solve(f"{dice} H3", "goblin", skills=skills[1:], life=3, chance=False)
    assert greedy(state) == do.Resolve(expected.steps)


def test_greedy_takes_an_item_then_a_skill_or_potion_then_xp():
    full = {"items": ["ogre"]}
    states = [
        start_loot("goblin-2"),
        start_loot("goblin-2", make_hero(**full)),
        start_loot("skeleton-1", make_hero(**full)),
    ]
    states.append(start_loot("goblin-2", make_hero(**full, skills=["cleave", "haste"])))
    assert [greedy(state) for state in states] == list(map(do.Loot, ("item", "skill", "potion", "xp")))


def test_the_advisor_outplays_greedy_and_greedy_outplays_random():
    summaries = {policy: simulate("paladin", policy=policy, games=8, seed=1, runner=ONE_WORKER) for policy in POLICIES}
    assert summaries["advisor"].wins >= max(5, summaries["greedy"].wins + 2)
    assert summaries["greedy"].mean_level > summaries["random"].mean_level + 1
    for summary in summaries.values():
        assert sum(summary.endings.values()) == 8 and summary.interval == wilson_interval(summary.wins, 8)


@pytest.mark.parametrize(
    ("heroes", "dungeon", "games"), [("rogue", "hydras-reef", 6), (["mage", "rogue"], "yetis-cavern", 4)]
)
def test_the_result_depends_on_the_seed_and_not_on_the_workers(heroes, dungeon, games):
    def played(runner):
        return simulate(heroes, dungeon, games=games, seed=7, runner=runner)

    assert played(ONE_WORKER) == played(Runner(workers=2))


def test_one_worker_needs_no_joblib(monkeypatch):
    monkeypatch.setitem(sys.modules, "joblib", None)  # This makes importing it fail.
    assert simulate(policy="greedy", games=2, runner=ONE_WORKER).games == 2


def test_a_checkpoint_serves_only_its_own_run(tmp_path):
    runner = Runner(workers=1, checkpoint=tmp_path / "run")
    simulate(policy="greedy", games=2, runner=runner)
    assert simulate(policy="greedy", games=5, runner=runner) == simulate(policy="greedy", games=5, runner=ONE_WORKER)
    with pytest.raises(BadFile, match="another run"):
        simulate(policy="greedy", games=5, runner=runner, tier="novice")


def test_an_endless_fight_is_cut_off(monkeypatch):
    monkeypatch.setattr(simulation, "MAX_ACTIONS", 30)
    cards = {"boss": [{"name": "Dragon", "health": 1, "boxes": [{"color": "magic", "value": 1}]}]}
    assert simulate(games=1, cards=cards, boss_damage=0).endings == {"cut off": 1}


def test_an_unknown_policy_is_refused():
    with pytest.raises(UnknownName, match="did you mean 'greedy'") as refused:
        simulate(policy="gready")
    assert (refused.value.field, refused.value.suggestions[0]) == ("policy", "greedy")
