"""Trains a `Network` by stochastic gradient descent, with the Adam optimiser."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from odd_solver.advisor.network import Array, Network

LossGradient = Callable[[Array, Array], Array]
"""The gradient of the loss with respect to a batch's outputs, given those outputs and the indices of its rows."""

_BATCH_SIZE = 256
_BETA1, _BETA2 = 0.9, 0.999


def make_network(rng: np.random.Generator, inputs: int, lower: int, upper: int, outputs: int) -> Network:
    """A random network whose outputs are all zero."""
    shapes = ((inputs, lower), lower, (lower, upper), upper, (upper, outputs), outputs, (inputs, outputs))
    network = Network(*(np.zeros(shape, np.float32) for shape in shapes))
    network.first[:] = rng.normal(0, 0.12, network.first.shape)
    network.second[:] = rng.normal(0, lower**-0.5, network.second.shape)
    return network


def compute_gradient(network: Network, inputs: Array, rows: Array, loss_gradient: LossGradient) -> Network:
    """The gradient of the mean loss over some rows with respect to each weight, by backpropagation."""
    batch = inputs[rows]
    lower, upper, outputs = network.compute_layers(batch)
    at_outputs = (loss_gradient(outputs, rows) / len(rows)).astype(batch.dtype)
    at_upper = at_outputs @ network.last.T * (1 - upper**2)
    at_lower = at_upper @ network.second.T * (1 - lower**2)
    return Network(
        *(batch.T @ at_lower, at_lower.sum(0), lower.T @ at_upper, at_upper.sum(0)),
        *(upper.T @ at_outputs, at_outputs.sum(0), batch.T @ at_outputs),
    )


class Schedule(NamedTuple):
    """How to train. `weight_decay` draws each weight toward that of the `prior` network, against overfitting."""

    steps: int
    learning_rate: float
    prior: Network
    weight_decay: float


def train(
    start: Network, inputs: Array, loss_gradient: LossGradient, schedule: Schedule, rng: np.random.Generator
) -> Network:
    """Train a copy of a network, and return the running average of its weights over the steps (Polyak averaging)."""
    network, average = (Network(*(array.copy() for array in start)) for _ in range(2))
    means, squares = ([np.zeros_like(array) for array in start] for _ in range(2))
    for step in range(1, schedule.steps + 1):
        gradients = compute_gradient(network, inputs, rng.integers(len(inputs), size=_BATCH_SIZE), loss_gradient)
        size = schedule.learning_rate * min(1, step / 20) * (1 - _BETA2**step) ** 0.5 / (1 - _BETA1**step)
        for array, each, prior, mean, square, averaged in zip(
            network, gradients, schedule.prior, means, squares, average, strict=True
        ):
            each += schedule.weight_decay * (array - prior)
            mean += (1 - _BETA1) * (each - mean)
            square += (1 - _BETA2) * (each**2 - square)
            array -= size * mean / (np.sqrt(square) + 1e-8)
            averaged += 4 / (step + 3) * (array - averaged)
    return average
