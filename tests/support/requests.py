"""Requests that several test files use, and ways to send them."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from odd_solver.placement import kernel
from odd_solver.placement.engines import has_cpsat
from odd_solver.service.dispatch import answer
from odd_solver.tabletop.operation import encode_reply

BATCH = [sys.executable, "-m", "odd_solver", "batch"]

GOBLIN = {"roll": "S5 S3 S2 S1 A4 A2 M4", "card": "goblin", "open_doors": 2, "skills": ["crushing-blow"]}
BACKSTAB = {"roll": "S5 S3 A4 A1", "card": "goblin", "skills": ["backstab"]}
# Its search would outlast any test, so a reply shows that something stopped it.
ENDLESS = {
    "op": "solve",
    "roll": "S1 S2 S3 S4 A1 A2 A3 A4 M1 M2 M3 M4",
    "boxes": [{"color": color, "value": 40, "wide": True, "damage": 3} for color in ("strength", "agility", "magic")]
    + [{"color": "any", "value": value, "time": value} for value in (3, 4, 5, 6)],
    "supply": {"S": 20, "A": 20, "M": 30, "H": 20},
    "skills": ["backstab", "flurry", "haste", "persistence", "valor", "shimmerblast", "lucky-familiar", "cleave"],
    "potions": ["mana", "clarity"],
    "tokens": 6,
    "weights": {"token": 1},
    "time_limit": 100_000,
}

needs_kernel = pytest.mark.skipif(not kernel.is_available(), reason="the C++ kernel is not built")
needs_cpsat = pytest.mark.skipif(not has_cpsat(), reason="OR-Tools is not installed")


def ask(op, fields=(), **more):
    """A reply as a client reads it."""
    return json.loads(encode_reply(answer({"op": op, **dict(fields), **more})))


def place(box, dice):
    return {"do": "place", "box": box, "dice": dice.split()}


def lines(*requests):
    return "".join(json.dumps(request) + "\n" for request in requests).encode()


def through_batch(data, *arguments):
    """The replies of a real `odd-solver batch` to these bytes."""
    run = subprocess.run([*BATCH, *arguments], input=data, capture_output=True, timeout=120)
    assert (run.returncode, run.stderr) == (0, b"")
    return [json.loads(line) for line in run.stdout.splitlines()]


def cases(name):
    path = Path(__file__).parents[1] / "cases" / f"{name}.jsonl"
    return [json.loads(line) for line in path.read_text().splitlines()]


def slots(value):
    """Each container inside a JSON value, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])
