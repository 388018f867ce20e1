"""How many rolls from real games `solve` proves in 200 ms and in 10 s, beside an earlier release, and its memory.

    git worktree add ../release ae65912
    python -m venv ../release/.venv && ../release/.venv/bin/pip install ../release
    python benchmarks/chance.py ../release/.venv/bin/python

The played rolls are those of tests/cases/play.jsonl. Each fresh roll is one of those with all of its dice rolled anew.
Half of them also get other skills, and half other potions. Both versions run in processes of their own, and take turns
on each roll. The limits are real `time_limit`s, so the script needs a core to itself.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from typing import Any, NamedTuple

from peak_memory import measure_peak_mb

from odd_solver import position, solve

Fields = dict[str, Any]

PLAY = Path(__file__).resolve().parents[1] / "tests" / "cases" / "play.jsonl"
PARTS = ["played-solo", "played-pair", "fresh-solo", "fresh-pair", "memory"]
BLINK, CLOSE_ENOUGH = 0.2, 25
ENDLESS = {
    "roll": "S3 S4 A2 A6 A6 A6 A2 A3 A4 M1 M1 H3",
    "boss": "minotaur",
    "boss_damage": 9,
    "skills": ["shimmerblast", "flurry", "persistence", "haste", "backstab"],
    "potions": ["mana", "clarity"],
    "tokens": 6,
}


class Answer(NamedTuple):
    proved: bool
    cost: float
    bound: float
    sampled: bool
    rolls: bool  # whether the position has a skill or potion that rolls
    seconds: float  # of CPU time
    overrun: float  # the seconds by which it passed its time limit
    peak_mb: float  # of the process so far

    def get_bound(self) -> float:
        return self.cost if self.proved else self.bound


class Worker:
    """A process that solves positions with the package that one Python finds."""

    def __init__(self, python: str) -> None:
        # The release must not find this checkout on its path.
        keeps_path = python == sys.executable
        environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH" or keeps_path}
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([python, __file__, python, "--serve"], env=environment, stdin=pipe, stdout=pipe)

    def solve(self, fields: Fields, **options: float) -> Answer:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(json.dumps(fields | options).encode() + b"\n")
        self.process.stdin.flush()
        return Answer(*json.loads(self.process.stdout.readline()))


def serve() -> None:
    for line in sys.stdin:
        fields = json.loads(line)
        start, deadline = time.process_time(), time.perf_counter() + fields["time_limit"]
        plan = solve(**fields)
        measured = time.process_time() - start, time.perf_counter() - deadline, measure_peak_mb()
        sampled = bool(getattr(plan, "sampled", 0))
        answer = Answer(plan.proved, plan.cost, plan.bound, sampled, plan.position.has_chance, *measured)
        print(json.dumps(answer), flush=True)


def read_played_rolls() -> list[Fields]:
    requests = (json.loads(line)["request"] for line in PLAY.read_text().splitlines())
    return [{name: value for name, value in request.items() if name not in ("id", "op")} for request in requests]


def deal_fresh_rolls(played: list[Fields], rng: Random) -> Iterator[Fields]:
    from odd_solver.rules.catalog import get_catalog  # The release, which only serves, keeps this elsewhere.

    for original in cycle(played):
        fields = json.loads(json.dumps(original))
        scene = position(**{name: value for name, value in fields.items() if name != "weights"}).scene
        heroes = [fields, fields["partner"]] if "partner" in fields else [fields]
        for hero in heroes:
            dice = []
            for old in hero.get("pool", "").split():
                faces = [scene.apply_roll_effects(old[0], face, opening=True)[0] for face in range(1, 7)]
                dice.append(f"{old[0]}{rng.choice([face for face in faces if face])}")
            hero["pool"] = " ".join(dice)
        if rng.random() < 0.5:
            skills = [skill.id for skill in get_catalog().skills]
            rng.shuffle(skills)
            for hero in heroes:
                hero["skills"] = [skills.pop() for _ in hero.get("skills", ())]
        if rng.random() < 0.5:
            fields["potions"] = rng.sample(["clarity", "heroism", "mana"], len(fields.get("potions", ())))
        yield fields


def compare(name: str, rolls: list[Fields], release: Worker, this: Worker, seconds: float) -> None:
    pairs = [(release.solve(fields, time_limit=BLINK), this.solve(fields, time_limit=BLINK)) for fields in rolls]
    before, now = zip(*pairs, strict=True)
    longer = {index: this.solve(rolls[index], time_limit=seconds) for index, new in enumerate(now) if not new.proved}
    refuted = 0
    for index, (old, new) in enumerate(pairs):
        own = [new, longer.get(index, new)]
        reached = min(each.cost for each in (old, *own) if not each.sampled) + 1e-6
        if any(each.get_bound() > reached for each in own):
            sys.exit(f"a plan beats this version's bound on {rolls[index]}: {old}, {own}")
        refuted += old.get_bound() > reached

    print(f"{name}: {len(rolls)} rolls")
    print(f"  bounds and proofs of the release that a plan beats: {refuted}")
    print(f"  not proved in 200 ms: release {sum(not old.proved for old in before)}, this {len(longer)}")
    print(f"  not proved in {seconds:g} s: this {sum(not answer.proved for answer in longer.values())}")
    for index, answer in longer.items():
        if not answer.proved:
            print(f"    cost {answer.cost:.2f}: {json.dumps(rolls[index])}", file=sys.stderr)
    # An estimate from the few samples of a short search would be too noisy to count as the best known.
    best = {
        index: min(answer.cost, *(short.cost for short in pairs[index] if not short.sampled))
        for index, answer in longer.items()
    }
    for version, answers in (("release", before), ("this", now)):
        report_quality(version, {index: answers[index] for index in best}, best)
    overrun = max(0, *(answer.overrun for answer in (*now, *longer.values())))
    print(f"  the most by which this passed a time limit: {1000 * overrun:.0f} ms")
    for kind, rolling in (("without chance", False), ("with chance", True)):
        both = [(old, new) for old, new in pairs if old.proved and new.proved and new.rolls == rolling]
        ratio = sum(new.seconds for _, new in both) / sum(old.seconds for old, _ in both)
        print(f"  CPU time on the {len(both)} {kind} that both prove: {ratio:.2f} of the release's", flush=True)


def report_quality(version: str, answers: dict[int, Answer], best: dict[int, float]) -> None:
    if not answers:
        return
    losses = [answer.cost - best[index] for index, answer in answers.items()]
    far, sampled = sum(loss > CLOSE_ENOUGH for loss in losses), sum(answer.sampled for answer in answers.values())
    gap = median(answer.cost - answer.bound for answer in answers.values())
    print(f"  on those {len(answers)}, {version}, at 200 ms:", end=" ")
    print(f"{far} over {CLOSE_ENOUGH} above the best known, the worst by {max(losses):.0f};", end=" ")
    print(f"{sampled} sampled; median gap to the bound {gap:.0f}")


def measure_memory(cap_mb: int, seconds: float) -> None:
    worker = Worker(sys.executable)
    idle = worker.solve({"roll": "S1", "card": "goblin"}, time_limit=seconds).peak_mb
    added = worker.solve(ENDLESS, memory_mb=cap_mb, time_limit=seconds).peak_mb - idle
    print(f"under a cap of {cap_mb} MB, {seconds:g} s of search added {added:.0f} MB to {idle:.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("python", help="the Python in which the release is installed")
    parser.add_argument("--fresh", type=int, default=1344, help="how many fresh rolls")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=10, help="the longer limit")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.serve:
        serve()
        return
    release, this, played = Worker(arguments.python), Worker(sys.executable), read_played_rolls()
    fresh = list(islice(deal_fresh_rolls(played, Random(arguments.seed)), arguments.fresh))
    for worker in (release, this):
        worker.solve(played[0], time_limit=BLINK)
    for source, rolls in (("played", played), ("fresh", fresh)):
        for party in ("solo", "pair"):
            if f"{source}-{party}" in arguments.only:
                chosen = [fields for fields in rolls if ("partner" in fields) == (party == "pair")]
                compare(f"{source}, {party}", chosen, release, this, arguments.seconds)
    for cap_mb in (16, 64, 512) if "memory" in arguments.only else ():
        measure_memory(cap_mb, arguments.seconds)


if __name__ == "__main__":
    main()
