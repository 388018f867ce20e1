"""A choice before the roll, as a small decision tree.

A `PreRollChoice` is a chance node with one `FeatRoll` for each way in which the dice of a heroic feat can land. In each
of those the player decides which dice to keep, and that leads to a leaf, a `HandToRoll`, which the kernel solves. A
choice that gambles no dice has one `FeatRoll` with one leaf.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import structs

from odd_solver.placement import kernel
from odd_solver.placement.goal import Distribution, Goal
from odd_solver.placement.kernel import HandCounts
from odd_solver.placement.kernel.calls import BOX_CAPACITY, DICE_CAPACITY, SKILL_CAPACITY, SUPPLY_CAPACITY
from odd_solver.rules.dice import Dice, die
from odd_solver.rules.outcome import Outcome, list_outcomes
from odd_solver.rules.position import Position
from odd_solver.rules.scene import Scene
from odd_solver.tabletop.errors import TooLarge

NOTHING = Outcome()


class CostModel(NamedTuple):
    """A goal, and the scene as it is before anything is paid. Together they give the cost of a whole encounter."""

    goal: Goal
    scene: Scene

    def compute_cost(self, outcome: Outcome) -> float:
        return self.goal.compute_cost(outcome, self.scene)


class HandToRoll(NamedTuple):
    """A hand to roll into a position. The party has already `paid` for its choice, and the position reflects that."""

    position: Position
    hand: HandCounts
    paid: Outcome = NOTHING

    def add_paid(self, outcome: Outcome) -> Outcome:
        """Add what was paid before the roll to an outcome of the roll."""
        if self.paid == NOTHING:
            return outcome
        spent = {name: getattr(outcome, name) + getattr(self.paid, name) for name in ("damage", "time", "tokens")}
        return structs.replace(outcome, **spent)

    def adapt_goal(self, costs: CostModel) -> Goal:
        """Make the goal for the roll alone. Weights add up, so only an objective needs to know what was paid."""
        if costs.goal.objective is None or self.paid == NOTHING:
            return costs.goal
        return Goal(objective=lambda outcome: costs.compute_cost(self.add_paid(outcome)))

    def compute_mean_cost(self, distribution: Distribution, costs: CostModel) -> float:
        return sum([chance * costs.compute_cost(self.add_paid(outcome)) for outcome, chance in distribution])

    def find_best_case(self) -> Outcome:
        """Find the outcome of a roll that covers every box."""
        return list_outcomes(self.position, [True] * len(self.position.boxes))[0]

    def find_worst_case(self) -> Outcome:
        """Find the outcome of a roll of nothing but 1s that covers no further box."""
        ones = [die("S", 1)] * sum(map(sum, self.hand))
        return list_outcomes(self.position.with_roll(ones))[0]

    def check_size(self) -> None:
        """Refuse a roll that the kernel cannot hold."""
        kernel.require("weighing a hand")
        pool = self.position.pool + (die("S", 1),) * sum(map(sum, self.hand))
        if not kernel.fits(structs.replace(self.position, pool=pool)):
            raise TooLarge(
                f"a hand can be weighed with at most {BOX_CAPACITY} boxes, {DICE_CAPACITY} dice, "
                f"{SKILL_CAPACITY} skills and potions and, with any of those, a supply of {SUPPLY_CAPACITY} dice"
            )


class FeatRoll(NamedTuple):
    """One way in which a feat's dice land. Keeping the dice `kept[i]` leads to `hands[i]`."""

    chance: float
    hands: tuple[HandToRoll, ...]
    rolled: Dice = ()
    kept: tuple[Dice, ...] = ((),)


PreRollChoice = tuple[FeatRoll, ...]
"""Every way in which the feats' dice can land. The chances add up to 1."""
WeightedHands = tuple[tuple[HandToRoll, float], ...]
"""The hands that a choice leads to once it is settled which dice to keep, each with its chance."""


def make_plain_choice(hand: HandToRoll) -> PreRollChoice:
    """Make the choice of simply rolling a hand."""
    return (FeatRoll(1.0, (hand,)),)


def list_hands(choices: Iterable[PreRollChoice]) -> list[HandToRoll]:
    """List each different leaf of the choices."""
    return list(dict.fromkeys(hand for choice in choices for feat_roll in choice for hand in feat_roll.hands))


def apply_picks(choice: PreRollChoice, picks: Iterable[int]) -> WeightedHands:
    """Settle a choice by taking, in each of its feat rolls, the hand with the given index."""
    chances: dict[HandToRoll, float] = defaultdict(float)
    for feat_roll, pick in zip(choice, picks, strict=True):
        chances[feat_roll.hands[pick]] += feat_roll.chance
    return tuple(chances.items())


def find_cost_range(hands: WeightedHands, costs: CostModel) -> tuple[float, float]:
    """Find the least and the most that a roll can cost under best play."""
    lowest = min(costs.compute_cost(hand.add_paid(hand.find_best_case())) for hand, _ in hands)
    return lowest, max(costs.compute_cost(hand.add_paid(hand.find_worst_case())) for hand, _ in hands)
