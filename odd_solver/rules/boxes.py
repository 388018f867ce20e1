"""The boxes that dice cover."""

from typing import Annotated, Literal

from msgspec import Meta

from odd_solver.rules.dice import Color
from odd_solver.tabletop.decoding import Value

MAX_BOXES = 64

BoxColor = Literal["strength", "agility", "magic", "any"]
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
