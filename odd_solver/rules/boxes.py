"""The boxes that dice cover."""

from typing import Annotated, Literal

from msgspec import Meta

from odd_solver.rules.dice import Color
from odd_solver.rules.dice_spelling import respell_color
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.names import normalize_name
from odd_solver.tabletop.shorthands import spelled_by

MAX_BOXES = 64

BOX_COLORS = ("strength", "agility", "magic", "any")
_ANY_WORDS = ("grey", "gray", "grau", "gris")


def respell_box_color(word: object) -> object:
    """The colour of a box that a word names, such as `strength` for `S`. Anything else is returned as it is."""
    if isinstance(word, str) and normalize_name(word) in _ANY_WORDS:
        return "any"
    letter = respell_color(word)
    return next((color for color, own in DIE_COLOR.items() if own == letter), word)


BoxColor = Annotated[Literal["strength", "agility", "magic", "any"], spelled_by(respell_box_color)]
Amount = Annotated[int, Meta(ge=0, le=100)]
Name = Annotated[str, Meta(min_length=1, max_length=100)]

DIE_COLOR: dict[BoxColor, Color] = {"strength": "S", "agility": "A", "magic": "M"}


class Box(Value, frozen=True):
    """A box needs one die of at least `value`, or if `wide`, dice of that total.

    Left open, it costs its `damage` and `time`. Covered, it scores its `hits`.
    """

    color: BoxColor
    value: Annotated[int, Meta(ge=1, le=1000)]
    wide: bool = False
    armor: bool = False
    damage: Amount = 0
    time: Amount = 0
    hits: Amount = 0

    @property
    def label(self) -> str:
        """Such as `wide armor S8`."""
        need = f"{DIE_COLOR[self.color]}{self.value}" if self.color != "any" else f"any {self.value}"
        return f"{'wide ' * self.wide}{'armor ' * self.armor}{need}"


class PrintedBox(Box, frozen=True):
    """A box on a card. It may grow with the open doors (R74) or the boss's damage (R111), from `value` up."""

    per_open_door: Amount = 0
    per_boss_damage: Amount = 0

    def resolve_value(self, open_doors: int = 1, boss_damage: int = 0) -> Box:
        """The box with the value that it has for these doors and this damage."""
        value = max(self.value, self.per_open_door * open_doors, self.per_boss_damage * boss_damage)
        return Box(self.color, value, self.wide, self.armor, self.damage, self.time, self.hits)
