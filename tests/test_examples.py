"""Every example runs: the Python scripts, the Node client, and the HTML client in a browser."""

import os
import runpy
import shutil
import subprocess
import sys
import sysconfig
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.server import serving

EXAMPLES = Path(__file__).parent.parent / "examples"
SHORT_RUNS = {"train_agent.py": ["1"]}


def output(*command, folder):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    run = subprocess.run(
        command, cwd=folder, env=os.environ | {"PATH": path}, capture_output=True, text=True, timeout=120
    )
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout


@pytest.mark.parametrize("script", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.name)
def test_a_python_example_runs(script, tmp_path):
    assert output(sys.executable, script, *SHORT_RUNS.get(script.name, ()), folder=tmp_path).strip()


def test_the_chat_bot_answers_good_and_bad_messages():
    answer = runpy.run_path(EXAMPLES / "chat_bot.py")["answer"]
    for message in ("Mage, ogre: 6 6 5 blue, 3 pink", "rogue, locked door, 2 health"):
        reply, picture = answer(message)
        assert ("damage" in reply.lower(), picture[:4]) == (True, b"\x89PNG")
    for message in ("", "hi there!", "/start", "mage, gobiln: 6 blue", "goblin: 7 yellow", "x" * 5000):
        reply, picture = answer(message)
        assert ("Tell me the card" in reply, picture) == (True, None)
    assert "Roll the hand alone" in answer("mage, ogre, 3 health")[0]
    assert "Pick the Lock" in answer("mage, locked door: 5 4 blue")[0].splitlines()[0]
    assert "goblin" in answer("mage, gobiln: 6 blue")[0].splitlines()[0]


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
def test_the_node_client_gets_hints_from_a_child_process(tmp_path):
    printed = output("node", EXAMPLES / "child_process.mjs", folder=tmp_path).splitlines()
    assert printed[1] == "whether: There is a better plan. You must take something back to reach it."
    assert printed[2].startswith("first: Take back 1 step. ")
    assert printed[4:] == ["0 damage, 1 time", "unknown_name: card: unknown card 'gobiln'; did you mean 'goblin'?"]


@pytest.fixture
def origin():
    """The examples on a site of their own."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=EXAMPLES)) as site:
        threading.Thread(target=site.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
def test_the_html_client_solves_a_roll_from_another_origin(origin):
    with serving("--workers", "1", "--allow-origin", origin) as server, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(f"{origin}/http_client.html")
        page.get_by_label("Server").fill(server.url)
        page.get_by_role("button").click()
        expect(page.get_by_role("status")).to_have_text("0 damage, 1 time", timeout=30_000)
        assert any("on the wide yellow" in step for step in page.get_by_role("listitem").all_inner_texts())
        assert page.get_by_role("img").evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
        page.get_by_label("Card").fill("gobiln")
        page.get_by_role("button").click()
        expect(page.get_by_role("status")).to_contain_text("did you mean 'goblin'")
