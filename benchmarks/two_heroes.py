"""How long the kernel takes on hard positions for two heroes, beside CP-SAT on those that it finds hardest.

    python benchmarks/two_heroes.py

Each position is a two-hero roll of tests/cases/play.jsonl with new dice, 2 to 5 random skills for each hero, and
sometimes Heroism. Whatever would roll dice is left out. Times are CPU time, and so is the limit.
"""

import argparse
import json
import time
from pathlib import Path
from random import Random
from statistics import median
from typing import Any, NamedTuple

from odd_solver import solve
from odd_solver.rules.catalog import get_catalog

PLAY = Path(__file__).resolve().parents[1] / "tests" / "cases" / "play.jsonl"
BLINK, LIMIT = 0.2, 10

Fields = dict[str, Any]


class Answer(NamedTuple):
    seconds: float
    proved: bool
    cost: float


def deal_position(played: Fields, rng: Random) -> Fields:
    skills = rng.sample(sorted(skill.id for skill in get_catalog().skills), 10)

    def deal_hero(hero: Fields, own: list[str]) -> Fields:
        pool = [f"{die[0]}{rng.randint(1, 6)}" for die in hero.get("pool", "").split()]
        return hero | {"pool": pool, "skills": own[: rng.randint(2, 5)]}

    fields = {name: value for name, value in played.items() if name not in ("id", "op", "weights")}
    fields = deal_hero(fields, skills[:5]) | {"partner": deal_hero(played["partner"], skills[5:]), "chance": False}
    return fields | ({"potions": ["heroism"], "tokens": rng.randint(1, 3)} if rng.random() < 0.4 else {})


def time_solve(fields: Fields, **options: Any) -> Answer:
    start = time.process_time()
    plan = solve(**fields, **options, time_limit=None, stop=lambda: time.process_time() > start + LIMIT)
    return Answer(time.process_time() - start, plan.proved, plan.cost)


def summarize(name: str, answers: list[Answer]) -> None:
    seconds = [answer.seconds for answer in answers]
    slow, unproved = sum(each > BLINK for each in seconds), sum(not answer.proved for answer in answers)
    print(f"{name:24}{len(answers):6}{median(seconds):10.4f}{max(seconds):9.2f}{slow:13}{unproved:10}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--positions", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    requests = [json.loads(line)["request"] for line in PLAY.read_text().splitlines()]
    pairs, rng = [request for request in requests if "partner" in request], Random(arguments.seed)
    positions = [deal_position(pairs[number % len(pairs)], rng) for number in range(arguments.positions)]

    print(f"{'':24}{'count':>6}{'median s':>10}{'worst s':>9}{'over 200 ms':>13}{'unproved':>10}")
    answers = [time_solve(fields, engine="search") for fields in positions]
    summarize("kernel", answers)
    slowest = sorted(zip(answers, positions, strict=True), key=lambda pair: -pair[0].seconds)[: len(answers) // 100 + 1]
    summarize("kernel, its slowest 1%", [answer for answer, _ in slowest])
    time_solve(positions[0], engine="cpsat")  # loads OR-Tools
    others = [time_solve(fields, engine="cpsat") for _, fields in slowest]
    summarize("CP-SAT on the same", others)
    for (answer, fields), other in zip(slowest, others, strict=True):
        if answer.proved and other.proved and answer.cost != other.cost:
            raise SystemExit(f"the engines prove different costs for {fields}")


if __name__ == "__main__":
    main()
