"""A solved boss fight."""

import math
from collections.abc import Sequence
from numbers import Real

from odd_solver.placement.goal import Objective
from odd_solver.preroll.boss.win_chances import FightState, LosingChance, WinChances
from odd_solver.preroll.intervals import Interval
from odd_solver.preroll.potions import HEALING_AT_START, Each
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.names import quote


class BossFight(Value, frozen=True, kw_only=True):
    """The chance to `win` from `start`, with its 95% interval unless it is `exact`.

    Unless `proved`, there may be better play than that found, so the true chance may be higher.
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
    def heal(self) -> Each:
        """The tokens that each hero should drink before this round. Always none under the first reading of R103."""
        rolling = self.chances.heal_before_round(self.start)
        pairs = zip(self.start.damage, rolling.damage, strict=True)
        return tuple(math.ceil((before - after) / HEALING_AT_START) for before, after in pairs)

    def chance(
        self, boss_damage: int | None = None, damage: int | Sequence[int] | None = None, tokens: int | None = None
    ) -> float:
        """The chance of winning as another round starts. `damage` lists both heroes'. What is left out is as now."""
        return self.chances.table[self._standing(boss_damage, damage, tokens)]

    def objective(
        self, boss_damage: int | None = None, damage: int | Sequence[int] | None = None, tokens: int | None = None
    ) -> Objective:
        """The objective for `solve` in a round that is rolled like this. A plan's cost is then the chance of losing."""
        return LosingChance(self.chances, self._standing(boss_damage, damage, tokens))

    def _standing(self, boss_damage: int | None, damage: int | Sequence[int] | None, tokens: int | None) -> FightState:
        wounds = self.start.damage if damage is None else tuple(damage) if isinstance(damage, Sequence) else (damage,)
        standing = FightState(
            self.start.boss_damage if boss_damage is None else boss_damage,
            wounds,
            self.start.tokens if tokens is None else tokens,
        )
        numbers = (standing.boss_damage, *wounds, standing.tokens)
        if not all(isinstance(number, Real) for number in numbers) or standing not in self.chances.table:
            low, high = min(self.chances.table), max(self.chances.table)
            raise BadRequest(
                f"this fight knows boss_damage {low.boss_damage} to {high.boss_damage}, tokens up to {high.tokens} and "
                f"damage up to {' and '.join(map(str, high.damage))}, not {quote(tuple(standing))}"
            )
        return standing

    def __repr__(self) -> str:
        return f"<BossFight win={self.win:.4g}, exact={self.exact}, proved={self.proved}>"

    def __str__(self) -> str:
        from odd_solver.preroll.display.text import fight_text

        return fight_text(self)

    def _repr_svg_(self) -> str:
        from odd_solver.preroll.display.pictures import fight_svg

        return fight_svg(self)
