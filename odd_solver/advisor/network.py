"""The advisor's two small neural networks."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

# On larger matrices BLAS starts threads, which cost more than they save and could make a result depend on the cores.
_MAX_BATCH = 32

Array = NDArray[Any]


class Network(NamedTuple):
    """A multilayer perceptron with two tanh layers. `direct` is a linear skip connection from inputs to outputs."""

    first: Array
    first_bias: Array
    second: Array
    second_bias: Array
    last: Array
    last_bias: Array
    direct: Array

    def compute_layers(self, inputs: Array) -> tuple[Array, Array, Array]:
        """The activations of both hidden layers, and the outputs, for each row of inputs."""
        lower = np.tanh(inputs @ self.first + self.first_bias)
        upper = np.tanh(lower @ self.second + self.second_bias)
        return lower, upper, upper @ self.last + self.last_bias + inputs @ self.direct

    def __call__(self, inputs: Array) -> Array:
        if len(inputs) <= _MAX_BATCH:
            return self.compute_layers(inputs)[-1]
        return np.concatenate([self(inputs[at : at + _MAX_BATCH]) for at in range(0, len(inputs), _MAX_BATCH)])


class Vocabulary(NamedTuple):
    """The ids that have an input of their own, in the order of those inputs.

    A `side` is a hero's id and the number of players, as in `mage/2`. The vocabulary is stored with the weights, so it
    does not change when the card data does.
    """

    skill: tuple[str, ...]
    side: tuple[str, ...]
    dungeon: tuple[str, ...]
    potion: tuple[str, ...]

    def list_inputs(self, *kinds: str) -> list[str]:
        """The names of the inputs for ids of these kinds, such as `skill:cleave`."""
        return [f"{kind}:{name}" for kind in kinds for name in getattr(self, kind)]


@dataclass(eq=False)
class Networks:
    """`strength` predicts what a party's dice achieve, and `value` predicts the log-odds of winning the game.

    Instances compare by identity, so that they can be part of a cache's key.
    """

    vocabulary: Vocabulary
    strength: Network
    value: Network


def sigmoid(logits: Array) -> Array:
    """The probabilities that have these log-odds."""
    chances: Array = 1 / (1 + np.exp(-np.clip(logits.astype(np.float64), -30, 30)))
    return chances
