"""The value network's estimate of the chance of winning from the end of a turn, for many tables at once."""

from collections.abc import Sequence

import numpy as np

from odd_solver.advisor.network import Array, Networks, Vocabulary, sigmoid
from odd_solver.advisor.party_features import encode_party, extract_party_features, list_party_inputs
from odd_solver.advisor.turn_features import (
    TURN_INPUTS,
    Outcomes,
    TurnFeatures,
    apply_consequences,
    encode_turn,
    extract_turn_features,
)
from odd_solver.game.table import Table


def list_value_inputs(vocabulary: Vocabulary) -> list[str]:
    """The names of the value network's inputs."""
    return [*list_party_inputs(vocabulary), *TURN_INPUTS]


def _join_inputs(party: Array, turn: TurnFeatures) -> Array:
    """A row of inputs for each entry of `turn`. `party` has a row for each, or one row for all."""
    columns, width = encode_turn(turn), party.shape[-1]
    rows = np.empty((len(turn.health), width + len(columns)), np.float32)
    rows[:, :width] = party
    for number, column in enumerate(columns, width):
        rows[:, number] = column
    return rows


def encode_tables(networks: Networks, tables: Sequence[Table]) -> tuple[Array, Array]:
    """The value network's inputs for each table, and whether the party survives the damage and time that are due."""
    turn = apply_consequences(TurnFeatures(*np.array(list(map(extract_turn_features, tables)), float).T))
    party = np.stack([encode_party(networks, extract_party_features(table)) for table in tables])
    return _join_inputs(party, turn), turn.tokens >= 0


def evaluate_tables(networks: Networks, tables: Sequence[Table]) -> Array:
    """The chance of winning from each table. Each is at the end of a turn, at a door being opened, or at the boss."""
    rows, alive = encode_tables(networks, tables)
    return sigmoid(networks.value(rows)[:, 0]) * alive


class LootValue:
    """Evaluates the outcomes of a room, given the loot that follows if the party survives.

    The loot is the difference between the tables `before` and `after`.
    """

    def __init__(self, networks: Networks, before: Table, after: Table) -> None:
        self._value, self._party = networks.value, encode_party(networks, extract_party_features(after))
        self._gain = np.subtract(extract_turn_features(after), extract_turn_features(before), dtype=float)

    def evaluate(self, table: Table, outcomes: Outcomes) -> Array:
        """The chance of winning after each of several outcomes of the room at `table`."""
        hurt = apply_consequences(TurnFeatures(*np.array(extract_turn_features(table), float)), outcomes)
        looted = TurnFeatures(*(field + gain if gain else field for field, gain in zip(hurt, self._gain, strict=True)))
        return sigmoid(self._value(_join_inputs(self._party, looted))[:, 0]) * (hurt.tokens >= 0)
