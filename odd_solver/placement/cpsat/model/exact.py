"""The exact model, which follows the order of play (R38) and the supply from moment to moment.

A plan is cut into *stages* at its uses of skills and potions. Stage 1 is all that is done before the first use, stage 2
all that is done between the first and the second, and so on.
"""

from collections.abc import Mapping
from itertools import pairwise

from ortools.sat.python.cp_model import IntVar, LiteralT

from odd_solver.placement.cpsat.model.armor import add_early_armor_ordering
from odd_solver.placement.cpsat.model.base import Program
from odd_solver.placement.cpsat.model.bounds import DiceBounds, list_effects
from odd_solver.placement.cpsat.model.boxes import BoxVars, PlacementVars, collect_dice
from odd_solver.placement.cpsat.model.rulebook import Rule
from odd_solver.placement.cpsat.model.trades import TradeVars
from odd_solver.placement.cpsat.model.variables import BoundedExpr, Counts, Expr, add_dice, count_dice, subtract_dice
from odd_solver.placement.goal import Goal
from odd_solver.rules.dice import Die
from odd_solver.tabletop.limits import Limit


class Stage:
    """What is done between two uses, in this order: dice are discarded, lost to skull boxes, traded and placed.

    Attributes:
        kept: The pool once the discards are made.
        lost: The dice from the pool that skull boxes take as their first (R109).
        lost_after_trade: The new H dice that they take as their first.
        idle_trades: How many trades are made among the dice that are discarded. They gain nothing.
        pool: The pool as the stage ends.
        next_use: For each use of a skill or potion, whether it is the one that follows. Empty if none can.
    """

    def __init__(
        self, boxes: BoxVars, bounds: DiceBounds, name: str, limits: Mapping[Die, int], on_boxes: Counts, places: bool
    ) -> None:
        """`limits` bounds the pool as the stage starts, and `on_boxes` holds the dice that earlier stages placed."""
        model, self.name = boxes.model, name
        self.kept = model.new_counts(f"{name}kept", limits)
        self.lost = PlacementVars(boxes, f"{name}lost_to_box", boxes.skulls)
        self.trades = TradeVars(model, bounds, limits, name)
        self.lost_after_trade = PlacementVars(boxes, f"{name}traded_for_and_lost_to_box", boxes.skulls)
        placed_name = f"{name if bounds.early_placement_matters else ''}on_box"
        self.placed = PlacementVars(boxes, placed_name, boxes.covered if places else [])
        most_idle = bounds.max_trades * bounds.allows_idle_trades
        self.idle_trades: Expr = model.new_int(f"{name}trades_of_discards", most_idle) if most_idle else 0
        self.next_use: list[IntVar] = []

        pool = model.take_dice(Rule.POOL, self.kept, add_dice(self.lost.dice, self.trades.given))
        pool = add_dice(pool, model.take_dice(Rule.POOL, self.trades.made, self.lost_after_trade.dice))
        self.pool = model.take_dice(Rule.POOL, pool, self.placed.dice)

        heroic = bounds.not_on_boxes["H"] - count_dice(on_boxes, "H")
        model.require(Rule.SUPPLY, count_dice(pool, "H") <= heroic)
        if boxes.skulls or most_idle:
            # One H die in the supply serves any number of trades whose die goes back at once (R110).
            has_h = model.new_bool(f"{name}supply_has_H")
            model.require(Rule.SUPPLY, count_dice(self.kept, "H") - count_dice(self.lost.dice, "H") + has_h <= heroic)
            returned = count_dice(self.lost_after_trade.dice) + self.idle_trades
            model.require(Rule.SUPPLY, returned <= (len(boxes.skulls) + most_idle) * has_h)

        # The first trade among the discards takes its full number of dice, and each later one reuses the H die.
        makes_any = model.new_bool(f"{name}trades_any_discards") if most_idle else 0
        model.require(Rule.TRADE, self.idle_trades <= most_idle * makes_any)
        self.dice_for_idle_trades = (bounds.trade_size - 1) * self.idle_trades + makes_any


class ExactProgram(Program):
    """A stage comes before each use, and one after the last. The model chooses which use follows which stage.

    A die on a box and a die in the pool are both out of the supply. So dice are placed in the last stage only, unless
    an effect would force a change on them (R23).
    """

    is_exact = True

    def __init__(self, bounds: DiceBounds, goal: Goal, limit: Limit) -> None:
        super().__init__(bounds, goal, limit)
        potions = sum(offer.potion for offer in bounds.offers)
        most_uses = len(bounds.offers) - potions + min(potions, bounds.position.tokens)
        trades_twice = bounds.needs_second_round_of_trades(has_skull_boxes=bool(self.boxes.skulls))
        self.stages: list[Stage] = []
        for number in range(most_uses + 1):
            name, is_last = f"stage{number + 1}." if most_uses else "", number == most_uses
            if trades_twice:
                self._add_stage(f"{name}at_first.", places=False)
            stage = self._add_stage(name, places=is_last or bounds.early_placement_matters)
            if not is_last:
                self._add_next_use(stage)
        self._add_order_of_uses()

        stages = self.stages
        self.add_dice_balance([each.trades for each in stages], [each.placed for each in stages], self._list_lost())
        idle_trades = sum(stage.idle_trades for stage in stages)
        self.trade_count = self.trade_count._replace(value=self.trade_count.value + idle_trades)

    def count_dice_handled(self) -> BoundedExpr:
        """How many dice the plan places, pays, picks and discards. The fewer they are, the simpler it is to play."""
        discarded = count_dice(self.unspent) - count_dice(self.stages[-1].pool)
        taken = add_dice(self._collect_placed(), *(use.taken for use in self.uses))
        times_each = 1 + len(list_effects(self.bounds.offers))
        most = times_each * sum(self.bounds.max_untraded.values()) + self.bounds.max_trades
        return BoundedExpr(discarded + count_dice(taken), most)

    def _list_lost(self) -> list[PlacementVars]:
        return [each for stage in self.stages for each in (stage.lost, stage.lost_after_trade)]

    def _collect_placed(self) -> Counts:
        return add_dice(*(stage.placed.dice for stage in self.stages))

    def _add_stage(self, name: str, *, places: bool) -> Stage:
        limits = self.bounds.max_in_pool if self.stages else self.bounds.pool
        stage = Stage(self.boxes, self.bounds, name, limits, self._collect_placed(), places)
        if self.stages:
            self._add_discards(stage, self.stages[-1])
        else:
            self._add_idle_trades(stage, limits)
        self.stages.append(stage)
        if self.bounds.early_placement_matters:
            self._add_placement_order(stage)
        return stage

    def _add_discards(self, stage: Stage, last: Stage) -> None:
        """State that a stage keeps no dice but those that the last stage, and the use after it, have left (R3)."""
        model, kept, most = self.model, stage.kept, self.bounds.max_in_pool
        pool, uses = last.pool, list(zip(self.uses, last.next_use, strict=False))
        for use, is_next in uses:
            left = add_dice(subtract_dice(pool, use.taken), use.added)
            model.take_dice(Rule.POOL, left, {k: kept[k] for k in (*use.taken, *use.added) if k in kept}, is_next)
            self._add_idle_trades(stage, left, is_next)
        gained = ({kind: most[kind] * is_next for kind in use.added} for use, is_next in uses)
        model.take_dice(Rule.POOL, add_dice(pool, *gained), kept)
        self._add_idle_trades(stage, pool, *(~is_next for _, is_next in uses))

    def _add_idle_trades(self, stage: Stage, pool: Counts, *when: LiteralT) -> None:
        """State that the dice which a stage discards from this pool suffice for the trades among them."""
        if self.bounds.allows_idle_trades:
            discarded = {kind: count for kind, count in subtract_dice(pool, stage.kept).items() if not kind.only}
            self.model.require(Rule.TRADE, stage.dice_for_idle_trades <= count_dice(discarded), *when)

    def _add_placement_order(self, stage: Stage) -> None:
        """State that a box takes dice only once the armor is covered (R18), and once it has lost its first (R109)."""
        for index, dice in stage.placed.on_box.items():
            takes_dice = self.model.new_bool(f"{stage.name}takes_dice[{index}]")
            self.model.require(Rule.ORDER, count_dice(dice) == 0, ~takes_dice)
            add_early_armor_ordering(self.boxes, index, [each.placed for each in self.stages], takes_dice)
            if index in self.boxes.skulls:
                self.model.require(Rule.SKULL_BOX, count_dice(collect_dice(self._list_lost(), index)) >= takes_dice)

    def _add_next_use(self, stage: Stage) -> None:
        """Let any one use follow a stage, and state that it is legal there."""
        on_boxes = self._collect_placed()
        for use in self.uses:
            self.check_deadline()
            stage.next_use.append(self.model.new_bool(f"{stage.name}then_use[{use.name}]"))
            use.require_legal_in(stage.pool, on_boxes, stage.next_use[-1])

    def _add_order_of_uses(self) -> None:
        """State that each use follows one stage. A plan with fewer uses leaves its later stages empty, but the last."""
        model, stages = self.model, [stage for stage in self.stages if stage.next_use]
        for index, use in enumerate(self.uses):
            model.require(Rule.ORDER, sum(stage.next_use[index] for stage in stages) == use.used)
        has_use = [model.new_bool(f"{stage.name}ends_with_a_use") for stage in stages]
        for stage, is_used in zip(stages, has_use, strict=True):
            model.require(Rule.ORDER, sum(stage.next_use) == is_used)
            work = stage.trades.count + stage.idle_trades + count_dice(stage.lost.dice) + count_dice(stage.placed.dice)
            model.require(Rule.ORDER, work == 0, ~is_used)
        for earlier, later in pairwise(has_use):
            model.require_any(Rule.ORDER, earlier, ~later)
