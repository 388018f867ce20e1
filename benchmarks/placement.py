"""The time to solve a roll: a textbook CP-SAT model (the baseline), our CP-SAT model, the kernel and default `solve`.

    python benchmarks/placement.py
    python benchmarks/placement.py --sample 10

Positions are those of `tests/cases/`. Times are CPU time, and run from a position's fields to its plan. Every proved
cost is checked against the case's.
"""

import argparse
import json
import math
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from typing import Any, NamedTuple

import textbook

from odd_solver import Weights, position, solve
from odd_solver.placement import kernel

CASES = Path(__file__).parents[1] / "tests" / "cases"
PLAIN = ("early", "mid", "late", "duo")
SIZES = (*PLAIN, "skills", "hard")
BASELINE_SECONDS = 3.0

Case = dict[str, Any]
Solver = Callable[[dict[str, Any]], tuple[float | None, bool]]
"""From a position's fields to the best cost found, and whether it is proved."""


class Timing(NamedTuple):
    seconds: list[float]
    unproved: int

    def __str__(self) -> str:
        ordered = sorted(self.seconds)
        figures = median(ordered), ordered[math.ceil(0.99 * len(ordered)) - 1], ordered[-1], sum(ordered)
        return "".join(f"{1000 * figure:12.3f}" for figure in figures) + f"{self.unproved:10}"


def solve_by_textbook(fields: dict[str, Any]) -> tuple[float | None, bool]:
    weights = Weights(**fields.pop("weights", {}))
    return textbook.solve(position(**fields), weights, BASELINE_SECONDS)


def solve_by_engine(fields: dict[str, Any], **engine: Any) -> tuple[float | None, bool]:
    plan = solve(**fields, **engine)
    return plan.cost, plan.proved


def list_solvers(size: str) -> dict[str, Solver]:
    """Those that can take positions of this size. The baseline knows no skills."""
    chosen: dict[str, Solver] = {"baseline": solve_by_textbook} if size in PLAIN else {}
    chosen["cpsat"] = partial(solve_by_engine, engine="cpsat")
    if kernel.is_available():
        chosen["kernel"] = partial(solve_by_engine, engine="search")
    return chosen | {"default": solve_by_engine}


def load_cases(size: str, sample: int | None) -> list[Case]:
    lines = (CASES / f"{'placement' if size in PLAIN else size}.jsonl").read_text().splitlines()
    found = [case for case in map(json.loads, lines) if case["request"]["id"].startswith(size)]
    return found if sample is None else Random(0).sample(found, min(sample, len(found)))


def time_solver(solver: Solver, chosen: list[Case]) -> Timing:
    seconds, unproved = [], 0
    for case in chosen:
        fields = {name: value for name, value in case["request"].items() if name not in ("id", "op")}
        start = time.process_time()
        cost, proved = solver(fields)
        seconds.append(time.process_time() - start)
        unproved += not proved
        if proved and cost != case["expect"]["cost"]:
            raise SystemExit(f"{case['request']['id']}: the cost is {case['expect']['cost']}, not {cost}")
    return Timing(seconds, unproved)


def print_ratios(timings: dict[tuple[str, str], Timing]) -> None:
    def total(sizes: tuple[str, ...], name: str) -> float:
        return sum(sum(timings[size, name].seconds) for size in sizes)

    print()
    larger = PLAIN[1:]
    for sizes, fast, slow in (
        (larger, "default", "baseline"),
        (larger, "default", "cpsat"),
        (("hard",), "default", "cpsat"),
    ):
        if all((size, fast) in timings for size in sizes):
            print(
                f"{', '.join(sizes)}: {fast} is {total(sizes, slow) / total(sizes, fast):,.1f} times as fast as {slow}"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sample", type=int, metavar="N", help="time only N positions of each size")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=SIZES, help="time only these sizes")
    arguments = parser.parse_args()
    if arguments.sample is not None and arguments.sample < 1:
        parser.error("--sample needs at least 1")

    for solver in list_solvers("early").values():
        time_solver(solver, load_cases("early", 1))  # Imports and card data load once, outside the figures.
    columns = "".join(f"{name:>12}" for name in ("median ms", "p99 ms", "worst ms", "sum ms"))
    print(f"{'size':8}{'count':>5}  {'solver':8}{columns}{'unproved':>10}")
    timings = {}
    for size in arguments.sizes:
        chosen = load_cases(size, arguments.sample)
        for name, solver in list_solvers(size).items():
            timings[size, name] = time_solver(solver, chosen)
            print(f"{size:8}{len(chosen):5}  {name:8}{timings[size, name]}", flush=True)
    print_ratios(timings)


if __name__ == "__main__":
    main()
