"""Structural equations that fill a diagram with data. They share no code with the tests.

A mechanism takes a node's inputs (its parents, and a latent for each bidirected edge), a generator
for its coefficients, which are fixed for a design, and a generator for its noise.
"""

from typing import NamedTuple

import numpy as np


class Input(NamedTuple):
    values: np.ndarray  # integers for a discrete node
    strength: float


CURVES = (
    lambda x: 1.5 * np.tanh(1.5 * x),
    lambda x: 1.4 * np.sin(1.5 * x),
    lambda x: 0.8 * x + 0.6 * abs(x) - 0.5,
    lambda x: 0.6 * x + 1.5 * np.exp(-(x**2)) - 0.9,
)


def standard(values):
    """Roughly centred and scaled, by constants, so that rows stay independent."""
    return values if values.dtype.kind == "f" else 1.5 * values - 1.0


def linear_sum(inputs, fixed, n):
    terms = (fixed.uniform(0.5, 0.8) * strength * standard(values) for values, strength in inputs)
    return sum(terms, np.zeros(n)) / np.sqrt(1 + len(inputs) / 3)


def curved_sum(inputs, fixed, n):
    """A curve of each input, and an interaction of the first two."""
    curved = [Input(CURVES[fixed.integers(4)](standard(v)), strength) for v, strength in inputs]
    total = linear_sum(curved, fixed, n)
    if len(inputs) > 1:
        (one, a), (other, b) = inputs[:2]
        total += 0.3 * a * b * np.tanh(standard(one)) * np.tanh(standard(other))
    return total


def choice(log_odds, noise):
    """The level of each row, given a row of log odds for each level."""
    bounds = np.exp(log_odds).cumsum(0)
    return (noise.random(bounds.shape[1]) * bounds[-1] > bounds[:-1]).sum(0)


def binary(inputs, fixed, noise, n, intercept=0.0):
    odds = intercept + fixed.uniform(-0.7, 0.1) + 2 * linear_sum(inputs, fixed, n)
    return (noise.random(n) * (1 + np.exp(-odds)) < 1).astype(int)


def three_level(inputs, fixed, noise, n):
    bend = 1.5 * curved_sum(inputs, fixed, n)
    slope = 1.5 * linear_sum(inputs, fixed, n)
    return choice(np.stack([-slope / 2, bend / 2, slope / 2 - 0.3]), noise)


def gaussian(inputs, fixed, noise, n):
    return linear_sum(inputs, fixed, n) + 0.8 * noise.standard_normal(n)


def nonlinear(inputs, fixed, noise, n):
    return curved_sum(inputs, fixed, n) + 0.45 * noise.logistic(size=n)
