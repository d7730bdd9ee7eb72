"""Which edges can data test, and how?"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from truncata.errors import LimitError
from truncata.formats import GraphLike, as_graph
from truncata.graph import Edge, Graph
from truncata.pace import Pace, Progress
from truncata.projection import latents_behind, project
from truncata.questions.findings import Findings, find
from truncata.questions.reasons import reason_for
from truncata.results import Audit, EdgeResult, Verdict
from truncata.witness import Witness

# Starting clingo costs as much as judging a few hundred edges, so small graphs share a program.
GRAPHS_PER_PROGRAM = 500


def audit(
    graph: GraphLike,
    quick: bool = False,
    *,
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> Audit:
    """The verdict on every edge of the latent projection, with a witness or the reason for none.

    `quick` gives the paper's verdicts alone. After `time_limit` seconds, the edges that are left
    are marked `undecided`.
    """
    (result,) = _audit_together([as_graph(graph)], quick, Pace(time_limit, progress))
    return result


def audit_many(graphs: Iterable[GraphLike], quick: bool = False) -> list[Audit]:
    """The audit of each graph, in order. For small graphs it is far faster than a loop."""
    remaining = map(as_graph, graphs)
    audits: list[Audit] = []
    while batch := list(islice(remaining, GRAPHS_PER_PROGRAM)):
        audits += _audit_together(batch, quick, Pace())
    return audits


def _audit_together(drawn: Sequence[Graph], quick: bool, pace: Pace) -> Iterator[Audit]:
    graphs = [project(graph) for graph in drawn]
    for diagram, findings in zip(drawn, find(graphs, quick=quick, pace=pace), strict=True):
        graph = findings.graph
        if quick:
            results = [EdgeResult(edge, findings.verdict(edge)) for edge in graph.edges]
        else:
            results = _in_full(findings, pace)
        if behind := latents_behind(diagram, graph.edges):
            results = [result._replace(latents=behind.get(result.edge, ())) for result in results]
        yield Audit(graph, tuple(results), quick)


def _in_full(findings: Findings, pace: Pace) -> list[EdgeResult]:
    edges, results = findings.graph.edges, []
    with suppress(LimitError):
        for edge in pace.each("Writing witnesses", edges):
            results.append(edge_result(findings, edge))
    return results + [EdgeResult(edge, Verdict.UNDECIDED) for edge in edges[len(results) :]]


def edge_result(findings: Findings, edge: Edge, witness: Witness | None = None) -> EdgeResult:
    """An edge's result, with a lean witness unless another is given."""
    verdict, witness = findings.verdict(edge), witness or findings.witness(edge)
    if (obstruction := findings.obstruction(edge)) is None:
        return EdgeResult(edge, verdict, witness)
    reason = reason_for(findings.graph, edge, obstruction, witness)
    return EdgeResult(edge, verdict, witness, obstruction, reason)
