"""The `greedy` policy and version 0 of the Gymnasium environment play whole games exactly as they did when released.

People compare their own policies and agents with these two, so neither may gain from a better solver. `games.json`
holds, for each game below, a short checksum of every step. Running this file with a release installed prints it.
"""

import json
import zlib
from itertools import product
from pathlib import Path
from random import Random

import msgspec
import pytest

from odd_solver.advisor import POLICIES
from odd_solver.game import new_game
from odd_solver.tabletop.match import steps

ITEMS = ["ogre-1", "phantom-1", "goblin-1", "bandit-1"]
VETERAN = {"hero": "warrior", "items": ITEMS, "skills": ["dodge", "cleave", "static burst"]}
PAIR = [{"hero": "mage", "items": ITEMS[:2], "skills": ["haste"]}, {"hero": "paladin", "items": ITEMS[2:], "damage": 2}]

SETUPS = {
    "warrior": {"heroes": "warrior", "dungeon": "dragons-cave"},
    "paladin": {"heroes": "paladin", "dungeon": "yetis-cavern", "tier": "novice"},
    "archer": {"heroes": "archer", "dungeon": "hydras-reef", "tier": "standard"},
    "mage": {"heroes": "mage", "dungeon": "lichs-tomb"},
    "pair": {"heroes": ["rogue", "warrior"], "dungeon": "minotaurs-maze", "tier": "novice"},
    "stairs": {"heroes": VETERAN | {"damage": 4}, "dungeon": "lichs-tomb", "level": 3, "deck": 1, "closed": 4},
    "pair-stairs": {"heroes": PAIR, "dungeon": "yetis-cavern", "level": 3, "floor": 3, "deck": 1, "closed": 4},
    "lich": {"heroes": VETERAN, "dungeon": "lichs-tomb", "level": 4, "tokens": 3, "boss_damage": 2},
    "dragon": {"heroes": VETERAN, "dungeon": "dragons-cave", "level": 4, "potions": ["heroism"], "boss_damage": 1},
    "pair-hydra": {"heroes": PAIR, "dungeon": "hydras-reef", "level": 4, "tokens": 4, "boss_damage": 2},
}
SEEDS = range(4)
# At these steps the release ran out of nodes and played an unproved plan. Which plan a search has by then changes with
# every change to the search, so these games are compared only up to there.
CUT_SHORT = {
    "greedy pair 2": 189,
    "greedy pair 3": 131,
    "environment warrior 3": 61,
    "environment paladin 1": 22,
    "environment paladin 2": 36,
    "environment paladin 3": 40,
    "environment pair 3": 77,
    "environment pair-stairs 0": 2,
    "environment pair-stairs 1": 11,
}


def checksum(*figures):
    return f"{zlib.crc32(msgspec.json.encode(figures)) % 16**3:03x}"


def play_greedy(setup, seed):
    """The checksum of each state outside the dice phase. Equally good plans may order their steps differently."""
    played = steps(new_game(**setup), [POLICIES["greedy"]], seed)
    states = [state for _, state in played if state.stage != "dice"]
    return [*map(checksum, states), states[-1].stage]


def play_environment(setup, seed, manual_dice):
    """The checksum of all that each step returns, as an agent enters every room and leaves the dice to the solver."""
    gymnasium = pytest.importorskip("gymnasium")
    environment = gymnasium.make("odd_solver.game.environment:OneDeckDungeon-v0", manual_dice=manual_dice, **setup)
    environment.reset(seed=seed)
    rng, trace, over = Random(seed), [], False
    while not over:
        actions = environment.unwrapped.actions
        wanted = [number for number, action in actions.items() if type(action).__name__ not in ("Flee", "Heal")]
        number = 0 if 0 in actions else rng.choice(sorted(wanted or actions))
        observation, reward, over, _, info = environment.step(number)
        figures = {name: values.tolist() for name, values in sorted(observation.items())}
        trace.append(checksum(number, figures, reward, info["action_mask"].nonzero()[0].tolist()))
    return [*trace, environment.unwrapped.state.stage]


PLAYERS = {
    "greedy": play_greedy,
    "environment": lambda setup, seed: play_environment(setup, seed, manual_dice=seed % 2 == 1),
}


# The environment of the release could not prove the first rolls of two heroes against the Hydra, so those are left out.
@pytest.mark.parametrize(("player", "setup"), sorted(set(product(PLAYERS, SETUPS)) - {("environment", "pair-hydra")}))
def test_games_are_played_as_released(player, setup):
    released = json.loads((Path(__file__).parent / "ae65912" / "games.json").read_text())
    for seed in SEEDS:
        game = f"{player} {setup} {seed}"
        end = CUT_SHORT.get(game)
        assert PLAYERS[player](SETUPS[setup], seed)[:end] == released[game].split()[:end]


if __name__ == "__main__":
    games = ((player, setup, seed) for player in PLAYERS for setup in SETUPS for seed in SEEDS)
    traces = {f"{name} {setup} {seed}": " ".join(PLAYERS[name](SETUPS[setup], seed)) for name, setup, seed in games}
    print(json.dumps(traces, indent=0))
