"""What the frames say, against the definitions of truncation and summing out."""

import networkx
import pytest

import truncata
from truncata import Edge
from truncata.pictures.frames import strip


def frames_of(graph, edge):
    found = truncata.explain(graph, edge)
    return strip(found.graph, found.result)


def edges_with(frame, *roles):
    return {str(edge) for edge, role in frame.edges.items() if role in roles}


def nodes_with(frame, role):
    return {name for name, roles in frame.nodes.items() if role in roles}


def test_the_papers_nested_example(examples):
    start, first, second, third, claim = frames_of(examples / "figure4_nested.txt", "B -> E")
    assert edges_with(start, "tested") == {"B -> E"}
    assert (nodes_with(first, "truncated"), edges_with(first, "cut")) == ({"B"}, {"A -> B"})
    assert nodes_with(second, "summed") == {"A"}
    assert edges_with(second, "aside") == {"A <-> C", "A <-> D", "A <-> E"}
    assert (edges_with(third, "cut"), edges_with(third, "cut-before")) == ({"C -> D"}, {"A -> B"})
    assert (nodes_with(claim, "given"), edges_with(claim, "removed")) == ({"D"}, {"B -> E"})
    assert claim.caption == "Without B → E, B is independent of E given {D}."


def test_an_obstruction_shows_the_other_way_in():
    (frame,) = frames_of("X -> M -> Y; M <-> Y; X -> Y; Y -> Z", "X -> Y")
    assert nodes_with(frame, "obstruction") == {"M", "Y"}
    assert edges_with(frame, "obstructing") == {"X -> M", "M -> Y", "M <-> Y"}
    assert edges_with(frame, "aside") == {"Y -> Z"}


def test_an_indirect_witness_marks_its_own_pair():
    (frame,) = frames_of("Z -> X -> Y; X <-> Y", "X -> Y")
    assert nodes_with(frame, "end") == {"Z", "Y"}
    assert edges_with(frame, "removed") == {"X -> Y"}


def test_the_last_frame_shows_the_separation_that_it_claims(random_graphs):
    """networkx judges the edges that are left standing, as a reader of the picture would."""
    truncating = set()
    for audit in truncata.audit_many(random_graphs):
        pairs = truncata.constraints(audit.graph, verma_only=True).pairs
        for finding in (item for item in (*audit, *pairs) if item.witness):
            last = strip(audit.graph, finding)[-1]
            standing = networkx.DiGraph()
            standing.add_nodes_from(set(audit.graph.nodes) - nodes_with(last, "summed"))
            for edge in set(audit.graph.edges) - set(last.edges):
                if edge.kind == "directed":
                    standing.add_edge(edge.source, edge.target)
                else:
                    standing.add_edges_from([(edge, edge.source), (edge, edge.target)])
            a, b = nodes_with(last, "end")
            assert networkx.is_d_separator(standing, a, b, nodes_with(last, "given"))
            assert not any(standing.in_degree(name) for name in nodes_with(last, "truncated"))
            if finding.witness.steps:
                truncating.add((type(finding).__name__, finding.verdict))
    assert truncating == {
        ("EdgeResult", "dormant"),
        ("EdgeResult", "indirect"),
        ("PairResult", "dormant"),
    }


def test_a_filtered_audit_does_not_pass_other_edges_off_as_ordinary(examples):
    (frame,) = truncata.draw(truncata.audit(examples / "study.txt").filtered("dormant")).frames
    assert frame.edges[Edge.directed("age", "stroke")] == "dormant"
    assert frame.edges[Edge.directed("stroke", "disability")] == "aside"


@pytest.mark.parametrize("edge", ["X -> Y", "X <-> Y"])
def test_the_other_edge_of_a_pair_is_the_obstruction(edge):
    (frame,) = frames_of("X -> Y; X <-> Y", edge)
    assert edges_with(frame, "tested") == {edge}
    assert edges_with(frame, "obstructing") == {"X -> Y", "X <-> Y"} - {edge}
