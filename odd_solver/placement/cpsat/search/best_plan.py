"""Finds the best plan under weights, with the smallest model whose answer can be played."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from odd_solver.placement.cpsat.model.base import OutOfTime
from odd_solver.placement.cpsat.model.decode import read_outcome, read_plan
from odd_solver.placement.cpsat.model.exact import ExactProgram
from odd_solver.placement.cpsat.model.rulebook import Rule
from odd_solver.placement.cpsat.model.variables import Reader
from odd_solver.placement.cpsat.search.pruning import PrunedBounds, break_symmetry, exclude_plan, list_twin_boxes
from odd_solver.placement.cpsat.search.relaxations import AcyclicProgram, UnorderedProgram
from odd_solver.placement.cpsat.search.solver import minimize_in_order
from odd_solver.placement.goal import EngineResult, Goal
from odd_solver.placement.idle_steps import drop_idle_moves
from odd_solver.placement.moves import Move, SkillMove, apply_moves, try_move
from odd_solver.rules.aftermath import compute_aftermath
from odd_solver.rules.outcome import Outcome, list_outcomes
from odd_solver.rules.position import Position
from odd_solver.rules.scene import UsableSkill
from odd_solver.rules.steps import Step, Trade
from odd_solver.tabletop.limits import Limit, never

# How long idle steps are still dropped from a plan once the time is up.
_GRACE_SECONDS = 0.1

# With more uses on offer, time may run out before a first solution, so the best plan with none is found first.
_MANY_USES = 24

SortKey = tuple[float, ...]
"""The rank of a plan's outcome, then its number of uses and of trades. Less is better."""


class _Candidate(NamedTuple):
    key: SortKey
    moves: list[Move]
    steps: tuple[Step, ...]
    outcome: Outcome


class PlanSearch:
    """Holds the `best` plan so far and a `lower_bound` on the sort key of every plan, and works until they meet."""

    def __init__(self, position: Position, offers: Sequence[UsableSkill], goal: Goal, limit: Limit) -> None:
        self.start, self.offers, self.goal, self.limit = position, offers, goal, limit
        self.twins = list_twin_boxes(position, goal.constraints.cover)
        self.best: _Candidate | None = None
        best_case = compute_best_case_outcome(position)
        self.lower_bound: SortKey = (*self._rank(best_case), 0, 0)
        if healing := compute_aftermath(position.scene, best_case).healing:  # Under some weights, death is cheaper.
            self.lower_bound = (self.lower_bound[0] - goal.weights.healing * healing,)
        self._consider([])

    def run(self) -> EngineResult:
        """The best plan, or the best that was found within the limit."""
        proved = False
        with suppress(OutOfTime):
            proved = self._prove()
        if (best := self.best) is None:
            return EngineResult(None, (), proved, self.lower_bound[0])
        stop = never if proved else Limit(_GRACE_SECONDS).is_reached
        proved = proved or best.key[:-2] == self.lower_bound[:-2]  # Only a shorter plan might be left to find.
        moves = drop_idle_moves(self.start, best.moves, lambda final: self._get_outcome(final) == best.outcome, stop)
        steps = best.steps if moves == best.moves else apply_moves(self.start, moves)[1]
        return EngineResult(steps, ((best.outcome, 1.0),), proved, self.lower_bound[0])

    @property
    def _is_settled(self) -> bool:
        return self.best is not None and self.best.key <= self.lower_bound

    def _prove(self) -> bool:
        """Try ever larger models until a plan meets the lower bound, and tell whether the search was complete."""
        if len(self.offers) > _MANY_USES:
            self._solve(UnorderedProgram, ())
        chosen: Sequence[UsableSkill] = ()
        for relaxation in (UnorderedProgram, AcyclicProgram):
            if self._is_settled or self.limit.is_reached():
                return self._is_settled
            used, proved = self._solve(relaxation, self.offers)
            if used is None or not proved:
                return proved
            chosen = used

        # The same skills often do as well in the exact model, which is far smaller without the others.
        if not self._is_settled and len(chosen) < len(self.offers):
            self._solve(ExactProgram, chosen)
        return self._is_settled or self._solve(ExactProgram, self.offers)[1]

    def _solve(
        self, kind: type[UnorderedProgram | ExactProgram], offers: Sequence[UsableSkill]
    ) -> tuple[list[UsableSkill] | None, bool]:
        """Solve a model, and return the skills of its solution, if it has one, and whether the search was complete."""
        program = kind(PrunedBounds(self.start, offers), self.goal, self.limit)
        break_symmetry(program, self.twins)
        for earlier in self.goal.excluded:
            exclude_plan(program, earlier)
        program.model.require(Rule.SHORTCUT, program.rank[0].value >= self.lower_bound[0])
        length = program.use_count, program.trade_count
        read, proved, bound = minimize_in_order(
            program.model.cp, program.rank, length, self.limit, not program.is_exact
        )
        if len(offers) == len(self.offers):  # A model with fewer skills proves nothing about the plans that use more.
            if read and proved:
                rank = self._rank(read_outcome(program.outcome, read))
                self.lower_bound = (*rank, *(read(count.value) for count in length))
            else:
                self.lower_bound = max(self.lower_bound, (bound,))
        if read is None:
            return None, proved
        self._consider(_read_moves(program, read))
        return [use.offer for use in program.uses if read(use.used)], proved

    def _consider(self, wanted: list[Move]) -> None:
        """Play those of the moves that are legal, and keep that plan if the goal allows it and it is the best yet."""
        final, moves, steps = self.start, [], []
        for move in wanted:
            if done := try_move(final, move):
                final = done[0]
                moves.append(move)
                steps.append(done[1])
        if (outcome := self._get_outcome(final)) is not None:
            key = (
                *self._rank(outcome),
                *(sum(isinstance(move, kind) for move in moves) for kind in (SkillMove, Trade)),
            )
            if self.best is None or key < self.best.key:
                self.best = _Candidate(key, moves, tuple(steps), outcome)

    def _rank(self, outcome: Outcome) -> SortKey:
        return self.goal.rank_outcome(outcome, self.start.scene)

    def _get_outcome(self, final: Position) -> Outcome | None:
        """The outcome of ending in a position, if the goal allows that."""
        covered = final.covered
        has_demanded = all(covered[index] for index in self.goal.constraints.cover)
        is_in_order = all(covered[lower] >= covered[higher] for lower, higher in self.twins)
        return self.goal.outcome(final) if has_demanded and is_in_order else None


def _read_moves(program: UnorderedProgram | ExactProgram, read: Reader) -> list[Move]:
    return read_plan(program, read) if isinstance(program, ExactProgram) else program.read_plan(read)


def compute_best_case_outcome(position: Position) -> Outcome:
    """The outcome with every box covered for nothing. No plan does better on any figure."""
    return list_outcomes(position, [True] * len(position.boxes))[0]
