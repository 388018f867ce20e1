"""The keyboard, the themes, big text, and axe's rules for accessibility."""

import shutil

import pytest
from playwright.sync_api import expect

from odd_solver.web.build.tools import fetch_node_modules

_FIND_VIOLATIONS = """async () => (await axe.run()).violations.flatMap(
  ({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 150)} ${node.any[0]?.message}`))"""
_BIG_TEXT = "() => { document.documentElement.style.fontSize = '200%'; }"


@pytest.fixture(scope="module")
def axe():
    if not shutil.which("npm"):
        pytest.skip("axe-core comes from npm")
    return (fetch_node_modules() / "axe-core" / "axe.min.js").read_text(encoding="utf-8")


def visit_screens(user):
    """Go through the screens and the dialogs, and yield at each."""
    yield
    user.go_on("Set up a game")
    yield
    user.go_on("Start")
    user.face("Goblin")
    yield
    for dialog in ("Why?", "Odds", "Counters", "Party", "Type a sentence", "Share", "Menu"):
        user.press(dialog)
        yield
        user.press("Done")
    user.expect_refusals()
    user.say("blorp")
    user.is_told("blorp")
    yield
    user.press("Dismiss")
    user.press("Done")
    user.tap_in("S5 S3 S2 S1 A4 A2 M4")
    yield
    user.press("Let me try")
    user.select("S5 S1")
    yield
    user.press("Best plan")
    user.go_on("Apply")
    yield
    user.role("link", "Full game").click()
    user.go_on("Start")
    user.go_on("Explore")
    yield


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_on_any_screen(user, axe, theme):
    """The dark pass has text of twice the size, in which nothing may be cut off at the side."""
    user.page.emulate_media(color_scheme=theme)
    user.open()
    user.page.evaluate(axe)
    if theme == "dark":
        user.page.evaluate(_BIG_TEXT)
    for _ in visit_screens(user):
        user.settle()
        user.check_layout()
        user.faults += user.page.evaluate(_FIND_VIOLATIONS)


def test_the_keyboard_does_it_all(user):
    keyboard = user.page.keyboard

    def tab_to(target):
        expect(target).to_be_enabled()
        for _ in range(60):
            if target.evaluate("(node) => node === document.activeElement"):
                return
            keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {target}")

    user.page.set_viewport_size({"width": 1280, "height": 800})
    user.open()
    tab_to(user.role("button", "Party"))
    keyboard.press("Enter")
    expect(user.role("dialog", "Your party")).to_be_visible()
    keyboard.press("Escape")
    expect(user.role("button", "Party")).to_be_focused()
    tab_to(user.role("button", "Bandit"))
    keyboard.press("Enter")
    expect(user.role("toolbar")).to_be_visible()
    keyboard.type("s5 a36")
    for key in ("Backspace", "ArrowLeft", "ArrowLeft", "Enter"):
        keyboard.press(key)
    user.sees_verdict("Best plan 2 damage 2 time")
    tab_to(user.main)
    keyboard.press("Enter")
    user.sees("Bandit: 2 damage, 2 time.")
    expect(user.main).to_be_focused()


def test_the_theme_follows_the_device_until_it_is_chosen(user):
    light, dark, body = "rgb(241, 234, 219)", "rgb(23, 18, 31)", user.page.locator("main")
    user.open()
    expect(body).to_have_css("background-color", light)
    user.page.emulate_media(color_scheme="dark")
    expect(body).to_have_css("background-color", dark)
    user.press("Menu")
    user.tick("radio", "Light")
    user.page.reload()
    expect(body).to_have_css("background-color", light)
