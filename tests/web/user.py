"""A visitor to the page, who finds its controls as a screen reader would: by their role and their name."""

import json
from pathlib import Path

from playwright.sync_api import expect

from odd_solver.rules.dice import COLOR_NAMES

_LAYOUT_FAULTS = """() => {
  const controls = [...document.querySelectorAll("button, select, input, summary")].filter((e) => e.checkVisibility());
  const named = (e) => e.ariaLabel || e.labels?.[0]?.textContent.trim() || e.textContent.trim();
  return [
    ...(document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : []),
    ...controls.filter((e) => !named(e)).map((e) => `no name: ${e.outerHTML}`),
    ...controls.filter((e) => Math.min(e.offsetWidth, e.offsetHeight) < 24).map((e) => `too small: ${named(e)}`),
  ];
}"""


def name_die(die):
    """Name a die such as `S5` or `pA3` as the page does for screen readers."""
    return "partner's " * die.startswith("p") + f"{COLOR_NAMES[die[-2]]} {die[-1]}"


class User:
    def __init__(self, page, site):
        self.page, self.faults, self._expects_refusals = page, [], False
        page.on("console", self._record_log)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("dialog", lambda dialog: (self.faults.append(f"alert: {dialog.message}"), dialog.dismiss()))
        own = (f"{site}/", f"blob:{site}/")
        page.on("request", lambda request: request.url.startswith(own) or self.faults.append(request.url))

    def _record_log(self, message):
        excused = self._expects_refusals and message.text.startswith("Failed to load resource")
        if message.type in ("error", "warning") and not excused:
            self.faults.append(message.text)

    def expect_refusals(self):
        """Chromium logs each request that fails, whatever the page then does."""
        self._expects_refusals = True

    def check_layout(self):
        self.faults += self.page.evaluate(_LAYOUT_FAULTS)

    def open(self, address=""):
        self.page.goto(f"/#{address}" if address else "/")

    def role(self, role, name=None, **options):
        return self.page.get_by_role(role, name=name, **options)

    def press(self, name):
        self.role("button", name).first.click()

    def choose(self, label, option):
        self.role("combobox", label).select_option(label=option)

    def tap_in(self, dice):
        for die in dice.split():
            self.role("toolbar").get_by_role("button", name=name_die(die), exact=True).click()

    def select(self, dice):
        for die in dice.split():
            self.role("group", "Your pool").get_by_role("button", name=name_die(die), pressed=False).first.click()

    def place(self, dice, box):
        self.select(dice)
        self.press(f"#{box}")

    def tell(self, dice):
        """Say how the dice of a roll landed."""
        for number, die in enumerate(dice.split(), 1):
            self.role("group", f"Die {number}:").get_by_role("button", name=name_die(die)).click()
        self.press("Go on")

    def box(self, number):
        return self.role("list", "Boxes").get_by_role("listitem").filter(has_text=f"#{number}")

    def sees(self, text):
        expect(self.page.locator("#app").get_by_text(text).first).to_be_visible()

    def sees_verdict(self, text):
        expect(self.page.locator(".verdict")).to_have_text(text)

    def is_told(self, text):
        expect(self.role("alert").filter(has_text=text)).to_be_visible()

    def upload(self, label, name, content):
        self.page.get_by_label(label).set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})

    def download(self, button):
        with self.page.expect_download() as started:
            self.press(button)
        return Path(started.value.path()).read_bytes()

    def stored(self, name):
        return json.loads(self.page.evaluate("(key) => localStorage.getItem(key)", f"odd-solver.{name}"))

    def store(self, name, text):
        self.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [f"odd-solver.{name}", text])
