"""The page in the Chromium on PATH. Every test also fails on a console error, an alert or a request to another host."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.page.user import User
from tests.service.server import serving

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
SCREENS = {"phone": {"width": 375, "height": 740}, "desktop": {"width": 1280, "height": 800}}
PATIENCE_MS = 30_000


@pytest.fixture(scope="session")
def chromium():
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    if found is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("the page's tests need chromium on PATH")
    return found


@pytest.fixture(scope="session")
def site(chromium):
    with serving("--workers", "2") as running:
        yield running.url


@pytest.fixture(scope="module")
def browser(chromium):
    """It lasts for one module, as Playwright holds the thread's event loop while it runs."""
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


def _visit(browser, site, screen):
    with browser.new_context(base_url=site, viewport=SCREENS[screen], has_touch=screen == "phone") as context:
        context.set_default_timeout(PATIENCE_MS)
        visitor = User(context.new_page(), site)
        yield visitor
        visitor.check_layout()
        assert visitor.faults == []


@pytest.fixture(params=SCREENS)
def user(request, browser, site):
    """A new visitor, once on a phone and once at a desk."""
    yield from _visit(browser, site, request.param)


@pytest.fixture
def phone(browser, site):
    """A new visitor, for what does not depend on the screen."""
    yield from _visit(browser, site, "phone")
