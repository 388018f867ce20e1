"""Why a plan leaves a box open, and what would have covered it."""

from collections.abc import Iterator
from typing import Literal

from msgspec import structs

from odd_solver.placement.display.differences import list_differences
from odd_solver.placement.engines import Planner
from odd_solver.placement.goal import Constraints, Goal, Weights
from odd_solver.placement.solution import Solution, split_at_last_roll
from odd_solver.rules.box_names import name_boxes
from odd_solver.rules.boxes import DIE_COLOR
from odd_solver.rules.dice import COLORS, FACES, Color, Dice, die, in_order, spell_out
from odd_solver.rules.position import Position
from odd_solver.rules.referee import find_open_armor
from odd_solver.rules.uses import remove_dice
from odd_solver.tabletop.decoding import Value

_MOST_EXTRA_DICE = 12
_ANY_PLAN = Weights(0, 0, 0, 0, 0, 0, 0)

Cause = Literal["armor", "out_of_reach", "trade_off", "no_gain", "unknown"]


class Change(Value, frozen=True, omit_defaults=False):
    """A change to the dice: `old` would have to show `new`, or with no `old`, `new` are extra dice."""

    old: Dice
    new: Dice

    def __str__(self) -> str:
        if self.old:
            return f"{spell_out(self.new)} in place of {spell_out(self.old)}"
        return f"an extra {spell_out(self.new)}"


class OpenBox(Value, frozen=True, omit_defaults=False):
    """Why a box stays open. `box` is its number, and `name` says how the card shows it.

    `extra_cost` is what the best plan that covers it costs more, or None if no plan does. `change` would cover it along
    with all that the plan covers: one die raised as little as possible, or failing that the fewest and lowest extra
    dice. It is None if no such change, or none at all, is needed. `proved` is false if time ran out.
    """

    box: int
    cause: Cause
    reason: str
    extra_cost: float | None
    change: Change | None
    proved: bool
    name: str

    def __str__(self) -> str:
        remedy = f"; it would be covered too with {self.change}" if self.change else ""
        return f"{self.name[:1].upper()}{self.name[1:]}: {self.reason}{remedy}{'' if self.proved else ' (not proved)'}."


def explain_open_boxes(plan: Solution, planner: Planner) -> tuple[OpenBox, ...]:
    """An explanation for each box that a complete plan leaves open. Effects that roll dice are left out."""
    if plan.roll:
        return ()
    return tuple(_BoxExplainer(plan, box, planner).explain() for box, done in enumerate(plan.final.covered) if not done)


class _BoxExplainer:
    """Runs the searches that explain one open box, and notes whether all of them were complete."""

    def __init__(self, plan: Solution, box: int, planner: Planner) -> None:
        self.plan, self.box, self.planner, self.proved = plan, box, planner, True
        self.start = split_at_last_roll(plan.position, plan.steps)[0].without_chance()

    def explain(self) -> OpenBox:
        plan, box, names = self.plan, self.box, name_boxes(self.start.scene.encounter)
        constraints = plan.goal.constraints
        with_box = structs.replace(constraints, cover=(*constraints.cover, box))
        covering = self._search(self.start, structs.replace(plan.goal, constraints=with_box, excluded=()))
        extra = None if covering is None else covering.cost - plan.cost
        cause: Cause
        if covering is not None:
            cause, reason = self._describe_trade_off(covering)
        elif not self.proved:
            cause, reason = "unknown", "time ran out before a way to cover it was found"
        elif constraints != Constraints():
            cause, reason = "out_of_reach", "no plan that meets the constraints covers it"
        elif (armor := find_open_armor(plan.final, box)) is not None:
            cause, reason = "armor", f"armor comes first, and {names[armor]} stays open"
        else:
            armored = any(other.armor for other in self.start.boxes) and not self.start.boxes[box].armor
            cause, reason = "out_of_reach", "these dice cannot cover it" + " after the armor" * armored
        return OpenBox(box, cause, reason, extra, self._find_smallest_change(), self.proved, names[box])

    def _describe_trade_off(self, covering: Solution) -> tuple[Cause, str]:
        plan = self.plan
        if covering.outcome == plan.outcome:
            return "no_gain", "covering it would not change the outcome"
        return "trade_off", f"covering it would mean {', '.join(list_differences(covering, plan))}"

    def _search(self, position: Position, goal: Goal) -> Solution | None:
        plan, proved = self.planner.search_if_time_left(position, goal)
        self.proved &= proved
        return plan

    def _is_enough(self, change: Change) -> bool:
        """Whether the changed dice cover this box and all that the plan covers, for no more tokens."""
        start, final = self.start, self.plan.final
        added = [each.color for each in change.new if not change.old]
        supply = tuple(total + added.count(color) for color, total in zip(COLORS, start.scene.supply, strict=True))
        scene = structs.replace(start.scene, supply=supply, tokens=final.spent_tokens)
        changed = structs.replace(start, scene=scene, pool=in_order(remove_dice(start.pool, change.old) + change.new))
        cover = tuple(box for box, done in enumerate(final.covered) if done or box == self.box)
        return self._search(changed, Goal(_ANY_PLAN, constraints=Constraints(cover=cover))) is not None

    def _find_smallest_change(self) -> Change | None:
        if self._is_enough(Change((), ())):
            return None
        return next(filter(self._is_enough, self._list_raised_dice()), None) or self._find_extra_dice()

    def _list_raised_dice(self) -> Iterator[Change]:
        kinds = [each for each in dict.fromkeys(self.start.pool) if not each.only]
        for pips in range(1, 6):
            yield from (Change((each,), (each.showing(each.pips + pips),)) for each in kinds if each.pips + pips <= 6)

    def _find_extra_dice(self) -> Change | None:
        own = DIE_COLOR.get(self.start.boxes[self.box].color, "S")
        colors: list[Color] = [own, *(color for color in COLORS if color != own)]
        for sixes in range(_MOST_EXTRA_DICE):
            enough = [color for color in colors if self._is_enough(Change((), (die(color, 6),) * (sixes + 1)))]
            changes = (Change((), (*(die(color, 6),) * sixes, die(color, pips))) for pips in FACES for color in enough)
            if found := next(filter(self._is_enough, changes), None):
                return found
        return None
