"""Slow requests, full queues, dropped clients and lost workers."""

import asyncio
import json
import multiprocessing
import os
import signal
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from itertools import count
from time import sleep

import psutil
import pytest

from odd_solver.server.http import pool as pools
from odd_solver.server.http.settings import Settings
from tests.support.requests import ENDLESS, GOBLIN, needs_kernel
from tests.support.server import serving

pytestmark = [needs_kernel, pytest.mark.skipif(os.name != "posix", reason="it sends signals")]


def send(server, request):
    """A connection on which a request has been sent."""
    connection = HTTPConnection(server.url.removeprefix("http://"), timeout=60)
    connection.request("POST", "/v1/solve", json.dumps(request).encode())
    return connection


def reply(connection):
    with closing(connection):
        response = connection.getresponse()
        return response.status, json.load(response)


def wait_for_status(server, status):
    for attempt in count():
        if reply(send(server, GOBLIN))[0] == status:
            return
        assert attempt < 1000, f"no {status} came"
        sleep(0.02)


def test_slow_requests_hold_up_no_other_until_they_fill_the_server():
    flags = ("--workers", "2", "--queue", "0", "--time-limit", "80000")
    with serving(*flags, stderr=subprocess.PIPE) as server:
        first = send(server, ENDLESS)
        assert reply(send(server, GOBLIN))[1]["cost"] == 1
        second = send(server, ENDLESS)
        status, refusal = reply(send(server, GOBLIN))
        assert (status, refusal["error"]["code"]) == (429, "busy")

        second.close()
        wait_for_status(server, 200)

        children = psutil.Process(server.process.pid).children()
        workers = [child for child in children if "spawn_main" in str(child.cmdline())]
        server.process.send_signal(signal.SIGINT)
        status, plan = reply(first)
        assert (status, plan["proved"]) == (200, False)
        assert server.process.communicate(timeout=30)[1] == ""
        assert [worker.is_running() for worker in workers] == [False, False]


def with_pool(scenario, **settings):
    async def run():
        pool = pools.Pool(Settings(**{"workers": 1} | settings))
        try:
            await asyncio.wait_for(
                scenario(pool, lambda request: pool.submit("solve", json.dumps(request).encode())), 60
            )
        finally:
            pool.close()
            await asyncio.sleep(0.01)

    asyncio.run(run())


def test_the_time_cap_gives_the_best_plan_so_far_and_a_dropped_request_leaves_the_queue():
    async def scenario(pool, submit):
        slow, dropped, quick = submit(ENDLESS), submit(ENDLESS), submit(GOBLIN)
        pool.drop(dropped)
        assert dropped.answer.done()
        assert json.loads((await slow.answer).body)["proved"] is False
        assert json.loads((await quick.answer).body)["proved"] is True

    with_pool(scenario, seconds=0.2)


def test_requests_that_arrive_with_a_slow_one_get_their_own_proved_answers():
    async def scenario(pool, submit):
        before, slow, after = submit(GOBLIN | {"id": 1}), submit(ENDLESS), submit(GOBLIN | {"id": 2})
        quick = [json.loads((await job.answer).body) for job in (before, after)]
        assert [(plan["id"], plan["proved"]) for plan in quick] == [(1, True), (2, True)]
        assert not slow.answer.done()
        pool.drop(slow)
        assert json.loads((await slow.answer).body)["proved"] is False

    with_pool(scenario, workers=2, seconds=80_000)


def test_many_requests_at_once_are_not_crossed():
    async def scenario(pool, submit):
        jobs = [submit(GOBLIN | {"id": number, "weights": {"time": number}}) for number in range(50)]
        plans = [json.loads((await job.answer).body) for job in jobs]
        assert [(plan["id"], plan["cost"]) for plan in plans] == [(number, number) for number in range(50)]

    with_pool(scenario, workers=2)


@pytest.mark.parametrize(("sent", "status"), [("SIGSTOP", 413), ("SIGKILL", 500)])
def test_a_worker_that_hangs_or_dies_is_replaced(monkeypatch, sent, status):
    async def scenario(pool, submit):
        others = set(multiprocessing.active_children())
        await submit(GOBLIN).answer
        (worker,) = set(multiprocessing.active_children()) - others
        with monkeypatch.limit() as patch:
            patch.setattr(pools, "GRACE_SECONDS", 0)
            doomed = submit(ENDLESS)
            await asyncio.sleep(0)
        waiting = submit(GOBLIN)
        os.kill(worker.pid, getattr(signal, sent))
        assert ((await doomed.answer).status, (await waiting.answer).status) == (status, 200)
        assert not worker.is_alive()

    with_pool(scenario, seconds=0.5)
