"""`odd-solver serve` on a free loopback port. Import the fixture `server`, or call `serving` with other flags."""

import re
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple

import pytest


class Server(NamedTuple):
    url: str
    process: subprocess.Popen


@contextmanager
def serving(*flags, stderr=None):
    """A running server, which is stopped on the way out."""
    command = [sys.executable, "-m", "odd_solver", "serve", "--port", "0", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr, text=True) as process:
        try:
            announced = re.search(r"http://\S+", process.stdout.readline())
            assert announced, "the server did not start"
            yield Server(announced[0], process)
        finally:
            process.terminate()
            try:
                process.wait(20)
            finally:
                process.kill()


@pytest.fixture(scope="module")
def server():
    """The URL of a server with two workers, such as `http://127.0.0.1:40123`."""
    with serving("--workers", "2") as running:
        yield running.url
