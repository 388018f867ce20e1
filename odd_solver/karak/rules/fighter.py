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
    """What a hero brings to a fight.

    `power` is the hero whose abilities apply, or None under the curse. `bonus` is added to every roll, and `bolts`
    counts the magic bolts in hand.
    """

    power: Hero | None
    bonus: int
    bolts: int

    @classmethod
    def from_items(cls, power: Hero | None, items: Sequence[Item], first_step: bool) -> "Fighter":
        """Make the fighter for a hero with these items.

        `first_step` says that the turn's first step began the fight.
        """
        bonus = sum(WEAPON_BONUS.get(item, 0) for item in items) + (power == "oracle" and first_step)
        return cls(power, bonus, items.count("magic_bolt"))

    @property
    def rerolls(self) -> bool:
        return self.power == "warrior"

    def get_roll_chances(self) -> Mapping[Dice, Fraction]:
        """Return the chance of each pair of final dice, the lower die first. The swordsman never ends on a 1."""
        return _compute_roll_chances(2 if self.power == "swordsman" else 1)

    def list_strikes(self) -> tuple[Strike, ...]:
        """Return every way to add bolts and the warlock's sacrifice to the dice, the cheapest first."""
        return _list_strikes(self.bolts, self.power == "warlock")

    def compute_attack(self, dice: Dice, strike: Strike) -> int:
        return dice[0] + dice[1] + self.bonus + strike.bolts + strike.sacrifice

    def resolve(self, monster: Monster, dice: Dice, strike: Strike) -> Result:
        """Compare the attack with the monster's strength. The thief wins a tie."""
        margin = self.compute_attack(dice, strike) - STRENGTH[monster]
        if margin == 0 and self.power != "thief":
            return "tie"
        return "win" if margin >= 0 else "lose"

    def count_spent_bolts(self, strike: Strike) -> int:
        """Return how many bolts a strike uses up. The wizard keeps his."""
        return 0 if self.power == "wizard" else strike.bolts

    def continues_turn(self, dice: Dice) -> bool:
        """Return whether the turn goes on after a fight with these dice."""
        return self.power == "swordsman" and 6 in dice


def count_health_lost(result: Result, strike: Strike) -> int:
    """Return the health that a fight costs: 1 for a loss, and 1 for the warlock's sacrifice."""
    return (result == "lose") + strike.sacrifice


@cache
def _compute_roll_chances(lowest: int) -> Mapping[Dice, Fraction]:
    counts = Counter((min(pair), max(pair)) for pair in product(range(lowest, 7), repeat=2))
    return {dice: Fraction(count, counts.total()) for dice, count in counts.items()}


@cache
def _list_strikes(bolts: int, may_sacrifice: bool) -> tuple[Strike, ...]:
    return tuple(Strike(cast, bool(paid)) for paid in range(1 + may_sacrifice) for cast in range(bolts + 1))
