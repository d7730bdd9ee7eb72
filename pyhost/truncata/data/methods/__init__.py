"""The statistical tests. `assess` chooses one and runs it on a witness's complete rows."""

from truncata.data.hypothesis import Hypothesis
from truncata.data.methods.constrained import constrained_test
from truncata.data.methods.linear import linear_test
from truncata.data.methods.spline import spline_test
from truncata.data.methods.stratified import stratified_test
from truncata.data.results import Evidence
from truncata.data.sample import Sample, Unsupported
from truncata.render.plain import counted

FEWEST_ROWS = 20


def assess(hypothesis: Hypothesis, table: Sample, method: str | None = None) -> Evidence:
    """The evidence against the hypothesis, or the reason why the table can give none."""
    sample = table.complete(hypothesis.variables)
    if method is None:
        discrete = all(column.levels is not None for column in sample.columns.values())
        method = "score" if discrete else "spline"
    try:
        evidence = _run(hypothesis, sample, method)
    except Unsupported as error:
        evidence = Evidence(reason=str(error))
    return evidence._replace(method=method, rows=sample.rows)


def _run(hypothesis: Hypothesis, sample: Sample, method: str) -> Evidence:
    if sample.rows < FEWEST_ROWS:
        raise Unsupported(
            f"Too few data: {counted(sample.rows, 'complete row')}; a test needs {FEWEST_ROWS}."
        )
    for name in (hypothesis.x, hypothesis.y, *[step.node for step in hypothesis.steps]):
        if sample[name].values.min() == sample[name].values.max():
            raise Unsupported(f"{name} is constant in the complete rows.")
    if method == "linear":
        return linear_test(hypothesis, sample.expanded())
    if method == "spline":
        return spline_test(hypothesis, sample.expanded())
    columns = {name: column.as_discrete() for name, column in sample.columns.items()}
    # Without truncations the constrained fit has a closed form, and exact moments are known.
    test = constrained_test if hypothesis.steps else stratified_test
    return test(hypothesis, Sample(columns, sample.counts))
