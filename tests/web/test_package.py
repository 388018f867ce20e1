"""The built npm package, in Node and in Chromium."""

import shutil
import subprocess
from functools import partial
from pathlib import Path

import pytest

from odd_solver.service.dispatch import list_operations
from odd_solver.web.build.tools import fetch_node_modules
from tests.support.built import ASK_ALL, hosting, install_package, list_solved_cases, run_in_browser, run_in_node
from tests.support.requests import ENDLESS, GOBLIN, ask
from tests.support.server import serving
from tests.web.every_operation import list_requests

SOLVE = {"op": "solve", **GOBLIN}
EXAMPLE = Path(__file__).parents[2] / "examples" / "typescript.mts"


@pytest.fixture(scope="module")
def project(built, tmp_path_factory):
    folder = tmp_path_factory.mktemp("a project")
    install_package(built, folder)
    return folder


@pytest.fixture(scope="module")
def host(built):
    with hosting(built) as running:
        yield running


@pytest.fixture(scope="module")
def in_chromium(host, browser):
    page = browser.new_page()
    page.goto(f"{host.url}/site/manifest.json")
    return partial(run_in_browser, page)


@pytest.fixture(params=["node", "chromium"])
def run(request, project):
    return partial(run_in_node, project) if request.param == "node" else request.getfixturevalue("in_chromium")


def holds(reply, expected):
    """Whether a reply has each value that a solved case expects."""
    if isinstance(expected, dict):
        return isinstance(reply, dict) and all(holds(reply.get(key), value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(reply or ()) == len(expected) and all(any(holds(got, want) for got in reply) for want in expected)
    return reply == pytest.approx(expected, abs=1e-6)


def round_numbers(value):
    """The last digits of a sum depend on its order, and so on the C++ library."""
    if isinstance(value, dict):
        return {key: round_numbers(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [round_numbers(inner) for inner in value]
    return pytest.approx(value, rel=1e-4, abs=1e-5) if isinstance(value, float) else value


def test_the_solved_cases_are_right(run):
    listed = list_solved_cases()
    replies = run(ASK_ALL, [case["request"] for case in listed])
    pairs = zip(listed, replies, strict=True)
    assert len(listed) > 1400
    assert [reply["id"] for case, reply in pairs if not (holds(reply, case["expect"]) and reply.get("proved", 1))] == []


def test_every_operation_answers_as_it_does_natively(project):
    requests = list_requests()
    assert {request["op"] for request in requests} == set(list_operations()) - {"hello", "cancel"}
    for request, reply in zip(requests, run_in_node(project, ASK_ALL, requests), strict=True):
        assert "error" not in reply, request["op"]
        assert reply == round_numbers(ask(request["op"], request)), request["op"]


def test_a_bad_request_is_a_reply_and_the_solver_goes_on(run):
    script = """async ({ createSolver }, solve) => {
      const solver = await createSolver();
      const circle = { op: "solve" };
      circle.self = circle;
      const bad = [undefined, [], { op: "slove" }, { ...solve, engine: "cpsat" }, { ...solve, health: NaN }, circle,
        { ...solve, id: 1n }, { ...solve, card: "x".repeat(3e6) }, { ...solve, card: "gobblin\\u{1F3B2}" }];
      const replies = await Promise.all([...bad, solve, { op: "hello" }].map((request) => solver.ask(request)));
      await solver.close();
      return replies.map((reply) => reply.error?.code ?? reply.cost ?? reply.engines);
    }"""
    codes = [*["bad_request"] * 3, "unsupported", *["bad_json"] * 3, "too_large", "unknown_name"]
    assert run(script, SOLVE) == [*codes, 1, ["auto", "search"]]


ABORT_AND_CLOSE = """async ({ createSolver }, { endless, solve, options }) => {
  const solver = await createSolver(options);
  const settle = (asking) => asking.then((reply) => reply.cost, (error) => `${error.name}: ${error.message}`);
  const control = new AbortController();
  setTimeout(() => control.abort(new RangeError("enough")), 500);
  const asked = [[endless, control], [endless, control], [solve], [solve, { signal: AbortSignal.abort(Error("no")) }]];
  const results = await Promise.all(asked.map((each) => settle(solver.ask(...each))));
  const unfinished = settle(solver.ask(endless));
  await solver.close();
  return [...results, await unfinished, await settle(solver.ask(solve))];
}"""
ABORTED_AND_CLOSED = [*["RangeError: enough"] * 2, 1, "Error: no", *["Error: the solver is closed"] * 2]


def test_abort_and_close_stop_a_search(run):
    assert run(ABORT_AND_CLOSE, {"endless": ENDLESS, "solve": SOLVE}) == ABORTED_AND_CLOSED


def test_the_same_interface_talks_to_a_server(project):
    requests = [SOLVE | {"id": 7}, SOLVE | {"card": "gobblin"}, {"op": "slove"}]
    script = """async ({ createSolver }, { url, requests }) => {
      const solver = await createSolver({ url });
      return Promise.all([...requests, {}].map((request) => solver.ask(request).catch((error) => error.message)));
    }"""
    with serving("--workers", "1") as server:
        *replies, without_op = run_in_node(project, script, {"url": server.url, "requests": requests})
        stopped = run_in_node(
            project, ABORT_AND_CLOSE, {"endless": ENDLESS, "solve": SOLVE, "options": {"url": server.url}}
        )
    assert replies == [ask(request["op"], request) for request in requests]
    assert without_op["error"]["field"] == "op"
    assert stopped == ABORTED_AND_CLOSED
    assert "does not answer" in run_in_node(project, script, {"url": server.url, "requests": [SOLVE]})[0]


def test_cancel_gives_the_best_plan_so_far_and_node_exits_without_close(project):
    script = """async ({ createSolver }, endless) => {
      const solver = await createSolver();
      const asked = [1, 2].map((id) => solver.ask({ ...endless, id }));
      return Promise.all([...asked, ...[2, 3, 1].map((target) => solver.ask({ op: "cancel", target }))]);
    }"""
    first, second, *counts = run_in_node(project, script, ENDLESS)
    assert (first["proved"], second["proved"]) == (False, False)
    assert counts == [{"cancelled": 1}, {"cancelled": 0}, {"cancelled": 1}]


def test_numpy_is_fetched_only_for_an_operation_that_needs_it(host, in_chromium):
    script = """async ({ createSolver }, requests) => {
      globalThis.solver ??= await createSolver({ runtimeUrl: "client/runtime" });
      return Promise.all(requests.map((request) => solver.ask(request).then((reply) => !reply.error, String)));
    }"""
    requests = {request["op"]: request for request in list_requests()}
    light = [requests[op] for op in ("solve", "odds", "cards", "game.new", "game.view", "karak.fight")]
    host.sent.clear()
    assert in_chromium(script, light) == [True] * len(light)
    assert [path for path, _ in host.sent if "numpy" in path or "networkx" in path] == []
    # The site leaves networkx out, so it also shows what happens when a library cannot be fetched.
    advised, routed, solved = in_chromium(script, [requests["game.advise"], requests["karak.routes"], SOLVE])
    assert (advised, solved) == (True, True)
    assert routed.endswith("networkx.tar.xz: status 404")


def test_bad_options_and_missing_files_are_clear_errors(run):
    script = """({ createSolver }, all) => Promise.all(all.map((options) => createSolver(options).catch(String)))"""
    options = [{"memory": 64}, {"memoryMb": 8}, {"url": "http://127.0.0.1", "memoryMb": 64}, "a text"]
    missing = {"runtimeUrl": "file:///no/such/folder" if run.func is run_in_node else "no/such/folder"}
    words = ["unknown option 'memory'", "from 16 to 1024", "does not go with 'url'", "an object", "could not start"]
    for message, expected in zip(run(script, [*options, missing]), words, strict=True):
        assert expected in message


def test_the_typescript_example_compiles_and_runs_and_wrong_types_do_not(project):
    shutil.copy(EXAMPLE, project)
    shutil.copy(Path(__file__).with_name("wrong_types.mts"), project)
    flags = ["--strict", "--module", "nodenext", "--target", "es2022", "--outDir", "out"]
    command = ["node", fetch_node_modules() / "typescript/bin/tsc", *flags, EXAMPLE.name, "wrong_types.mts"]
    compiled = subprocess.run(command, cwd=project, capture_output=True, text=True)
    assert (compiled.returncode, compiled.stdout) == (0, "")
    printed = subprocess.check_output(["node", "out/typescript.mjs"], cwd=project, text=True, timeout=300)
    assert printed.startswith("0 damage, 1 time\n")
    assert "unknown_name: goblin" in printed
