"""A choice before the roll, as a small decision tree.

A `PreRollChoice` is a chance node with one `FeatRoll` for each way in which the dice of a heroic feat can land. In each
of those the players decide which dice to keep and who takes any damage from the stairs. That leads to a leaf, a
`HandToRoll`, which the kernel solves. A choice that gambles no dice has one `FeatRoll` with one leaf.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import structs

from odd_solver.placement import kernel
from odd_solver.placement.goal import Distribution, Goal
from odd_solver.placement.kernel import HandCounts
from odd_solver.placement.kernel.calls import BOX_CAPACITY, DICE_CAPACITY, SKILL_CAPACITY, SUPPLY_CAPACITY
from odd_solver.placement.monotonicity import find_bound_if_not_monotone
from odd_solver.rules.aftermath import Aftermath, compute_aftermath
from odd_solver.rules.dice import Dice, die
from odd_solver.rules.outcome import Outcome, list_outcomes
from odd_solver.rules.position import Position
from odd_solver.tabletop.errors import TooLarge

NOTHING = Outcome()


class HandToRoll(NamedTuple):
    """A hand to roll into a position.

    Attributes:
        position: Its health, tokens and deck are what is left once the party has paid for its choice.
        paid: The damage, time and tokens that the party has paid before the roll.
        paid_aftermath: The stairs damage, the Healing and the death that came of paying.
    """

    position: Position
    hand: HandCounts
    paid: Outcome = NOTHING
    paid_aftermath: Aftermath = Aftermath()

    def add_paid(self, outcome: Outcome) -> Outcome:
        """Add what was paid before the roll to an outcome of the roll."""
        paid = self.paid
        spent = (outcome.damage + paid.damage, outcome.time + paid.time, outcome.tokens + paid.tokens)
        return Outcome(*spent, outcome.loot, outcome.hits)

    def compute_aftermath(self, outcome: Outcome) -> Aftermath:
        """Work out what follows from the whole encounter, given an outcome of the roll."""
        before, after = self.paid_aftermath, compute_aftermath(self.position.scene, outcome)
        stairs_damage = before.stairs_damage + after.stairs_damage
        if before.death or after.death:
            return Aftermath(stairs_damage, death=True)
        return Aftermath(stairs_damage, before.healing + after.healing, False, after.kill)

    def compute_cost(self, outcome: Outcome, goal: Goal) -> float:
        """Compute the cost of the whole encounter, given an outcome of the roll."""
        return goal.compute_cost(self.add_paid(outcome), self.position.scene, self.compute_aftermath(outcome))

    def compute_mean_cost(self, distribution: Distribution, goal: Goal) -> float:
        return sum([chance * self.compute_cost(outcome, goal) for outcome, chance in distribution])

    def adapt_goal(self, goal: Goal) -> Goal:
        """Make a goal for the roll alone that prefers the same plans as `goal` does for the whole encounter."""
        weights, before = goal.weights, self.paid_aftermath
        if self.paid == NOTHING:
            return goal
        if goal.objective:
            return Goal(objective=lambda outcome: self.compute_cost(outcome, goal))
        if before.death:
            return Goal(structs.replace(weights, kill=0))
        # Healing is not charged for if the party dies, so a death costs that much less than its weight.
        return Goal(structs.replace(weights, death=max(0, weights.death - before.healing * weights.healing)))

    def find_best_case(self) -> Outcome:
        """Find the outcome of a roll that covers every box."""
        return list_outcomes(self.position, [True] * len(self.position.boxes))[0]

    def find_worst_case(self) -> Outcome:
        """Find the outcome of a roll of nothing but 1s that covers no further box."""
        return list_outcomes(self._roll_ones())[0]

    def _roll_ones(self) -> Position:
        return self.position.with_roll([die("S", 1)] * sum(map(sum, self.hand)))

    def can_prove(self, goal: Goal) -> bool:
        """Whether the kernel's proofs hold for a goal. They do not if an objective rewards more damage, say."""
        return goal.objective is None or find_bound_if_not_monotone(self._roll_ones(), goal) is None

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


def find_cost_range(hands: WeightedHands, goal: Goal) -> tuple[float, float]:
    """Find the least and the most that a roll can cost under best play."""
    lowest = min(hand.compute_cost(hand.find_best_case(), goal) for hand, _ in hands)
    return lowest, max(hand.compute_cost(hand.find_worst_case(), goal) for hand, _ in hands)
