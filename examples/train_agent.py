"""Teach an agent to play by the cross-entropy method, and test it on games that it has not seen.

    python examples/train_agent.py [GENERATIONS]

It needs the `gym` extra, and takes about half a minute. An agent is a priority for each kind of action: it plays a
legal action of the highest priority, and the solver places its dice. Each generation draws agents at random, lets
each play a game, and moves towards the best. As a beginner hardly ever wins, the reward is shaped by progress.
"""

import sys

import gymnasium
import numpy as np

from odd_solver.game import actions, numbering

GENERATIONS = int(sys.argv[1]) if sys.argv[1:] else 10
POPULATION, ELITE = 40, 8
TEST_GAMES = 6 * GENERATIONS

env = gymnasium.make("odd_solver.game.environment:OneDeckDungeon-v1", heroes="paladin", tier="novice", shaping=1.0)
rng = np.random.default_rng(0)

# Loot counts as six kinds: an item and a skill, each in a free slot or in place of an old one, a potion, and XP.
loot = [numbering.FIRST[actions.Loot] + offset for offset in (1, 16, 17, 32, 48)]
firsts = sorted([*numbering.FIRST.values(), *loot])
kind_of = np.searchsorted(firsts, np.arange(numbering.ACTIONS), side="right")


def play(priorities, seed):
    """The total reward of one game, and its last `info`. Ties between actions are broken at random."""
    _, info = env.reset(seed=seed)
    total, over, cut_off = 0.0, False, False
    while not (over or cut_off):
        legal = rng.permutation(info["action_mask"].nonzero()[0])
        _, reward, over, cut_off, info = env.step(legal[priorities[kind_of[legal]].argmax()])
        total += reward
    return total, info


def report(label, priorities):
    finals = [play(priorities, seed)[1] for seed in range(GENERATIONS, GENERATIONS + TEST_GAMES)]
    wins, progress = sum(info["won"] for info in finals), np.mean([info["progress"] for info in finals])
    print(f"{label}: won {wins} of {TEST_GAMES} games, with a mean progress of {progress:.2f}")


mean, spread = np.zeros(len(firsts) + 1), np.ones(len(firsts) + 1)
report("Untrained", mean)
for generation in range(GENERATIONS):
    agents = rng.normal(mean, spread, (POPULATION, len(mean)))
    best = agents[np.argsort([play(agent, generation)[0] for agent in agents])[-ELITE:]]
    # A little extra spread keeps the search from settling on the winners of a few lucky games.
    mean, spread = best.mean(axis=0), np.hypot(best.std(axis=0), 0.5)
report(f"After {GENERATIONS * POPULATION} games", mean)
