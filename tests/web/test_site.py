"""The built site, on a plain static host, under a path."""

import gzip
import json
import shutil
from itertools import groupby
from pathlib import Path

import pytest
from playwright.sync_api import expect

from odd_solver.web.build.site import write_service_worker
from tests.support.built import hosting
from tests.web.test_effort import check_nine_taps
from tests.web.test_released import WRITTEN, expect_shown, restore_storage
from tests.web.user import PHONE, User

FOLDER = "games/one deck"
WAIT_UNTIL_STORED = """async () => {
  const workers = navigator.serviceWorker;
  if (!workers.controller) await new Promise((resolve) => workers.addEventListener("controllerchange", resolve));
}"""


@pytest.fixture
def root(built, tmp_path):
    shutil.copytree(built / "site", tmp_path / FOLDER)
    return tmp_path


@pytest.fixture
def window(browser):
    with browser.new_context(viewport=PHONE, reduced_motion="reduce") as context:
        context.set_default_timeout(240_000)
        expect.set_options(timeout=240_000)
        yield context


def open_site(window, host, address=""):
    user = User(window.new_page(), host.url)
    user.page.goto(f"{host.url}/{FOLDER}/{address}")
    return user


def test_the_whole_site_is_under_10_mb_compressed(built):
    files = filter(Path.is_file, (built / "site").rglob("*"))
    assert 5e6 < sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) < 10e6


def test_the_form_works_while_the_solver_loads_and_a_failed_load_can_be_tried_again(root, window):
    held = []
    window.route("**/solver.zip", lambda route: held.append(route))
    with hosting(root) as host:
        user = open_site(window, host)
        user.press("Party")
        user.choose("Hero", "Mage")
        user.press("Done")
        user.face("Goblin")
        user.tap_in("S5 A4 A3 M6 M5 M2 M1")
        expect(user.role("progressbar", "Loading the solver")).to_be_visible()
        user.page.wait_for_function("() => document.querySelector('.loading progress').value > 50")
        user.check_layout()
        assert user.faults == []

        (route,) = held
        window.route("**/solver.zip", lambda route: route.abort())
        route.abort()
        user.sees("The solver could not be loaded")
        window.unroute_all()
        user.press("Try again")
        expect(user.page.locator(".verdict")).to_contain_text("Best plan")
        expect(user.role("progressbar")).to_be_hidden()


def test_after_one_visit_everything_works_with_no_network(root, window):
    with hosting(root) as host:
        first = open_site(window, host)
        first.page.evaluate(WAIT_UNTIL_STORED)
        devtools = window.new_cdp_session(first.page)
        assert devtools.send("Page.getAppManifest")["errors"] == []
        errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {error["errorId"] for error in errors} <= {"in-incognito"}
    downloads = [path for path, status in host.sent if status == 200 and path.endswith((".wasm", ".zip", ".xz"))]
    assert len(downloads) == len(set(downloads)) == 5
    window.set_offline(True)

    # The advisor needs numpy, which the worker has not read yet.
    first.go_on("Set up a game")
    first.press("Campaign sheets")
    first.press("Start a sheet")
    first.sees("0 marks to place")
    first.press("Done")
    first.go_on("Start")
    check_nine_taps(first)
    first.go_on("Apply")
    expect(first.role("region", "Loot")).to_contain_text("to win, best")
    first.role("link", "Full game").click()
    first.go_on("Start")
    first.go_on("Explore")
    first.go_on("Open a closed door")
    expect(first.role("group", "Way in")).to_contain_text("to win, best")
    first.page.evaluate("() => localStorage.clear()")
    first.page.close()

    # What the first release linked to and stored still opens.
    user = open_site(window, host, "index.html?from=home")
    for _, group in groupby(WRITTEN["addresses"].items(), lambda entry: "mana-font" in entry[1]):
        addresses = dict(group)
        restore_storage(user, next(iter(addresses.values())))
        user.page.reload()
        for name, address in addresses.items():
            user.page.evaluate("(address) => { location.hash = address; }", address)
            expect_shown(user, name)
    assert first.faults + user.faults == []


def test_a_site_that_cannot_be_stored_whole_still_works_online(root, window):
    with (root / FOLDER / "cards.json").open("a") as file:
        file.write(" ")
    with hosting(root) as host:
        user = open_site(window, host, "#card=goblin&roll=S5+S3+A4")
        user.sees_verdict("Best plan 2 damage 1 time")
        assert user.page.evaluate("() => navigator.serviceWorker.controller") is None


def test_an_update_waits_for_the_page_to_close_and_keeps_the_game(root, window):
    with hosting(root) as host:
        old = open_site(window, host, "#tab=game")
        old.page.evaluate(WAIT_UNTIL_STORED)
        old.go_on("Start")
        old.go_on("Explore")
        expect(old.role("button", "Open a closed door").first).to_be_visible()
        game = old.stored("game")

        index = root / FOLDER / "index.html"
        index.write_text(index.read_text().replace("<title>", "<title>New "))
        write_service_worker(root / FOLDER)
        old.page.evaluate("""async () => {
            const worker = (await (await navigator.serviceWorker.ready).update()).installing;
            await new Promise((resolve) => worker.addEventListener("statechange", resolve));
        }""")
        old.page.reload()
        assert not old.page.title().startswith("New")
        old.page.goto(f"{host.url}/")
        for _ in range(600):
            if len(names := old.page.evaluate("() => caches.keys()")) == 1:
                break
            old.page.wait_for_timeout(100)

    new = open_site(window, host, "#tab=game")
    expect(new.role("button", "Open a closed door").first).to_be_visible()
    assert new.page.title().startswith("New")
    assert new.stored("game") == game
    assert json.dumps(names[0][-16:]) in (root / FOLDER / "service-worker.js").read_text()
