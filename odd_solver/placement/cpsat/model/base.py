"""The part of the model that holds in whatever order a plan is played."""

from collections.abc import Sequence

from odd_solver.placement.cpsat.model.aftermath import AftermathVars
from odd_solver.placement.cpsat.model.armor import add_armor_ordering
from odd_solver.placement.cpsat.model.bounds import DiceBounds
from odd_solver.placement.cpsat.model.boxes import BoxVars, PlacementVars, add_box_coverage
from odd_solver.placement.cpsat.model.consequences import OutcomeVars
from odd_solver.placement.cpsat.model.objective import add_demands, build_rank
from odd_solver.placement.cpsat.model.rulebook import Rule
from odd_solver.placement.cpsat.model.skills import add_skill_uses
from odd_solver.placement.cpsat.model.trades import TradeVars
from odd_solver.placement.cpsat.model.variables import (
    BoundedExpr,
    Builder,
    Counts,
    add_dice,
    count_dice,
    subtract_dice,
    tally,
)
from odd_solver.placement.goal import Goal
from odd_solver.tabletop.limits import Limit


class OutOfTime(Exception):
    """The limit was reached while a model was being built."""


class Program:
    """What every plan has: the boxes that it covers, the skills that it uses, its trades and its outcome.

    A subclass adds the variables for trades and placements, and then calls `add_dice_balance` with them.

    Attributes:
        rank: The cost, and then the figures of the outcome that break ties.
        use_count: How many skills and potions the plan uses.
        trade_count: How many trades it makes.
    """

    is_exact = False
    """Whether every solution is a legal plan. If not, the model is a relaxation, which leaves out some rules."""

    def __init__(self, bounds: DiceBounds, goal: Goal, limit: Limit) -> None:
        self.bounds, self.limit, self.model = bounds, limit, Builder()
        self.boxes = BoxVars(self.model, bounds, can_overfill=self.is_exact and bounds.early_placement_matters)
        all_armor_covered = add_armor_ordering(self.boxes)
        self.uses = add_skill_uses(self.model, bounds, model_supply=self.is_exact)
        self.outcome = OutcomeVars(self.boxes, self.uses, all_armor_covered)
        add_demands(self.boxes, self.outcome, goal.constraints)
        self.aftermath = AftermathVars(self.outcome)
        self.rank = build_rank(self.outcome, self.aftermath, goal)
        self.use_count = tally((1, use.used) for use in self.uses)

    def check_deadline(self) -> None:
        """Give up if the limit is reached. A model with dozens of uses takes seconds to build."""
        if self.limit.is_reached():
            raise OutOfTime

    def add_dice_balance(
        self, trades: Sequence[TradeVars], placed: Sequence[PlacementVars], lost: Sequence[PlacementVars]
    ) -> None:
        """State what holds for the plan as a whole. `lost` holds the first dice of the skull boxes."""
        model, bounds = self.model, self.bounds
        add_box_coverage(self.boxes, placed, lost)

        # No die is spent that was never there, and no skill pays for itself with the dice that it brings.
        gained = add_dice(bounds.pool, *(each.made for each in trades), *(use.added for use in self.uses))
        spent: list[Counts] = [*(each.given for each in trades), *(each.dice for each in (*placed, *lost))]
        self.unspent = model.take_dice(Rule.POOL, gained, add_dice(*spent, *(use.taken for use in self.uses)))
        for use in self.uses:
            self.check_deadline()
            use.require_dice_in(subtract_dice(gained, use.added))

        # Dice on boxes stay out of the supply (R6).
        on_boxes = add_dice(*(each.dice for each in placed))
        for color, most in bounds.not_on_boxes.items():
            model.require(Rule.SUPPLY, count_dice(on_boxes, color) <= most)
        self.trade_count = BoundedExpr(sum(each.count for each in trades), bounds.max_trades)
