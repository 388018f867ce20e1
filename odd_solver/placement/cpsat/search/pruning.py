"""Cuts plans out of the model that cannot be the best, or that an earlier search has ruled out."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from odd_solver.placement.cpsat.model.base import Program
from odd_solver.placement.cpsat.model.bounds import DiceBounds, list_effects
from odd_solver.placement.cpsat.model.rulebook import Rule
from odd_solver.placement.cpsat.model.variables import weighted_sum
from odd_solver.placement.goal import ExcludedPlan
from odd_solver.rules.dice import Die
from odd_solver.rules.effects import Convert, Pick
from odd_solver.rules.position import Position
from odd_solver.rules.scene import UsableSkill


class PrunedBounds(DiceBounds):
    """The bounds of a model without the moves that gain nothing, such as lowering a die where higher is never worse."""

    allows_idle_trades = False

    def __init__(self, position: Position, offers: Sequence[UsableSkill]) -> None:
        self.lowering_can_help = not all(effect.higher_is_never_worse for effect in list_effects(offers))
        super().__init__(position, offers)

    def list_pickable(self, effect: Pick, seat: int, kinds: Iterable[Die]) -> list[Die]:
        """The kinds that an effect may pick, less those that it is free to leave and could not improve."""
        pickable = super().list_pickable(effect, seat, kinds)
        if effect.every or effect.least or isinstance(effect, Convert):
            return pickable
        rises = ((kind, effect.result(kind)[0].pips - kind.pips) for kind in pickable)
        return [kind for kind, rise in rises if rise > 0 or (rise < 0 and self.lowering_can_help)]

    def can_trade(self, kind: Die) -> bool:
        """An H die is worth trading only to lower it, or to hand it to the other hero (R114)."""
        return not kind.only and (kind.color != "H" or len(self.seats) > 1 or self.lowering_can_help)

    def needs_second_round_of_trades(self, *, has_skull_boxes: bool) -> bool:
        """A discard frees an H die as well as a trade does, unless the trade is worth making to lower a die."""
        return has_skull_boxes and len(self.seats) > 1 and self.lowering_can_help


def list_twin_boxes(position: Position, must_cover: Sequence[int]) -> list[tuple[int, int]]:
    """The pairs of open boxes that are alike in every way. A plan covers the one with the lower number first."""
    alike: dict[object, list[int]] = {}
    for index, box in enumerate(position.boxes):
        if index not in must_cover and (need := position.shortfall(index)):
            alike.setdefault((box, need, index in position.fed), []).append(index)
    return [pair for indices in alike.values() for pair in pairwise(indices)]


def break_symmetry(program: Program, twins: Iterable[tuple[int, int]]) -> None:
    """State that of two boxes that are alike, the higher is covered only if the lower is."""
    for lower, higher in twins:
        program.model.require_any(Rule.SHORTCUT, program.boxes.covered[lower], ~program.boxes.covered[higher])


def exclude_plan(program: Program, earlier: ExcludedPlan) -> None:
    """State that the plan covers a box which an earlier plan leaves open, or does better than it on some figure."""
    model, mine, theirs = program.model, program.outcome, earlier.outcome
    limits = [(mine.damage, theirs.damage), (mine.time, theirs.time), (mine.tokens, theirs.tokens)]
    limits += [(mine.lost_loot, 1 - theirs.loot), (weighted_sum((-1, mine.hits)), -theirs.hits)]
    better = sum(1 - model.indicate_at_least(Rule.DEMANDS, "no_better", *limit) for limit in limits)
    further = sum(program.boxes.covered.get(index, 1) for index, done in enumerate(earlier.covered) if not done)
    model.require(Rule.DEMANDS, better + further >= 1)
