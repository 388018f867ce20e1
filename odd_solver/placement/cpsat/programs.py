"""A whole position as a model, first without an order of play."""

from collections.abc import Sequence

from ortools.sat.python.cp_model import CpModel

from odd_solver.placement.cpsat.boxes import Boxes, Placing
from odd_solver.placement.cpsat.consequences import Amount, Consequences
from odd_solver.placement.cpsat.counts import Reader, minus, number, plus, take
from odd_solver.placement.cpsat.moves import Move
from odd_solver.placement.cpsat.ordering import in_playing_order
from odd_solver.placement.cpsat.skills import usages
from odd_solver.placement.cpsat.stock import Stock
from odd_solver.placement.cpsat.trades import Trades
from odd_solver.placement.goal import Goal


class Program:
    """What every plan has: the boxes that it covers, the skills that it uses, and its outcome."""

    def __init__(self, stock: Stock, goal: Goal, *, scarce: bool) -> None:
        self.stock, self.model = stock, CpModel()
        self.boxes = Boxes(self.model, stock, goal.constraints.cover)
        self.uses = usages(self.model, stock, scarce=scarce)
        self.consequences = Consequences(self.model, self.boxes, self.uses)
        self.consequences.meet(goal)
        self.rank = self.consequences.rank(goal.weights)
        """What makes an outcome good, the weightiest count first."""
        self.length: list[Amount] = []
        """What makes a plan short: the number of uses, then of trades."""

    def balance(self, trades: Sequence[Trades], placed: Sequence[Placing], fed: Sequence[Placing]) -> None:
        """State what holds for the encounter as a whole, in whatever order it is played."""
        model, stock = self.model, self.stock
        self.boxes.fill_with(placed, fed)

        # No die is spent that is never there, and no skill pays for itself.
        income = plus(stock.pool, *(each.made for each in trades), *(use.added for use in self.uses))
        spending = [*(each.given for each in trades), *(each.dice for each in (*placed, *fed))]
        take(model, income, plus(*spending, *(use.taken for use in self.uses)))
        for use in self.uses:
            use.finds_its_dice(minus(income, use.added))

        # Dice on boxes stay out of the supply (R6).
        boxed = plus(*(each.dice for each in placed))
        for color, room in stock.room.items():
            model.add(number(boxed, color) <= room)

        traded = sum(each.count for each in trades)
        most_trades = sum(stock.untraded.values()) // (stock.trade_size - 1)
        self.length = [Amount(sum(use.active for use in self.uses), len(self.uses)), Amount(traded, most_trades)]

    def moves(self, read: Reader) -> list[Move]:
        """Legal moves for a solution."""
        raise NotImplementedError


class Unordered(Program):
    """Everything happens at once, and the dice need only balance.

    Every plan is a solution, so the best solution is a bound. It is the best plan if its moves can be put in an order,
    as they nearly always can.
    """

    def __init__(self, stock: Stock, goal: Goal) -> None:
        super().__init__(stock, goal, scarce=False)
        self.trades = Trades(self.model, stock, stock.untraded)
        self.placed = Placing(self.boxes, list(self.boxes.open))
        self.fed = Placing(self.boxes, self.boxes.hungry)
        self.balance([self.trades], [self.placed], [self.fed])

        # To trade away an H die that a trade has just made is never better than to make one trade of the two.
        heroic = {kind: count for kind, count in self.trades.given.items() if kind.color == "H"}
        if heroic:
            take(self.model, plus(stock.pool, *(use.added for use in self.uses)), heroic)

    def moves(self, read: Reader) -> list[Move]:
        feeds = self.fed.steps(read)
        lost = [place.dice for place in feeds]
        trades = sorted(self.trades.steps(read), key=lambda trade: trade.get not in lost)
        casts = [use.cast(read) for use in self.uses if read(use.active)]
        return in_playing_order(self.stock.position, [*feeds, *casts, *trades], self.placed.steps(read))
