"""The tier list of the docs, from rollouts in the advisor's fast game.

    python benchmarks/tier_list.py --games 40

Each entry is given to each base hero in each dungeon, as `odd-solver tier-list` gives it, and all entries share their
luck. That command plays real games, and needs some hundred times as long for intervals as narrow.
"""

import argparse
from contextlib import suppress

import numpy as np

from odd_solver.advisor.model.play import compute_returns, play_games
from odd_solver.advisor.model.tables import read_groups, rewind_first_turn
from odd_solver.advisor.studies.additions import list_additions
from odd_solver.advisor.studies.running import list_pairings
from odd_solver.advisor.weights import get_networks
from odd_solver.game import State, new_game
from odd_solver.rules.catalog import get_catalog
from odd_solver.tabletop.errors import OddSolverError
from odd_solver.tabletop.seeds import derive_seed
from odd_solver.tabletop.statistics import Z95


def roll_out(starts: list[State], games: int) -> np.ndarray:
    """An estimate of the chance of winning from each game, with a row for each start."""
    model, joined = read_groups(get_networks(), [[rewind_first_turn(start)] * games for start in starts])
    seeds = np.array([derive_seed(game, "tier list") for game in range(joined.size)], np.uint64)
    steps = list(play_games(model, joined._replace(seed=seeds)))
    return compute_returns(steps, joined.size, decay=1)[0].reshape(len(starts), games)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=40, help="for each entry in each of the 25 pairings")
    games = parser.parse_args().games
    starts = [new_game(*pairing) for pairing in list_pairings(None, None, {})]
    baseline, rows = roll_out(starts, games), []
    print(f"With nothing added, the fast game is won {baseline.mean():.1%} of the time.\n", flush=True)
    for addition in list_additions(get_catalog(), None):
        with suppress(OddSolverError):
            gains = 100 * (roll_out(list(map(addition.add_to, starts)), games) - baseline)
            rows.append((gains.mean(), Z95 * gains.std(ddof=1) / gains.size**0.5, addition.kind, addition.name))
    print("| Kind | Entries, best first, with the gain in points and half of its 95% interval |\n| --- | --- |")
    for kind in dict.fromkeys(row[2] for row in rows):
        ranked = [f"{name} {gain:+.1f} ±{half:.1f}" for gain, half, own, name in sorted(rows)[::-1] if own == kind]
        print(f"| {kind.capitalize()}s | {'; '.join(ranked)} |")


if __name__ == "__main__":
    main()
