"""The memory of one `odd-solver batch` over many different requests. The target is under 150 MB, and level."""

import argparse
import json
import random
import re
import subprocess
import sys
import threading
import time
from itertools import cycle, islice
from pathlib import Path
from typing import IO

import psutil

CASES = Path(__file__).parent.parent / "tests" / "cases"
SAMPLES = 10


def write_requests(pipe: IO[bytes], files: list[str], count: int) -> None:
    """Write the solved positions over and over, with the dice rolled anew, so that no cache can hold them all."""
    rng = random.Random(0)
    requests = [json.loads(line)["request"] for name in files for line in (CASES / f"{name}.jsonl").open()]
    for number, request in enumerate(islice(cycle(requests), count)):
        roll = re.sub("[1-6]", lambda _: str(rng.randint(1, 6)), request.get("roll", ""))
        pipe.write(json.dumps(request | {"id": number, "roll": roll, "engine": "search"}).encode() + b"\n")
    pipe.flush()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=100_000)
    parser.add_argument("--cases", nargs="+", default=["placement", "skills"], help="files of tests/cases")
    args = parser.parse_args()
    command = [sys.executable, "-m", "odd_solver", "batch"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        threading.Thread(target=write_requests, args=(child.stdin, args.cases, args.requests), daemon=True).start()
        process, sizes, start = psutil.Process(child.pid), [], time.perf_counter()
        for number in range(args.requests):
            reply = json.loads(child.stdout.readline())
            if reply["id"] != number or "error" in reply:
                child.kill()
                sys.exit(f"a wrong reply to request {number}: {reply}")
            if (number + 1) % max(1, args.requests // SAMPLES) == 0:
                sizes.append(process.memory_info().rss / 1e6)
                print(f"{number + 1:>9,} requests {sizes[-1]:>7.1f} MB")
        wall, cpu = time.perf_counter() - start, sum(process.cpu_times()[:2])
    print(f"last sample over first: {sizes[-1] / sizes[0]:.2f}")
    print(f"{args.requests / wall:,.0f} requests a second, {cpu / args.requests * 1e6:.0f} us of CPU each")
    if sys.platform == "linux":
        import resource

        print(f"peak: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
