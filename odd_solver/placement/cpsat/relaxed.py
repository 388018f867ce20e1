"""Two models that leave out some of the order of play, and the supply until the end.

Every plan is a solution of both, so their best solution is a bound. It is the best plan if its moves can be put in a
legal order, as they nearly always can.
"""

from itertools import combinations

from odd_solver.placement.cpsat.boxes import Placing
from odd_solver.placement.cpsat.counts import Counts, Reader, flag, minus, plus, some, take, unknown
from odd_solver.placement.cpsat.moves import Move
from odd_solver.placement.cpsat.ordering import in_playing_order
from odd_solver.placement.cpsat.programs import Program
from odd_solver.placement.cpsat.skills import Usage
from odd_solver.placement.cpsat.stock import Stock
from odd_solver.placement.cpsat.trades import Trades
from odd_solver.placement.goal import Goal
from odd_solver.tabletop.limits import Limit


class Unordered(Program):
    """Everything happens at once, and the dice need only balance."""

    def __init__(self, stock: Stock, goal: Goal, limit: Limit) -> None:
        super().__init__(stock, goal, limit, exact=False)
        self.trades = self.rounds_of_trades()
        self.placed = Placing(self.boxes, list(self.boxes.open))
        self.fed = Placing(self.boxes, self.boxes.hungry)
        self.balance(self.trades, [self.placed], [self.fed])

        # To trade away an H die that a trade has made is never better than to make one trade of the two.
        given = plus(*(trades.given for trades in self.trades))
        untraded = plus(stock.pool, *(use.added for use in self.uses))
        take(self.model, untraded, {kind: count for kind, count in given.items() if kind.color == "H"})

    def rounds_of_trades(self) -> list[Trades]:
        return [Trades(self.model, self.stock, self.stock.untraded)]

    def moves(self, read: Reader) -> list[Move]:
        feeds = self.fed.steps(read)
        lost = [place.dice for place in feeds]
        trades = [step for each in self.trades for step in each.steps(read)]
        trades.sort(key=lambda trade: trade.get not in lost)
        casts = [use.cast(read) for use in self.uses if read(use.active)]
        return in_playing_order(self.stock.position, [*feeds, *casts, *trades], self.placed.steps(read))


class Acyclic(Unordered):
    """As `Unordered`, but no skills pay for each other, and none pays for itself through a trade."""

    def rounds_of_trades(self) -> list[Trades]:
        own = [self._trades_for(use, pool) for use, pool in zip(self.uses, self._pools(), strict=True)]
        return super().rounds_of_trades() + own

    def _pools(self) -> list[Counts]:
        """For each use, the opening pool and the dice that earlier uses hand to it."""
        model, uses = self.model, self.uses
        pools: list[Counts] = [self.stock.pool] * len(uses)
        left: list[Counts] = [use.added for use in uses]
        turns = [unknown(model, len(uses) - 1) for _ in uses]
        for first, second in combinations(range(len(uses)), 2):
            self.mind_the_time()
            in_order = flag(model)
            for giver, taker, earlier in ((first, second, in_order), (second, first, 1 - in_order)):
                model.add(turns[giver] + 1 <= turns[taker] + len(uses) * (1 - earlier))
                limits = {kind: self.stock.at_once[kind] for kind in uses[giver].added if uses[taker].taken}
                handed = some(model, limits)
                take(model, {kind: most * earlier for kind, most in limits.items()}, handed)
                left[giver], pools[taker] = minus(left[giver], handed), plus(pools[taker], handed)
        for dice in left:
            for count in dice.values():
                model.add(count >= 0)
        return pools

    def _trades_for(self, use: Usage, pool: Counts) -> Trades:
        """The trades whose H dice one use takes. They come before it, so they draw on its pool."""
        self.mind_the_time()
        takes_heroic = any(kind.color == "H" for kind in use.taken)
        trades = Trades(self.model, self.stock, self.stock.untraded if takes_heroic else {})
        take(self.model, use.taken, trades.made)
        use.finds_its_dice(plus(take(self.model, pool, trades.given), trades.made))
        return trades
