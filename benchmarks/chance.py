"""How often `solve` proves a position from real play within 200 ms, and its memory on a position that it cannot finish.

    python benchmarks/chance.py
    python benchmarks/chance.py --games 25 --memory-seconds 5

The positions are the opening rolls of advisor games, for each base hero and dungeon in turn. The advisor has favourite
skills, so each position is also solved with as many skills drawn at random from all 24, with the party's potions and
without. The baseline of the ratio is the same position without chance.
"""

import argparse
import resource
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice, product
from multiprocessing import get_context
from random import Random
from statistics import median, quantiles

from msgspec import structs

from odd_solver import Plan, Position, solve
from odd_solver.advisor import POLICIES
from odd_solver.game import new_game
from odd_solver.rules.catalog import get_catalog
from odd_solver.tabletop.match import steps

LIMIT = 0.2
ENDLESS = {
    "roll": "S3 S4 A2 A6 A6 A6 A2 A3 A4 M1 M1 H3",
    "boss": "minotaur",
    "boss_damage": 9,
    "skills": ["shimmerblast", "flurry", "persistence", "haste", "backstab"],
    "potions": ["mana", "clarity"],
    "tokens": 6,
}


def openings(games: int) -> Iterator[Position]:
    """The position after the opening roll of each encounter and boss round in which the hero has a skill."""
    pairings = product([hero.id for hero in get_catalog().heroes if not hero.extra], get_catalog().dungeons.by_id)
    for seed, (hero, dungeon) in enumerate(islice(cycle(pairings), games)):
        among_dice = False
        for _, state in steps(new_game(hero, dungeon), [POLICIES["advisor"]], seed):
            if state.phase == "dice" and not among_dice and state.position.scene.skills[0]:
                yield state.position
            among_dice = state.phase == "dice" or (among_dice and state.phase == "roll")


def redrawn(position: Position, rng: Random) -> Position:
    skills = rng.sample(list(get_catalog().skills), len(position.scene.skills[0]))
    return structs.replace(position, scene=structs.replace(position.scene, skills=(tuple(skills),)))


def without_potions(position: Position) -> Position:
    return structs.replace(position, scene=structs.replace(position.scene, potions=()))


def timed(position: Position, limit: float | None) -> tuple[Plan, float]:
    start = time.process_time()
    return solve(position, time_limit=limit), time.process_time() - start


def report(name: str, positions: list[Position]) -> None:
    plans, times = zip(*(timed(position, LIMIT) for position in positions), strict=True)
    certain, baseline = zip(*(timed(position.without_chance(), None) for position in positions), strict=True)
    rolling = [plan.proved for plan in plans if plan.position.has_chance]
    print(f"{name}: {len(plans)} positions, {sum(plan.proved for plan in plans) / len(plans):.1%} proved")
    print(f"  of the {len(rolling)} that offer a roll, {sum(rolling) / len(rolling):.1%}")
    print(f"  median {1000 * median(times):.2f} ms; in sum {sum(times) / sum(baseline):.0f} times the baseline")
    if len(rest := [plan for plan in plans if not plan.proved]) > 1:
        gaps = [plan.cost - plan.bound for plan in rest]
        gains = [plain.cost - plan.cost for plain, plan in zip(certain, plans, strict=True) if not plan.proved]
        print(f"  the other {len(rest)}: gap to the bound, quartiles {[round(gap) for gap in quantiles(gaps)]}", end="")
        print(f", worst {max(gaps):.0f}; {sum(gain > 0 for gain in gains)} beat the best plan without chance")


def peak_megabytes(memory_mb: int, seconds: float) -> tuple[float, float]:
    """The process's peak after a trivial solve, and after the endless one."""
    peaks = []
    for fields in ({"roll": "S1", "card": "goblin"}, ENDLESS):
        solve(**fields, memory_mb=memory_mb, time_limit=seconds)
        peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
    return peaks[0], peaks[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=75)
    parser.add_argument("--memory-seconds", type=float, default=30)
    args = parser.parse_args()
    for cap in (64, 512):
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            idle, peak = fresh.submit(peak_megabytes, cap, args.memory_seconds).result()
        added = peak - idle
        print(f"cap {cap} MB: the search added {added:.0f} MB to {idle:.0f} MB, {added / cap:.0%} of the cap")
    played, rng = list(openings(args.games)), Random(0)
    report("as played", played)
    drawn = [redrawn(position, rng) for position in played]
    report("skills redrawn, no potions", list(map(without_potions, drawn)))
    report("skills redrawn, with the potions", drawn)


if __name__ == "__main__":
    main()
