import json
import random

import pytest

from truncata import Edge, Graph, audit, audit_many, check, explain, parse
from truncata.families import banded, rich


def verdicts(graph, **options):
    return {str(item.edge): item.verdict for item in audit(graph, **options)}


def test_figure_1_gives_the_documented_json(examples):
    document = audit(examples / "verma.txt").to_dict()
    assert document["schema"] == 1
    assert document["graph"] == {
        "nodes": ["W", "X", "Y", "Z"],
        "directed": [["W", "Z"], ["X", "W"], ["X", "Y"], ["Z", "Y"]],
        "bidirected": [["W", "Y"]],
    }
    edge = document["edges"][2]
    steps = [{"op": "truncate", "node": "Z", "given": ["W"]}]
    assert [edge[key] for key in ("kind", "from", "to", "verdict")] == [
        "directed", "X", "Y", "dormant",
    ]  # fmt: skip
    expected = {
        "steps": steps,
        "truncations_first": steps,
        "independent": ["X", "Y"],
        "given": ["Z"],
    }
    assert expected.items() <= edge["witness"].items()


def test_section_4_an_arrow_can_be_identified_where_an_arc_is_not():
    base = "X -> W -> Z -> Y; W <-> Y; X <-> Z; "
    assert verdicts(base + "X -> Y", quick=True)["X -> Y"] == "dormant"
    assert verdicts(base + "X <-> Y", quick=True)["X <-> Y"] == "not-identified"


@pytest.mark.parametrize("edge", ["Y -> Z", "Y <-> Z"])
def test_figure_2_neither_edge_is_testable(examples, edge):
    assert verdicts((examples / "figure2.txt").read_text() + edge)[edge] == "untestable"


def test_an_instrument_tests_what_theorem_4_rejects(examples):
    result = audit(examples / "instrument.txt").edges[0]
    assert (result.edge, result.verdict) == (Edge.directed("X", "Y"), "indirect")
    assert (result.witness.independent, result.witness.given) == (("Z", "Y"), ())
    assert result.obstruction == ("X", "Y")


def test_an_untestable_edge_has_an_obstruction_and_a_reason():
    edges = audit("A -> B -> C; B <-> C; A -> C").to_dict()["edges"]
    edge = next(edge for edge in edges if (edge["from"], edge["to"]) == ("A", "C"))
    assert (edge["verdict"], edge["witness"], edge["obstruction"]) == (
        "untestable",
        None,
        ["B", "C"],
    )
    assert edge["reason"].startswith("A also reaches C through B")


def test_a_projected_edge_names_its_latents():
    result = audit("L [latent]; M [latent]; X -> L -> Y; X -> Y; M -> {Y Z}")
    assert {str(item.edge): item.latents for item in result} == {
        "X -> Y": ("L",),
        "Y <-> Z": ("M",),
    }


@pytest.mark.parametrize("graph", [Graph(), Graph("A"), Graph(latents="L"), parse("A -> B")])
@pytest.mark.parametrize("quick", [False, True])
def test_the_smallest_graphs(graph, quick):
    assert [item.verdict for item in audit(graph, quick)] == ["ordinary"] * len(graph.edges)


def test_the_same_graph_gives_the_same_bytes():
    graph = rich(9, seed=4)
    lines = list(map(str, graph.edges))
    expected = json.dumps(audit(graph).to_dict())
    for seed in range(3):
        random.Random(seed).shuffle(lines)
        assert json.dumps(audit("\n".join(lines)).to_dict()) == expected


def test_one_edge_many_graphs_and_one_graph_agree():
    graphs = [rich(7, seed) for seed in range(8)]
    for graph, together in zip(graphs, audit_many([Graph(), *graphs])[1:], strict=True):
        assert together == audit(graph)
        assert [explain(graph, edge).result for edge in graph.edges] == list(together)


def test_a_filtered_audit_still_checks(examples):
    result = audit(examples / "study.txt").filtered("dormant", "untestable")
    assert set(result.counts) == {"dormant", "untestable"}
    assert check(result)


def test_a_time_limit_marks_the_rest_undecided_and_changes_nothing_else():
    graph = banded(60, 120, 30, seed=2)
    complete = audit(graph)
    assert set(audit(graph, time_limit=0).counts) == {"undecided"}
    assert audit(graph, time_limit=1000) == complete


def test_progress_is_reported():
    reports = []
    audit("A -> B -> C", progress=lambda *report: reports.append(report))
    assert ("Writing witnesses", 1, 2) in reports
