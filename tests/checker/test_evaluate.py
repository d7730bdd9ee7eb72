"""A witness on the user's own table."""

import json

import numpy as np
import pytest

from checker.documents import nested, truncate, witness
from truncata import InputError, evaluate
from truncata.checker import read_witness

VERMA = read_witness(witness("XY", "Z", truncate("Z", "W")))
PLAIN = read_witness(witness("AB"))


def verma_tables(direct_effect, policy):
    """P(X, W, Z, Y) and the same under do(Z ~ policy), with 2, 3, 4 and 2 levels."""
    draw = np.random.default_rng(0).dirichlet
    u, x, w = draw([1] * 3), draw([1] * 2), draw([1] * 3, (3, 2))
    z, y = draw([1] * 4, 3), draw([1] * 2, (3, 4, 2))
    if not direct_effect:
        y[:, :, 1] = y[:, :, 0]
    laws = z, np.tile(policy, (3, 1))
    return [np.einsum("u,x,uxw,wz,uzxy->xwzy", u, x, w, law, y) for law in laws]


@pytest.mark.parametrize("direct_effect", [False, True])
def test_the_truncated_table_is_the_interventional_one(direct_effect):
    policy = [0.1, 0.2, 0.3, 0.4]
    observed, intervened = verma_tables(direct_effect, policy)
    outcome = evaluate(VERMA, observed, "XWZY", {"Z": policy})
    assert np.allclose(outcome.table, intervened)
    for measure in outcome.distance, outcome.largest_gap:
        assert measure > 1e-4 if direct_effect else measure < 1e-12


def test_counts_and_the_order_of_axes_do_not_matter():
    observed, intervened = verma_tables(True, [0.25] * 4)
    outcome = evaluate(VERMA, 500 * observed.T, ["Y", "Z", "W", "X"])
    assert np.allclose(outcome.table, intervened.T)
    assert outcome.distance == pytest.approx(evaluate(VERMA, observed, "XWZY").distance)


def test_nested_truncations_divide_by_q():
    draw = np.random.default_rng(1).dirichlet
    sizes = [(), (), (), (), (2, 2, 2), (2,), (2, 2, 2), (2, 2), (2, 2, 2)]
    laws = [draw([1, 1], size) for size in sizes]
    table = np.einsum("s,t,u,v,stua,ab,bsvc,ctd,duve->abcde", *laws)
    outcome = evaluate(read_witness(nested()["edges"][0]["witness"]), table, "ABCDE")
    assert outcome.names == tuple("BCDE")
    assert outcome.distance < 1e-12


def test_the_measures_on_a_table_worked_by_hand():
    outcome = evaluate(PLAIN, [[4, 1], [1, 4], [0, 0]], ["A", "B"])
    assert (outcome.distance, outcome.largest_gap) == pytest.approx((0.3, 0.6))
    assert json.loads(json.dumps(outcome.to_dict()))["table"][0] == pytest.approx([0.4, 0.1])


EVEN = np.ones((2, 2, 2, 2))
GAP = EVEN.copy()
GAP[:, 1, 0] = 0


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        ((VERMA, GAP, "XWZY"), "Z = 0 has probability zero when W = 1"),
        ((VERMA, EVEN, "XWZ"), "4 axes"),
        ((VERMA, EVEN, "XWZZ"), "different names"),
        ((VERMA, EVEN, "XwZY"), "needs W, which the table lacks. Did you mean 'w'"),
        ((VERMA, -EVEN, "XWZY"), "none negative"),
        ((VERMA, EVEN * np.nan, "XWZY"), "finite"),
        ((PLAIN, [["a"]], "AB"), "array of numbers"),
        ((VERMA, EVEN, "XWZY", {"Z": [1, 0]}), "2 positive numbers"),
        ((VERMA, EVEN, "XWZY", {"W": [1, 1]}), "does not truncate"),
        ((None, EVEN, "XWZY"), "testable edge"),
    ],
)
def test_bad_input(arguments, phrase):
    with pytest.raises(InputError, match=phrase):
        evaluate(*arguments)
