"""The results of `odds`, `choices` and `worth`. Each prints as text, and draws itself in a notebook."""

import math

from odd_solver.placement.goal import Distribution
from odd_solver.placement.notes import Note
from odd_solver.preroll.intervals import Interval
from odd_solver.rules.damage import PerHero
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
        return cls(*encounter.entry_cost)


class Odds(Value, frozen=True, kw_only=True):
    """How a hand's encounter ends when each roll is played as well as it can be.

    `damage`, `time`, `tokens` and `hits` are means over all rolls. Each interval is a 95% one, and is a single point if
    the odds are exact.

    Attributes:
        title: The hand and the encounter, in words.
        distribution: Each outcome with its probability.
        cost: The mean cost of the best plan.
        interval: The interval for `cost`.
        sweep: The chance that the roll costs no damage and no time, keeps the loot and scores every hit.
        death: The chance that a hero dies, even with Healing. It is 0 without `health` or `life`.
        kill: The chance that the party survives and kills the boss in this round.
        stairs_damage: The mean damage from the stairs, which is not part of `damage`.
        healing: The mean number of tokens that Healing takes to keep the party alive. They are not part of `tokens`.
        life: The least fatal damage, if it was given.
        health: The health that each hero has left, if it was given.
        entry: The `damage` and `time` that are due before the roll.
        exact: Whether every roll was counted.
        proved: Whether every roll got its best play. If not, the true cost may be lower.
        samples: How many rolls were sampled, or 0 if the odds are exact.
        notes: What the player may have overlooked.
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
    kill: float = 0.0
    kill_interval: Interval = (0.0, 0.0)
    stairs_damage: float = 0.0
    healing: float = 0.0
    health: PerHero = ()
    notes: tuple[Note, ...] = ()

    def _compute_mean(self, name: str) -> float:
        return math.fsum(chance * getattr(outcome, name) for outcome, chance in self.distribution)

    @property
    def damage(self) -> float:
        return self._compute_mean("damage")

    @property
    def time(self) -> float:
        return self._compute_mean("time")

    @property
    def tokens(self) -> float:
        return self._compute_mean("tokens")

    @property
    def loot(self) -> float:
        """The chance of keeping the loot."""
        return self._compute_mean("loot")

    @property
    def hits(self) -> float:
        return self._compute_mean("hits")

    def __repr__(self) -> str:
        figures = ", ".join(f"{name}={getattr(self, name):.4g}" for name in ("cost", "damage", "time", "sweep"))
        return f"<Odds {figures}, exact={self.exact}, proved={self.proved}>"

    def __str__(self) -> str:
        from odd_solver.preroll.display.text import format_odds

        return format_odds(self)

    def _repr_svg_(self) -> str:
        from odd_solver.preroll.display.pictures import draw_odds

        return draw_odds(self)


class FeatUse(Value, frozen=True, omit_defaults=False):
    """What one hero does with her heroic feat.

    Attributes:
        seat: 0 for the hero, and 1 for her partner.
        name: The name of the feat.
        gamble: Which of the feat's offers to roll H dice she takes, counted from 0, or None.
        stored: The dice from her card that she rolls, such as `2H`.
    """

    seat: int
    name: str
    gamble: int | None = None
    stored: str = ""


class Keep(Value, frozen=True):
    """The dice to keep when a feat's dice land as `rolled`."""

    rolled: Dice
    kept: Dice


class Choice(Value, frozen=True, kw_only=True):
    """One way into an encounter.

    Attributes:
        label: The choice in words.
        option: The option of the peril, or None.
        feats: The heroic feats that are used.
        invisibility: Whether the party skips the encounter with Invisibility.
        keep: The rolls of a feat after which it is better not to give up the lowest die.
        odds: Its odds, which include all that it costs before the roll.
        loss: How much more it costs than the best choice.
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
    """The ways into an encounter. `ranked` lists them best first, and `notes` what may have been overlooked."""

    title: str
    ranked: tuple[Choice, ...]
    notes: tuple[Note, ...] = ()

    @property
    def best(self) -> Choice:
        return self.ranked[0]

    def __repr__(self) -> str:
        return f"<Choices best={self.best.label!r}, of {len(self.ranked)}, exact={self.best.odds.exact}>"

    def __str__(self) -> str:
        from odd_solver.preroll.display.text import format_choices

        return format_choices(self)

    def _repr_svg_(self) -> str:
        from odd_solver.preroll.display.pictures import draw_choices

        return draw_choices(self)


class Gain(Value, frozen=True):
    """What one more die or skill would bring.

    Attributes:
        name: The die's colour or the skill's id.
        label: The same in words.
        odds: The odds with it.
        worth: The mean cost that it saves.
    """

    name: str
    label: str
    odds: Odds
    worth: float
    worth_interval: Interval


class Worth(Value, frozen=True):
    """The odds of the hand as it is, in `base`, and what would improve them, `ranked` with the most valuable first."""

    base: Odds
    ranked: tuple[Gain, ...]

    def __repr__(self) -> str:
        return f"<Worth {', '.join(f'{gain.name}={gain.worth:.4g}' for gain in self.ranked)}, exact={self.base.exact}>"

    def __str__(self) -> str:
        from odd_solver.preroll.display.text import format_worth

        return format_worth(self)

    def _repr_svg_(self) -> str:
        from odd_solver.preroll.display.pictures import draw_worth

        return draw_worth(self)
