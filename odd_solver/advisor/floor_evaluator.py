"""The chance of winning on the floors: a search to the end of the turn, where the value network takes over."""

from collections.abc import Iterator

import numpy as np

from odd_solver.advisor.evaluator import Evaluator, get_win_chance
from odd_solver.advisor.forecast import (
    Forecast,
    PendingGamble,
    build_sampling_position,
    get_partner_tokens,
    sample_outcomes,
)
from odd_solver.advisor.network import Array, Networks
from odd_solver.advisor.turn_features import NO_COST, Outcomes
from odd_solver.advisor.value import LootValue, evaluate_tables
from odd_solver.game import encounter, phases
from odd_solver.game.actions import Action, Gather
from odd_solver.game.loot import find_cheapest_payment
from odd_solver.game.table import AnyTable, Room, Table
from odd_solver.placement.goal import Objective
from odd_solver.preroll.hands import count_hand
from odd_solver.rules.outcome import Outcome, list_outcomes
from odd_solver.rules.potions import HEALING_OTHERWISE
from odd_solver.tabletop.limits import Limit

_STAGES_AFTER_DICE = ("store", "loot", "level")
# The objective is a table over all outcomes up to the worst. A guard, and 1s that skills roll, may add some time.
_EXTRA_TIME = 4
_MAX_TABULATED = Outcome(damage=40, time=24, tokens=8)
_UNSEEN_ROLL_CHANCE = 1e-6


def is_leaf(table: Table) -> bool:
    """Whether the search ends at this table, which the value network then evaluates."""
    return table.stage in ("end", "door") or table.at_boss or (table.stage == "begin" and table.deck > table.due)


def skip_forced_stages(table: Table) -> Table:
    """The table at its next decision, roll or leaf. Any damage and time stay due."""
    while table.stage in ("begin", "store", "level") and not is_leaf(table):
        if (following := phases.advance_stage(table)) is None:
            break
        table = following
    return table


class FloorEvaluator(Evaluator):
    """Evaluates the tables of one turn on the dungeon's floors. Its caches hold only within that turn."""

    def __init__(self, networks: Networks, limit: Limit, samples: int, seed: int) -> None:
        super().__init__(limit, samples, seed)
        self.networks = networks
        self._loot_values: dict[object, LootValue] = {}
        self._roll_values: dict[Table, float] = {}

    def evaluate(self, table: Table) -> float:
        table = skip_forced_stages(table)
        if table.stage == "lost":
            return 0.0
        if is_leaf(table) or table.stage in _STAGES_AFTER_DICE:
            return float(evaluate_tables(self.networks, list(self._list_leaves(table))).max())
        if table.stage == "dice":
            return get_win_chance(self.find_plans(table)[0])
        if table.stage in ("feat", "roll"):
            if table not in self._roll_values:
                self._roll_values[table] = self._evaluate_roll(table)
            return self._roll_values[table]
        return max(self.evaluate_actions(table, self.list_candidates(table, table.stage)))

    def _list_leaves(self, table: Table) -> Iterator[Table]:
        """The end of the turn after each choice of stored dice and of loot. Levels are paid with the least waste."""
        table = skip_forced_stages(table)
        while table.stage == "level":
            table = skip_forced_stages(phases.apply_action(table, find_cheapest_payment(table)))
        if table.stage in _STAGES_AFTER_DICE:
            for action in self.list_choices(table, table.stage):
                yield from self._list_leaves(phases.apply_action(table, action))
        else:
            yield table

    def _evaluate_roll(self, table: Table) -> float:
        self.check_limit()
        forecast = self.forecast_roll(table)
        if value := float(self.evaluate_outcomes(table, forecast.outcomes) @ forecast.chance):
            return value
        # Every sampled roll is fatal. A room that some other roll might survive is still better than a sure death.
        return _UNSEEN_ROLL_CHANCE * float(self.evaluate_outcomes(table, NO_COST)[0])

    def evaluate_actions(self, table: Table, actions: list[Action]) -> list[float]:
        if table.stage not in _STAGES_AFTER_DICE or table.blows:
            return super().evaluate_actions(table, actions)
        # One call of the network for the leaves of all the actions is faster than one call for each action.
        groups = [list(self._list_leaves(phases.apply_action(table, action))) for action in actions]
        values = iter(evaluate_tables(self.networks, [leaf for group in groups for leaf in group]).tolist())
        return [max(next(values) for _ in group) for group in groups]

    def play_until_roll(self, table: AnyTable) -> tuple[AnyTable, list[tuple[Table, Action]]]:
        """Make the best choices in a room up to its next roll, which is a feat's or the hand's.

        Returns the table at that roll, and each choice with the table at which it was made.
        """
        choices: list[tuple[Table, Action]] = []
        while table.stage in ("drain", "prepare", "keep"):
            choices.append((table, self.choose_action(table, table.stage)))
            table = phases.apply_action(table, choices[-1][1])
        return table, choices

    def forecast_roll(self, table: Table) -> Forecast:
        """The outcomes of a room whose dice are about to be rolled. After a feat's dice, no second feat is weighed."""
        room, pending = table.here, None
        dice = room.progress.rolling
        if table.stage == "feat":
            if room.gamble is not None:
                pending, dice = PendingGamble(room.feats[-1], encounter.get_gamble(table), len(dice)), ()
            dice += encounter.list_hand(table, Gather())
        position, hand = build_sampling_position(table, tokens=1), count_hand(dice, len(table.heroes))
        return sample_outcomes(self.sample_limit, position, hand, pending, self.samples, self.seed)

    def _choose_loot(self, table: Table, loot: bool) -> LootValue:
        """The best loot of the room's card, chosen once for all outcomes as if the room had cost nothing."""
        key = (table.here.card, loot, table.tokens, *(member.items for member in table.heroes))
        if key not in self._loot_values:
            before = table.but(room=Room(table.here.card))
            leaves = list(self._list_leaves(encounter.suffer_consequences(before, Outcome(loot=loot))))
            best = int(evaluate_tables(self.networks, leaves).argmax()) if len(leaves) > 1 else 0
            self._loot_values[key] = LootValue(self.networks, before, leaves[best])
        return self._loot_values[key]

    def evaluate_outcomes(self, table: Table, outcomes: Outcomes) -> Array:
        """The chance of winning after each outcome of the room."""
        values = self._choose_loot(table, loot=True).evaluate(table, outcomes)
        if outcomes.loot.all():
            return values
        return np.where(outcomes.loot, values, self._choose_loot(table, loot=False).evaluate(table, outcomes))

    def make_objective(self, table: Table) -> Objective:
        position = encounter.build_position(table)
        worst = list_outcomes(position, [False] * len(position.boxes))[0]
        first_aid = max(position.scene.first_aid, default=0)
        surely_fatal = sum(map(table.life, table.seats)) + (HEALING_OTHERWISE + first_aid) * table.tokens
        tokens = min(table.tokens, _MAX_TABULATED.tokens) if any(offer.potion for offer in position.scene.offers) else 0
        shape = (
            min(worst.damage, surely_fatal, _MAX_TABULATED.damage) + 1,
            min(worst.time + sum(offer.time for offer in position.offers) + _EXTRA_TIME, _MAX_TABULATED.time) + 1,
            tokens + 1,
            tokens + 1 if position.scene.tracks_drinker else 1,
            1 if worst.loot else 2,
        )
        damage, time, own_tokens, partner_tokens, loot_lost = np.indices(shape, float).reshape(len(shape), -1)
        outcomes = Outcomes(damage, time, own_tokens + partner_tokens, partner_tokens, 1 - loot_lost)
        return _TabulatedObjective(self.evaluate_outcomes(table, outcomes).reshape(shape))


class _TabulatedObjective:
    """The chance of losing, looked up in an array of the chances of winning.

    Its axes are the damage, the time, each hero's tokens, and whether the loot is lost. An outcome past the end of an
    axis counts as the last one on it.
    """

    def __init__(self, values: Array) -> None:
        # The solver requires that a worse outcome never costs less. The network does not promise that, so it is forced.
        for axis in range(values.ndim):
            values = np.minimum.accumulate(values, axis)
        self._values, self._last = values, [size - 1 for size in values.shape]

    def __call__(self, outcome: Outcome) -> float:
        by_partner = get_partner_tokens(outcome)
        index = (outcome.damage, outcome.time, outcome.tokens - by_partner, by_partner, 1 - outcome.loot)
        return 1 - float(self._values[tuple(map(min, index, self._last))])
