"""The value network's estimate of the chance of winning from the end of a turn, for many tables at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from odd_solver.advisor.model import turns
from odd_solver.advisor.model.boss import estimate_boss_fights
from odd_solver.advisor.model.games import compute_logits
from odd_solver.advisor.model.parties import INPUT
from odd_solver.advisor.model.settings import Model
from odd_solver.advisor.model.tables import (
    build_model,
    describe_open_door,
    read_counts,
    read_games,
    read_party_inputs,
    read_turns,
)
from odd_solver.advisor.model.turns import Outcomes, apply_consequences
from odd_solver.advisor.network import Array, sigmoid
from odd_solver.advisor.weights import get_networks
from odd_solver.game.table import Table

# Beyond these log-odds the network cannot tell a better table from a worse one, so its further verdict counts little.
_SURE, _WEIGHT_BEYOND_SURE = 6, 0.05
_WEIGHT_OF_RESERVE = 0.004
# If the boss would deal even a fully grown party more damage than this, the game is all but lost. The network has seen
# too few such bosses to know that, so its log-odds fall with the logarithm of the excess.
_HOPELESS_DAMAGE, _LOGITS_PER_EXCESS = 70, 3


class Strengths(NamedTuple):
    """The strength network's means for a party. Damage includes 2 for each token that is spent on a potion.

    Attributes:
        combat_damage: The damage of a combat on its floor.
        combat_time: The time of such a combat.
        peril_damage: The damage of a peril there.
        round_damage: The damage of a round halfway through the boss fight.
        round_hits: The skulls that such a round covers.
    """

    combat_damage: float
    combat_time: float
    peril_damage: float
    round_damage: float
    round_hits: float


def get_model(table: Table) -> Model:
    """The model of a table's game, with the networks that come with the package."""
    return build_model(get_networks(), table)


def predict_strengths(table: Table) -> Strengths:
    """What the party at a table can expect from its dice."""
    (inputs,) = read_party_inputs(get_model(table), [table]).tolist()
    roots = [inputs[INPUT[name]] for name in ("combat cost", "combat time", "peril cost", "boss cost")]
    combat, time, peril, boss = (root**2 for root in roots)
    return Strengths(combat, time, peril, boss, inputs[INPUT["boss hits"]])


def _evaluate(model: Model, party_inputs: Array, figures: Array) -> Array:
    """The chance of winning for each column of figures, with the party of its row or with one party for all."""
    excess = np.maximum(party_inputs[:, INPUT["boss when grown log total"]] - np.log(_HOPELESS_DAMAGE), 0)
    logits = compute_logits(model, party_inputs, figures) - _LOGITS_PER_EXCESS * excess
    logits = logits - (1 - _WEIGHT_BEYOND_SURE) * (logits - np.minimum(np.maximum(logits, -_SURE), _SURE))
    return _add_reserve(sigmoid(logits), party_inputs, figures)


def _add_reserve(chances: Array, party_inputs: Array, figures: Array) -> Array:
    """Near 0 and 1 all chances are alike. So a little of each value comes from the party's reserve.

    That is its health against what the boss would now take from it, which ranks a stronger or healthier party first.
    """
    health = turns.count_effective_health(figures)
    reserve = health / (health + np.exp(party_inputs[:, INPUT["boss log total"]], dtype=float))
    values: Array = (1 - _WEIGHT_OF_RESERVE) * chances + _WEIGHT_OF_RESERVE * reserve
    return values


def evaluate_tables(model: Model, tables: Sequence[Table]) -> Array:
    """The chance of winning from each table. Each is at the end of a turn, at a door being opened, or at the boss."""
    figures = apply_consequences(read_turns(model, tables))
    chances: Array = _evaluate(model, read_party_inputs(model, tables), figures) * (figures[turns.TOKENS] >= 0)
    return chances


def evaluate_fights(model: Model, tables: Sequence[Table]) -> Array:
    """The chance of winning from each start of the boss fight, by solving it. That is slower, and more accurate."""
    games = read_games(model, tables)
    values = _add_reserve(estimate_boss_fights(model, games), games.party_inputs, games.turns)
    return np.where(games.turns[turns.TOKENS] >= 0, values, 0)


class Loot(NamedTuple):
    """Some ways to take a room's card: the value network's inputs for the party after each, and its `gains`.

    The gains are what it adds to the turn's figures, in a column for each way.
    """

    party_inputs: Array
    gains: Array

    def choose_best(self, model: Model, table: Table) -> "Loot":
        """The one way that is best at a table, if the room costs nothing more."""
        if len(self.party_inputs) == 1:
            return self
        figures = turns.add_gains(apply_consequences(read_turns(model, [table])), self.gains)
        best = int(_evaluate(model, self.party_inputs, figures).argmax())
        return Loot(self.party_inputs[best : best + 1], self.gains[:, best : best + 1])

    def evaluate(self, model: Model, table: Table, outcomes: Outcomes) -> Array:
        """The chance of winning after each outcome of the room at a table, and then this one way to take the loot."""
        hurt = apply_consequences(read_turns(model, [table]).repeat(len(outcomes.damage), 1), outcomes)
        chances = _evaluate(model, self.party_inputs, turns.add_gains(hurt, self.gains))
        return np.where(hurt[turns.TOKENS] >= 0, chances, 0)


def describe_loot(model: Model, before: Table, afters: Sequence[Table]) -> Loot:
    """The ways to take the room's card that lead from one table to each of some others. None of them has a door."""
    counts = np.array(list(map(read_counts, [before, *afters])), np.float32).T
    gains = np.zeros((turns.TURN_ROWS, len(afters)), np.float32)
    gains[: len(counts)] = counts[:, 1:] - counts[:, :1]
    gains[turns.CARDS_LEFT] -= 1
    gains[turns.OPEN_DOORS] -= np.array(describe_open_door(model, before))[:, None]
    return Loot(read_party_inputs(model, afters), gains)
