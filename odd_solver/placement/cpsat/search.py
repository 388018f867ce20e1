"""The search for the best plan under weights: by the quickest model whose answer can be played."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from odd_solver.placement.cpsat.boxes import twins
from odd_solver.placement.cpsat.counts import Reader
from odd_solver.placement.cpsat.moves import Cast, Move, played
from odd_solver.placement.cpsat.programs import OutOfTime, Program
from odd_solver.placement.cpsat.relaxed import Acyclic, Unordered
from odd_solver.placement.cpsat.solver import minimize
from odd_solver.placement.cpsat.stages import Staged
from odd_solver.placement.cpsat.stock import Stock
from odd_solver.placement.cpsat.tidying import tidied
from odd_solver.placement.goal import EngineResult, Goal
from odd_solver.rules.outcome import Outcome, list_outcomes
from odd_solver.rules.position import Position
from odd_solver.rules.scene import UsableSkill
from odd_solver.rules.steps import Trade
from odd_solver.tabletop.limits import Limit, never

# For how long a plan that was cut short is still tidied.
_TIDYING_SECONDS = 0.1

# With more uses on offer, time may run out before a first solution, so the best plan with none is found first.
_MANY_USES = 24

Merit = tuple[float, ...]
"""The rank of a plan's outcome, then its number of uses and of trades. Less is better."""


class _Found(NamedTuple):
    merit: Merit
    moves: list[Move]
    outcome: Outcome


class PlanSearch:
    """Holds the best plan so far, and the `ideal`: a merit that no plan can better."""

    def __init__(self, stock: Stock, goal: Goal, limit: Limit) -> None:
        self.stock, self.goal, self.limit = stock, goal, limit
        self.start, self.life = stock.position, stock.position.scene.life
        self.twins = twins(self.start, goal.constraints.cover)
        self.best: _Found | None = None
        self.ideal: Merit = (*goal.rank(flawless(self.start), self.life), 0, 0)
        self._consider([])

    def answer(self) -> EngineResult:
        proved = False
        with suppress(OutOfTime):
            proved = self._prove()
        if self.best is None:
            return EngineResult(None, (), proved, self.ideal[0])
        outcome = self.best.outcome
        hurry = never if proved else Limit(_TIDYING_SECONDS).is_reached
        rank = self.goal.rank(outcome, self.life)
        proved = proved or rank == self.ideal[: len(rank)]  # Only a shorter plan might be left to find.
        moves = tidied(self.start, self.best.moves, lambda final: self._outcome(final) == outcome, hurry)
        return EngineResult(played(self.start, moves)[1], ((outcome, 1.0),), proved, self.ideal[0])

    @property
    def _settled(self) -> bool:
        return self.best is not None and self.best.merit <= self.ideal

    def _prove(self) -> bool:
        """Try ever larger models until a plan meets the ideal, and tell whether the search was complete."""
        if len(self.stock.uses) > _MANY_USES:
            self._solve(Unordered(Stock(self.start, ()), self.goal, self.limit), bounds=False)
        chosen: Sequence[UsableSkill] = ()
        for relaxation in (Unordered, Acyclic):
            if self._settled or self.limit.is_reached():
                return self._settled
            loose = relaxation(self.stock, self.goal, self.limit)
            read, proved = self._solve(loose, bounds=True)
            if read is None or not proved:
                return proved
            chosen = [use.offer for use in loose.uses if read(use.active)]

        # The same skills often do as well in the exact model, which is far smaller without the others.
        if not self._settled and len(chosen) < len(self.stock.uses):
            self._solve(Staged(Stock(self.start, chosen), self.goal, self.limit), bounds=False)
        return self._settled or self._solve(Staged(self.stock, self.goal, self.limit), bounds=True)[1]

    def _solve(self, program: Program, *, bounds: bool) -> tuple[Reader | None, bool]:
        """Solve a model and consider its plan. If it `bounds` all plans, what it proves is the new ideal."""
        program.model.add(program.rank[0].value >= self.ideal[0])
        read, proved, bound = minimize(program.model, program.rank, program.length, self.limit, cuts=not program.exact)
        if read is not None:
            self._consider(program.moves(read))
        if bounds and read is not None and proved:
            rank = self.goal.rank(program.consequences.outcome(read), self.life)
            self.ideal = (*rank, *(read(count.value) for count in program.length))
        elif bounds:
            self.ideal = max(self.ideal, (bound,))
        return read, proved

    def _consider(self, moves: list[Move]) -> None:
        if (outcome := self._outcome(played(self.start, moves)[0])) is not None:
            length = (sum(isinstance(move, kind) for move in moves) for kind in (Cast, Trade))
            merit = (*self.goal.rank(outcome, self.life), *length)
            if self.best is None or merit < self.best.merit:
                self.best = _Found(merit, moves, outcome)

    def _outcome(self, final: Position) -> Outcome | None:
        """The outcome of ending in a position, if the goal allows that."""
        covered = final.covered
        demanded = all(covered[index] for index in self.goal.constraints.cover)
        in_order = all(covered[lower] >= covered[higher] for lower, higher in self.twins)
        return self.goal.outcome(final) if demanded and in_order else None


def flawless(position: Position) -> Outcome:
    """The outcome with every box covered for nothing. No plan does better on any count."""
    return list_outcomes(position, [True] * len(position.boxes))[0]
