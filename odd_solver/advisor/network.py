"""The advisor's two small neural networks.

They use only operators and array methods, so the same code runs on NumPy for advice and on JAX for the fitting.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

EMBEDDING = 14
"""How many numbers stand for an ability. Those of a hero's abilities are added up."""
ROOM_DAMAGES, ROOM_TIMES = 12, 12
ROUND_COSTS, ROUND_HITS = 20, 7
"""How many amounts, from 0 up, the strength network tells apart. The last also stands for any larger one."""

_BLOCK = 256


class Layer(NamedTuple):
    """An affine map."""

    weights: Array
    bias: Array

    def __call__(self, inputs: Array) -> Array:
        outputs: Array = inputs @ self.weights
        outputs += self.bias
        return outputs


def _rectify(activations: Array) -> Array:
    return activations.clip(0, np.inf)  # NumPy is several times as fast with both bounds as with one.


class StrengthNetwork(NamedTuple):
    """Predicts how the kernel's play of a roll turns out, from the figures of a party and of an encounter.

    The last five layers each turn the result of `compute_hidden` into one kind of output.

    Attributes:
        means: The logarithms of the mean cost, time and hits. The cost is the damage, and 2 for each token.
        room_damage: The logits of each damage in a room, first without a potion and then with one.
        room_time: The logits of each time in a room.
        lost_loot: The logit of losing the loot.
        boss_round: The logits of each pair of a cost and a number of hits.
    """

    ability: Layer
    embedding: Array
    hero_dice: Layer
    hero_abilities: Array
    heroes: Array
    dice: Array
    potions: Array
    encounter: Layer
    second: Layer
    third: Layer
    means: Layer
    room_damage: Layer
    room_time: Layer
    lost_loot: Layer
    boss_round: Layer

    def embed(self, abilities: Array) -> Array:
        """The embedding of each ability's figures. Their first is 0 for no ability, whose embedding is then 0 too."""
        embeddings: Array = _rectify(self.ability(abilities)) @ self.embedding * abilities[..., :1]
        return embeddings

    def compute_hidden(self, dice: Array, abilities: Array, potions: Array, encounter: Array) -> Array:
        """The last hidden layer, with a row for each trial.

        `dice` and the summed embeddings in `abilities` have the two seats as their second axis. `encounter` has
        already passed the layer of that name.
        """
        seats = [_rectify(self.hero_dice(dice[:, seat]) + abilities[:, seat] @ self.hero_abilities) for seat in (0, 1)]
        party = (seats[0] + seats[1]) @ self.heroes + (dice[:, 0] + dice[:, 1]) @ self.dice + potions @ self.potions
        return _rectify(self.third(_rectify(self.second(_rectify(party + encounter)))))


class ValueNetwork(NamedTuple):
    """Predicts the log-odds of winning the game. Its first layer is in two parts, since a party seldom changes."""

    party: Layer
    turn: Array
    second: Layer
    last: Layer

    def __call__(self, party: Array, turn: Array) -> Array:
        """The log-odds for each row of `turn`. `party` has already passed the layer of that name."""
        return self.last(_rectify(self.second(_rectify(turn @ self.turn + party))))[:, 0]


@dataclass(eq=False)
class Networks:
    """Both networks. `ranges` has, for each kind of content, the highest usual value of each figure in the fitting.

    Instances compare by identity, so that they can be part of a cache's key.
    """

    strength: StrengthNetwork
    value: ValueNetwork
    ranges: dict[str, Array]


def list_blocks(rows: int) -> list[slice]:
    """Slices that cut a batch into blocks, which are faster since they stay in the processor's cache."""
    return [slice(first, first + _BLOCK) for first in range(0, max(1, rows), _BLOCK)]


def sigmoid(logits: Array) -> Array:
    """The probabilities that have these log-odds."""
    chances: Array = 1 / (1 + np.exp(-np.minimum(np.maximum(logits, -30, dtype=float), 30)))
    return chances


def softmax(logits: Array) -> Array:
    """The probabilities that have these logits along the last axis."""
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    chances: Array = odds / odds.sum(-1, keepdims=True)
    return chances
