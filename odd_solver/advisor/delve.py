"""The chance of winning from any point above the boss: look ahead to the end of the turn, and ask the network."""

from collections.abc import Iterator
from typing import cast

import numpy as np

from odd_solver.advisor.estimate import Reward, estimates
from odd_solver.advisor.judge import Judge, sensible
from odd_solver.advisor.network import Array, Model
from odd_solver.advisor.rolls import Effort, Forecast, Wager, forecast, hand_of, unrolled
from odd_solver.game import encounter, phases
from odd_solver.game.actions import Action, Gather
from odd_solver.game.loot import find_cheapest_payment
from odd_solver.game.phases import Phase
from odd_solver.game.table import AnyTable, Room, Table
from odd_solver.placement.goal import Objective
from odd_solver.preroll.potions import HEALING_OTHERWISE
from odd_solver.rules.outcome import Outcome, list_outcomes
from odd_solver.tabletop.limits import Stop

_AFTER_DICE = ("store", "loot", "level")
_TIME_BESIDE_BOXES = 4
_MOST_PRICED = Outcome(damage=40, time=24, tokens=8)


def is_leaf(table: Table) -> bool:
    """Whether the value network judges this table itself."""
    return table.stage in ("end", "door") or table.at_boss or (table.stage == "begin" and table.deck > table.due)


def run_on(table: Table) -> Table:
    """The table at its next decision, roll or leaf. Damage and time stay due."""
    while table.stage in ("begin", "store", "level") and not is_leaf(table):
        if (following := phases.advance_stage(table)) is None:
            break
        table = following
    return table


def _leaves(table: Table) -> Iterator[Table]:
    """The ends of the turn that the choices of loot lead to. Levels are paid for with the least waste."""
    table = run_on(table)
    while table.stage == "level":
        table = run_on(phases.apply_action(table, find_cheapest_payment(table)))
    if table.stage in _AFTER_DICE:
        for action in phases.list_choices(table, table.stage):
            yield from _leaves(phases.apply_action(table, action))
    else:
        yield table


class Delve(Judge):
    """The judge of one decision on the dungeon's floors."""

    def __init__(self, model: Model, effort: Effort, stop: Stop | None = None) -> None:
        super().__init__(effort, stop)
        self.model = model
        self._rewards: dict[object, Reward] = {}
        self._rolls: dict[Table, float] = {}

    def worth(self, table: Table) -> float:
        table = run_on(table)
        if table.stage == "lost":
            return 0.0
        if is_leaf(table) or table.stage in _AFTER_DICE:
            return float(estimates(self.model, list(_leaves(table))).max())
        if table.stage == "dice":
            return self.worth_of_dice(table)
        if table.stage in ("feat", "roll"):
            if table not in self._rolls:
                costs = self.forecast(table)
                self._rolls[table] = float(self.chances(table, costs) @ costs.chance)
            return self._rolls[table]
        return max(self.worths(table, sensible(table, cast(Phase, table.stage))))

    def worths(self, table: Table, actions: list[Action]) -> list[float]:
        if table.stage not in _AFTER_DICE or table.blows:
            return super().worths(table, actions)
        # The network takes all the leaves of these choices in one call.
        groups = [list(_leaves(phases.apply_action(table, action))) for action in actions]
        chances = iter(estimates(self.model, [leaf for group in groups for leaf in group]).tolist())
        return [max(next(chances) for _ in group) for group in groups]

    def best(self, table: Table) -> Action:
        """The best action at a table's stage."""
        actions = sensible(table, cast(Phase, table.stage))
        worths = self.worths(table, actions)
        return actions[worths.index(max(worths))]

    def prepared(self, table: AnyTable) -> AnyTable:
        """A room just entered, once the best choices have put its first dice in the air."""
        while table.stage in ("drain", "prepare", "keep"):
            table = phases.apply_action(table, self.best(table))
        return table

    def forecast(self, table: Table) -> Forecast:
        """The outcomes of a room whose dice are in the air. After a feat's, the hand follows with no other feat."""
        room, wager = table.here, None
        throws = room.progress.rolling
        if table.stage == "feat":
            gathered = encounter.list_hand(table, Gather())
            if room.gamble is not None:
                wager, throws = Wager(room.feats[-1], encounter.get_gamble(table), len(throws)), ()
            throws += gathered
        return forecast(unrolled(table, tokens=1), hand_of(throws, len(table.heroes)), wager, self.effort)

    def _reward(self, table: Table, loot: bool) -> Reward:
        """The best that the room's card can become, judged as if the room had cost nothing."""
        key = (table.here.card, loot, table.tokens, *(member.items for member in table.heroes))
        if key not in self._rewards:
            before = table.but(room=Room(table.here.card))
            leaves = list(_leaves(encounter.suffer_consequences(before, Outcome(loot=loot))))
            best = int(estimates(self.model, leaves).argmax()) if len(leaves) > 1 else 0
            self._rewards[key] = Reward.of(self.model, before, leaves[best])
        return self._rewards[key]

    def chances(self, table: Table, costs: Forecast) -> Array:
        """The chance of winning after each outcome."""
        chances = self._reward(table, loot=True).chances(self.model, table, *costs[:3])
        if costs.loot.all():
            return chances
        return np.where(costs.loot, chances, self._reward(table, loot=False).chances(self.model, table, *costs[:3]))

    def objective(self, table: Table) -> Objective:
        position = encounter.build_position(table)
        worst = list_outcomes(position, [False] * len(position.boxes))[0]
        lives = sum(map(table.life, table.seats)) + HEALING_OTHERWISE * table.tokens
        shape = (
            min(worst.damage, lives, _MOST_PRICED.damage) + 1,
            min(worst.time + _TIME_BESIDE_BOXES, _MOST_PRICED.time) + 1,
            min(table.tokens, _MOST_PRICED.tokens) + 1 if any(o.potion for o in position.scene.offers) else 1,
            1 if worst.loot else 2,
        )
        damage, time, tokens, lost = np.indices(shape, float).reshape(4, -1)
        chances = self.chances(table, Forecast(damage, time, tokens, 1 - lost, lost)).reshape(shape)
        return _Priced(chances)


class _Priced:
    """An objective from a table of chances by damage, time, tokens and lost loot. Past its edge, the edge holds."""

    def __init__(self, chances: Array) -> None:
        # The solver needs a worse outcome never to cost less, which the network does not promise.
        for axis in range(chances.ndim):
            chances = np.minimum.accumulate(chances, axis)
        self._chances, self._last = chances, [size - 1 for size in chances.shape]

    def __call__(self, outcome: Outcome) -> float:
        counts = (outcome.damage, outcome.time, outcome.tokens, 1 - outcome.loot)
        return 1 - float(self._chances[tuple(map(min, counts, self._last))])
