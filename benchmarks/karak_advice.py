"""How the CPU time of Karak's advice grows with the map.

    python benchmarks/karak_advice.py

Positions are the starts of turns in seeded games. The baseline of each ratio is the first row, the smallest maps.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from statistics import fmean, median

import msgspec

from odd_solver import karak
from odd_solver.tabletop.match import steps

BAND = 20


def turn_starts(games: int) -> Iterator[karak.State]:
    for seed in range(games):
        players = 2 + seed % 4
        for _, state in steps(karak.new_game(players, seed=seed), [karak.BOTS["baseline"]] * players, seed):
            if state.to_move >= 0 and state.turn.phase == "move" and state.turn.steps == 0:
                yield state


def milliseconds(ask: Callable[[karak.State], object], state: karak.State) -> float:
    """Return the milliseconds that a call takes on a copy of the state with empty caches, as a request would bring."""
    fresh = msgspec.json.decode(msgspec.json.encode(state), type=karak.State)
    start = time.process_time()
    ask(fresh)
    return 1000 * (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=24)
    states = list(turn_starts(parser.parse_args().games))
    print("tiles   turns  median ms  worst ms  map ratio  time ratio")
    first = None
    for low in range(1, 81, BAND):
        if band := [state for state in states if low <= len(state.board.tiles) < low + BAND]:
            times = [milliseconds(karak.advise, state) for state in band]
            size, middle = fmean(len(state.board.tiles) for state in band), median(times)
            first = first or (size, middle)
            print(f"{low:>2}-{low + BAND - 1:<4}{len(band):>6}{middle:>11.1f}{max(times):>10.1f}", end="")
            print(f"{size / first[0]:>11.1f}{middle / first[1]:>12.1f}")
    if hunts := [state for state in states if state.board.dragon][::20]:
        karak.dragon_odds(hunts[0], 1)  # Loads networkx.
        for turns in (5, 20):
            times = [milliseconds(lambda state, n=turns: karak.dragon_odds(state, n), state) for state in hunts]
            print(f"dragon within {turns} turns: median {median(times):.0f} ms, worst {max(times):.0f} ms")


if __name__ == "__main__":
    main()
