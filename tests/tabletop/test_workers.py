"""No worker outlives its parent, and a lost worker costs no finished game."""

import json
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress

import psutil
import pytest

from odd_solver.tabletop.simulation import Runner
from odd_solver.tabletop.workers import LostWorkers

# Each worker says that it plays, and never finishes.
HANGING = """
import time
from odd_solver.terminal.common import make_runner

def play(index, seed):
    print("playing", flush=True)
    time.sleep(600)

with make_runner(2, None, None) as runner:
    runner.run(play, int, games=4, seed=0, settings=None)
"""


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.skipif(os.name != "posix", reason="it sends signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_no_process_outlives_its_parent(name):
    parent = psutil.Popen([sys.executable, "-c", HANGING], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    parent.stdout.readline(), parent.stdout.readline()
    children = parent.children(recursive=True)
    try:
        parent.send_signal(getattr(signal, name))
        _, errors = parent.communicate(timeout=60)  # It returns once every process has closed its output.
        psutil.wait_procs(list(filter(is_alive, children)), timeout=1)
        assert len(children) >= 2 and not any(map(is_alive, children))
    finally:
        for child in filter(is_alive, children):
            child.kill()
    assert name == "SIGKILL" or (parent.returncode, errors) == (143, b"")


@pytest.mark.parametrize("has_checkpoint", [True, False])
def test_a_lost_worker_leaves_the_finished_games_in_a_checkpoint(tmp_path, monkeypatch, has_checkpoint):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    counted = tmp_path / "counted"

    def play_or_die(index, seed):
        import time

        while index and not counted.exists():
            time.sleep(0.01)
        return os._exit(1) if index else seed

    checkpoint = tmp_path / "run.jsonl" if has_checkpoint else None
    runner = Runner(workers=2, checkpoint=checkpoint, progress=lambda done, total: counted.touch())
    with pytest.raises(LostWorkers, match=r"^a worker process was killed.* holds 1 of the 3 games") as lost:
        runner.run(play_or_die, int, games=3, seed=0, settings=lambda: "toy")
    [path] = tmp_path.glob("*.jsonl")
    seed = json.loads(path.read_bytes().splitlines()[1])["result"]
    resumed = Runner(workers=1, checkpoint=path).run(lambda index, seed: index, int, games=3, seed=0, settings="toy")
    assert str(path) in str(lost.value) and resumed == [seed, 1, 2]
