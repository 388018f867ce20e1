"""Small neural networks, and the file that holds the advisor's two."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from odd_solver.tabletop.errors import BadFile

WEIGHTS = Path(__file__).with_name("weights.npz")
VERSION = 1

# On a larger product BLAS starts threads, which cost more than they save and could make a result depend on the cores.
_ROWS_AT_ONCE = 32

Array = NDArray[Any]


class Network(NamedTuple):
    """Two layers of tanh units beside a `direct` linear map from the inputs to the outputs."""

    first: Array
    first_bias: Array
    second: Array
    second_bias: Array
    last: Array
    last_bias: Array
    direct: Array

    def layers(self, inputs: Array) -> tuple[Array, Array, Array]:
        """Both hidden layers and the outputs, for each row of inputs."""
        lower = np.tanh(inputs @ self.first + self.first_bias)
        upper = np.tanh(lower @ self.second + self.second_bias)
        return lower, upper, upper @ self.last + self.last_bias + inputs @ self.direct

    def __call__(self, inputs: Array) -> Array:
        if len(inputs) <= _ROWS_AT_ONCE:
            return self.layers(inputs)[-1]
        return np.concatenate([self(inputs[at : at + _ROWS_AT_ONCE]) for at in range(0, len(inputs), _ROWS_AT_ONCE)])


class Model:
    """The `strength` of a party's dice, and the `value` of a table. It compares by identity, so it can key a cache."""

    def __init__(self, strength: Network, value: Network) -> None:
        self.strength, self.value = strength, value

    def save(self, path: Path) -> None:
        parts = {
            f"{name}.{part}": array.astype(np.float32)
            for name, network in vars(self).items()
            for part, array in network._asdict().items()
        }
        with path.open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, version=VERSION, **parts)

    @classmethod
    def load(cls, path: Path) -> "Model":
        with np.load(path) as file:
            if file["version"] != VERSION:
                raise BadFile(f"{path} holds weights of version {file['version']}, not {VERSION}")
            return cls(
                *(Network(*(file[f"{name}.{part}"] for part in Network._fields)) for name in ("strength", "value"))
            )


@cache
def shipped() -> Model:
    """The model that comes with the package."""
    return Model.load(WEIGHTS)


def logistic(logits: Array) -> Array:
    chances: Array = 1 / (1 + np.exp(-np.clip(logits.astype(np.float64), -30, 30)))
    return chances
