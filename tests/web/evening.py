"""A player at a real table, who shuffles her own deck, rolls her own dice and does what the main button says."""

from random import Random

from odd_solver.rules.catalog import get_catalog
from tests.web.user import COLORS

_READ_SCREEN = """() => ({
  label: document.querySelector(".main").textContent,
  isOn: !document.querySelector(".main").matches(".soft, [aria-disabled]:not([data-held])"),
  blanks: [...document.querySelectorAll(".blanks .die")].map((die) => die.classList[1]),
  hasCards: Boolean(document.querySelector(".tiles")),
  isOver: Boolean(document.querySelector(".ending")),
})"""
_LETTERS = {name: letter for letter, name in COLORS.items()}


class Evening:
    def __init__(self, user, seed):
        self.user, self.rng, self.encounters = user, Random(seed), 0
        self.deck = self.rng.sample(list(get_catalog().deck), len(get_catalog().deck))

    def play_floor(self):
        """Play until the party has descended. Return False if the game ends first."""
        while (label := self.take_turn()) is not None:
            if label.startswith("Descend"):
                return True
        return False

    def take_turn(self):
        """Do the one thing that the screen asks for. Return the main button's label, or None if the game is over."""
        user = self.user
        user.settle()
        screen = user.page.evaluate(_READ_SCREEN)
        if screen["isOver"]:
            return None
        if screen["isOn"]:
            self.encounters += screen["label"].startswith("Apply")
            user.tap(user.main)
            user.page.wait_for_function("() => !document.querySelector('.side[data-held]')", polling=50)
        elif screen["blanks"]:
            user.tap_in(" ".join(f"{_LETTERS[color]}{self.rng.randint(1, 6)}" for color in screen["blanks"]))
        elif screen["hasCards"]:
            self._open_door()
        else:
            raise AssertionError(f"nothing can be done at {screen['label']!r}")
        return screen["label"]

    def _open_door(self):
        user = self.user
        open_names = user.page.locator(".tile.open b").all_text_contents()
        copy = next(copy for copy in self.deck if copy.card.name not in open_names)
        self.deck.remove(copy)
        user.face(copy.card.name)
        user.settle()
        if (copy.skill or copy.potion).name not in user.page.locator(".card-head").text_content():
            user.press("Other copy")
