"""Two relaxations: models that leave out some of the order of play, and look at the supply only at the end.

Every plan is a solution of both, so their best solution is a bound. It is the best plan if its moves can be put in a
legal order, as they nearly always can.
"""

from itertools import combinations

from odd_solver.placement.cpsat.model.base import Program
from odd_solver.placement.cpsat.model.bounds import DiceBounds
from odd_solver.placement.cpsat.model.boxes import PlacementVars
from odd_solver.placement.cpsat.model.decode import read_placements, read_skill_move, read_trades
from odd_solver.placement.cpsat.model.rulebook import Rule
from odd_solver.placement.cpsat.model.skills import SkillUseVars
from odd_solver.placement.cpsat.model.trades import TradeVars
from odd_solver.placement.cpsat.model.variables import Counts, Reader, add_dice, subtract_dice
from odd_solver.placement.cpsat.search.ordering import find_playing_order
from odd_solver.placement.goal import Goal
from odd_solver.placement.moves import Move
from odd_solver.tabletop.limits import Limit


class UnorderedProgram(Program):
    """Everything happens at once, and the dice that are gained and spent need only balance."""

    def __init__(self, bounds: DiceBounds, goal: Goal, limit: Limit) -> None:
        super().__init__(bounds, goal, limit)
        self.trades = self._add_trades()
        self.placed = PlacementVars(self.boxes, "on_box", self.boxes.covered)
        self.lost = PlacementVars(self.boxes, "lost_to_box", self.boxes.skulls)
        self.add_dice_balance(self.trades, [self.placed], [self.lost])

        # To trade away an H die that a trade has made is never better than to make one trade of the two.
        given = add_dice(*(trades.given for trades in self.trades))
        untraded = add_dice(bounds.pool, *(use.added for use in self.uses))
        self.model.take_dice(Rule.SHORTCUT, untraded, {kind: n for kind, n in given.items() if kind.color == "H"})

    def _add_trades(self) -> list[TradeVars]:
        return [TradeVars(self.model, self.bounds, self.bounds.max_untraded)]

    def read_plan(self, read: Reader) -> list[Move]:
        """The moves of a solution, in as legal an order as can be found."""
        lost = read_placements(self.lost, read)
        trades = [trade for each in self.trades for chain in read_trades(each, read) for trade in chain]
        trades.sort(key=lambda trade: all(trade.get != place.dice for place in lost))
        uses = [read_skill_move(use, read) for use in self.uses if read(use.used)]
        return find_playing_order(self.bounds.position, [*lost, *uses, *trades], read_placements(self.placed, read))


class AcyclicProgram(UnorderedProgram):
    """As `UnorderedProgram`, but no skills pay for each other, and none pays for itself through a trade."""

    def _add_trades(self) -> list[TradeVars]:
        before_uses = [self._add_trades_for(*pair) for pair in zip(self.uses, self._add_pools(), strict=True)]
        return super()._add_trades() + before_uses

    def _add_pools(self) -> list[Counts]:
        """For each use, the opening pool and the dice that earlier uses hand to it."""
        model, uses = self.model, self.uses
        pools: list[Counts] = [self.bounds.pool] * len(uses)
        left: list[Counts] = [use.added for use in uses]
        turns = [model.new_int(f"turn[{use.name}]", len(uses) - 1) for use in uses]
        for first, second in combinations(range(len(uses)), 2):
            self.check_deadline()
            in_order = model.new_bool(f"before[{uses[first].name}][{uses[second].name}]")
            for giver, taker, is_earlier in ((first, second, in_order), (second, first, 1 - in_order)):
                model.require(Rule.ORDER, turns[giver] + 1 <= turns[taker] + len(uses) * (1 - is_earlier))
                limits = {kind: self.bounds.max_in_pool[kind] for kind in uses[giver].added if uses[taker].taken}
                handed = model.new_counts(f"handed[{uses[giver].name}][{uses[taker].name}]", limits)
                model.take_dice(Rule.ORDER, {kind: most * is_earlier for kind, most in limits.items()}, handed)
                left[giver], pools[taker] = subtract_dice(left[giver], handed), add_dice(pools[taker], handed)
        for dice in left:
            for count in dice.values():
                model.require(Rule.POOL, count >= 0)
        return pools

    def _add_trades_for(self, use: SkillUseVars, pool: Counts) -> TradeVars:
        """The trades whose H dice one use takes. They come before it, so they draw on its pool."""
        self.check_deadline()
        model, takes_heroic = self.model, any(kind.color == "H" for kind in use.taken)
        trades = TradeVars(model, self.bounds, self.bounds.max_untraded if takes_heroic else {}, f"for[{use.name}].")
        model.take_dice(Rule.POOL, use.taken, trades.made)
        use.require_dice_in(add_dice(model.take_dice(Rule.POOL, pool, trades.given), trades.made))
        return trades
