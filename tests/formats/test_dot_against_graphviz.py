"""Our DOT reader resolves defaults, subgraphs and ports as Graphviz's own parser does."""

import random

import pygraphviz

from truncata import Graph, InputError, parse

NODES = ["a", '"a"', "b:p", "c:p:n", "<d>", '"e" + "f"', "g", "h, i", "-1.5", "j", "k", '"q\\"r"']
NODE_MARKS = ["", "", "[observed=no]", '[color=red][observed="yes"]']
EDGE_MARKS = ["", "", "[dir=both]", "[dir=back; color=red]", "[dir=forward]"]


def random_block(chance, depth):
    def end():
        if depth and chance.random() < 0.2:
            opening = chance.choice(["", "subgraph ", "subgraph s ", "subgraph t "])
            return opening + random_block(chance, depth - 1)
        return chance.choice(NODES)

    kinds = [
        lambda: f"{chance.choice(NODES)} {chance.choice(NODE_MARKS)}",
        lambda: f"{end()} -> {end()} {chance.choice(EDGE_MARKS)}",
        lambda: f"node {chance.choice(NODE_MARKS[2:])}",
        lambda: f"edge {chance.choice(EDGE_MARKS[2:])}",
        lambda: f"subgraph s {random_block(chance, depth - 1)}" if depth else "rank=same",
    ]
    return "{" + "; ".join(chance.choice(kinds)() for _ in range(chance.randint(1, 5))) + "}"


def by_graphviz(text):
    source = pygraphviz.AGraph(string=text)
    edges = [(str(e[0]), str(e[1]), e.attr["dir"]) for e in source.edges()]
    return Graph(
        map(str, source.nodes()),
        [(b, a) if way == "back" else (a, b) for a, b, way in edges if way != "both"],
        [(a, b) for a, b, way in edges if way == "both"],
        [str(node) for node in source.nodes() if node.attr["observed"] == "no"],
    )


def graph_or_none(reader, text):
    try:
        return reader(text)
    except InputError:  # a cycle or a self-loop
        return None


def test_random_files():
    chance = random.Random(1)
    compared = 0
    for _ in range(1000):
        text = chance.choice(["digraph ", "strict digraph G "]) + random_block(chance, depth=2)
        expected = graph_or_none(by_graphviz, text)
        assert graph_or_none(parse, text) == expected, text
        compared += expected is not None
    assert compared > 500
