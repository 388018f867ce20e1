"""How fast each policy plays One Deck Dungeon on one core, and what a second worker adds.

    python benchmarks/game_speed.py            # about two minutes
    python benchmarks/game_speed.py --quick    # about half a minute

Games go through the 25 pairings of a base hero and a dungeon. Both numbers of workers play the same advisor games,
and must give the same results. The workers are started before the clock is.
"""

import argparse
import time
from functools import partial
from itertools import product

from odd_solver.advisor import POLICIES
from odd_solver.game import new_game
from odd_solver.rules.catalog import get_catalog
from odd_solver.tabletop.match import play_out
from odd_solver.tabletop.simulation import Runner

PAIRINGS = list(product([hero.id for hero in get_catalog().heroes if not hero.extra], get_catalog().dungeons.by_id))


def play(policy: str, index: int, seed: int) -> bool:
    return play_out(new_game(*PAIRINGS[index % len(PAIRINGS)]), [POLICIES[policy]], seed).won


def time_games(policy: str, games: int, workers: int) -> tuple[list[bool], float, float]:
    """The results, and the seconds that they took on the wall and in this process."""
    run = partial(Runner(workers=workers).run, partial(play, policy), bool, settings=None)
    run(games=2 * workers, seed=0)
    wall, cpu = time.perf_counter(), time.process_time()
    return run(games=games, seed=1), time.perf_counter() - wall, time.process_time() - cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--quick", action="store_true")
    games = 50 if parser.parse_args().quick else 250
    _, _, greedy = time_games("greedy", games, 1)
    print(f"greedy:  {games / greedy:.0f} games a second of CPU time")
    alone, wall, cpu = time_games("advisor", games, 1)
    print(f"advisor: {cpu / games:.2f} s of CPU time a game, {cpu / greedy:.0f} times greedy's")
    together, shared_wall, _ = time_games("advisor", games, 2)
    assert together == alone, "the results depend on the workers"
    print(f"two workers: {wall / shared_wall:.2f} times as fast as one")


if __name__ == "__main__":
    main()
