"""The page in the Chromium on PATH. Every test also fails on a console error, an alert or a request to another host."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.built import CHROMIUM_FLAGS
from tests.support.server import serving
from tests.web.user import PHONE, User

TIMEOUT_MS = 30_000


@pytest.fixture(scope="session")
def chromium():
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    if found is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("the page's tests need chromium on PATH")
    return found


@pytest.fixture(scope="session")
def built():
    """The folder that the build wrote. Building takes minutes, so `.ci/browser` does it and names the folder."""
    if "ODD_SOLVER_BUILT" not in os.environ:
        pytest.skip("set ODD_SOLVER_BUILT to the OUT of python -m odd_solver.web.build")
    return Path(os.environ["ODD_SOLVER_BUILT"]).resolve()


@pytest.fixture(scope="module")
def browser(chromium):
    """It closes with the module, because Playwright holds the thread's event loop while it runs."""
    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="session")
def site(chromium):
    with serving("--workers", "1") as running:
        yield running.url


@pytest.fixture(scope="module")
def window(browser, site):
    """One window for a module's tests, since opening it is slow. Its first tab stays, to clear the site's storage."""
    context = browser.new_context(base_url=site, viewport=PHONE, reduced_motion="reduce")
    context.set_default_timeout(TIMEOUT_MS)
    context.new_page().goto("/page/icon.svg")
    return context


@pytest.fixture
def user(window, site):
    """A new visitor with a phone."""
    first, *left_open = window.pages
    for page in left_open:
        page.close()
    first.evaluate("() => localStorage.clear()")
    visitor = User(window.new_page(), site)
    yield visitor
    visitor.check_layout()
    assert visitor.faults == []
