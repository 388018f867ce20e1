"""Measures the built npm package and site: `python benchmarks/browser.py OUT`, where the build wrote OUT.

Each figure has its baseline in the same run: the native solver for the solved cases, and a bare Pyodide for the start.
"""

import argparse
import gzip
import json
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import Browser, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))

from odd_solver.service.dispatch import answer
from odd_solver.tabletop.operation import encode_reply
from odd_solver.web.build.tools import fetch_node_modules
from tests.support.built import (
    ASK_ALL,
    CHROMIUM_FLAGS,
    hosting,
    install_package,
    list_solved_cases,
    run_in_browser,
    run_in_node,
)

# A page that does nothing but start Pyodide, as npm ships it, in a worker.
BARE_PYODIDE = {
    "index.html": """<script>
        new Worker("worker.js", { type: "module" }).onmessage = () => performance.mark("solver-ready")</script>""",
    "worker.js": 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage("ready");',
}
TIME_OF_READY = """() => new Promise((resolve) => new PerformanceObserver(
    (marks) => resolve(marks.getEntries()[0].startTime / 1000)).observe({ type: "mark", buffered: true }))"""


def measure_cases(built: Path, scratch: Path, browser: Browser) -> None:
    requests = [case["request"] for case in list_solved_cases()]
    start = time.process_time()
    for request in requests:
        json.loads(encode_reply(answer(choose_kernel(request) | request)))
    native = time.process_time() - start
    print(f"{len(requests)} solved cases natively: {native:.1f} s of CPU")
    install_package(built, scratch)
    with hosting(built) as host, browser.new_page() as page:
        page.goto(f"{host.url}/site/manifest.json")
        for name, run, place in (("Node", run_in_node, scratch), ("Chromium", run_in_browser, page)):
            # A first run with no requests gives the cost of the start, which is left out.
            before = count_child_seconds()
            run(place, ASK_ALL, [])
            between = count_child_seconds()
            run(place, ASK_ALL, requests)
            seconds = (count_child_seconds() - between) - (between - before)
            print(f"  in {name}: {seconds:.1f} s, {seconds / native:.2f} times native")


def count_child_seconds() -> float:
    """Sum the CPU time of all processes that this one started, running or ended."""
    own = psutil.Process()
    running = sum(sum(child.cpu_times()[:4]) for child in own.children(recursive=True))
    return running + sum(own.cpu_times()[2:4])


def choose_kernel(request: dict) -> dict:
    """Keep the baseline from importing OR-Tools, which would slow it down."""
    return {"engine": "search"} if request.get("op") in ("solve", "frontier", "check") else {}


def measure_start(built: Path, scratch: Path, browser: Browser, visits: int) -> None:
    bare = shutil.copytree(fetch_node_modules() / "pyodide", scratch / "bare")
    for name, text in BARE_PYODIDE.items():
        (bare / name).write_text(text)
    with hosting(built / "site") as host:
        (window := browser.new_context()).new_page().goto(host.url)
        window.pages[0].evaluate(TIME_OF_READY)
        window.pages[0].close()
    files = [built / "site" / (path.lstrip("/") or "index.html") for path, status in host.sent if status == 200]
    print(f"First load with gzip: {sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6:.2f} MB")

    def visit(url: str) -> float:
        with window.new_page() as page:
            page.goto(url)
            return page.evaluate(TIME_OF_READY)

    with hosting(bare, wasm_type="application/wasm") as bare_host:
        visit(bare_host.url)
        times = [(visit(host.url), visit(bare_host.url)) for _ in range(visits)]
    ours, baseline = map(statistics.median, zip(*times, strict=True))
    print(f"Ready with the host gone: {ours:.2f} s; a bare Pyodide: {baseline:.2f} s; {ours / baseline:.2f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("built", metavar="OUT", type=lambda text: Path(text).resolve())
    parser.add_argument("--visits", type=int, default=5, help="how many starts to take the median of")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
        measure_start(options.built, Path(scratch), browser, options.visits)
        measure_cases(options.built, Path(scratch), browser)


if __name__ == "__main__":
    main()
