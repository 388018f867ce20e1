"""Games on a Dask cluster, which may lose its workers or its scheduler."""

import time

import pytest

from odd_solver.tabletop import cluster as cluster_module
from odd_solver.tabletop.simulation import Runner
from odd_solver.tabletop.workers import LostWorkers

distributed = pytest.importorskip("distributed")


def start_cluster(workers):
    options = {"host": "127.0.0.1", "threads_per_worker": 1, "processes": False, "protocol": "tcp://"}
    return distributed.LocalCluster(n_workers=workers, **options, dashboard_address="127.0.0.1:0")


def run(runner, play=lambda index, seed: seed, games=12):
    return runner.run(play, int, games=games, seed=3, settings="toy")


def test_a_cluster_gives_the_same_results_and_passes_on_a_games_error(monkeypatch):
    monkeypatch.setattr(cluster_module, "_GAMES_IN_FLIGHT", 5)
    with start_cluster(2) as cluster:
        runner = Runner(scheduler=cluster.scheduler_address)
        assert run(runner) == run(Runner(workers=1))
        assert all(run(runner, lambda index, seed: distributed.get_worker().address.startswith("tcp://127.0.0.1")))
        with pytest.raises(FileNotFoundError):
            run(runner, lambda index, seed: open("no such file"))  # noqa: SIM115


def test_a_scheduler_with_no_workers_is_reported(monkeypatch):
    monkeypatch.setattr(cluster_module, "_PATIENCE_SECONDS", 2.0)
    with start_cluster(0) as cluster, pytest.raises(LostWorkers, match="has had no worker for 2 seconds"):
        run(Runner(scheduler=cluster.scheduler_address))


def test_a_lost_scheduler_is_reported_and_the_finished_games_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster_module, "_PATIENCE_SECONDS", 2.0)
    path = tmp_path / "run.jsonl"
    with start_cluster(1) as cluster:
        runner = Runner(
            scheduler=cluster.scheduler_address, checkpoint=path, progress=lambda done, _: done == 2 and cluster.close()
        )
        with pytest.raises(LostWorkers, match=r"was lost\. The checkpoint .* holds [0-9]+ of the 200 games"):
            run(runner, lambda index, seed: time.sleep(0.1) or seed, games=200)
    assert len(path.read_bytes().splitlines()) >= 3
    assert run(Runner(workers=1, checkpoint=path), games=200) == run(Runner(workers=1), games=200)
