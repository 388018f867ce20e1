"""What the party lets itself in for with a choice before the roll."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import structs

from odd_solver.placement import kernel
from odd_solver.placement.goal import Distribution, Goal
from odd_solver.placement.kernel import HandCounts
from odd_solver.placement.kernel.calls import BOX_CAPACITY, DICE_CAPACITY, SKILL_CAPACITY
from odd_solver.rules.dice import Dice, die
from odd_solver.rules.outcome import Outcome, list_outcomes
from odd_solver.rules.position import Position
from odd_solver.tabletop.errors import TooLarge

NOTHING = Outcome()


class Stakes(NamedTuple):
    """What outcomes cost a party to whom `life` damage is fatal."""

    goal: Goal
    life: int | None

    def cost(self, outcome: Outcome) -> float:
        return self.goal.cost(outcome, self.life)


class Branch(NamedTuple):
    """A hand to roll into a position, once `before` has been paid. The position's `life` is what is left by then."""

    position: Position
    hand: HandCounts
    before: Outcome = NOTHING

    def total(self, outcome: Outcome) -> Outcome:
        """An outcome of the roll, with what came before."""
        if self.before == NOTHING:
            return outcome
        spent = {name: getattr(outcome, name) + getattr(self.before, name) for name in ("damage", "time", "tokens")}
        return structs.replace(outcome, **spent)

    def goal(self, stakes: Stakes) -> Goal:
        """The goal for the roll alone. Weights add up, so only an objective has to hear of what came before."""
        if stakes.goal.objective is None or self.before == NOTHING:
            return stakes.goal
        return Goal(objective=lambda outcome: stakes.cost(self.total(outcome)))

    def cost(self, distribution: Distribution, stakes: Stakes) -> float:
        return sum([chance * stakes.cost(self.total(outcome)) for outcome, chance in distribution])

    def ideal(self) -> Outcome:
        """The outcome of a roll that covers every box."""
        return list_outcomes(self.position, [True] * len(self.position.boxes))[0]

    def worst(self) -> Outcome:
        """The outcome of a roll of nothing but 1s that covers no further box."""
        ones = [die("S", 1)] * sum(map(sum, self.hand))
        return list_outcomes(self.position.with_roll(ones))[0]


class Fork(NamedTuple):
    """One way in which a feat's dice land, and the branch that follows each set of dice that may be kept."""

    chance: float
    branches: tuple[Branch, ...]
    rolled: Dice = ()
    kept: tuple[Dice, ...] = ((),)


Prospect = tuple[Fork, ...]
"""Forks whose chances add up to 1."""
Lottery = tuple[tuple[Branch, float], ...]
"""A prospect once each fork is decided: branches with their chances."""


def plain(position: Position, hand: HandCounts, before: Outcome = NOTHING) -> Prospect:
    """The prospect of simply rolling a hand."""
    return (Fork(1.0, (Branch(position, hand, before),)),)


def branches(prospects: Iterable[Prospect]) -> list[Branch]:
    """Each different branch."""
    return list(dict.fromkeys(branch for prospect in prospects for fork in prospect for branch in fork.branches))


def decided(prospect: Prospect, picks: Iterable[int]) -> Lottery:
    chances: dict[Branch, float] = defaultdict(float)
    for fork, pick in zip(prospect, picks, strict=True):
        chances[fork.branches[pick]] += fork.chance
    return tuple(chances.items())


def cost_range(lottery: Lottery, stakes: Stakes) -> tuple[float, float]:
    """The least and the most that a roll can cost under best play."""
    lowest = min(stakes.cost(branch.total(branch.ideal())) for branch, _ in lottery)
    return lowest, max(stakes.cost(branch.total(branch.worst())) for branch, _ in lottery)


def check_size(position: Position, hand: HandCounts) -> None:
    """Refuse a roll that the kernel cannot weigh."""
    kernel.require("weighing a hand")
    if not kernel.fits(structs.replace(position, pool=position.pool + (die("S", 1),) * sum(map(sum, hand)))):
        raise TooLarge(
            f"a hand can be weighed with at most {BOX_CAPACITY} boxes, {DICE_CAPACITY} dice, "
            f"{SKILL_CAPACITY} skills and potions and, with any of those, a supply of 120 dice"
        )
