"""The part of a model that holds in whatever order a plan is played."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from odd_solver.placement.cpsat.boxes import Boxes, Placing
from odd_solver.placement.cpsat.consequences import Consequences
from odd_solver.placement.cpsat.counts import Amount, Reader, minus, number, plus, take
from odd_solver.placement.cpsat.moves import Move
from odd_solver.placement.cpsat.skills import usages
from odd_solver.placement.cpsat.solver import Model
from odd_solver.placement.cpsat.stock import Stock
from odd_solver.placement.cpsat.trades import Trades
from odd_solver.placement.goal import Goal
from odd_solver.tabletop.limits import Limit


class OutOfTime(Exception):
    """The limit passed while a model was being built."""


class Program(ABC):
    """What every plan has: the boxes that it covers, the skills that it uses, and its outcome."""

    def __init__(self, stock: Stock, goal: Goal, limit: Limit, *, exact: bool) -> None:
        self.stock, self.limit, self.exact, self.model = stock, limit, exact, Model()
        self.boxes = Boxes(self.model, stock, goal.constraints.cover)
        self.uses = usages(self.model, stock, scarce=exact)
        self.consequences = Consequences(self.model, self.boxes, self.uses)
        self.consequences.meet(goal)
        self.rank = self.consequences.rank(goal.weights)
        """What makes an outcome good, the weightiest count first."""
        self.length: list[Amount] = []
        """What makes a plan short: the number of uses, then of trades."""

    def mind_the_time(self) -> None:
        """Give up building if the limit has passed. With dozens of uses, building takes seconds."""
        if self.limit.is_reached():
            raise OutOfTime

    def balance(self, trades: Sequence[Trades], placed: Sequence[Placing], fed: Sequence[Placing]) -> None:
        """State what holds for the encounter as a whole, in whatever order it is played."""
        model, stock = self.model, self.stock
        self.boxes.fill_with(placed, fed, loosely=self.exact and stock.shelters)

        # No die is spent that is never there, and no skill pays for itself.
        income = plus(stock.pool, *(each.made for each in trades), *(use.added for use in self.uses))
        spending = [*(each.given for each in trades), *(each.dice for each in (*placed, *fed))]
        take(model, income, plus(*spending, *(use.taken for use in self.uses)))
        for use in self.uses:
            self.mind_the_time()
            use.finds_its_dice(minus(income, use.added))

        # Dice on boxes stay out of the supply (R6).
        boxed = plus(*(each.dice for each in placed))
        for color, room in stock.room.items():
            model.add(number(boxed, color) <= room)

        traded = sum(each.count for each in trades)
        most_trades = sum(stock.untraded.values()) // (stock.trade_size - 1)
        self.length = [Amount(sum(use.active for use in self.uses), len(self.uses)), Amount(traded, most_trades)]

    @abstractmethod
    def moves(self, read: Reader) -> list[Move]:
        """Legal moves for a solution."""
