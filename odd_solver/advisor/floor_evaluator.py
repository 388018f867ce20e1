"""The chance of winning on the floors: a search to the end of the turn, where the value network takes over."""

from collections.abc import Iterator
from functools import lru_cache
from statistics import fmean

import numpy as np

from odd_solver.advisor.evaluator import Evaluator, get_win_chance
from odd_solver.advisor.forecast import (
    NETWORK_AS_SAMPLES,
    Forecast,
    PendingGamble,
    build_sampling_position,
    get_partner_tokens,
    predict_outcomes,
    sample_outcomes,
    scale_samples,
)
from odd_solver.advisor.model.settings import Model, spell_card
from odd_solver.advisor.model.tables import strip_to_party
from odd_solver.advisor.model.turns import NO_COST, Outcomes
from odd_solver.advisor.network import Array
from odd_solver.advisor.value import Loot, describe_loot, evaluate_fights, evaluate_tables
from odd_solver.game import encounter, phases
from odd_solver.game.actions import Action, Descend, Gather, Reveal
from odd_solver.game.loot import find_cheapest_payment
from odd_solver.game.phases import Phase
from odd_solver.game.table import AnyTable, Room, Stage, Table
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
_LEAST_SAMPLES = 16  # Fewer add too little to the network's forecast to be worth their time.


def is_leaf(table: Table) -> bool:
    """Whether the search ends at this table, which the value network then evaluates."""
    return table.stage in ("end", "door") or table.at_boss or (table.stage == "begin" and table.deck > table.due)


def skip_forced_stages(table: AnyTable) -> AnyTable:
    """The table at its next decision, roll or leaf. Any damage and time stay due."""
    while table.stage in ("begin", "store", "level") and not is_leaf(table):
        if (following := phases.advance_stage(table)) is None:
            break
        table = following
    return table


def _list_leaves(table: Table) -> Iterator[Table]:
    """The end of the turn after each choice of stored dice and of loot. Levels are paid with the least waste."""
    table = skip_forced_stages(table)
    while table.stage == "level":
        table = skip_forced_stages(phases.apply_action(table, find_cheapest_payment(table)))
    if table.stage in _STAGES_AFTER_DICE:
        for action in _list_choices_by_content(table, table.stage):
            yield from _list_leaves(phases.apply_action(table, action))
    else:
        yield table


def _list_choices_by_content(table: Table, phase: Phase | Stage) -> list[Action]:
    """The choices of a phase. Those that give up a card are in an order that does not depend on the cards' names."""

    def spell_given_up(action: Action) -> str:
        card = getattr(action, "replacing" if phase == "loot" else "card", None)
        return spell_card(table.card(card)) if card else ""

    choices = phases.list_choices(table, phase)
    return sorted(choices, key=spell_given_up) if phase in ("loot", "drain") else choices


def _descend_if_forced(leaf: Table) -> Table:
    """The next floor or the boss fight, if nothing is left to do but descend. That shows what XP is still worth."""
    is_forced = leaf.stage == "end" and not (leaf.deck or leaf.due or leaf.door_count)
    return phases.apply_action(leaf, Descend()) if is_forced else leaf


@lru_cache(maxsize=64)
def _list_loot(model: Model, before: Table, is_won: bool) -> Loot:
    """Each way to take the room's card, or the one way in which it is lost."""
    return describe_loot(model, before, list(_list_leaves(encounter.suffer_consequences(before, Outcome(loot=is_won)))))


class FloorEvaluator(Evaluator):
    """Evaluates the tables of one turn on the dungeon's floors. Its caches hold only within that turn.

    Unless it `trusts_network`, the outcomes of a room come from sampled rolls alone.
    """

    most_hidden_cards = 2
    """If a closed door can hide no more cards than this, the search tries each of them."""

    def __init__(self, model: Model, limit: Limit, samples: int, seed: int, *, trusts_network: bool = True) -> None:
        super().__init__(limit, samples, seed)
        self.model, self.trusts_network = model, trusts_network
        self._best_loot: dict[object, Loot] = {}
        self._roll_values: dict[Table, float] = {}

    def list_choices(self, table: Table, phase: Phase | Stage) -> list[Action]:
        return _list_choices_by_content(table, phase)

    def evaluate(self, table: Table) -> float:
        table = skip_forced_stages(table)
        if table.stage == "lost":
            return 0.0
        if table.stage == "door" and not table.deck and len(hidden := table.unseen) <= self.most_hidden_cards:
            return fmean([self.evaluate(phases.apply_action(table, Reveal(card))) for card in hidden])
        if is_leaf(table) or table.stage in _STAGES_AFTER_DICE:
            return float(evaluate_tables(self.model, list(_list_leaves(table))).max())
        if table.stage == "dice":
            return get_win_chance(self.find_plans(table)[0])
        if table.stage in ("feat", "roll"):
            if table not in self._roll_values:
                self._roll_values[table] = self._evaluate_roll(table)
            return self._roll_values[table]
        # Who takes the bonus dice matters too little to be worth looking ahead to.
        actions = [each for each in self.list_candidates(table, table.stage) if not getattr(each, "partner_bonus", 0)]
        return max(self.evaluate_actions(table, actions))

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
        groups = [list(_list_leaves(phases.apply_action(table, action))) for action in actions]
        leaves = [_descend_if_forced(leaf) for group in groups for leaf in group]
        evaluate = evaluate_fights if all(leaf.at_boss for leaf in leaves) else evaluate_tables
        values = iter(evaluate(self.model, leaves).tolist())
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
        samples = scale_samples(position.scene, self.samples)
        if not self.trusts_network:
            samples = max(samples, min(self.samples, _LEAST_SAMPLES))
            return sample_outcomes(self.sample_limit, position, hand, pending, samples, self.seed)
        predicted = predict_outcomes(self.model.networks, position, hand, pending)
        if samples < _LEAST_SAMPLES:
            return predicted
        sampled = sample_outcomes(self.sample_limit, position, hand, pending, samples, self.seed)
        return predicted.blend(sampled, samples / (samples + NETWORK_AS_SAMPLES))

    def _choose_loot(self, table: Table, is_won: bool) -> Loot:
        """The best loot of the room's card, chosen once for all outcomes as if the room had cost nothing."""
        key = (table.here.card, is_won, table.tokens, *(member.items for member in table.heroes))
        if key not in self._best_loot:
            # All that has no bearing on the choices is left out, so that one list serves many decisions.
            before = strip_to_party(table).but(room=Room(table.here.card), xp=table.xp, tokens=table.tokens, deck=1)
            self._best_loot[key] = _list_loot(self.model, before, is_won).choose_best(self.model, table)
        return self._best_loot[key]

    def evaluate_outcomes(self, table: Table, outcomes: Outcomes) -> Array:
        """The chance of winning after each outcome of the room."""
        values = self._choose_loot(table, True).evaluate(self.model, table, outcomes)
        if np.all(outcomes.loot):
            return values
        return np.where(outcomes.loot, values, self._choose_loot(table, False).evaluate(self.model, table, outcomes))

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
