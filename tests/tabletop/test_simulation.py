"""The runner: the same results on any workers, after a kill, and on a Dask cluster."""

import os
import signal
import subprocess
import sys
from random import Random

import pytest

from odd_solver.tabletop.errors import BadFile, BadRequest, TooLarge
from odd_solver.tabletop.simulation import Runner

# It plays 5 games, and hangs in the sixth until it is killed.
DOOMED = """
import sys, time
from random import Random
from odd_solver.tabletop.simulation import Runner

def play(index, seed):
    if index == 5:
        print("hanging", flush=True)
        time.sleep(600)
    return Random(seed).random()

Runner(workers=1, checkpoint=sys.argv[1]).run(play, float, games=12, seed=3, settings="toy")
"""


def toy(index, seed):
    return Random(seed).random()


def run(runner, play=toy, games=12, seed=3, settings="toy"):
    return runner.run(play, float, games=games, seed=seed, settings=settings)


EXPECTED = run(Runner(workers=1))


def test_results_depend_on_the_seed_and_the_games_number_alone():
    assert run(Runner(workers=2)) == EXPECTED and len(set(EXPECTED)) == 12
    assert run(Runner(workers=1), games=5) == EXPECTED[:5]
    assert not set(run(Runner(workers=1), seed=4)) & set(EXPECTED)


def test_workers_are_other_processes():
    assert os.getpid() not in run(Runner(workers=2), lambda index, seed: os.getpid())


def test_progress_counts_each_game():
    reports = []
    run(Runner(workers=1, progress=lambda *report: reports.append(report)), games=3)
    assert reports == [(1, 3), (2, 3), (3, 3)]


def test_a_killed_run_resumes_where_it_was(tmp_path):
    path = tmp_path / "run.jsonl"
    with subprocess.Popen([sys.executable, "-c", DOOMED, path], stdout=subprocess.PIPE) as child:
        said = child.stdout.readline()
        child.send_signal(signal.SIGKILL)
    assert said == b"hanging\n"
    with path.open("a") as file:
        file.write("0.12")  # A line that the kill cut short.
    played = []
    resumed = run(Runner(workers=1, checkpoint=path), lambda index, seed: played.append(index) or toy(index, seed))
    assert (resumed, played) == (EXPECTED, list(range(5, 12)))


@pytest.mark.parametrize("change", [{"seed": 4}, {"settings": "other"}])
def test_a_checkpoint_of_another_run_is_left_alone(tmp_path, change):
    runner = Runner(workers=1, checkpoint=tmp_path / "run.jsonl")
    run(runner)
    before = runner.checkpoint.read_bytes()
    with pytest.raises(BadFile, match="another run"):
        run(runner, **change)
    assert runner.checkpoint.read_bytes() == before


def test_a_dask_cluster_gives_the_same_results():
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "n_workers": 2, "threads_per_worker": 1, "processes": False, "protocol": "tcp://"}
    with distributed.LocalCluster(**options, dashboard_address="127.0.0.1:0") as cluster:
        runner = Runner(scheduler=cluster.scheduler_address)
        assert run(runner, lambda index, seed: Random(seed).random()) == EXPECTED
        assert all(run(runner, lambda index, seed: distributed.get_worker().address.startswith("tcp://127.0.0.1")))


def test_limits():
    for runner, games, error in (
        (Runner(), 0, BadRequest),
        (Runner(), 10**7, TooLarge),
        (Runner(workers=0), 1, BadRequest),
    ):
        with pytest.raises(error):
            run(runner, games=games)
