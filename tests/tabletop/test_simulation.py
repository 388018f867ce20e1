"""The runner: the same results on any workers, and with any checkpoint."""

import json
import os
import subprocess
import sys
from random import Random

import pytest

from odd_solver.tabletop.checkpoint import compute_policy_version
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


def run(runner, play=toy, games=12, seed=3, settings="toy", **more):
    return runner.run(play, float, games=games, seed=seed, settings=settings, **more)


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
        child.kill()
    assert said.strip() == b"hanging"
    with path.open("a") as file:
        file.write('{"game":5,"result":0.12')  # A line that the kill cut short.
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


def test_a_second_run_on_a_checkpoint_in_use_is_refused(tmp_path):
    runner = Runner(workers=1, checkpoint=tmp_path / "run.jsonl")

    def play_beside_another_run(index, seed):
        with pytest.raises(BadFile, match="in use by another run"):
            run(runner)
        return toy(index, seed)

    assert run(runner, play_beside_another_run) == run(runner, None) == EXPECTED
    assert os.listdir(tmp_path) == ["run.jsonl"]


def test_lines_that_are_doubled_missing_or_out_of_order_change_nothing(tmp_path):
    runner, played = Runner(workers=1, checkpoint=tmp_path / "run.jsonl"), []
    run(runner)
    header, *lines = runner.checkpoint.read_bytes().splitlines(keepends=True)
    runner.checkpoint.write_bytes(b"".join([header, *lines[:4:-1], *lines[:4], *lines[:2]]))
    assert run(runner, lambda index, seed: played.append(index) or toy(index, seed)) == EXPECTED and played == [4]
    assert sorted(json.loads(line)["game"] for line in runner.checkpoint.read_bytes().splitlines()[1:]) == [*range(12)]


def test_a_shorter_run_keeps_the_later_games(tmp_path):
    runner = Runner(workers=1, checkpoint=tmp_path / "run.jsonl")
    run(runner)
    assert run(runner, None, games=5) == EXPECTED[:5] and run(runner, None) == EXPECTED


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [(b'"game":3,', b'"game":3', "line 5: not valid JSON"), (b'"version":2', b'"version":3', "upgrade")],
)
def test_a_checkpoint_that_cannot_be_read_is_left_alone(tmp_path, old, new, message):
    runner = Runner(workers=1, checkpoint=tmp_path / "run.jsonl")
    run(runner)
    runner.checkpoint.write_bytes(spoilt := runner.checkpoint.read_bytes().replace(old, new))
    with pytest.raises(BadFile, match=message):
        run(runner)
    assert runner.checkpoint.read_bytes() == spoilt


def test_the_results_say_when_the_policy_has_changed(tmp_path):
    runner = Runner(workers=1, checkpoint=tmp_path / "run.jsonl")
    assert run(runner, games=4, policy_version="a").notes == run(runner, games=7, policy_version="a").notes == ()
    for _ in range(2):
        [note] = run(runner, policy_version="b").notes
        assert "policy has changed" in note and "7 of these 12 games" in note


def test_the_version_of_a_policy_follows_its_code_and_weights_alone(tmp_path):
    def write(name, data):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
        return compute_policy_version(tmp_path, skip=["words.py"])

    first = write("search.py", b"a\n")
    assert first == write("search.py", b"a\r\n") == write("__pycache__/a.pyc", b"1") == write("words.py", b"2")
    assert len({first, write("data/weights.npz", b"1"), write("search.py", b"b\n")}) == 3


def test_limits():
    for runner, games, error in (
        (Runner(), 0, BadRequest),
        (Runner(), 10**7, TooLarge),
        (Runner(workers=0), 1, BadRequest),
    ):
        with pytest.raises(error):
            run(runner, games=games)
