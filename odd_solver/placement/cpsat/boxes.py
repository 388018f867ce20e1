"""Dice on boxes (R14 to R20, R109)."""

from collections.abc import Sequence
from itertools import pairwise

from ortools.sat.python.cp_model import CpModel, IntVar

from odd_solver.placement.cpsat.counts import Count, Counts, Reader, fewest, flag, listed, number, pips, plus, some
from odd_solver.placement.cpsat.stock import Stock
from odd_solver.rules.dice import Die
from odd_solver.rules.position import Position
from odd_solver.rules.referee import explain_misfit
from odd_solver.rules.steps import Place


def twins(position: Position, cover: Sequence[int]) -> list[tuple[int, int]]:
    """The pairs of open boxes that are alike in every way, of which a plan covers the lower first (see `Goal`)."""
    alike: dict[object, list[int]] = {}
    for index, box in enumerate(position.boxes):
        if index not in cover and position.shortfall(index):
            alike.setdefault((box, position.shortfall(index), index in position.fed), []).append(index)
    return [pair for indices in alike.values() for pair in pairwise(indices)]


class Boxes:
    """Which boxes end up `covered`."""

    def __init__(self, model: CpModel, stock: Stock, cover: Sequence[int]) -> None:
        self.model, self.position = model, stock.position
        position, boxes = stock.position, stock.position.boxes
        self.open = {index: flag(model) for index in range(len(boxes)) if position.shortfall(index)}
        """For each box that is open now, whether the plan covers it."""
        self.covered: list[Count] = [self.open.get(index, 1) for index in range(len(boxes))]
        self.fitting = {index: self._fitting(index, stock) for index in self.open}
        needs_first_die = position.scene.encounter.needs_first_die
        self.hungry = [index for index in self.open if needs_first_die(boxes[index]) and index not in position.fed]
        """The skull boxes that will lose their first die."""
        self.armor = [index for index in self.open if boxes[index].armor]

        for index in cover:
            model.add(self.covered[index] == 1)
        self.armor_done = self._armor_comes_first()
        for lower, higher in twins(position, cover):
            model.add_implication(self.open[higher], self.open[lower])

    def _fitting(self, index: int, stock: Stock) -> dict[Die, int]:
        """The kinds of dice that can go on a box, and how many of each it could need."""
        box, need = self.position.boxes[index], self.position.shortfall(index)
        accepts = self.position.scene.encounter.accepts
        kinds = [
            kind for kind in stock.at_once if accepts(box, kind) and not explain_misfit(self.position, index, kind)
        ]
        return {kind: min(stock.at_once[kind], fewest(need, [kind])) for kind in kinds}

    def _armor_comes_first(self) -> Count:
        if not self.armor:
            return 1
        done = flag(self.model)
        self.model.add_bool_or(done, *(~self.open[index] for index in self.armor))
        for index, covered in self.open.items():
            self.model.add(done <= covered if index in self.armor else covered <= done)
        return done

    def filled(self, index: int, dice: Counts, when: IntVar) -> None:
        """If `when` is set, these dice are enough for a box."""
        need = self.position.shortfall(index)
        self.model.add(pips(dice, need) >= need * when)
        self.model.add(number(dice) >= fewest(need, dice) * when)

    def fill_with(self, placed: Sequence["Placing"], fed: Sequence["Placing"], *, loosely: bool) -> None:
        """Over all these moments, each covered box gets the dice that it needs, and no other box gets any.

        With `loosely`, a wide box may also hold dice that it has no use for, to keep them from the pool and the supply.
        """
        for index, covered in self.open.items():
            dice, need = plus(*(moment.on.get(index, {}) for moment in placed)), self.position.shortfall(index)
            if not self.position.boxes[index].wide:
                self.model.add(number(dice) == covered)
                continue
            self.filled(index, dice, covered)
            if loosely:
                self.model.add(pips(dice, need) < need).only_enforce_if(~covered)
            else:
                self.model.add(pips(dice, need) <= (need + 5) * covered)
        for index in self.hungry:
            self.model.add(sum(number(moment.on[index]) for moment in fed) == self.open[index])


class Placing:
    """The dice that go `on` some of the boxes at one moment."""

    def __init__(self, boxes: Boxes, indices: Sequence[int]) -> None:
        armor_first = sorted(indices, key=lambda index: index not in boxes.armor)
        self.on = {index: some(boxes.model, boxes.fitting[index]) for index in armor_first}
        self.dice: Counts = plus(*self.on.values())

    def steps(self, read: Reader) -> list[Place]:
        return [Place(index, dice) for index, counts in self.on.items() if (dice := listed(counts, read))]
