"""Seeded games of Boss Monster between bots: all must end, with every card in exactly one place after each step.

Each seat is the baseline or a bot that acts at random, which plays the cards that the baseline never does.
Run: python benchmarks/boss_monster_games.py [GAMES]
"""

import sys
import time
from collections import Counter
from random import Random

from odd_solver.boss_monster import Action, Cast, State, Use, baseline, new_game
from odd_solver.boss_monster.rules.plays import PLAY_RULES
from odd_solver.boss_monster.rules.table import VARIANTS
from odd_solver.tabletop.match import steps
from odd_solver.tabletop.seeds import make_rng

MOST_STEPS = 10_000


def at_random(state: State, rng: Random) -> Action:
    return rng.choice(state.legal_actions())


def play(seed: int, played: Counter[str]) -> tuple[int, bool]:
    """Play one game, and return its number of steps and whether it ended."""
    rng = make_rng(seed, "settings")
    start = new_game(2 + seed % 3, variants=[variant for variant in VARIANTS if rng.random() < 0.25])
    bots = [rng.choice((baseline, at_random)) for _ in start.players]
    before = start
    for count, (action, state) in enumerate(steps(start, bots, seed), 1):
        state.validate()  # Among much else, this counts the copies of each card against the box.
        if isinstance(action, Cast):
            played[action.card] += 1
        elif isinstance(action, Use):
            played[before.players[before.to_move].dungeon[action.room].rooms[0]] += 1
        if count == MOST_STEPS:
            break
        before = state
    return count, state.winner is not None


def main(games: int) -> None:
    played: Counter[str] = Counter()
    started = time.process_time()
    counts, ended = zip(*(play(seed, played) for seed in range(games)), strict=True)
    print(f"{sum(ended)} of {games} games finished; {sum(counts):,} steps checked, at most {max(counts)} in a game")
    fewest = min(played.values())
    print(f"{len(played)} of {len(PLAY_RULES)} spells and abilities were played, each at least {fewest} times")
    print(f"{time.process_time() - started:.0f} s of CPU")
    sys.exit(not all(ended))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
