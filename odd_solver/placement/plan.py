"""A solved position, as callers get it."""

from collections.abc import Sequence
from typing import Self, Unpack

from msgspec import structs

from odd_solver.placement.engines import EngineOptions, Planner
from odd_solver.placement.explain import OpenBox, explain_open_boxes
from odd_solver.placement.notes import Note, list_notes
from odd_solver.placement.solution import Solution
from odd_solver.rules.dice import parse_dice
from odd_solver.rules.referee import play_step
from odd_solver.rules.steps import Rolled


class Plan(Solution, frozen=True, kw_only=True):
    """The best steps for a position and what comes of them, with the questions that can be asked next."""

    @classmethod
    def from_solution(cls, solution: Solution) -> Self:
        """The plan with the fields of an engine's solution."""
        return cls(**structs.asdict(solution))

    @property
    def notes(self) -> tuple[Note, ...]:
        """What the player may have overlooked, such as damage that is due before the roll."""
        return list_notes(self)

    def after(self, rolled: str | Sequence[str], **effort: Unpack[EngineOptions]) -> Self:
        """The best plan once the dice of `roll` have landed like this. Its figures are for the whole encounter."""
        landed = play_step(self.final, Rolled(parse_dice(rolled, "rolled")))
        return self.from_solution(Planner.from_options(**effort).find_best(landed, self.goal))

    def why_open(self, **effort: Unpack[EngineOptions]) -> tuple[OpenBox, ...]:
        """For each box that a complete plan leaves open, why, and the smallest change that would cover it as well."""
        return explain_open_boxes(self, Planner.from_options(**effort))
