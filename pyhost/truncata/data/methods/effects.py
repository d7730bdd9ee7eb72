"""Effect sizes and their intervals."""

from collections.abc import Sequence

import numpy as np
from scipy.special import ndtri

from truncata.data.hypothesis import Hypothesis
from truncata.data.results import Effect
from truncata.data.sample import Array, Sample


def largest_effect(measures: Sequence[str], estimates: Array, errors: Array) -> Effect | None:
    """The clearest of several effects that lie in [-1, 1].

    The interval is Bonferroni's over all of them, so choosing one does not spoil its coverage.
    """
    estimates, errors = estimates.ravel(), errors.ravel()
    known = np.flatnonzero(errors > 0)
    if not known.size:
        return None
    best = known[np.argmax(np.round(abs(estimates[known]) / errors[known], 6))]
    reach = ndtri(1 - 0.025 / known.size) * errors[best]
    figures = np.clip(estimates[best] + np.array([0, -reach, reach]), -1, 1)
    return Effect(measures[best], *figures.tolist())


def risk_difference(
    hypothesis: Hypothesis, sample: Sample, estimates: Array, errors: Array
) -> Effect | None:
    """`estimates[i, j]` is the change in P(y = level j) from x's first level to level i + 1."""
    x, y = hypothesis.x, hypothesis.y
    (base, *others), outcomes = sample[x].labels(), sample[y].labels()
    first = 1 if len(outcomes) == 2 else 0  # two levels give one difference, with either sign
    measures = [
        f"difference in P({y} = {outcome}), {x} = {other} against {base}"
        for other in others
        for outcome in outcomes[first:]
    ]
    return largest_effect(measures, estimates[:, first:], errors[:, first:])


def effective_rows(weights: Array, counts: Array | int = 1) -> float:
    """Kish's effective sample size."""
    return float((counts * weights).sum() ** 2 / (counts * weights**2).sum())
