"""Gradient descent on a `Network`, by Adam."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from odd_solver.advisor.network import Array, Network

Slope = Callable[[Array, Array], Array]
"""The slope of the loss at the outputs of a batch, given those outputs and the numbers of its rows."""

_BATCH = 256
_MOMENTUM, _SPREAD = 0.9, 0.999


def fresh(rng: np.random.Generator, inputs: int, lower: int, upper: int, outputs: int) -> Network:
    """A random network whose outputs are all zero."""
    shapes = ((inputs, lower), lower, (lower, upper), upper, (upper, outputs), outputs, (inputs, outputs))
    network = Network(*(np.zeros(shape, np.float32) for shape in shapes))
    network.first[:] = rng.normal(0, 0.12, network.first.shape)
    network.second[:] = rng.normal(0, lower**-0.5, network.second.shape)
    return network


def gradient(network: Network, inputs: Array, rows: Array, slope: Slope) -> Network:
    """The slope in each weight of the mean loss over some rows."""
    batch = inputs[rows]
    lower, upper, outputs = network.layers(batch)
    at_outputs = (slope(outputs, rows) / len(rows)).astype(batch.dtype)
    at_upper = at_outputs @ network.last.T * (1 - upper**2)
    at_lower = at_upper @ network.second.T * (1 - lower**2)
    return Network(
        *(batch.T @ at_lower, at_lower.sum(0), lower.T @ at_upper, at_upper.sum(0)),
        *(upper.T @ at_outputs, at_outputs.sum(0), batch.T @ at_outputs),
    )


class Schedule(NamedTuple):
    """`pull` draws each weight toward that of the `prior`, so that scant data is not fitted too closely."""

    steps: int
    rate: float
    prior: Network
    pull: float


def fitted(start: Network, inputs: Array, slope: Slope, schedule: Schedule, rng: np.random.Generator) -> Network:
    """The running average of the weights over the steps of a schedule."""
    network, average = (Network(*(array.copy() for array in start)) for _ in range(2))
    means, squares = ([np.zeros_like(array) for array in start] for _ in range(2))
    for step in range(1, schedule.steps + 1):
        slopes = gradient(network, inputs, rng.integers(len(inputs), size=_BATCH), slope)
        size = schedule.rate * min(1, step / 20) * (1 - _SPREAD**step) ** 0.5 / (1 - _MOMENTUM**step)
        for array, each, prior, mean, square, averaged in zip(
            network, slopes, schedule.prior, means, squares, average, strict=True
        ):
            each += schedule.pull * (array - prior)
            mean += (1 - _MOMENTUM) * (each - mean)
            square += (1 - _SPREAD) * (each**2 - square)
            array -= size * mean / (np.sqrt(square) + 1e-8)
            averaged += 4 / (step + 3) * (array - averaged)
    return average
