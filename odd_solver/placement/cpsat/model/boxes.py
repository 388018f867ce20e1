"""Box coverage: which dice go on which box, and when that covers it (R14 to R16, R109)."""

from collections.abc import Iterable, Sequence

from ortools.sat.python.cp_model import IntVar

from odd_solver.placement.cpsat.model.bounds import DiceBounds
from odd_solver.placement.cpsat.model.rulebook import Rule
from odd_solver.placement.cpsat.model.variables import (
    Builder,
    Counts,
    add_dice,
    count_dice,
    count_fewest_dice,
    sum_pips,
)
from odd_solver.rules.dice import Die
from odd_solver.rules.referee import fits_box


class BoxVars:
    """The boxes that are open at the start, each by its number.

    Attributes:
        covered: For each of them, whether the plan covers it.
        armor: Those that are armor boxes.
        skulls: Those that have yet to lose their first die (R109).
        can_overfill: Whether a wide box may hold dice that it has no use for. Otherwise the model discards such dice,
            which comes to the same.
    """

    def __init__(self, model: Builder, bounds: DiceBounds, *, can_overfill: bool) -> None:
        self.model, self.position, self.can_overfill = model, bounds.position, can_overfill
        position, boxes = bounds.position, bounds.position.boxes
        open_boxes = [index for index in range(len(boxes)) if position.shortfall(index)]
        self.covered = {index: model.new_bool(f"covered[{index}]") for index in open_boxes}
        self.armor = [index for index in open_boxes if boxes[index].armor]
        needs_first_die = position.scene.encounter.needs_first_die
        self.skulls = [index for index in open_boxes if needs_first_die(boxes[index]) and index not in position.fed]
        self.max_on_box = {index: self._limit_dice(index, bounds) for index in open_boxes}

    def _limit_dice(self, index: int, bounds: DiceBounds) -> dict[Die, int]:
        """The kinds of dice that can go on a box, and the most of each that it takes."""
        position, box, need = self.position, self.position.boxes[index], self.position.shortfall(index)
        return {
            kind: most if self.can_overfill and box.wide else min(most, -(-need // kind.pips))
            for kind, most in bounds.max_in_pool.items()
            if fits_box(position, index, kind)
        }

    def require_enough(self, rule: Rule, index: int, dice: Counts, when: IntVar) -> None:
        """State that these dice reach the number of a box whenever `when` is true."""
        need = self.position.shortfall(index)
        self.model.require(rule, sum_pips(dice, need) >= need * when)
        self.model.require(rule, count_dice(dice) >= count_fewest_dice(need, dice) * when)


class PlacementVars:
    """The dice that go on some of the boxes at one moment: `on_box` for each box, and `dice` for all of them."""

    def __init__(self, boxes: BoxVars, name: str, indices: Iterable[int]) -> None:
        armor_first = sorted(indices, key=lambda index: index not in boxes.armor)
        self.on_box = {i: boxes.model.new_counts(f"{name}[{i}]", boxes.max_on_box[i]) for i in armor_first}
        self.dice = add_dice(*self.on_box.values())


def collect_dice(placements: Iterable[PlacementVars], index: int) -> Counts:
    """The dice that go on one box over all of these placements."""
    return add_dice(*(placement.on_box.get(index, {}) for placement in placements))


def add_box_coverage(boxes: BoxVars, placed: Sequence[PlacementVars], lost: Sequence[PlacementVars]) -> None:
    """State that a box is covered exactly when its dice suffice. `lost` holds the first dice of the skull boxes."""
    model, position = boxes.model, boxes.position
    for index, covered in boxes.covered.items():
        dice, need = collect_dice(placed, index), position.shortfall(index)
        if not position.boxes[index].wide:
            model.require(Rule.SINGLE_BOX, count_dice(dice) == covered)
            continue
        boxes.require_enough(Rule.WIDE_BOX, index, dice, covered)
        if boxes.can_overfill:
            model.require(Rule.WIDE_BOX, sum_pips(dice, need) < need, ~covered)
        else:
            # The last die that a box needs overshoots its number by at most 5.
            model.require(Rule.WIDE_BOX, sum_pips(dice, need) <= (need + 5) * covered)
    for index in boxes.skulls:
        model.require(Rule.SKULL_BOX, count_dice(collect_dice(lost, index)) == boxes.covered[index])
