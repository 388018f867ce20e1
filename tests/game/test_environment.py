"""The Gymnasium environment."""

import warnings

import pytest

from odd_solver.tabletop.errors import OddSolverError

gymnasium = pytest.importorskip("gymnasium")

V0 = "odd_solver.game.environment:OneDeckDungeon-v0"
V1 = "odd_solver.game.environment:OneDeckDungeon-v1"

pytestmark = pytest.mark.filterwarnings("ignore:.*v0 is out of date")


def episode(env, seed):
    observation, info = env.reset(seed=seed)
    env.action_space.seed(seed)
    rewards, over = [], False
    while not over:
        inner = env.unwrapped
        assert env.observation_space.contains(observation)
        assert [action for action in inner.actions.values() if action] == inner.state.legal_actions()
        assert info["action_mask"].sum() == len(inner.actions)
        observation, reward, over, cut_off, info = env.step(env.action_space.sample(info["action_mask"]))
        assert info["legal"] and not cut_off
        rewards.append(reward)
    return rewards, env.unwrapped.state


@pytest.mark.parametrize("options", [{}, {"heroes": ["mage", "dragoon"], "manual_dice": True, "render_mode": "ansi"}])
@pytest.mark.parametrize("version", [V0, V1], ids=["v0", "v1"])
def test_it_passes_gymnasiums_checker(version, options):
    from gymnasium.utils.env_checker import check_env

    env = gymnasium.make(version, **options).unwrapped
    with warnings.catch_warnings(action="error"):
        warnings.filterwarnings("ignore", ".*v0 is out of date")
        check_env(env)
    assert ("Dragon's Cave" in env.render()) if options else env.render() is None


@pytest.mark.parametrize("manual", [False, True])
def test_each_legal_action_has_a_number_and_a_seed_repeats_a_game(manual):
    party = [{"hero": "dragoon", "skills": ["cleave"], "items": ["ogre", "goblin"]}, "archer"]
    env = gymnasium.make(V0, heroes=party, level=2, tokens=6, potions=["invisibility", "clarity"], manual_dice=manual)
    games = [episode(env, seed) for seed in (1, 2, 3, 1)]
    assert games[0] == games[3] != games[1]


def test_only_a_win_is_rewarded():
    party = {"hero": "paladin", "items": ["ogre-1", "phantom-1", "phantom-2", "goblin-1", "goblin-2"]}
    env = gymnasium.make(V0, heroes=party, dungeon="minotaurs-maze", level=4, tokens=2, boss_damage=7)
    games = [episode(env, seed) for seed in range(12)]
    assert all(sum(rewards) == rewards[-1] == state.won for rewards, state in games)
    assert any(state.won for _, state in games)


def test_a_masked_action_changes_nothing():
    env = gymnasium.make(V0)
    _, info = env.reset(seed=0)
    before = env.unwrapped.state
    *_, info = env.step(info["action_mask"].argmin())
    assert not info["legal"] and env.unwrapped.state == before


def test_reset_options_hold_for_one_episode_and_show_in_the_observation():
    env = gymnasium.make(V1)
    usual, _ = env.reset(seed=0)
    other, _ = env.reset(seed=0, options={"heroes": "mage", "dungeon": "lichs-tomb"})
    assert (env.unwrapped.state.heroes[0].hero, env.unwrapped.state.dungeon) == ("mage", "lichs-tomb")
    assert (usual["dungeon"][:6].tolist(), other["dungeon"][:6].tolist()) == ([1, 0, 0, 0, 0, 3], [0, 0, 0, 1, 0, 3])
    assert (usual["boss"][0], other["boss"][0]) == (6, 5) and (usual["party"] != other["party"]).sum() == 2
    pair, _ = env.reset(options={"heroes": [{"hero": "mage", "talents": ["grit"]}, "rogue"], "level": 2})
    assert pair in env.observation_space and pair["party"].sum() == 3
    again, _ = env.reset(seed=0)
    assert all((again[name] == usual[name]).all() for name in usual)


def test_a_dungeon_of_ones_own_shows_through_its_data():
    short = {"name": "Pit", "boss": "Yeti", "floors": [{"name": "Top", "combat": [{"color": "magic", "value": 77}]}]}
    env = gymnasium.make(V1, cards={"dungeon": [short]})
    (pit, _), (yeti, _) = (env.reset(options={"dungeon": name}) for name in ("pit", "yetis-cavern"))
    assert pit in env.observation_space and 77 in pit["dungeon"] and 77 not in yeti["dungeon"]
    assert (pit["boss"] == yeti["boss"]).all()


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ({}, {"dungon": "yeti"}, "did you mean 'dungeon'"),
        ({}, {"cards": {}}, "give them to gymnasium.make"),
        ({}, ["mage"], "expected a dict"),
        ({"shaping": float("nan")}, None, "shaping: expected a number"),
    ],
)
def test_a_bad_option_is_refused(arguments, options, message):
    with pytest.raises(OddSolverError, match=message):
        gymnasium.make(V1, **arguments).reset(options=options)


@pytest.mark.parametrize("shaping", [0, 2])
def test_shaping_rewards_the_progress_made(shaping):
    env = gymnasium.make(
        V1, heroes="paladin", dungeon="minotaurs-maze", level=4, tokens=3, boss_damage=7, shaping=shaping
    )
    games = [episode(env, seed) for seed in range(6)]
    assert any(state.won for _, state in games)
    for rewards, state in games:
        assert sum(rewards) == pytest.approx(state.won + shaping * (min(10, state.boss_damage) - 7) / 10 / 3)
