"""Ways to run the built npm package and the built site."""

import functools
import json
import subprocess
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.support.requests import cases

# `play` is left out. It holds the hardest rolls of real games, some of which take minutes or have only bounds.
CASE_FILES = ("chance", "corners", "errors", "frontier", "hard", "odds", "placement", "skills", "table", "talents")

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]

# A JavaScript function that asks each request in turn, and returns the replies.
ASK_ALL = """async ({ createSolver }, requests) => {
  const solver = await createSolver();
  const replies = [];
  for (const request of requests) replies.push(await solver.ask(request));
  await solver.close();
  return replies;
}"""


def list_solved_cases():
    """Every solved case, with so much time that a slow machine still proves it."""
    listed = [case for name in CASE_FILES for case in cases(name)]
    for case in listed:
        if "error" not in case["expect"]:
            case["request"]["time_limit"] = 120
    return listed


def install_package(built, project):
    """Install the `.tgz` of a build in a new project, as a user would."""
    (project / "package.json").write_text('{"type": "module"}')
    command = ["npm", "install", "--offline", "--no-audit", "--no-fund", *built.glob("*.tgz")]
    subprocess.run(command, cwd=project, check=True, capture_output=True)


def run_in_node(project, function, argument=None):
    """Call a JavaScript function in Node with the package's exports and an argument, and return its result."""
    script = f"""import * as exports from "odd-solver"; import {{ json }} from "node:stream/consumers";
        console.log(JSON.stringify(await ({function})(exports, await json(process.stdin))));"""
    command = ["node", "--input-type=module", "--eval", script]
    run = subprocess.run(command, cwd=project, input=json.dumps(argument), capture_output=True, text=True, timeout=900)
    assert (run.returncode, run.stderr) == (0, "")
    return json.loads(run.stdout)


def run_in_browser(page, function, argument=None):
    """The same in a page that lies at the top of the site."""
    script = f"""async (text) => JSON.stringify(
        await ({function})(await import(new URL("client/index.js", location)), JSON.parse(text)))"""
    return json.loads(page.evaluate(script, json.dumps(argument)))


class _PlainFiles(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        return self.server.wasm_type if path.endswith(".wasm") else super().guess_type(path)

    def log_request(self, code="-", size="-"):
        self.server.sent.append((self.path, code))

    def log_error(self, *arguments):
        pass


@contextmanager
def hosting(folder, wasm_type="application/octet-stream"):
    """A static host for a folder, on a free loopback port. It has a `url`, and lists each path and status in `sent`.

    It sends no special headers, and by default it does not even know the type of WebAssembly.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(_PlainFiles, directory=folder)) as host:
        host.url, host.sent = f"http://127.0.0.1:{host.server_port}", []
        host.wasm_type = wasm_type
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
