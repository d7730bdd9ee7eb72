"""The functions of x and of y whose covariances the spline test examines."""

from typing import NamedTuple

import numpy as np

from truncata.data.methods.features import Variable
from truncata.data.methods.regression import Regression
from truncata.data.sample import Array, Unsupported

MOST_CONTRASTS = 7
FEWEST_ROWS_PER_LEVEL = 10
LEAST_UNEXPLAINED = 0.02


class Residuals(NamedTuple):
    """Functions with mean zero given the conditioning set, and with variance one."""

    values: Array
    finest: Array  # what the regression's finest terms took out of each
    names: list[str]  # of the first functions: those that make a readable effect size


def residuals(variable: Variable, regression: Regression) -> Residuals:
    """A discrete variable's levels; a continuous one's score, and the size of that residual."""
    weights = regression.weights
    targets, names = _targets(variable)
    found, finest = _unexplained(targets, regression)
    left = _mean(found**2, weights) / (_mean(targets**2, weights) - _mean(targets, weights) ** 2)
    varying = np.flatnonzero(left > LEAST_UNEXPLAINED)
    if not varying.size:
        raise Unsupported(f"No overlap: the conditioning set all but determines {variable.name}.")
    found, finest = found[varying], finest[varying]
    if variable.scores is not None and len(variable.shares) > 2:
        # A square that levels off: it finds U shapes and changes of spread, without heavy tails.
        squares = (found / _spread(found, weights)) ** 2
        size, finest_of_size = _unexplained(squares / (1 + squares / 4), regression)
        found, finest = np.vstack([found, size]), np.vstack([finest, finest_of_size])
    spread = _spread(found, weights)
    return Residuals(found / spread, finest / spread, [names[index] for index in varying])


def _targets(variable: Variable) -> tuple[Array, list[str]]:
    if variable.scores is not None:
        return variable.scores[variable.codes][None], [variable.name]
    rows = np.bincount(variable.codes)
    commonest = np.argsort(-rows, kind="stable")
    if rows.sum() - rows.max() < FEWEST_ROWS_PER_LEVEL:
        raise Unsupported(f"Too sparse: {variable.name} has one value in nearly every row.")
    levels = [level for level in commonest[1:] if rows[level] >= FEWEST_ROWS_PER_LEVEL]
    levels = [1] if len(rows) == 2 else levels[:MOST_CONTRASTS] or [commonest[0]]
    indicators = (variable.codes == np.array(levels)[:, None]).astype(float)
    return indicators, [f"{variable.name} = {variable.labels[level]}" for level in levels]


def _unexplained(targets: Array, regression: Regression) -> tuple[Array, Array]:
    """Each residual from the regression, and then from a cubic in its own fitted values.

    The cubic stands in for a link function, which would otherwise leave interactions of every
    order in both residuals, and so a covariance between them.
    """
    weights = regression.weights
    coefficients = regression.fit(targets)
    fitted = regression.basis.predict(coefficients)
    found = targets - fitted
    fitted -= _mean(fitted, weights)[:, None]
    index = np.tanh(fitted / (3 * _spread(fitted, weights) + 1e-3))
    powers = regression.residuals(np.vstack([index * index, index * index * index]))
    for row, residual in enumerate(found):
        bends = powers[row :: len(found)]
        gram = (bends * weights) @ bends.T + 1e-7 * weights.sum() * np.eye(2)
        residual -= np.linalg.solve(gram, bends @ (weights * residual)) @ bends
    return found, regression.finest_part(coefficients)


def _mean(values: Array, weights: Array) -> Array:
    mean: Array = values @ weights / weights.sum()
    return mean


def _spread(values: Array, weights: Array) -> Array:
    spread: Array = np.sqrt(_mean(values**2, weights) + 1e-12)[:, None]
    return spread
