"""Slow requests, full queues, dropped clients and lost workers.

No test depends on how fast anything runs. A slow request is one that never ends by itself, and a time cap is short only
for a request that cannot finish.
"""

import asyncio
import json
import multiprocessing
import os
import select
import signal
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from itertools import count
from time import sleep

import psutil
import pytest

from odd_solver.server.http import pool as pool_module
from odd_solver.server.http.settings import Settings
from tests.support.requests import ENDLESS, GOBLIN, needs_kernel
from tests.support.server import serving

pytestmark = [needs_kernel, pytest.mark.skipif(os.name != "posix", reason="it sends signals")]

NEARLY_A_DAY = 80_000


def send(server, request):
    """Send a request on a new connection, and return that."""
    connection = HTTPConnection(server.url.removeprefix("http://"), timeout=60)
    connection.request("POST", "/v1/solve", json.dumps(request).encode())
    return connection


def read_reply(connection):
    with closing(connection):
        response = connection.getresponse()
        return response.status, json.load(response)


def wait_for_status(server, status):
    for attempt in count():
        if read_reply(send(server, GOBLIN))[0] == status:
            return
        assert attempt < 1000, f"no {status} came"
        sleep(0.02)


def test_slow_requests_hold_up_no_other_until_they_fill_the_server():
    with serving("--workers", "2", "--queue", "0", "--time-limit", str(NEARLY_A_DAY), stderr=subprocess.PIPE) as server:
        connections = {connection.sock: connection for connection in [send(server, ENDLESS) for _ in range(3)]}
        (last_to_arrive,) = select.select(list(connections), [], [], 60)[0]
        status, refusal = read_reply(connections.pop(last_to_arrive))
        assert (status, refusal["error"]["code"]) == (429, "busy")

        kept, dropped = connections.values()
        dropped.close()
        wait_for_status(server, 200)

        children = psutil.Process(server.process.pid).children()
        workers = [child for child in children if "spawn_main" in str(child.cmdline())]
        server.process.send_signal(signal.SIGINT)
        status, plan = read_reply(kept)
        assert (status, plan["proved"]) == (200, False)
        assert server.process.communicate(timeout=30)[1] == ""
        assert [worker.is_running() for worker in workers] == [False, False]


class Submission:
    """A request to `solve` that has been handed to a pool."""

    def __init__(self, pool, request):
        self.cancellation = asyncio.Future()
        self.reply = asyncio.create_task(pool.answer("solve", json.dumps(request).encode(), self.cancellation))

    async def read_plan(self):
        return json.loads((await self.reply).body)


@pytest.fixture
def run_with_pool(monkeypatch):
    """A function that runs `scenario(submit, processes)` against a new pool with these settings."""
    monkeypatch.setattr(pool_module, "GRACE_SECONDS", NEARLY_A_DAY)

    async def run(scenario, workers=1, seconds=NEARLY_A_DAY):
        pool, others = pool_module.Pool(Settings(workers, seconds=seconds)), set(multiprocessing.active_children())
        pool.start()
        try:
            processes = list(set(multiprocessing.active_children()) - others)
            await asyncio.wait_for(scenario(lambda request: Submission(pool, request), processes), 120)
        finally:
            pool.close()

    return lambda scenario, **settings: asyncio.run(run(scenario, **settings))


def test_the_time_cap_gives_the_best_plan_so_far(run_with_pool):
    async def scenario(submit, processes):
        assert (await submit(ENDLESS).read_plan())["proved"] is False

    run_with_pool(scenario, seconds=0.05)


def test_a_cancelled_request_leaves_the_queue_or_stops_its_search(run_with_pool):
    async def scenario(submit, processes):
        running, waiting, quick = submit(ENDLESS), submit(ENDLESS), submit(GOBLIN)
        waiting.cancellation.cancel()
        assert (await waiting.reply).status == 429
        assert not quick.reply.done()
        running.cancellation.cancel()
        assert [(await each.read_plan())["proved"] for each in (running, quick)] == [False, True]

    run_with_pool(scenario)


def test_many_requests_beside_a_slow_one_get_their_own_answers(run_with_pool):
    async def scenario(submit, processes):
        slow = submit(ENDLESS)
        quick = [submit(GOBLIN | {"id": number, "weights": {"time": number}}) for number in range(50)]
        plans = [await each.read_plan() for each in quick]
        assert [(plan["id"], plan["cost"], plan["proved"]) for plan in plans] == [(n, n, True) for n in range(50)]
        assert not slow.reply.done()
        slow.cancellation.cancel()
        assert (await slow.read_plan())["proved"] is False

    run_with_pool(scenario, workers=3)


@pytest.mark.parametrize("padding", [0, 2**20], ids=["short body", "body that fills the pipe"])
def test_a_worker_that_hangs_is_killed_and_replaced(run_with_pool, monkeypatch, padding):
    async def scenario(submit, processes):
        os.kill(processes[0].pid, signal.SIGSTOP)
        with monkeypatch.context() as patch:
            patch.setattr(pool_module, "GRACE_SECONDS", 0.05 - NEARLY_A_DAY)
            assert (await submit(GOBLIN | {"id": "x" * padding}).reply).status == 413
        assert not processes[0].is_alive()
        assert (await submit(GOBLIN).reply).status == 200

    run_with_pool(scenario)


def test_a_worker_that_dies_at_work_fails_only_its_own_request(run_with_pool):
    async def scenario(submit, processes):
        await submit(GOBLIN).reply
        worker = psutil.Process(processes[0].pid)
        idle_seconds = worker.cpu_times().user
        doomed, waiting = submit(ENDLESS), submit(GOBLIN)
        while worker.cpu_times().user < idle_seconds + 0.1:
            await asyncio.sleep(0.02)
        worker.kill()
        assert ((await doomed.reply).status, (await waiting.reply).status) == (500, 200)

    run_with_pool(scenario)


def test_a_worker_that_dies_while_idle_fails_no_request(run_with_pool):
    async def scenario(submit, processes):
        processes[0].kill()
        processes[0].join()
        assert (await submit(GOBLIN).reply).status == 200

    run_with_pool(scenario)


def test_a_worker_that_dies_just_as_it_is_sent_a_request_fails_none(run_with_pool):
    async def scenario(submit, processes):
        os.kill(processes[0].pid, signal.SIGSTOP)
        sent, dropped = submit(GOBLIN), submit(GOBLIN)
        dropped.cancellation.cancel()
        await dropped.reply  # By now the first request is on its way to the worker.
        processes[0].kill()
        assert (await sent.reply).status == 200

    run_with_pool(scenario)


def test_ctrl_c_while_the_workers_start_prints_nothing():
    with serving("--workers", "2", stderr=subprocess.PIPE) as server:
        parent = psutil.Process(server.process.pid)
        children = parent.children()
        assert len(children) >= 2
        # A terminal sends it to every process. Repeating it reaches a worker at each stage of its start.
        first = send(server, GOBLIN)
        while not select.select([first.sock], [], [], 0.01)[0]:
            for child in children:
                child.send_signal(signal.SIGINT)
        assert read_reply(first)[0] == 200
        parent.send_signal(signal.SIGINT)
        assert server.process.communicate(timeout=30)[1] == ""


def test_ctrl_c_as_soon_as_the_address_shows_prints_nothing():
    with serving("--workers", "1", stderr=subprocess.PIPE) as server:
        server.process.send_signal(signal.SIGINT)
        assert server.process.communicate(timeout=30)[1] == ""
