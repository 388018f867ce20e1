"""What the questions about a hand give."""

import math

from odd_solver.placement.goal import Distribution
from odd_solver.preroll.intervals import Interval
from odd_solver.rules.dice import Dice
from odd_solver.rules.scene import Encounter
from odd_solver.tabletop.decoding import Value


class Entry(Value, frozen=True, omit_defaults=False, repr_omit_defaults=False):
    """The damage and time that are due before the roll."""

    damage: int = 0
    time: int = 0

    @classmethod
    def of(cls, encounter: Encounter) -> "Entry":
        """What the foe's opening ability and the peril's option cost (R25, R79)."""
        return cls(encounter.traits.entry_damage, encounter.traits.entry_time + encounter.option_time)


class Odds(Value, frozen=True, kw_only=True):
    """How a hand's encounter ends when each roll is played as well as it can be.

    `sweep` is the chance that the roll costs no damage and no time, keeps the loot and scores every hit. `death` is
    that of `life` damage or more. Unless `exact`, the figures come from `samples` rolls, and the 95% intervals have a
    width. Unless `proved`, some rolls may have a better play than the one found, so the true cost may be lower.
    """

    title: str
    distribution: Distribution
    cost: float
    interval: Interval
    sweep: float
    sweep_interval: Interval
    death: float
    death_interval: Interval
    life: int | None
    entry: Entry
    exact: bool
    proved: bool
    samples: int

    def _mean(self, name: str) -> float:
        return math.fsum(chance * getattr(outcome, name) for outcome, chance in self.distribution)

    @property
    def damage(self) -> float:
        return self._mean("damage")

    @property
    def time(self) -> float:
        return self._mean("time")

    @property
    def tokens(self) -> float:
        return self._mean("tokens")

    @property
    def loot(self) -> float:
        """The chance of keeping it."""
        return self._mean("loot")

    @property
    def hits(self) -> float:
        return self._mean("hits")

    def __repr__(self) -> str:
        figures = ", ".join(f"{name}={getattr(self, name):.4g}" for name in ("cost", "damage", "time", "sweep"))
        return f"<Odds {figures}, exact={self.exact}, proved={self.proved}>"

    def __str__(self) -> str:
        from odd_solver.preroll.display.text import odds_text

        return odds_text(self)

    def _repr_svg_(self) -> str:
        from odd_solver.preroll.display.pictures import odds_svg

        return odds_svg(self)


class FeatUse(Value, frozen=True, omit_defaults=False):
    """What one hero does with her feat: `gamble` is the number of the one taken, and `stored` the dice rolled."""

    seat: int
    name: str
    gamble: int | None = None
    stored: str = ""


class Keep(Value, frozen=True):
    """The dice to keep when a feat's dice land as `rolled`."""

    rolled: Dice
    kept: Dice


class Choice(Value, frozen=True, kw_only=True):
    """One way into an encounter. Its `odds` include all that it costs before the roll.

    `loss` is how much more it costs than the best choice. `keep` lists the rolls of a feat after which it is better not
    to give up the lowest die.
    """

    label: str
    option: int | None
    feats: tuple[FeatUse, ...]
    invisibility: bool
    keep: tuple[Keep, ...]
    odds: Odds
    loss: float
    loss_interval: Interval


class Choices(Value, frozen=True):
    """The ways into an encounter, best first."""

    title: str
    ranked: tuple[Choice, ...]

    @property
    def best(self) -> Choice:
        return self.ranked[0]

    def __repr__(self) -> str:
        return f"<Choices best={self.best.label!r}, of {len(self.ranked)}, exact={self.best.odds.exact}>"

    def __str__(self) -> str:
        from odd_solver.preroll.display.text import choices_text

        return choices_text(self)

    def _repr_svg_(self) -> str:
        from odd_solver.preroll.display.pictures import choices_svg

        return choices_svg(self)


class Gain(Value, frozen=True):
    """One more die or skill: the `odds` with it, and the cost that it saves. `name` is a colour or a skill's id."""

    name: str
    label: str
    odds: Odds
    worth: float
    worth_interval: Interval


class Worth(Value, frozen=True):
    """The odds as they are, and what would improve them, the most valuable first."""

    base: Odds
    ranked: tuple[Gain, ...]

    def __repr__(self) -> str:
        return f"<Worth {', '.join(f'{gain.name}={gain.worth:.4g}' for gain in self.ranked)}, exact={self.base.exact}>"

    def __str__(self) -> str:
        from odd_solver.preroll.display.text import worth_text

        return worth_text(self)

    def _repr_svg_(self) -> str:
        from odd_solver.preroll.display.pictures import worth_svg

        return worth_svg(self)
