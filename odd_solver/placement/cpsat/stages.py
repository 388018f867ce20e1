"""The exact model, which has the whole order of play (R38) and the supply at every moment."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from ortools.sat.python.cp_model import IntVar

from odd_solver.placement.cpsat.boxes import Boxes, Placing
from odd_solver.placement.cpsat.counts import Counts, Reader, flag, listed, minus, number, plus, some, take
from odd_solver.placement.cpsat.moves import Move, played
from odd_solver.placement.cpsat.programs import Program
from odd_solver.placement.cpsat.stock import Stock
from odd_solver.placement.cpsat.trades import Trades
from odd_solver.placement.goal import Goal
from odd_solver.rules.steps import Discard
from odd_solver.tabletop.limits import Limit


class Stage:
    """What is done between two uses. Dice are discarded, lost to skull boxes, traded, and placed."""

    def __init__(self, boxes: Boxes, stock: Stock, boxed: Counts, *, places: bool) -> None:
        model = boxes.model
        self.kept = some(model, stock.at_once)
        """The pool once the discards are made."""
        self.fed = Placing(boxes, boxes.hungry)
        self.trades = Trades(model, stock, stock.at_once)
        self.fed_by_trade = Placing(boxes, boxes.hungry)
        self.placed = Placing(boxes, list(boxes.open) if places else [])

        pool = take(model, self.kept, plus(self.fed.dice, self.trades.given))
        pool = plus(pool, take(model, self.trades.made, self.fed_by_trade.dice))
        heroic_room = stock.room["H"] - number(boxed, "H")
        model.add(number(pool, "H") <= heroic_room)
        if boxes.hungry:
            # One H in the supply serves any number of trades whose die is lost at once (R110).
            free = flag(model)
            model.add(number(self.kept, "H") - number(self.fed.dice, "H") + free <= heroic_room)
            model.add(number(self.fed_by_trade.dice) <= len(boxes.hungry) * free)
        self.pool = take(model, pool, self.placed.dice)
        """The pool as the stage ends."""

    def moves(self, read: Reader) -> Iterator[Move]:
        """The moves after the discards."""
        yield from self.fed.steps(read)
        trades = self.trades.steps(read)
        for place in self.fed_by_trade.steps(read):
            yield trades.pop([trade.get for trade in trades].index(place.dice))
            yield place
        yield from trades
        yield from self.placed.steps(read)


class Staged(Program):
    """A stage comes before each use, and one after the last. The model chooses which use follows which stage."""

    def __init__(self, stock: Stock, goal: Goal, limit: Limit) -> None:
        super().__init__(stock, goal, limit, exact=True)
        self.stages: list[Stage] = []
        self.turns: list[list[IntVar]] = []
        """For each stage, a flag for each use that may follow it."""
        potions = sum(offer.potion for offer in stock.uses)
        turns = len(stock.uses) - potions + min(potions, stock.position.tokens)
        for turn in range(turns + 1):
            if self.boxes.hungry and len(stock.seats) > 1 and not stock.higher_is_better:
                # Only a trade of both heroes' H dice may free the H that a skull needs, so it gets a stage of its own.
                self._add_stage(places=False, uses=False)
            self._add_stage(places=stock.shelters or turn == turns, uses=turn < turns)
        self._one_use_a_turn()

        fed = [each for stage in self.stages for each in (stage.fed, stage.fed_by_trade)]
        self.balance([stage.trades for stage in self.stages], [stage.placed for stage in self.stages], fed)

    def _add_stage(self, *, places: bool, uses: bool) -> None:
        boxed = plus(*(stage.placed.dice for stage in self.stages))
        stage = Stage(self.boxes, self.stock, boxed, places=places)
        self._carry_over(stage.kept)
        self.stages.append(stage)
        if self.stock.shelters and places:
            self._placing_is_allowed(stage.placed)
        self.turns.append([flag(self.model) for _ in self.uses] if uses else [])
        for use, now in zip(self.uses, self.turns[-1], strict=False):
            self.mind_the_time()
            use.is_played_on(stage.pool, plus(boxed, stage.placed.dice), now)

    def _carry_over(self, kept: Counts) -> None:
        """A stage keeps no dice but those that the last stage and its use have left."""
        pool = self.stages[-1].pool if self.stages else self.stock.pool
        turn = list(zip(self.uses, self.turns[-1] if self.turns else [], strict=False))
        for use, now in turn:
            left = plus(minus(pool, use.taken), use.added)
            take(self.model, left, {kind: kept[kind] for kind in (*use.taken, *use.added) if kind in kept}, now)
        most = self.stock.at_once
        take(self.model, plus(pool, *({kind: most[kind] * now for kind in use.added} for use, now in turn)), kept)

    def _placing_is_allowed(self, placing: Placing) -> None:
        """A box takes a die only once the armor has all of its dice (R18), and a skull has lost its first (R109)."""
        model, boxes = self.model, self.boxes
        for index, dice in placing.on.items():
            used = flag(model)
            model.add(number(dice) == 0).only_enforce_if(~used)
            if index in boxes.hungry:
                fed = (each.on[index] for stage in self.stages for each in (stage.fed, stage.fed_by_trade))
                model.add(sum(map(number, fed)) >= used)
            for armor in boxes.armor if index not in boxes.armor else ():
                so_far = plus(*(stage.placed.on.get(armor, {}) for stage in self.stages))
                boxes.filled(armor, so_far, used)

    def _one_use_a_turn(self) -> None:
        """Each active use takes one turn. The turns that go unused come last, and their stages are empty."""
        turns = [(stage, turn) for stage, turn in zip(self.stages, self.turns, strict=True) if turn]
        for index, use in enumerate(self.uses):
            self.model.add(sum(turn[index] for _, turn in turns) == use.active)
        busy = [flag(self.model) for _ in turns]
        for (stage, turn), used in zip(turns, busy, strict=True):
            self.model.add(sum(turn) == used)
            work = stage.trades.count + number(stage.fed.dice) + number(stage.placed.dice)
            self.model.add(work == 0).only_enforce_if(~used)
        for earlier, later in pairwise(busy):
            self.model.add_implication(later, earlier)

    def moves(self, read: Reader) -> list[Move]:
        position = self.stock.position
        moves: list[Move] = []
        for stage, turn in zip(self.stages, self.turns, strict=True):
            spare = tuple((Counter(position.pool) - Counter(listed(stage.kept, read))).elements())
            casts = [use.cast(read) for use, now in zip(self.uses, turn, strict=False) if read(now)]
            part = [*([Discard(spare)] if spare else []), *stage.moves(read), *casts]
            position, moves = played(position, part)[0], moves + part
        return moves
