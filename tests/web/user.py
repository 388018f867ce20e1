"""A visitor to the page, who finds its controls as a screen reader would: by their role and their name."""

import json
from pathlib import Path

from playwright.sync_api import expect

PHONE = {"width": 390, "height": 720}
COLORS = {"S": "yellow", "A": "pink", "M": "blue", "H": "black"}

_LAYOUT_FAULTS = """() => {
  const controls = [...document.querySelectorAll("button, select, input, summary")].filter((e) => e.checkVisibility());
  const named = (e) => e.ariaLabel || e.labels?.[0]?.textContent.trim() || e.textContent.trim();
  const scrollers = [document.documentElement, ...document.querySelectorAll(".screen, .dialog-body")];
  return [
    ...scrollers.filter((e) => e.scrollWidth > e.clientWidth + 1).map((e) => `scrolls sideways: ${e.className}`),
    ...controls.filter((e) => !named(e)).map((e) => `no name: ${e.outerHTML}`),
    ...controls.filter((e) => Math.min(e.offsetWidth, e.offsetHeight) < 24).map((e) => `too small: ${named(e)}`),
  ];
}"""
_IS_SETTLED = """() => document.querySelector(".screen") && !document.querySelector("[aria-busy=true], .waiting")
  && !document.querySelector(".main").textContent.includes("…")"""
# Whether an element can be seen whole, with nothing over its middle, while nothing is scrolled.
_IS_IN_VIEW = """(element) => {
  const [box, frame] = [element, element.closest(".screen") ?? document.body].map((e) => e.getBoundingClientRect());
  const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  const scrolled = scrollY + document.querySelector(".screen").scrollTop;
  const bottom = Math.min(frame.bottom, innerHeight);
  return !scrolled && box.top >= frame.top && box.bottom <= bottom && element.contains(top);
}"""


def name_die(die):
    """Name a die such as `S5` or `pA3` as the page does for screen readers."""
    return "partner's " * die.startswith("p") + f"{COLORS[die[-2]]} {die[-1]}"


class User:
    """`taps` counts her taps. While she `must_not_scroll`, a tap on anything that is not in view is a fault."""

    def __init__(self, page, site):
        self.page, self.faults, self._expects_refusals = page, [], False
        self.taps, self.must_not_scroll = 0, False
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

    def settle(self):
        """Wait until the page has all the replies that it asked for."""
        self.page.wait_for_function(_IS_SETTLED, polling=50)

    def open(self, address=""):
        self.page.goto(f"/#{address}" if address else "/")

    def open_table(self, **table):
        """Start with this as her own stored table."""
        self.page.goto("/page/icon.svg")
        self.store("table", json.dumps({"version": 1, "value": {"doc": {"table": table, "draft": {}}}}))
        self.open()

    def role(self, role, name=None, **options):
        return self.page.get_by_role(role, name=name, **options)

    @property
    def main(self):
        return self.page.locator("button.main")

    def is_in_view(self, target):
        return target.evaluate(_IS_IN_VIEW)

    def tap(self, target):
        if self.must_not_scroll:
            expect(target).to_be_enabled()
            assert self.is_in_view(target), f"{target} needs scrolling"
        self.taps += 1
        target.click()

    def press(self, name, exact=False):
        """Tap a button, in the dialog if one is open."""
        scope = self.page.locator("dialog[open], body:not(:has(dialog[open]))")
        self.tap(scope.get_by_role("button", name=name, exact=exact).first)

    def go_on(self, label):
        """Tap the main button, once it has this label."""
        expect(self.main).to_contain_text(label)
        self.tap(self.main)

    def face(self, card):
        name = self.page.get_by_text(card, exact=True)
        self.tap(self.role("group", "Cards").get_by_role("button").filter(has=name))

    def choose(self, label, option):
        self.role("combobox", label).select_option(label=option)

    def tick(self, role, name):
        self.tap(self.role(role, name).first)

    def tap_in(self, dice):
        for die in dice.split():
            self.tap(self.role("toolbar").get_by_role("button", name=name_die(die), exact=True))

    def say(self, sentence):
        self.press("Type a sentence")
        self.role("textbox").fill(sentence)
        self.press("Read it")

    def select(self, dice):
        for die in dice.split():
            self.tap(self.role("group", "Your pool").get_by_role("button", name=name_die(die), pressed=False).first)

    def place(self, dice, box):
        self.select(dice)
        self.tap(self.box(box))

    def box(self, name):
        return self.role("list", "Boxes").get_by_label(name).first

    def sees(self, text):
        expect(self.page.locator("#app").get_by_text(text).first).to_be_visible()

    def sees_verdict(self, text):
        expect(self.page.locator(".verdict")).to_have_text(text)

    def sees_counters(self, text):
        expect(self.role("button", "Counters", include_hidden=True).first).to_contain_text(text)

    def is_told(self, text):
        expect(self.role("alert").filter(has_text=text)).to_be_visible()

    def upload(self, label, name, content):
        self.settle()
        field = self.page.get_by_label(label).last
        field.set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})

    def download(self, button):
        with self.page.expect_download() as started:
            self.press(button)
        return Path(started.value.path()).read_bytes()

    def stored(self, name):
        return json.loads(self.page.evaluate("(key) => localStorage.getItem(key) ?? 'null'", f"odd-solver.{name}"))

    def store(self, name, text):
        self.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [f"odd-solver.{name}", text])
