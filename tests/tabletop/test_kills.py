"""A few of the kills that `benchmarks/kills.py` makes by the hundred."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "kills.py"


@pytest.mark.skipif(os.name != "posix", reason="it forks and sends signals")
def test_a_kill_while_saving_marking_or_simulating_loses_nothing():
    ran = subprocess.run([sys.executable, SCRIPT, "--kills", "3"], capture_output=True, text=True)
    assert ran.returncode == 0 and ran.stdout.count("| 1 |") >= 3, ran.stderr
