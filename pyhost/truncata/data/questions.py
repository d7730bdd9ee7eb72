"""What do the data say about a diagram's edges, and about the edges that it lacks?"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, TypeVar, Unpack

from truncata.data.hypothesis import Hypothesis, with_given
from truncata.data.options import TableKeywords, TableOptions
from truncata.data.results import (
    METHODS,
    EdgeTest,
    EdgeTests,
    Evidence,
    PairTest,
    PairTests,
    Pruning,
)
from truncata.errors import InputError, did_you_mean, require
from truncata.formats import GraphLike, as_edge, as_graph
from truncata.graph import Edge, Graph
from truncata.pace import Pace, Progress
from truncata.projection import project
from truncata.results import EdgeResult, PairResult, Verdict

Result = TypeVar("Result", EdgeResult, PairResult)


def test_edges(
    graph: GraphLike,
    data: Any,
    edges: Iterable[Edge | str] | str | None = None,
    method: str | None = None,
    *,
    progress: Progress | None = None,
    **table: Unpack[TableKeywords],
) -> EdgeTests:
    """A p-value for each testable edge, or each of `edges`, under the hypothesis that it is absent.

    `data` is a path, a pandas or polars frame, or a dict of columns. `method` is "score", "spline"
    or "linear"; by default each test is the score test if its columns are all discrete, and the
    spline test otherwise. The keywords in `table` are the fields of `TableOptions`.
    """
    drawn = as_graph(graph)
    projected = project(drawn)
    tester = _Tester(projected, method, table, progress)
    audited = _audit(drawn, projected.edges if edges is None else _named(edges, projected))
    hypotheses = [_of_edge(projected, result) for result in audited]
    tester.load(data, hypotheses)
    return EdgeTests(projected, tester.rows, tester.columns, tester.edges(audited, hypotheses))


def test_missing(
    graph: GraphLike,
    data: Any,
    method: str | None = None,
    *,
    progress: Progress | None = None,
    **table: Unpack[TableKeywords],
) -> PairTests:
    """A p-value for what each missing edge implies. A small one faults the diagram."""
    projected = project(as_graph(graph))
    tester = _Tester(projected, method, table, progress)
    pairs = _constraints(projected)
    hypotheses = [
        Hypothesis.of(pair.witness, projected) if pair.witness else None for pair in pairs
    ]
    tester.load(data, hypotheses)
    return PairTests(projected, tester.rows, tester.columns, tester.pairs(pairs, hypotheses))


def prune(
    graph: GraphLike,
    data: Any,
    method: str | None = None,
    *,
    alpha: float = 0.05,
    progress: Progress | None = None,
    **table: Unpack[TableKeywords],
) -> Pruning:
    """Drop the edge with the largest p-value and audit again, until none is above `alpha`.

    This is exploratory. An edge is dropped for lack of evidence, and every later test assumes that
    it really is absent.
    """
    if not 0 < alpha < 1:
        raise InputError(f"alpha must lie between 0 and 1, not {alpha}.")
    current = projected = project(as_graph(graph))
    tester = _Tester(projected, method, table, progress)
    tester.load(data, ())
    steps = []
    while True:
        audited = _audit(current, current.edges)
        tests = tester.edges(audited, [_of_edge(current, result) for result in audited])
        weakest = max(tests, key=lambda test: test.p_value or 0, default=None)
        if weakest is None or (weakest.p_value or 0) <= alpha:
            break
        steps.append(weakest)
        current = current.without_edge(weakest.edge)
    return Pruning(projected, tester.rows, tester.columns, alpha, tuple(steps), current, tests)


# pytest would take these for tests in any module that imports them.
vars(test_edges)["__test__"] = vars(test_missing)["__test__"] = False


class _Tester:
    """One table and one choice of method, for any number of hypotheses."""

    def __init__(
        self, graph: Graph, method: str | None, table: TableKeywords, progress: Progress | None
    ) -> None:
        if method not in (None, *METHODS):
            hint = did_you_mean(str(method), METHODS)
            raise InputError(f"The method is one of {', '.join(METHODS)}, not {method!r}.{hint}")
        for library in ("numpy", "scipy", "polars"):
            require(library, "data", "Testing on data")
        self._graph, self._method, self._pace = graph, method, Pace(progress=progress)
        self._options = TableOptions(**table)
        self._options.require_fit(graph)

    def load(self, data: Any, hypotheses: Iterable[Hypothesis | None]) -> None:
        """Read the columns that these hypotheses need or, if there are none, those of all nodes."""
        from truncata.data.methods import assess
        from truncata.data.reading import load

        used = {name for item in hypotheses if item for name in item.variables}
        table = load(data, self._graph.nodes, used or self._graph.nodes, self._options)
        self._assess = cache(lambda hypothesis: assess(hypothesis, table, self._method))
        self.rows = table.rows
        self.columns = {
            name: "continuous" if column.levels is None else "discrete"
            for name, column in table.columns.items()
        }

    def edges(
        self, audited: Sequence[EdgeResult], hypotheses: Sequence[Hypothesis | None]
    ) -> tuple[EdgeTest, ...]:
        return tuple(
            EdgeTest(
                _as_used(result, found), found if result.witness else Evidence(reason=result.reason)
            )
            for result, found in zip(audited, self._evidence(hypotheses), strict=True)
        )

    def pairs(
        self, pairs: Sequence[PairResult], hypotheses: Sequence[Hypothesis | None]
    ) -> tuple[PairTest, ...]:
        unconstrained = Evidence(reason="The lack of this edge implies no constraint.")
        return tuple(
            PairTest(_as_used(pair, found), found if pair.witness else unconstrained)
            for pair, found in zip(pairs, self._evidence(hypotheses), strict=True)
        )

    def _evidence(self, hypotheses: Sequence[Hypothesis | None]) -> list[Evidence]:
        found = []
        for done, hypothesis in enumerate(hypotheses):
            self._pace.report("Testing", done, len(hypotheses))
            found.append(self._assess(hypothesis) if hypothesis else Evidence())
        adjusted = holm([item.p_value for item in found])
        return [item._replace(adjusted_p_value=p) for item, p in zip(found, adjusted, strict=True)]


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Holm's adjustment, over the p-values that there are."""
    ranked = sorted((p, index) for index, p in enumerate(p_values) if p is not None)
    adjusted: list[float | None] = [None] * len(p_values)
    highest = 0.0
    for rank, (p, index) in enumerate(ranked):
        adjusted[index] = highest = max(highest, min(1.0, (len(ranked) - rank) * p))
    return adjusted


def _named(edges: Iterable[Edge | str] | str, graph: Graph) -> list[Edge]:
    listed = [edges] if isinstance(edges, str | Edge) else edges
    named = list(dict.fromkeys(map(as_edge, listed)))
    for edge in named:
        graph.require_nodes((edge.source, edge.target))
        if not graph.has_edge(edge):
            raise InputError(f"The graph has no edge {edge}.")
    return named


def _audit(graph: Graph, edges: Sequence[Edge]) -> list[EdgeResult]:
    from truncata.questions.audit import audit

    found = {result.edge: result for result in audit(graph)}
    return [found[edge] for edge in edges]


def _constraints(graph: Graph) -> Sequence[PairResult]:
    from truncata.questions.constraints import constraints

    return constraints(graph).pairs


def _of_edge(graph: Graph, result: EdgeResult) -> Hypothesis | None:
    if result.witness is None:
        return None
    if result.verdict == Verdict.INDIRECT:
        graph = graph.without_edge(result.edge).with_edge(
            Edge.directed(*result.witness.independent)
        )
    return Hypothesis.of(result.witness, graph)


def _as_used(result: Result, evidence: Evidence) -> Result:
    """The result with the conditioning sets that the test gave its truncations."""
    sets = [(item.node, item.given) for item in evidence.overlap]
    return result._replace(witness=result.witness and with_given(result.witness, sets))
