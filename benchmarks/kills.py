"""Kill commands at random moments of saving, marking and simulating, and check that nothing is lost or doubled.

Each command runs in a fork of this process, which has loaded the package, so the kills hit work and not imports. A
command reports each step that it has finished. After a random step and a random part of the next, it is killed. All
that it had reported must then be in its file, and the command must go on from there. This needs Linux or macOS.
"""

import argparse
import builtins
import json
import os
import shlex
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import chdir, nullcontext, suppress
from functools import cache, partial
from importlib import import_module
from itertools import cycle, islice
from pathlib import Path
from random import Random

import psutil

from odd_solver import advisor, cli, game
from odd_solver.cli.app import build_app
from odd_solver.game import campaign
from odd_solver.tabletop.match import steps
from odd_solver.terminal import common

PLAYS = ("play --hero mage", "karak play --seats person,baseline", "boss-monster play --bot baseline")
MOVES = 16
SIMULATIONS = (
    ("simulate --policy random", 24),
    ("karak simulate --bots baseline,baseline", 4),
    ("boss-monster simulate --bot baseline", 6),
)
MARKING_ROUNDS = 3

Report = Callable[[], object]


class Child:
    """A process that runs `work(report)` and prints to `out.txt`. `steps` counts its calls of `report` so far."""

    def __init__(self, work: Callable[[Report], object]) -> None:
        self._reports, writer = os.pipe()
        self.steps, self.started = 0, time.monotonic()
        sys.stdout.flush()
        if (pid := os.fork()) == 0:
            self._run(work, writer)
        self.process = psutil.Process(pid)
        os.close(writer)

    @staticmethod
    def _run(work: Callable[[Report], object], writer: int) -> None:
        try:
            for descriptor, name in ((1, "out.txt"), (2, "err.txt")):
                os.dup2(os.open(name, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), descriptor)
            work(lambda: os.write(writer, b"."))
            os._exit(0)
        except BaseException:
            traceback.print_exc()
            os._exit(1)

    def wait_for_step(self, number: int) -> float:
        """Return the seconds between this step and the one before."""
        last = before = self.started
        while self.steps < number and os.read(self._reports, 1):
            self.steps, before, last = self.steps + 1, last, time.monotonic()
        return last - before

    def kill(self, kind: int = signal.SIGKILL) -> bool:
        """Signal this process alone, and check that its own children end too. Return whether it was still at work."""
        children = self.process.children(recursive=True)
        self.process.send_signal(kind)
        status, deadline = self._end(), time.monotonic() + 20
        while (orphans := list(filter(is_alive, children))) and time.monotonic() < deadline:
            time.sleep(0.05)
        for orphan in orphans:
            orphan.kill()
        require(not orphans, "a worker outlived its parent")
        return status != 0

    def finish(self) -> str:
        """Wait until the work is done, and return what it printed."""
        require(self._end() == 0, f"a command failed: {Path('err.txt').read_text()}")
        return Path("out.txt").read_text()

    def _end(self) -> int:
        self.wait_for_step(sys.maxsize)
        os.close(self._reports)
        return self.process.wait()


def is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def require(condition: object, fault: str) -> None:
    if not condition:
        raise AssertionError(fault)


def run_command(command: str) -> None:
    sys.argv = ["odd-solver", *shlex.split(command)]
    try:
        cli.main()
    except SystemExit as end:
        require(not end.code, f"{command} ended with status {end.code}")


def list_hidden_files() -> list[str]:
    return [path.name for path in Path().glob(".*")]


def kill_soon(child: Child, steps: int, rng: Random, kind: int = signal.SIGKILL) -> bool:
    """Kill a child that would make so many steps, at a random moment after one of them."""
    time.sleep(rng.random() * min(0.1, child.wait_for_step(rng.randint(1, steps))))
    return child.kill(kind)


def play_moves(command: str, moves: int, report: Report) -> None:
    """Take the first choice so many times, then quit. Each prompt is a step, since the game is saved before it."""
    answers = iter(["1"] * moves + ["q"])
    builtins.input = lambda prompt: (report(), next(answers))[1]
    run_command(command)


@cache
def list_saves(play: str) -> list[bytes]:
    """The save at each prompt of a game that nobody kills."""

    def keep_copy() -> None:
        with open("copies", "ab") as file:
            file.write(Path("whole.json").read_bytes() + b"\0")

    Child(lambda _: play_moves(f"{play} --seed 3 --save whole.json", MOVES, keep_copy)).finish()
    return Path("copies").read_bytes().split(b"\0")[:-1]


def kill_while_saving(play: str, rng: Random) -> Iterator[bool]:
    """Yield whether the kill came in time, and then check the outcome. So do the other two kinds."""
    saves, resume = list_saves(play), f"{play.partition(' --')[0]} --resume game.json"
    first = rng.randrange(len(saves) - 4)
    Path("game.json").write_bytes(saves[first])
    child = Child(partial(play_moves, resume, len(saves) - 1 - first))
    yield kill_soon(child, 3, rng)
    found = Path("game.json").read_bytes()
    require(found in saves[first + child.steps - 1 :][:2], "the save is not that of the last move or the next")
    Child(partial(play_moves, resume, 0)).finish()
    require(Path("game.json").read_bytes() == found, "resuming changed the save")


def mark_sheet(talent: str, rounds: int, report: Report) -> None:
    for _ in range(rounds):
        for command in (
            "campaign record mage.json -d lich --floors 1 --level 1",
            f"campaign mark mage.json {talent}=1",
        ):
            run_command(command)
            report()


def collect_marks(times: int, report: Report) -> None:
    """Resume a finished game again and again. It must earn its marks once."""
    for _ in range(times):
        run_command("play --resume game.json --campaign mage.json")
        report()


def kill_while_marking(rng: Random) -> Iterator[bool]:
    """One run enters games and places marks, while another collects the marks of a game. Either one is killed."""
    campaign.save_sheet(sheet := campaign.new_sheet("mage"), "mage.json")
    start = campaign.new_campaign_game(sheet)
    log = [action for action, _ in steps(start, [advisor.POLICIES["random"]], rng.randrange(1000))]
    game.save(game.Match.replay(start, log), "game.json")
    marker, collector = (
        Child(partial(mark_sheet, "veteran", MARKING_ROUNDS)),
        Child(partial(collect_marks, 2 * MARKING_ROUNDS)),
    )
    victim, other = rng.sample([marker, collector], 2)
    yield kill_soon(victim, 2 * MARKING_ROUNDS - 1, rng)
    other.finish()
    kept = campaign.load_sheet("mage.json")
    collected = sum(each.id == start.campaign.id for each in kept.games)
    done = len(kept.games) - collected + sum(sum(each.marks) for each in kept.marked)
    require(collected == 1, f"the finished game is recorded {collected} times")
    require(done - marker.steps in (0, victim is marker), f"{marker.steps} changes were made, but {done} are kept")
    Child(lambda report: (collect_marks(1, report), mark_sheet("durability", 1, report))).finish()
    require(len(campaign.load_sheet("mage.json").games) == len(kept.games) + 1, "a game was lost or doubled")


def simulate(command: str, report: Report) -> None:
    common.show_progress = lambda label: nullcontext(lambda done, total: report())
    run_command(f"{command} --json")


@cache
def get_summary(command: str) -> str:
    return Child(partial(simulate, f"{command} --workers 1")).finish()


def kill_while_simulating(command: str, games: int, workers: int, rng: Random) -> Iterator[bool]:
    command = f"{command} --games {games}"
    expected = get_summary(command)
    child = Child(partial(simulate, f"{command} --workers {workers} --checkpoint run.jsonl"))
    yield kill_soon(child, games // 2, rng, rng.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGTERM]))
    resumed = Child(partial(simulate, f"{command} --workers 1 --checkpoint run.jsonl"))
    require(resumed.finish() == expected, "the summary differs from that of a run that nobody killed")
    require(child.steps + resumed.steps <= games, "a finished game was played again")
    numbers = [json.loads(line)["game"] for line in Path("run.jsonl").read_bytes().splitlines()[1:]]
    require(sorted(numbers) == list(range(games)), "a game is missing from the checkpoint, or is in it twice")


def list_trials() -> Iterator[tuple[str, Callable[[Random], Iterator[bool]]]]:
    """The three kinds in turn, for each game in turn. Every fifth simulation has two workers."""
    for play, (command, games), workers in zip(cycle(PLAYS), cycle(SIMULATIONS), cycle([1, 1, 1, 1, 2])):
        yield "saving", partial(kill_while_saving, play)
        yield "marking", kill_while_marking
        yield "simulating", partial(kill_while_simulating, command, games, workers)


def run_trial(trial: Callable[[Random], Iterator[bool]], rng: Random) -> Counter[str]:
    """Make one kill in a folder of its own. A kill that came after the command had ended is made again."""
    counts = Counter[str]()
    while not counts["kills"]:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            try:
                for in_time in trial(rng):
                    counts["kills"] += in_time
                    counts["drafts"] += any(name.endswith(".tmp") for name in list_hidden_files())
                require(not list_hidden_files(), f"the next run did not clear {list_hidden_files()}")
            except (AssertionError, ValueError) as fault:
                print(fault, file=sys.stderr)
                counts["kills"] = counts["faults"] = 1
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    build_app()  # It imports every command.
    for module in ("odd_solver.boss_monster.cli.play", "odd_solver.karak.cli.play", "networkx", "portalocker"):
        import_module(module)

    rng, totals = Random(args.seed), {kind: Counter[str]() for kind in ("saving", "marking", "simulating")}
    for kind, trial in islice(list_trials(), args.kills):
        totals[kind] += run_trial(trial, rng)
    print("| While | Kills | Found a draft being written | Faults |\n| --- | --- | --- | --- |")
    for kind, counts in totals.items():
        print(f"| {kind.capitalize()} | {counts['kills']} | {counts['drafts']} | {counts['faults']} |")
    sys.exit(any(counts["faults"] for counts in totals.values()))


if __name__ == "__main__":
    main()
