"""What the caller wants of a plan: the least cost, within her `Constraints`."""

from collections.abc import Iterator

from msgspec import structs

from odd_solver.placement.cpsat.model.aftermath import AftermathVars
from odd_solver.placement.cpsat.model.boxes import BoxVars
from odd_solver.placement.cpsat.model.consequences import OutcomeVars
from odd_solver.placement.cpsat.model.rulebook import Rule
from odd_solver.placement.cpsat.model.variables import BoundedExpr, weighted_sum
from odd_solver.placement.goal import Constraints, Goal
from odd_solver.rules.dice import COLORS, Dice
from odd_solver.rules.effects import Convert, Effect, Pick
from odd_solver.rules.position import Position
from odd_solver.rules.scene import UsableSkill
from odd_solver.rules.uses import remove_dice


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


def list_allowed_offers(position: Position, constraints: Constraints) -> Iterator[UsableSkill]:
    """Each skill and potion that `avoid` and `keep` allow, once for every time that it can be used."""
    kept = constraints.kept
    for offer in position.offers:
        allowed = (each for each in offer.variants if not any(_changes(effect, offer.seat, kept) for effect in each[1]))
        offer = offer._replace(variants=tuple(allowed))
        if offer.variants and not constraints.avoids(offer.skill.name):
            yield from [offer] * (position.tokens if offer.potion and position.scene.rules.repeat_potions else 1)


def _changes(effect: Effect, seat: int, dice: Dice) -> bool:
    """Whether an effect cannot help changing one of these dice."""
    if not (isinstance(effect, Pick) and effect.every):
        return False
    picked = (each for each in dice if each.seat == seat ^ effect.partner and effect.matches(each))
    return any(isinstance(effect, Convert) or effect.result(each) != (each,) for each in picked)


def set_kept_dice_aside(position: Position, constraints: Constraints) -> Position:
    """The position as if the dice that the caller wants to `keep` were not in the game."""
    if not (kept := constraints.kept):
        return position
    colors = [each.color for each in kept]
    supply = tuple(total - colors.count(color) for color, total in zip(COLORS, position.scene.supply, strict=True))
    scene = structs.replace(position.scene, supply=supply)
    return structs.replace(position, pool=remove_dice(position.pool, kept), scene=scene)
