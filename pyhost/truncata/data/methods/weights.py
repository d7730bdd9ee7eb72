"""The ratio P*(v) / q(v | M) of one truncation, from a fitted model of v."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit, ndtr, ndtri

from truncata.data.methods.features import Variable
from truncata.data.methods.regression import Basis, Regression
from truncata.data.results import Overlap
from truncata.data.sample import Array, Unsupported
from truncata.render.plain import braced

MOST_PREDICTABLE = 0.75
MOST_TRUNCATED_LEVELS = 20
NEWTON_STEPS = 12


class Reweighting(NamedTuple):
    ratios: Array  # for each row
    policy: Array  # P*, for each code of the node
    overlap: Overlap


def reweight(node: Variable, causes: Sequence[Variable], weights: Array, cap: float) -> Reweighting:
    """`weights` turn the rows into a sample of the current q. No ratio exceeds `cap`."""
    basis = Basis(causes, len(weights), coarse=node.scores is None)
    model = _categorical if node.scores is None else _continuous
    fitted, policy, predictability = model(node, basis, weights)
    given = tuple(cause.name for cause in causes)
    if predictability > MOST_PREDICTABLE:
        raise Unsupported(
            f"No overlap: {braced(given, 6)} explains {predictability:.0%} of {node.name}, so the "
            "data do not show what its other values would do."
        )
    ratios = np.minimum(policy[node.codes] / np.maximum(fitted, 1e-300), cap)
    return Reweighting(ratios, policy, Overlap(node.name, given, predictability))


def _continuous(node: Variable, basis: Basis, weights: Array) -> tuple[Array, Array, float]:
    """The normal score is Gaussian given the causes. A narrower P* keeps the ratios bounded."""
    assert node.scores is not None
    scores = node.scores[node.codes]
    regression = Regression(basis, weights, smooth=True)
    residuals = regression.residuals(scores[None])[0]
    centre = np.average(scores, weights=weights)
    variance = np.average(residuals**2, weights=weights)
    explained = 1 - variance / np.average((scores - centre) ** 2, weights=weights)
    # Each code is an interval of scores, which lets tied values keep their whole probability.
    edges = np.concatenate([[-np.inf], ndtri(node.shares.cumsum()[:-1]), [np.inf]])
    spread, means = np.sqrt(variance) + 1e-9, scores - residuals
    sizes = abs(residuals)
    relative = basis.predict(regression.fit(sizes[None]))[0] / np.average(sizes, weights=weights)
    spreads = spread * np.clip(relative, 0.8, 2)
    upper, lower = edges[1:][node.codes], edges[:-1][node.codes]
    fitted = ndtr((upper - means) / spreads) - ndtr((lower - means) / spreads)
    return fitted, np.diff(ndtr((edges - centre) / (spread / np.sqrt(2)))), float(explained)


def _categorical(node: Variable, basis: Basis, weights: Array) -> tuple[Array, Array, float]:
    """One logistic model for each level, given that the node has none of the earlier ones."""
    if len(node.shares) > MOST_TRUNCATED_LEVELS:
        raise Unsupported(f"Too sparse: {node.name} has more than {MOST_TRUNCATED_LEVELS} levels.")
    policy = np.bincount(node.codes, weights) / weights.sum()
    fitted, left, squares = np.empty(len(weights)), np.ones(len(weights)), np.zeros(len(weights))
    for level in range(len(policy)):
        here, chance = node.codes == level, left
        if level < len(policy) - 1:
            chance = left * _logistic(here, basis, weights * (node.codes >= level))
        fitted[here] = chance[here]
        squares += chance**2
        left = left - chance
    by_chance = policy @ policy
    tau = (np.average(squares, weights=weights) - by_chance) / (1 - by_chance)
    return fitted, policy, float(tau)


def _logistic(outcome: Array, basis: Basis, weights: Array) -> Array:
    odds = np.full(len(weights), logit(np.average(outcome, weights=weights)))
    for _ in range(NEWTON_STEPS):
        chance = expit(odds)
        regression = Regression(basis, weights * (chance * (1 - chance) + 1e-3))
        score = basis.moments((weights * (outcome - chance))[None])
        change = basis.predict(regression.solve(score))[0]
        size = np.sqrt(np.average(change**2, weights=weights))
        odds += change / max(1, size / 2)
        if size < 0.05:
            break
    chances: Array = expit(odds)
    return chances
