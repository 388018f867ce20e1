"""Armor ordering: no die goes on another box while an armor box is open (R18 to R20)."""

from collections.abc import Sequence

from ortools.sat.python.cp_model import IntVar

from odd_solver.placement.cpsat.model.boxes import BoxVars, PlacementVars, collect_dice
from odd_solver.placement.cpsat.model.rulebook import Rule
from odd_solver.placement.cpsat.model.variables import Expr


def add_armor_ordering(boxes: BoxVars) -> Expr:
    """State that a box without armor is covered only if all the armor is. Returns whether all the armor is covered."""
    if not boxes.armor:
        return 1
    model = boxes.model
    all_armor = model.new_bool("all_armor_covered")
    model.require_any(Rule.ARMOR, all_armor, *(~boxes.covered[index] for index in boxes.armor))
    for index, covered in boxes.covered.items():
        model.require(Rule.ARMOR, all_armor <= covered if index in boxes.armor else covered <= all_armor)
    return all_armor


def add_early_armor_ordering(boxes: BoxVars, index: int, so_far: Sequence[PlacementVars], takes_dice: IntVar) -> None:
    """State that if a box takes dice before the end of the plan, the placements so far have covered all the armor."""
    if index not in boxes.armor:
        for armor in boxes.armor:
            boxes.require_enough(Rule.ARMOR, armor, collect_dice(so_far, armor), takes_dice)
