"""Peers that are right, built on the checker, which shares no reasoning with our answers."""

from functools import cache

from truncata import Edge, audit
from truncata.checker import Diagram, edge_verdicts, identifiable


def separated(graph, nodes, given):
    return Diagram.of(graph).separated({nodes[0]}, {nodes[1]}, set(given))


def projection(graph, latents):
    left = Diagram.of(graph).summed_over(set(latents))
    return {
        "directed": [(parent, node) for node in left.nodes for parent in left.parents[node]],
        "bidirected": [(other, node) for node in left.nodes for other in left.siblings[node]],
    }


def macs(graph, node):
    return Diagram.of(graph).closure({node})


def identify(graph, outcome, do, given=()):
    return identifiable(Diagram.of(graph), set(outcome), set(do), set(given))


def as_edge(edge):
    return Edge(edge["kind"], edge["from"], edge["to"])


def verdict(graph, edge):
    return edge_verdicts(Diagram.of(graph), [as_edge(edge)])[as_edge(edge)]


def witness(graph, edge):
    """The checker writes none, so this one is our own."""
    return witnesses(graph)[as_edge(edge)]


@cache
def witnesses(graph):
    return {result.edge: result.witness for result in audit(graph)}


RIGHT = {
    "separated": separated,
    "projection": projection,
    "macs": macs,
    "identify": identify,
    "identify_given": identify,
    "verdict": verdict,
}
