"""`odd-solver solve` from a cold start, against importing OR-Tools' `cp_model`. The target is a ratio under 0.5."""

import argparse
import os
import statistics
import subprocess
import sys
import time

SOLVE = ["solve", "S5 S3 S2 S1 A4 A2 M4", "goblin", "--open-doors", "2", "--skill", "crushing-blow"]
BASELINE = "import cp_model"
COMMANDS = {
    BASELINE: ["-c", "from ortools.sat.python import cp_model"],
    "python alone": ["-c", "pass"],
    "odd-solver solve": ["-c", "from odd_solver.cli import main; main()", *SOLVE],
}
# An installed package has its bytecode, so the first round may write a checkout's.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


def timed(arguments: list[str]) -> tuple[float, float]:
    """The wall and CPU seconds of one run of Python."""
    before, start = os.times(), time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL, env=ENVIRONMENT)
    wall, after = time.perf_counter() - start, os.times()
    return wall, after.children_user + after.children_system - before.children_user - before.children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=15)
    # The commands take turns, so that noise hits all alike. The first round only warms the caches.
    rounds = [{name: timed(command) for name, command in COMMANDS.items()} for _ in range(parser.parse_args().runs + 1)]
    medians = {
        name: [statistics.median(each[name][clock] for each in rounds[1:]) for clock in (0, 1)] for name in COMMANDS
    }
    print(f"{'median':<18}{'wall':>9}{'ratio':>7}{'CPU':>9}{'ratio':>7}")
    for name, seconds in medians.items():
        pairs = zip(seconds, medians[BASELINE], strict=True)
        print(f"{name:<18}" + "".join(f"{own * 1000:>6.0f} ms{own / baseline:>7.2f}" for own, baseline in pairs))


if __name__ == "__main__":
    main()
