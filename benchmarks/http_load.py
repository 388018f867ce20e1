"""Load on a server of its own, on loopback: the solved positions and a tenth of malformed requests, against /health.

Every reply is checked for its status, its id and its cost or error code. The target is no 5xx, no wrong reply, level
memory, and `solve` at half the rate of /health or more.
"""

import argparse
import asyncio
import json
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

import psutil

CASES = Path(__file__).parent.parent / "tests" / "cases"
ROUNDS = 10

MALFORMED = [
    (b'{"roll": "S5 S3', "bad_json"),
    (b"\xff\xfe\xfa", "bad_json"),
    (b"[1, 2, 3]", "bad_request"),
    ({"roll": "S7 A3", "card": "goblin"}, "bad_dice"),
    ({"roll": "S5", "card": "gobiln"}, "unknown_name"),
    ({"roll": "S5", "card": "goblin", "floor": "two"}, "bad_request"),
    ({"roll": "S5", "card": "goblin", "skils": []}, "bad_request"),
    ({"roll": "S3 " * 9, "card": "goblin"}, "impossible"),
]


class Exchange(NamedTuple):
    """The bytes of a request, and what its reply must hold: `id`, and `cost`, `status` or an error's `code`."""

    message: bytes
    expected: dict[str, Any]


def post(number: int, request: bytes | dict[str, Any], **expected: Any) -> Exchange:
    body = request if isinstance(request, bytes) else json.dumps(request | {"id": number}).encode()
    head = f"POST /v1/solve HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {len(body)}\r\n\r\n"
    return Exchange(head.encode() + body, expected | {"id": None if isinstance(request, bytes) else number})


def solves(files: list[str]) -> Iterator[Exchange]:
    cases = cycle([json.loads(line) for name in files for line in (CASES / f"{name}.jsonl").open()])
    malformed = cycle(MALFORMED)
    for number in count():
        if number % 10 == 9:
            request, code = next(malformed)
            yield post(number, request, code=code)
        else:
            case = next(cases)
            yield post(number, case["request"], cost=case["expect"]["cost"])


async def client(port: int, exchanges: Iterator[Exchange], replies: list[tuple[Exchange, int, bytes]]) -> None:
    """One connection, which sends a request as soon as the last one is answered."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    for exchange in exchanges:
        writer.write(exchange.message)
        head = await reader.readuntil(b"\r\n\r\n")
        body = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        replies.append((exchange, int(head.split()[1]), body))
    writer.close()


async def load(port: int, clients: int, exchanges: list[Exchange], tally: Counter[str]) -> None:
    """Send the requests, and add the seconds and the faults to the tally."""
    shared, replies, start = iter(exchanges), [], time.perf_counter()
    await asyncio.wait_for(asyncio.gather(*(client(port, shared, replies) for _ in range(clients))), 300)
    tally["seconds"] += time.perf_counter() - start
    for exchange, status, body in replies:
        reply = json.loads(body)
        fields = reply | reply.get("error", {})
        right = status // 100 == (4 if "code" in exchange.expected else 2)
        right &= all(fields.get(name) == value for name, value in exchange.expected.items())
        tally.update({"requests": 1, "5xx": status >= 500, "wrong": not right})


def cpu_seconds(processes: list[psutil.Process]) -> dict[str, float]:
    server, *workers = (sum(process.cpu_times()[:2]) for process in processes)
    return {"server": server, "workers": sum(workers)}


def measure(server: psutil.Process, port: int, args: argparse.Namespace) -> bool:
    """Print the figures. The two kinds of request take turns, so that noise hits both alike."""
    health = Exchange(b"GET /health HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n", {"status": "ok"})
    streams = {"/health": cycle([health]), "solve": solves(args.cases)}
    asyncio.run(load(port, args.clients, list(islice(streams["solve"], 1000)), Counter()))  # Warms every worker.
    processes, tallies, sizes = [server, *server.children()], {name: Counter() for name in streams}, []
    for _ in range(ROUNDS):
        for name, stream in streams.items():
            tallies[name].subtract(cpu_seconds(processes))
            asyncio.run(load(port, args.clients, list(islice(stream, args.requests // ROUNDS)), tallies[name]))
            tallies[name].update(cpu_seconds(processes))
        sizes.append(sum(process.memory_info().rss for process in processes) / 1e6)
    for name, tally in tallies.items():
        cpu = " + ".join(f"{tally[part] / tally['requests'] * 1e6:.0f} us {part}" for part in ("server", "workers"))
        faults = f"{tally['5xx']} 5xx, {tally['wrong']} wrong or crossed"
        print(f"{name:<8}{tally['requests'] / tally['seconds']:>6,.0f} a second, {faults}; CPU each: {cpu}")
    print(f"solve over /health: {tallies['/health']['seconds'] / tallies['solve']['seconds']:.2f}")
    print(f"memory of all {len(processes)} processes after each round, MB: {' '.join(f'{size:.0f}' for size in sizes)}")
    return not any(tally["wrong"] for tally in tallies.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=20_000)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--cases", nargs="+", default=["placement", "skills"], help="files of tests/cases")
    args = parser.parse_args()
    command = [sys.executable, "-m", "odd_solver", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r":(\d+)", server.stdout.readline())[1])
            right = measure(psutil.Process(server.pid), port, args)
        finally:
            server.terminate()
    sys.exit(not right)


if __name__ == "__main__":
    main()
