"""The tests that truncata's are compared with. Each gives a p-value."""

import numpy as np
from scipy.special import chdtrc, stdtr, xlogy

from truncata.data.methods import assess, constrained
from truncata.data.methods.stratified import expected_counts
from truncata.data.methods.tables import cross_table, divide


def g_test(tables):
    """The textbook test of conditional independence, on tables with axes stratum, x and y."""
    statistic = 2 * xlogy(tables, divide(tables, expected_counts(tables))).sum()
    rows, columns = (np.maximum((tables.sum(axis) > 0).sum(1) - 1, 0) for axis in (2, 1))
    return chdtrc(rows @ columns, max(statistic, 0)) if rows @ columns else 1.0


def _weighted_tables(hypothesis, sample):
    if not hypothesis.steps:
        return cross_table(sample, (hypothesis.x, hypothesis.y), hypothesis.given)
    counts = cross_table(sample, hypothesis.variables)[0]
    constraint = constrained.Constraint(hypothesis, counts, hypothesis.steps)
    return constraint.by_stratum(constraint.truncated(counts)[-1]).transpose(2, 0, 1)


def weighted_g_test(hypothesis, sample, random):
    """Reweight the rows with stabilised weights, and treat the result as counts."""
    return g_test(_weighted_tables(hypothesis, sample))


def resampling(hypothesis, sample, random):
    """Draw sqrt(n) rows in proportion to their weights, and test those."""
    tables = _weighted_tables(hypothesis, sample)
    drawn = random.multinomial(round(sample.rows**0.5), tables.ravel() / tables.sum())
    drawn = drawn.reshape(tables.shape).astype(float)
    # Pearson's statistic, since the G-test does not hold its level on so few rows.
    statistic = divide((drawn - expected_counts(drawn)) ** 2, expected_counts(drawn)).sum()
    rows, columns = (np.maximum((drawn.sum(axis) > 0).sum(1) - 1, 0) for axis in (2, 1))
    return chdtrc(rows @ columns, statistic) if rows @ columns else 1.0


def likelihood_ratio(hypothesis, sample, random):
    """The deviance of the fit under the constraint."""
    if not hypothesis.steps:
        return weighted_g_test(hypothesis, sample, random)
    counts, constraint = constrained.tabulate(hypothesis, sample)
    fitted, jacobian = constrained.fit(constraint, counts)
    deviance = 2 * xlogy(counts, counts / (fitted * counts.sum() / fitted.sum())).sum()
    freedom = constrained.degrees_of_freedom(hypothesis, constraint, counts, fitted, jacobian)
    return chdtrc(freedom, deviance)


def weighted_regression(hypothesis, sample, random):
    """Stabilised weights from linear Gaussian models, then the t-test of weighted least squares."""
    n = sample.rows
    weights = np.ones(n)

    def regress(name, predictors):
        design = np.stack([np.ones(n), *[sample[other].values for other in predictors]])
        inverse = np.linalg.pinv((design * weights) @ design.T)
        coefficients = inverse @ (design @ (weights * sample[name].values))
        errors = sample[name].values - coefficients @ design
        return coefficients, inverse, errors

    def density(name, predictors):
        errors = regress(name, predictors)[2]
        variance = np.average(errors**2, weights=weights)
        return np.exp(-(errors**2) / (2 * variance)) / np.sqrt(variance)

    for step in hypothesis.steps:
        weights = weights * density(step.node, ()) / density(step.node, step.given)
    coefficients, inverse, errors = regress(hypothesis.y, (hypothesis.x, *hypothesis.given))
    freedom = n - len(coefficients)
    error = np.sqrt(inverse[1, 1] * (weights @ errors**2) / freedom)
    return 2 * stdtr(freedom, -abs(coefficients[1] / error))


def default(hypothesis, sample, random):
    return assess(hypothesis, sample).p_value


def linear(hypothesis, sample, random):
    return assess(hypothesis, sample, "linear").p_value


FOR_DISCRETE = (default, likelihood_ratio, weighted_g_test, resampling)
FOR_CONTINUOUS = (default, linear, weighted_regression)
