"""Turns a goal into searches that a model can state."""

from collections.abc import Iterator

from msgspec import structs

from odd_solver.placement.cpsat.moves import seated
from odd_solver.placement.cpsat.search import PlanSearch, flawless
from odd_solver.placement.cpsat.stock import Stock
from odd_solver.placement.goal import Constraints, EngineResult, ExcludedPlan, Goal
from odd_solver.rules.dice import COLORS, Dice, in_order
from odd_solver.rules.effects import Convert, Effect, Pick
from odd_solver.rules.outcome import Outcome, list_outcomes
from odd_solver.rules.position import Position
from odd_solver.rules.scene import UsableSkill
from odd_solver.rules.uses import remove_dice
from odd_solver.tabletop.limits import Limit


def solve(position: Position, goal: Goal, limit: Limit) -> EngineResult:
    """The best plan for a position without chance or, once the limit passes, the best found so far."""
    uses = list(_uses(position, goal.constraints))
    start = _set_aside(position, goal.constraints.kept)
    if uses or start.scene.seats == 1:
        return _best(Stock(start, uses), goal, limit)
    # Only a skill cares whose die is whose.
    pooled = structs.replace(start, pool=in_order(each.held_by(0) for each in start.pool))
    answer = _best(Stock(pooled, uses), goal, limit)
    return answer._replace(steps=answer.steps and seated(start, answer.steps))


def _best(stock: Stock, goal: Goal, limit: Limit) -> EngineResult:
    return _walk_frontier(stock, goal, limit) if goal.objective else PlanSearch(stock, goal, limit).answer()


def _uses(position: Position, constraints: Constraints) -> Iterator[UsableSkill]:
    """Each offer that the constraints allow, once for each time that it can be used."""
    kept = constraints.kept
    for offer in position.offers:
        allowed = (each for each in offer.variants if not any(_touches(effect, offer.seat, kept) for effect in each[1]))
        offer = offer._replace(variants=tuple(allowed))
        if offer.variants and not constraints.avoids(offer.skill.name):
            yield from [offer] * (position.tokens if offer.potion and position.scene.rules.repeat_potions else 1)


def _touches(effect: Effect, seat: int, dice: Dice) -> bool:
    """Whether an effect cannot help changing one of these dice."""
    if not (isinstance(effect, Pick) and effect.every):
        return False
    picked = (each for each in dice if each.seat == seat ^ effect.partner and effect.matches(each))
    return any(isinstance(effect, Convert) or effect.result(each) != (each,) for each in picked)


def _set_aside(position: Position, kept: Dice) -> Position:
    """The position as if the dice to keep were not in the game."""
    if not kept:
        return position
    colors = [each.color for each in kept]
    supply = tuple(total - colors.count(color) for color, total in zip(COLORS, position.scene.supply, strict=True))
    return structs.replace(
        position, pool=remove_dice(position.pool, kept), scene=structs.replace(position.scene, supply=supply)
    )


def _walk_frontier(stock: Stock, goal: Goal, limit: Limit) -> EngineResult:
    """The best plan under an objective that no model can state. As it is monotone, some best trade-off wins."""
    everything, life = (True,) * len(stock.position.boxes), stock.position.scene.life
    ideal = flawless(stock.position)
    found: dict[Outcome, EngineResult] = {}
    while True:
        rivals = (*goal.excluded, *(ExcludedPlan(everything, outcome) for outcome in found))
        answer = PlanSearch(stock, structs.replace(goal, objective=None, excluded=rivals), limit).answer()
        if answer.steps is not None:
            found[answer.distribution[0][0]] = answer
        if answer.steps is None or not answer.proved or ideal in found:
            break
    best = found[min(found, key=lambda outcome: goal.rank(outcome, life))] if found else answer
    proved = answer.proved
    floor = min(goal.cost(outcome, life) for outcome in _with_fewer_hits(stock.position, ideal))
    if found and proved:
        # A frontier never holds a hit back, so it proves nothing if the objective would.
        cost = goal.cost(best.distribution[0][0], life)
        proved = all(goal.cost(other, life) >= cost for one in found for other in _with_fewer_hits(stock.position, one))
    return best._replace(proved=proved, bound=floor)


def _with_fewer_hits(position: Position, outcome: Outcome) -> Iterator[Outcome]:
    """The outcome, and the same with each lower number of hits down to that of covering nothing."""
    fewest = min(outcome.hits, list_outcomes(position)[0].hits)
    return (structs.replace(outcome, hits=hits) for hits in range(fewest, outcome.hits + 1))
