"""The CPU time of the same work in this checkout and in an earlier release, run in turns.

    git worktree add ../release ae65912
    python -m venv ../release/.venv && ../release/.venv/bin/pip install ../release
    python benchmarks/against_release.py ../release/.venv/bin/python

Each workload uses only the public API, runs in a fresh process, and is timed after a call that loads the imports.
The least time of the rounds counts. A ratio above 1 means that this checkout is slower.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import odd_solver
from odd_solver import advisor, boss_monster, karak
from odd_solver.tabletop.simulation import Runner

CASES = Path(__file__).resolve().parents[1] / "tests" / "cases"


def solve_cases(name: str, every: int, engine: str, share: float) -> None:
    """Solve one in `every` of the positions of a case file."""
    lines = (CASES / f"{name}.jsonl").read_text().splitlines()[::every]
    for line in lines[: max(1, int(share * len(lines)))]:
        fields = {key: value for key, value in json.loads(line)["request"].items() if key not in ("id", "op")}
        odd_solver.solve(**fields | {"engine": engine})


def count_odds(hand: str, repeats: int, share: float) -> None:
    for _ in range(int(share * repeats)):
        odd_solver.odds(hand, "ogre", dungeon="dragons-cave", floor=2, exact=True)


def play_games(simulate: Callable[..., Any], games: int, share: float, **options: Any) -> None:
    simulate(games=max(1, int(share * games)), runner=Runner(workers=1), **options)


WORKLOADS: dict[str, Callable[[float], None]] = {
    "no skills": partial(solve_cases, "placement", 1, "auto"),
    "skills": partial(solve_cases, "skills", 1, "auto"),
    "hard": partial(solve_cases, "hard", 1, "auto"),
    "chance": partial(solve_cases, "chance", 1, "auto"),
    "no skills, CP-SAT": partial(solve_cases, "placement", 3, "cpsat"),
    "hard, CP-SAT": partial(solve_cases, "hard", 2, "cpsat"),
    "odds, 7 dice": partial(count_odds, "4S 2A 1M", 100),
    "odds, 11 dice": partial(count_odds, "4S 3A 3M 1H", 5),
    "greedy games": partial(play_games, advisor.simulate, 60, policy="greedy"),
    "advisor games": partial(play_games, advisor.simulate, 10, policy="advisor"),
    "Karak games": partial(play_games, karak.simulate, 3),
    "Boss Monster games": partial(play_games, boss_monster.simulate, 2, bots=("advisor", "baseline")),
}


def time_workload(name: str) -> float:
    WORKLOADS[name](0.01)
    start = time.process_time()
    WORKLOADS[name](1)
    return time.process_time() - start


def time_in_process(python: str, name: str) -> float:
    """The seconds of a workload in a fresh process. The release's must not find this checkout on its path."""
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH" or python == sys.executable}
    return float(subprocess.check_output([python, __file__, python, "--time", name], env=environment))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("python", help="the Python in which the release is installed")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", nargs="+", choices=WORKLOADS, default=WORKLOADS, metavar="WORKLOAD")
    parser.add_argument("--time", choices=WORKLOADS, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.time:
        print(time_workload(arguments.time))
        return
    print(f"{'workload':20}{'release s':>12}{'this s':>12}{'ratio':>8}")
    for name in arguments.only:
        pythons = (arguments.python, sys.executable)
        rounds = [[time_in_process(python, name) for python in pythons] for _ in range(arguments.rounds)]
        release, this = map(min, zip(*rounds, strict=True))
        print(f"{name:20}{release:12.3f}{this:12.3f}{this / release:8.2f}", flush=True)


if __name__ == "__main__":
    main()
