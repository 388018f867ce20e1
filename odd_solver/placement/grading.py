"""How a player's own steps compare with the best."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Unpack

from msgspec import structs

from odd_solver.placement.engines import Planner
from odd_solver.placement.goal import Constraints, Goal
from odd_solver.placement.plan import Plan
from odd_solver.placement.solution import Solution
from odd_solver.placement.solving import Options, RollOrPosition, parse_question
from odd_solver.rules.completion import complete_steps
from odd_solver.rules.position import Position
from odd_solver.rules.referee import play
from odd_solver.rules.steps import Rolled, Step
from odd_solver.tabletop.decoding import Value

ROUNDING = 1e-9
"""Two expected costs that differ by less than this count as equal."""


class Grade(Value, frozen=True):
    """A player's plan beside the best one. `loss` is the cost that her choices gave away, leaving luck aside."""

    played: Plan
    best: Plan
    loss: float
    proved: bool

    @property
    def cost(self) -> float:
        return self.played.cost

    @property
    def damage(self) -> float:
        return self.played.damage

    @property
    def time(self) -> float:
        return self.played.time

    def __str__(self) -> str:
        from odd_solver.placement.display.text import format_grade

        return format_grade(self)


def check(
    roll: RollOrPosition = "",
    card: str | None = None,
    *,
    steps: Iterable[Step | Mapping[str, Any]],
    **options: Unpack[Options],
) -> Grade:
    """Grade a player's own steps. An illegal one raises `IllegalStep`, naming the step and the rule.

    >>> check("S5 S3 A4", "goblin", steps=[{"do": "place", "box": 0, "dice": "S5"}]).loss
    201

    Steps that end with a roll are valued as if play went on perfectly.
    """
    start, goal, planner = parse_question(roll, card, options)
    return grade_steps(start, complete_steps(start, steps)[0], goal, planner)


def grade_steps(start: Position, steps: Sequence[Step], goal: Goal, planner: Planner) -> Grade:
    """The grade of steps. Each stretch between two rolls is measured against the best plan from its start."""
    final = play(start, steps)
    free = structs.replace(goal, constraints=Constraints())
    best = target = planner.find_best(start, goal)
    loss, proved = 0.0, best.proved
    for index, step in enumerate(steps):
        if isinstance(step, Rolled):
            chosen = planner.find_best(play(start, steps[:index]), free)
            loss += chosen.cost - target.cost
            target = planner.find_best(play(start, steps[: index + 1]), free)
            proved &= chosen.proved and target.proved
    played = planner.find_best(final, free) if final.rolling else _make_final_plan(best, final, free)
    proved &= played.proved
    loss = loss + played.cost - target.cost if loss else played.cost - target.cost
    loss = 0 if abs(loss) < ROUNDING else loss
    played = structs.replace(played, position=start, steps=tuple(steps), proved=proved and not loss, bound=best.bound)
    return Grade(Plan.from_solution(played), Plan.from_solution(best), loss, proved)


def _make_final_plan(best: Solution, final: Position, goal: Goal) -> Solution:
    """The plan that ends in `final`."""
    outcome = goal.outcome(final)
    assert outcome is not None, "only constraints and rivals rule outcomes out"
    cost = goal.compute_cost(outcome, final.scene)
    certain = ((outcome, 1.0),)
    return structs.replace(
        best, goal=goal, final=final, distribution=certain, cost=cost, proved=True, left_out=(), sampled=0
    )
