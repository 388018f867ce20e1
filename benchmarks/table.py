"""What the table's fields (`health`, `deck` and `stairs`) cost `solve`, against the same positions without them.

    python benchmarks/table.py

Positions are those of `tests/cases/`. Those that state no table get a random one, with 1 to 6 health and the stairs
near. Times are CPU time, the least of several rounds.
"""

import json
import time
from pathlib import Path
from random import Random
from typing import Any

from odd_solver import solve

CASES = Path(__file__).parents[1] / "tests" / "cases"
TABLE = ("health", "max_health", "deck", "stairs")
ROUNDS = 5

Fields = dict[str, Any]


def remove_table(fields: Fields) -> Fields:
    plain = {name: value for name, value in fields.items() if name not in (*TABLE, "life", "id", "op")}
    return plain | ({"partner": remove_table(plain["partner"])} if "partner" in plain else {})


def add_table(fields: Fields, rng: Random) -> Fields:
    if fields.keys() & TABLE:
        return {name: value for name, value in fields.items() if name not in ("id", "op")}
    full = remove_table(fields) | {"health": rng.randint(1, 6)}
    full |= rng.choice([{"deck": rng.randint(1, 6)}, {"deck": 0, "stairs": rng.randint(0, 2)}])
    return full | ({"partner": full["partner"] | {"health": rng.randint(1, 6)}} if "partner" in full else {})


def time_solves(positions: list[Fields]) -> float:
    start = time.process_time()
    for fields in positions:
        solve(**fields)
    return time.process_time() - start


def main() -> None:
    print(f"{'cases':12}{'count':>6}{'without ms':>12}{'with ms':>12}{'ratio':>8}")
    for name in ("table", "placement", "skills", "hard", "chance"):
        requests = [json.loads(line)["request"] for line in (CASES / f"{name}.jsonl").read_text().splitlines()]
        requests, rng = [request for request in requests if request["op"] == "solve"], Random(0)
        both = [remove_table(each) for each in requests], [add_table(each, rng) for each in requests]
        without, with_table = map(min, zip(*(map(time_solves, both) for _ in range(ROUNDS)), strict=True))
        print(f"{name:12}{len(requests):6}{1000 * without:12.1f}{1000 * with_table:12.1f}{with_table / without:8.2f}")


if __name__ == "__main__":
    main()
