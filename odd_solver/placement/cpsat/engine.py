"""Finds the best plan: by the quick model if its answer can be played, and by the exact one if not."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec import structs

from odd_solver.placement.cpsat.boxes import twins
from odd_solver.placement.cpsat.counts import Reader
from odd_solver.placement.cpsat.moves import Cast, Move, performed, seated
from odd_solver.placement.cpsat.programs import Program, Unordered
from odd_solver.placement.cpsat.solver import minimize
from odd_solver.placement.cpsat.stages import OutOfTime, Staged
from odd_solver.placement.cpsat.stock import Stock
from odd_solver.placement.cpsat.tidying import tidied
from odd_solver.placement.goal import Answer, Constraints, Goal, Rival
from odd_solver.rules.dice import COLORS, Dice, in_order
from odd_solver.rules.effects import Convert, Effect, Pick
from odd_solver.rules.outcome import Outcome, outcomes
from odd_solver.rules.position import Position
from odd_solver.rules.scene import Offer
from odd_solver.rules.steps import Trade
from odd_solver.rules.uses import without
from odd_solver.tabletop.limits import Deadline


def solve(position: Position, goal: Goal, deadline: Deadline) -> Answer:
    """The best plan for a position without chance or, once the deadline passes, the best found so far."""
    uses = list(_uses(position, goal.constraints))
    start = _set_aside(position, goal.constraints.kept)
    pooled = not uses and position.scene.seats > 1
    if pooled:
        start = structs.replace(start, pool=in_order(each.held_by(0) for each in start.pool))
    stock = Stock(start, uses)
    answer = _walk_frontier(stock, goal, deadline) if goal.objective else _Search(stock, goal, deadline).answer()
    if pooled and answer.steps:
        return answer._replace(steps=seated(_set_aside(position, goal.constraints.kept), answer.steps))
    return answer


def _uses(position: Position, constraints: Constraints) -> Iterator[Offer]:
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
        position, pool=without(position.pool, kept), scene=structs.replace(position.scene, supply=supply)
    )


def _walk_frontier(stock: Stock, goal: Goal, deadline: Deadline) -> Answer:
    """The best plan under an objective that no model can state. As it is monotone, some best trade-off wins."""
    everything, life = (True,) * len(stock.position.boxes), stock.position.scene.life
    ideal = outcomes(stock.position, everything)[0]
    found: dict[Outcome, Answer] = {}
    while True:
        rivals = (*goal.rivals, *(Rival(everything, outcome) for outcome in found))
        answer = _Search(stock, structs.replace(goal, objective=None, rivals=rivals), deadline).answer()
        if answer.steps is not None:
            found[answer.distribution[0][0]] = answer
        if answer.steps is None or not answer.proved or ideal in found:
            break
    best = found[min(found, key=lambda outcome: goal.rank(outcome, life))] if found else answer
    return best._replace(proved=answer.proved, bound=goal.cost(ideal, life))


class _Found(NamedTuple):
    """A legal plan that meets the goal. A lower `merit` is better."""

    merit: tuple[float, ...]
    moves: list[Move]
    outcome: Outcome


class _Search:
    """The search for the best plan under a goal's weights."""

    def __init__(self, stock: Stock, goal: Goal, deadline: Deadline) -> None:
        self.stock, self.goal, self.deadline = stock, goal, deadline
        self.start = stock.position
        self.twins = twins(self.start, goal.constraints.cover)
        self.best: _Found | None = None
        self.bound = 0
        self._consider([], self.start)

    def answer(self) -> Answer:
        proved = False
        with suppress(OutOfTime):
            proved = self._prove()
        if self.best is None:
            return Answer(None, (), proved, self.bound)
        outcome = self.best.outcome
        moves = tidied(self.start, self.best.moves, lambda final: self._outcome(final) == outcome, whole=not proved)
        done = performed(self.start, moves)
        assert done is not None, "only legal plans are kept"
        return Answer(done[1], ((outcome, 1.0),), proved, self.bound)

    def _prove(self) -> bool:
        """Look for the best plan, and tell whether the search was complete."""
        loose = Unordered(self.stock, self.goal)
        read, proved, self.bound = minimize(loose.model, loose.rank + loose.length, self.deadline)
        if read is None:
            return proved
        self._take(loose, read)
        if not proved:
            return False
        hoped = loose.consequences.outcome(read)
        ideal = (*self.goal.rank(hoped, self.start.scene.life), *(read(each.value) for each in loose.length))

        # The same skills in the exact model usually do as well, and that model is far smaller than the full one.
        chosen = [use.offer for use in loose.uses if read(use.active)]
        for uses in (chosen, self.stock.uses) if 0 < len(chosen) < len(self.stock.uses) else (self.stock.uses,):
            if self.best and self.best.merit == ideal:
                break
            proved = self._solve_exactly(uses)
        return proved or (self.best is not None and self.best.merit == ideal)

    def _solve_exactly(self, uses: Sequence[Offer]) -> bool:
        staged = Staged(Stock(self.start, uses), self.goal, self.deadline)
        staged.model.add(staged.rank[0].value >= self.bound)
        read, proved, _ = minimize(staged.model, staged.rank + staged.length, self.deadline)
        if read is not None:
            self._take(staged, read)
        return proved

    def _take(self, program: Program, read: Reader) -> None:
        moves = program.moves(read)
        done = performed(self.start, moves)
        assert done is not None, "a program gives legal moves"
        self._consider(moves, done[0])

    def _consider(self, moves: list[Move], final: Position) -> None:
        if (outcome := self._outcome(final)) is not None:
            length = (sum(isinstance(move, kind) for move in moves) for kind in (Cast, Trade))
            merit = (*self.goal.rank(outcome, self.start.scene.life), *length)
            if self.best is None or merit < self.best.merit:
                self.best = _Found(merit, moves, outcome)

    def _outcome(self, final: Position) -> Outcome | None:
        """The outcome of ending in a position, if the goal allows that."""
        covered, cover = final.covered, self.goal.constraints.cover
        if not all(covered[index] for index in cover):
            return None
        if any(covered[higher] > covered[lower] for lower, higher in self.twins):
            return None
        return self.goal.outcome(final)
