"""Whatever the columns look like, a test gives finite figures or a reason."""

import json

import numpy as np
import pytest
from calibration.designs import DIAGRAMS

from truncata.data.methods import assess
from truncata.data.options import TableOptions
from truncata.data.reading import load

SHAPES = (
    lambda z: z,
    lambda z: z > 0,
    lambda z: z > 2,
    lambda z: np.round(z),
    lambda z: np.round(z * 4),
    lambda z: np.maximum(z, 1),
    lambda z: np.exp(8 * z),
    lambda z: z * 1e-200,
    lambda z: z * 0,
    lambda z: np.where(z > 0.8, np.nan, z),
    lambda z: np.array(["a", "b", "c"])[np.digitize(z, [0, 1.8])],
)
DISCRETE = (1, 2, 3, 10)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("method", [None, "score", "spline", "linear"])
def test_figures_are_finite_or_withheld(method, runs=80):
    hypotheses = [diagram.hypothesis() for diagram in DIAGRAMS.values()]
    answered = 0
    for seed in range(runs):
        random = np.random.default_rng(seed)
        hypothesis, n = hypotheses[seed % 5], random.choice([25, 90, 400])
        common, names = random.choice([0, 0.5, 3]) * random.normal(size=n), hypothesis.variables
        shapes = random.choice(DISCRETE if method == "score" else len(SHAPES), len(names))
        data = {
            name: SHAPES[shape]((common + random.normal(size=n)) / (1 + common.std() / 2))
            for name, shape in zip(names, shapes, strict=True)
        }
        evidence = assess(hypothesis, load(data, names, names, TableOptions()), method)
        json.dumps(evidence.to_dict(), allow_nan=False)
        assert (evidence.p_value is None) != (evidence.reason is None), seed
        answered += evidence.p_value is not None and 0 <= evidence.p_value <= 1
    assert answered > runs / 20
