"""A solved boss fight."""

import math
from collections.abc import Sequence
from numbers import Real

from odd_solver.placement.goal import Objective
from odd_solver.preroll.boss.win_chances import FightState, LosingChance, WinChances
from odd_solver.preroll.intervals import Interval
from odd_solver.rules.damage import PerHero
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.names import quote


class BossFight(Value, frozen=True, kw_only=True):
    """The chance of winning a boss fight. It prints as text, and draws itself in a notebook.

    Attributes:
        title: The hand and the boss, in words.
        start: The state that was asked about, with its `boss_damage`, each hero's `damage`, and the `tokens`.
        win: The chance of winning from that state.
        interval: The 95% interval for `win`. It is a single point if the result is exact.
        exact: Whether every roll was counted.
        proved: Whether every roll got its best play. If not, the true chance may be higher.
        samples: How many rolls were sampled, or 0 if the result is exact.
        chances: The chance from every state. Read it through `chance`.
    """

    title: str
    start: FightState
    win: float
    interval: Interval
    exact: bool
    proved: bool
    samples: int
    chances: WinChances

    @property
    def heal(self) -> PerHero:
        """The tokens that each hero should drink before this round. They are 0 unless `boss_round_is_turn` is set."""
        healed = self.chances.heal_before_round(self.start)
        removed = (before - after for before, after in zip(self.start.damage, healed.damage, strict=True))
        return tuple(math.ceil(own / self.chances.get_early_healing(seat)) for seat, own in enumerate(removed))

    def chance(
        self, boss_damage: int | None = None, damage: int | Sequence[int] | None = None, tokens: int | None = None
    ) -> float:
        """Look up the chance of winning from another state of the fight. What is left out is as in `start`.

        Args:
            boss_damage: The damage that the boss has taken.
            damage: The damage that the hero has taken, or a list with that of each hero.
            tokens: The party's potion tokens.
        """
        return self.chances.table[self._find_state(boss_damage, damage, tokens)]

    def objective(
        self, boss_damage: int | None = None, damage: int | Sequence[int] | None = None, tokens: int | None = None
    ) -> Objective:
        """Make an objective with which `solve` plays a round to win the fight. A plan then costs its chance of losing.

        The arguments give the state in which the round was rolled, as they do for `chance`.
        """
        return LosingChance(self.chances, self._find_state(boss_damage, damage, tokens))

    def _find_state(
        self, boss_damage: int | None, damage: int | Sequence[int] | None, tokens: int | None
    ) -> FightState:
        hero_damage = (
            self.start.damage if damage is None else tuple(damage) if isinstance(damage, Sequence) else (damage,)
        )
        state = FightState(
            self.start.boss_damage if boss_damage is None else boss_damage,
            hero_damage,
            self.start.tokens if tokens is None else tokens,
        )
        numbers = (state.boss_damage, *hero_damage, state.tokens)
        if not all(isinstance(number, Real) for number in numbers) or state not in self.chances.table:
            low, high = min(self.chances.table), max(self.chances.table)
            raise BadRequest(
                f"this fight knows boss_damage {low.boss_damage} to {high.boss_damage}, tokens up to {high.tokens} and "
                f"damage up to {' and '.join(map(str, high.damage))}, not {quote(tuple(state))}"
            )
        return state

    def __repr__(self) -> str:
        return f"<BossFight win={self.win:.4g}, exact={self.exact}, proved={self.proved}>"

    def __str__(self) -> str:
        from odd_solver.preroll.display.text import format_fight

        return format_fight(self)

    def _repr_svg_(self) -> str:
        from odd_solver.preroll.display.pictures import draw_fight

        return draw_fight(self)
