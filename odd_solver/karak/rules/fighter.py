"""The rules of a fight: the dice that a hero rolls, what she may add to them, and whether that wins."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Literal

from odd_solver.karak.actions import Dice, Strike
from odd_solver.karak.rules.components import STRENGTH, WEAPON_BONUS, Hero, Item, Monster
from odd_solver.tabletop.decoding import Value

Result = Literal["win", "tie", "lose"]


class Fighter(Value, frozen=True):
    """What a hero brings to a fight. `power` is the hero whose abilities apply: None under the curse."""

    power: Hero | None
    bonus: int
    bolts: int

    @classmethod
    def armed(cls, power: Hero | None, items: Sequence[Item], first_step: bool) -> "Fighter":
        """A hero with these items, in a fight that the turn's first step did or did not begin."""
        bonus = sum(WEAPON_BONUS.get(item, 0) for item in items) + (power == "oracle" and first_step)
        return cls(power, bonus, items.count("magic_bolt"))

    @property
    def rerolls(self) -> bool:
        return self.power == "warrior"

    def rolls(self) -> Mapping[Dice, Fraction]:
        """The chance of each pair of final dice, the lower first. The swordsman throws every 1 again."""
        return _rolls(2 if self.power == "swordsman" else 1)

    def strikes(self) -> tuple[Strike, ...]:
        """Every way to add to the dice, the cheapest first."""
        return _strikes(self.bolts, self.power == "warlock")

    def total(self, dice: Dice, strike: Strike) -> int:
        return dice[0] + dice[1] + self.bonus + strike.bolts + strike.sacrifice

    def result(self, monster: Monster, dice: Dice, strike: Strike) -> Result:
        margin = self.total(dice, strike) - STRENGTH[monster]
        if margin == 0 and self.power != "thief":
            return "tie"
        return "win" if margin >= 0 else "lose"

    def bolts_spent(self, strike: Strike) -> int:
        return 0 if self.power == "wizard" else strike.bolts

    def goes_on(self, dice: Dice) -> bool:
        """Whether the turn outlasts a fight with these dice."""
        return self.power == "swordsman" and 6 in dice


def health_cost(result: Result, strike: Strike) -> int:
    """The health that a fight takes."""
    return (result == "lose") + strike.sacrifice


@cache
def _rolls(lowest: int) -> Mapping[Dice, Fraction]:
    counts = Counter((min(pair), max(pair)) for pair in product(range(lowest, 7), repeat=2))
    return {dice: Fraction(count, counts.total()) for dice, count in counts.items()}


@cache
def _strikes(bolts: int, may_sacrifice: bool) -> tuple[Strike, ...]:
    return tuple(Strike(cast, bool(paid)) for paid in range(1 + may_sacrifice) for cast in range(bolts + 1))
