"""What the caller wants of a plan: the least cost, within her `Constraints`."""

from odd_solver.placement.cpsat.model.aftermath import AftermathVars
from odd_solver.placement.cpsat.model.boxes import BoxVars
from odd_solver.placement.cpsat.model.consequences import OutcomeVars
from odd_solver.placement.cpsat.model.rulebook import Rule
from odd_solver.placement.cpsat.model.variables import BoundedExpr, weighted_sum
from odd_solver.placement.goal import Constraints, Goal


def build_rank(outcome: OutcomeVars, after: AftermathVars, goal: Goal) -> list[BoundedExpr]:
    """The cost, followed by the figures that break ties in the order of `Goal.rank_outcome`. Less is better."""
    weights = goal.weights
    figures = [outcome.damage, outcome.time, outcome.tokens, outcome.lost_loot, weighted_sum((-1, outcome.hits))]
    prices = [weights.damage, weights.time, weights.token, weights.loot, weights.hit]
    at_the_table = weighted_sum(
        (weights.damage, after.stairs_damage),
        (weights.healing, after.healing),
        (weights.death, after.death),
        (-goal.get_kill_weight(outcome.position.scene), after.kill),
    )
    cost = weighted_sum((1, at_the_table), *zip(prices, figures, strict=True))
    priced = [index for index, figure in enumerate(figures) if prices[index] and figure.most > figure.least]
    if priced and at_the_table.most == at_the_table.least:
        del figures[priced[-1]]  # It follows from the cost and the figures before it, so it breaks no tie.
    return [cost, *figures]


def add_demands(boxes: BoxVars, outcome: OutcomeVars, constraints: Constraints) -> None:
    """State the caller's `cover`, `max_damage` and `max_time`."""
    for index in constraints.cover:
        boxes.model.require(Rule.DEMANDS, boxes.covered.get(index, 1) == 1)
    for figure, most in ((outcome.damage, constraints.max_damage), (outcome.time, constraints.max_time)):
        if most is not None:
            boxes.model.require(Rule.DEMANDS, figure.value <= most)
