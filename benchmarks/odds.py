"""Exact odds against calling `solve` on each different roll, and two threads against one.

    python benchmarks/odds.py

The baseline is timed on a sample of rolls. Times are CPU time, but those of threads are by the clock, and are the
median of three rounds.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from math import comb, prod
from random import Random
from statistics import median

from odd_solver import odds, solve
from odd_solver.rules.catalog import get_catalog

HANDS = {7: {"S": 3, "A": 2, "M": 2}, 11: {"S": 4, "A": 3, "M": 3, "H": 1}}
SETTING = {7: {"dungeon": "dragons-cave", "floor": 1}, 11: {"dungeon": "dragons-cave", "floor": 2}}
SAMPLE = 200


def measure_cpu(call: Callable[[], object]) -> float:
    start = time.process_time()
    call()
    return time.process_time() - start


def time_roll_by_roll(hand: dict[str, int], card: str, setting: dict, rng: Random) -> float:
    """The time that `solve` would take over every different roll."""
    rolls = [[f"{color}{rng.randint(1, 6)}" for color in hand for _ in range(hand[color])] for _ in range(SAMPLE)]
    each = measure_cpu(lambda: [solve(roll, card, **setting) for roll in rolls]) / SAMPLE
    return each * prod(comb(count + 5, 5) for count in hand.values())


def report_exact_odds(cards: list[str]) -> None:
    print("dice  cards  median ms  worst ms  roll by roll, median s  ratio: median  least")
    for size, hand in HANDS.items():
        own = [measure_cpu(partial(odds, hand, card, exact=True, **SETTING[size])) for card in cards]
        naive = [time_roll_by_roll(hand, card, SETTING[size], Random(size)) for card in cards]
        ratios = [slow / fast for slow, fast in zip(naive, own, strict=True)]
        print(f"{size:>4}{len(cards):>7}{1000 * median(own):>11.1f}{1000 * max(own):>10.1f}", end="")
        print(f"{median(naive):>24.1f}{median(ratios):>15.0f}{min(ratios):>7.0f}")


def report_threads(cards: list[str]) -> None:
    questions = {
        "exact, 11 dice": {"hand": HANDS[11], "exact": True},
        "sampled, 11 dice, 3 skills": {"hand": HANDS[11], "skills": ["cleave", "accuracy", "valor"], "samples": 9000},
    }
    print("\nquestion                    one thread s  two threads s  speed-up  same result")
    for name, fields in questions.items():
        times, results = {1: [], 2: []}, set()
        for threads in (1, 2) * 3:
            start = time.perf_counter()
            results.add(
                tuple(odds(card=card, threads=threads, time_limit=None, **fields, **SETTING[11]) for card in cards)
            )
            times[threads].append(time.perf_counter() - start)
        one, two = median(times[1]), median(times[2])
        print(f"{name:<28}{one:>12.2f}{two:>15.2f}{one / two:>10.2f}  {len(results) == 1}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--cards", type=int, help="use only this many of the combat cards")
    cards = [card.id for card in get_catalog().cards if card.boxes][: parser.parse_args().cards]
    odds(HANDS[7], cards[0])
    report_exact_odds(cards)
    report_threads(cards)


if __name__ == "__main__":
    main()
