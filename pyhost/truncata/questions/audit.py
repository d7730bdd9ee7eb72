"""Which edges can data test, and how?"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice, repeat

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
FIRST_BATCH = 64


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
    diagram, pace = as_graph(graph), Pace(time_limit, progress)
    graph = project(diagram)
    if time_limit is not None:
        return _assembled(diagram, graph, _within_time(graph, quick, pace), quick)
    (findings,) = find(_encoding(quick), [graph], pace)
    return _assembled(diagram, graph, _results(findings, graph.edges, quick, pace), quick)


def audit_many(graphs: Iterable[GraphLike], quick: bool = False) -> list[Audit]:
    """The audit of each graph, in order. For small graphs it is far faster than a loop."""
    remaining, pace = map(as_graph, graphs), Pace()
    audits = []
    while diagrams := list(islice(remaining, GRAPHS_PER_PROGRAM)):
        batch = find(_encoding(quick), [project(diagram) for diagram in diagrams], pace)
        for diagram, findings in zip(diagrams, batch, strict=True):
            results = _results(findings, findings.graph.edges, quick, pace)
            audits.append(_assembled(diagram, findings.graph, results, quick))
    return audits


def _encoding(quick: bool) -> str:
    return "quick" if quick else "audit"


def _results(
    findings: Findings, edges: Sequence[Edge], quick: bool, pace: Pace
) -> Iterable[EdgeResult]:
    if quick:
        return map(EdgeResult, edges, map(findings.verdicts.get, edges, repeat(Verdict.ORDINARY)))
    return (edge_result(findings, edge) for edge in pace.each("Writing witnesses", edges))


def _within_time(graph: Graph, quick: bool, pace: Pace) -> list[EdgeResult]:
    """Judge the edges in batches, since clingo cannot be stopped in the middle of grounding."""
    results: list[EdgeResult] = []
    size = FIRST_BATCH
    with suppress(LimitError):
        while batch := graph.edges[len(results) : len(results) + size]:
            left_before = pace.seconds_left
            (findings,) = find(_encoding(quick), [graph], pace, only=batch)
            for result in _results(findings, batch, quick, pace):
                results.append(result)
            if left_before - pace.seconds_left < pace.seconds_left / 4:
                size *= 4
    return results + [EdgeResult(edge, Verdict.UNDECIDED) for edge in graph.edges[len(results) :]]


def _assembled(diagram: Graph, graph: Graph, results: Iterable[EdgeResult], quick: bool) -> Audit:
    if behind := latents_behind(diagram, graph.edges):
        results = (result._replace(latents=behind.get(result.edge, ())) for result in results)
    return Audit(graph, tuple(results), quick)


def edge_result(findings: Findings, edge: Edge, witness: Witness | None = None) -> EdgeResult:
    """An edge's result, with a lean witness unless another is given."""
    verdict, witness = findings.verdict(edge), witness or findings.witness(edge)
    if (obstruction := findings.obstruction(edge)) is None:
        return EdgeResult(edge, verdict, witness)
    reason = reason_for(findings.graph, edge, obstruction, witness)
    return EdgeResult(edge, verdict, witness, obstruction, reason)
