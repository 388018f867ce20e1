"""Help with a roll in three sizes, so that a frontend can teach: whether to go on, the next step, or the plan."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, Unpack, get_args

from odd_solver.placement.engines import Planner
from odd_solver.placement.goal import Goal
from odd_solver.placement.grading import ROUNDING, grade_steps
from odd_solver.placement.plan import Plan
from odd_solver.placement.solution import Solution, split_at_last_roll
from odd_solver.placement.solving import Options, RollOrPosition, parse_question
from odd_solver.rules.completion import complete_steps
from odd_solver.rules.position import Position
from odd_solver.rules.referee import play
from odd_solver.rules.steps import Step
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.display.text import format_count
from odd_solver.tabletop.errors import BadRequest, Impossible
from odd_solver.tabletop.names import quote, suggest_names

Reveal = Literal["whether", "first", "all"]


class Hint(Value, frozen=True):
    """What a player should know after her steps so far. It prints as its `text`.

    Attributes:
        better: Whether some plan beats stopping now.
        on_track: Whether the best cost can still be reached without taking a step back.
        proved: Whether every search behind the hint was complete.
        text: The hint in words.
        undo: The fewest steps to take back to have the best cost in reach. It needs `reveal` to be `first` or `all`.
        first: The step to play then. It needs `reveal` to be `first` or `all`.
        plan: The whole plan from there. It needs `reveal` to be `all`.
    """

    better: bool
    on_track: bool
    proved: bool
    text: str
    undo: int | None = None
    first: Step | None = None
    plan: Plan | None = None

    def __str__(self) -> str:
        return self.text


def hint(
    roll: RollOrPosition = "",
    card: str | None = None,
    *,
    steps: Iterable[Step | Mapping[str, Any]] = (),
    reveal: Reveal = "whether",
    **options: Unpack[Options],
) -> Hint:
    """Tell a player whether she is on the way to the best result, and as much of that way as she asks for.

    >>> hint("S5 S3 A4", "goblin", steps=[{"do": "place", "box": 0, "dice": "S5"}]).on_track
    True
    >>> hint("S5 S3 A4", "goblin", steps=[{"do": "discard", "give": "S5"}], reveal="first").undo
    1

    Args:
        roll: The dice, a sentence or a `Position`, as for `solve`.
        card: The encounter card.
        steps: Her steps so far, after any that `played` holds. Those up to her last roll cannot be taken back.
        reveal: `"whether"` gives no step away, `"first"` tells the next one, and `"all"` the whole plan.
        **options: The other arguments of `solve`.
    """
    if reveal not in get_args(Reveal):
        choices = suggest_names(str(reveal), get_args(Reveal))
        raise BadRequest(f"{quote(reveal)} is not allowed here", field="reveal", suggestions=choices)
    fields = dict(options)
    played = fields.pop("played", None)
    start, goal, planner = parse_question(roll, card, fields)
    return find_hint(start, read_history(start, played or (), steps), goal, planner, reveal)


def read_history(start: Position, played: Any, steps: Any) -> tuple[Step, ...]:
    """All of a player's steps since the roll, from the two fields that can hold them."""
    earlier, reached = complete_steps(start, played, "played")
    return earlier + complete_steps(reached, steps)[0]


def find_hint(start: Position, steps: Sequence[Step], goal: Goal, planner: Planner, reveal: Reveal) -> Hint:
    """The hint after a player's legal steps from `start`."""
    start, steps = split_at_last_roll(start, steps)
    grade = grade_steps(start, steps, goal, planner)
    if grade.loss <= 0:
        text = "No plan is better." if grade.proved else "No better plan was found in time."
        return Hint(better=False, on_track=True, proved=grade.proved, text=text)
    kept, plan, proved = _find_way_back(grade.best, steps, goal, planner)
    undo, proved = len(steps) - kept, proved and grade.proved
    if reveal == "whether":
        progress = "You must take something back to reach it." if undo else "You are on track."
        return Hint(True, not undo, proved, "There is a better plan." + f" {progress}" * bool(steps))
    sentences = [f"Take back {format_count(undo, 'step')}"] if undo else []
    sentences += plan.words[: 1 if reveal == "first" else None]
    whole_plan = Plan.from_solution(plan) if reveal == "all" else None
    return Hint(True, not undo, proved, ". ".join(sentences) + ".", undo, next(iter(plan.steps), None), whole_plan)


def _find_way_back(best: Solution, steps: Sequence[Step], goal: Goal, planner: Planner) -> tuple[int, Solution, bool]:
    """How many of the steps can stand with the best cost in reach, the plan from there, and whether that is proved."""
    plans = {0: best}

    def loses_the_best(count: int) -> bool:
        try:
            plans[count] = planner.find_best(play(best.position, steps[:count]), goal)
        except Impossible:
            return True
        return plans[count].cost > best.cost + ROUNDING

    kept = bisect_left(range(1, len(steps) + 1), True, key=loses_the_best)
    return kept, plans[kept], all(plan.proved for plan in plans.values())
