"""Gradient descent on a `Network`, by Adam."""

from collections.abc import Callable

import numpy as np

from odd_solver.advisor.network import Array, Network

Slope = Callable[[Array, Array], Array]
"""The slope of the loss at the outputs of a batch, given those outputs and the numbers of its rows."""

_BATCH = 256
_MOMENTUM, _SPREAD, _AVERAGING = 0.9, 0.999, 0.998


def fresh(rng: np.random.Generator, inputs: int, lower: int, upper: int, outputs: int) -> Network:
    """A random network whose outputs are all zero."""
    shapes = ((inputs, lower), lower, (lower, upper), upper, (upper, outputs), outputs, (inputs, outputs))
    network = Network(*(np.zeros(shape, np.float32) for shape in shapes))
    network.first[:] = rng.normal(0, 0.12, network.first.shape)
    network.second[:] = rng.normal(0, lower**-0.5, network.second.shape)
    return network


def gradient(network: Network, inputs: Array, slope_at: Callable[[Array], Array]) -> Network:
    """The slope of the mean loss in each weight."""
    lower, upper, outputs = network.layers(inputs)
    at_outputs = (slope_at(outputs) / len(inputs)).astype(inputs.dtype)
    at_upper = at_outputs @ network.last.T * (1 - upper**2)
    at_lower = at_upper @ network.second.T * (1 - lower**2)
    return Network(
        *(inputs.T @ at_lower, at_lower.sum(0), lower.T @ at_upper, at_upper.sum(0)),
        *(upper.T @ at_outputs, at_outputs.sum(0), inputs.T @ at_outputs),
    )


def fitted(
    start: Network, inputs: Array, slope: Slope, rng: np.random.Generator, *, steps: int, rate: float, decay: float
) -> Network:
    """The running average of the weights over some steps. `decay` draws the hidden layers' weights toward zero."""
    network, average = (Network(*(array.copy() for array in start)) for _ in range(2))
    means, squares = ([np.zeros_like(array) for array in start] for _ in range(2))
    for step in range(1, steps + 1):
        rows = rng.integers(len(inputs), size=_BATCH)
        slopes = gradient(network, inputs[rows], lambda outputs, rows=rows: slope(outputs, rows))  # type: ignore[misc]
        size = rate * min(1, step / 50) * (1 - _SPREAD**step) ** 0.5 / (1 - _MOMENTUM**step)
        for array, mean, square, each, averaged in zip(network, means, squares, slopes, average, strict=True):
            mean += (1 - _MOMENTUM) * (each - mean)
            square += (1 - _SPREAD) * (each**2 - square)
            array -= size * mean / (np.sqrt(square) + 1e-8)
            averaged += max(1 - _AVERAGING, 2 / (step + 1)) * (array - averaged)
        for array in (network.first, network.second, network.last):
            array *= 1 - rate * decay
    return average
