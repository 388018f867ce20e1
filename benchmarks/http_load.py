"""Checks a server under load: many clients on loopback send the solved positions, and a tenth of malformed requests.

Every reply is checked for its status, its id and its cost or error code. The server passes if no reply is wrong or a
5xx. Its memory is printed after each tenth of the requests, and should stay level.
"""

import argparse
import asyncio
import json
import re
import subprocess
import sys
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
    """The bytes of a request, and what its reply must hold: `id`, and `cost` or an error's `code`."""

    message: bytes
    expected: dict[str, Any]


def make_exchange(number: int, request: bytes | dict[str, Any], **expected: Any) -> Exchange:
    body = request if isinstance(request, bytes) else json.dumps(request | {"id": number}).encode()
    head = f"POST /v1/solve HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {len(body)}\r\n\r\n"
    return Exchange(head.encode() + body, expected | {"id": None if isinstance(request, bytes) else number})


def generate_exchanges(files: list[str]) -> Iterator[Exchange]:
    cases = cycle([json.loads(line) for name in files for line in (CASES / f"{name}.jsonl").open()])
    malformed = cycle(MALFORMED)
    for number in count():
        if number % 10 == 9:
            request, code = next(malformed)
            yield make_exchange(number, request, code=code)
        else:
            case = next(cases)
            yield make_exchange(number, case["request"], cost=case["expect"]["cost"])


async def run_client(port: int, exchanges: Iterator[Exchange], tally: Counter[str]) -> None:
    """Send requests on one connection, each as soon as the last is answered, and count the faults in the tally."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    for message, expected in exchanges:
        writer.write(message)
        head = await reader.readuntil(b"\r\n\r\n")
        reply = json.loads(await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1])))
        status, fields = int(head.split()[1]), reply | reply.get("error", {})
        right = status // 100 == (4 if "code" in expected else 2)
        right &= all(fields.get(name) == value for name, value in expected.items())
        tally.update({"requests": 1, "5xx": status >= 500, "wrong": not right})
    writer.close()


async def check_under_load(server: psutil.Process, port: int, args: argparse.Namespace) -> bool:
    """Print the faults and the memory, and return whether every reply was right."""
    exchanges, tally, sizes = generate_exchanges(args.cases), Counter(), []
    for _ in range(ROUNDS):
        shared = islice(exchanges, args.requests // ROUNDS)
        await asyncio.wait_for(asyncio.gather(*(run_client(port, shared, tally) for _ in range(args.clients))), 300)
        sizes.append(sum(process.memory_info().rss for process in [server, *server.children()]) / 1e6)
    print(f"{tally['requests']:,} requests: {tally['5xx']} 5xx, {tally['wrong']} wrong or crossed")
    print(f"memory of all processes after each round, MB: {' '.join(f'{size:.0f}' for size in sizes)}")
    return not tally["wrong"]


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
            right = asyncio.run(check_under_load(psutil.Process(server.pid), port, args))
        finally:
            server.terminate()
    sys.exit(not right)


if __name__ == "__main__":
    main()
