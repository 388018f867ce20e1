"""The Gymnasium environment."""

import pytest

gymnasium = pytest.importorskip("gymnasium")

ID = "odd_solver.game.environment:OneDeckDungeon-v0"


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


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"heroes": ["mage", "dragoon"], "manual_dice": True, "render_mode": "ansi"}])
def test_it_passes_gymnasiums_checker(options):
    from gymnasium.utils.env_checker import check_env

    env = gymnasium.make(ID, **options).unwrapped
    check_env(env)
    assert ("Dragon's Cave" in env.render()) if options else env.render() is None


@pytest.mark.parametrize("manual", [False, True])
def test_each_legal_action_has_a_number_and_a_seed_repeats_a_game(manual):
    party = [{"hero": "dragoon", "skills": ["cleave"], "items": ["ogre", "goblin"]}, "archer"]
    env = gymnasium.make(ID, heroes=party, level=2, tokens=6, potions=["invisibility", "clarity"], manual_dice=manual)
    games = [episode(env, seed) for seed in (1, 2, 3, 1)]
    assert games[0] == games[3] != games[1]


def test_only_a_win_is_rewarded():
    party = {"hero": "paladin", "items": ["ogre-1", "phantom-1", "phantom-2", "goblin-1", "goblin-2"]}
    env = gymnasium.make(ID, heroes=party, dungeon="minotaurs-maze", level=4, tokens=2, boss_damage=7)
    games = [episode(env, seed) for seed in range(12)]
    assert all(sum(rewards) == rewards[-1] == state.won for rewards, state in games)
    assert any(state.won for _, state in games)


def test_a_masked_action_changes_nothing():
    env = gymnasium.make(ID)
    _, info = env.reset(seed=0)
    before = env.unwrapped.state
    *_, info = env.step(info["action_mask"].argmin())
    assert not info["legal"] and env.unwrapped.state == before
