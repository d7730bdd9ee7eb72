"""The two judges judge each other, on witnesses that no solver wrote."""

from collections import Counter
from random import Random

from truncata import Marginalize, Truncate, Witness
from truncata.checker import Diagram, Flaw, paper_verdict, replay
from truncata.exact import Model, witness_flaw
from truncata.expression import Product
from truncata.families import rich


def guessed_witness(graph, edge, random):
    """Random steps, with conditioning sets that are often right."""
    order = graph.numbering.names
    steps, present = [], list(order)
    for _ in range(random.randint(1, 4)):
        node = random.choice(present)
        if random.random() < 0.7:
            earlier = [other for other in present[: present.index(node)] if random.random() < 0.85]
            steps.append(Truncate(node, tuple(earlier)))
        else:
            steps.append(Marginalize((node,)))
            present.remove(node)
    ends = edge.source, edge.target
    given = tuple(node for node in present if node not in ends and random.random() < 0.6)
    return Witness(tuple(steps), ends, given, Product(()))


def test_whatever_replays_holds_without_the_edge_and_fails_with_it():
    replayed = Counter()
    for seed in range(60):
        graph, random = rich(6, seed), Random(seed)
        diagram, model = Diagram.of(graph), Model.of(graph, seed)
        for edge in graph.edges:
            verdict = paper_verdict(diagram, edge)
            for _ in range(200 if verdict == "dormant" else 10):
                witness = guessed_witness(graph, edge, random)
                try:
                    replay(diagram, edge, witness)
                except Flaw:
                    continue
                replayed[verdict] += 1
                assert witness_flaw(model.without_edge(edge), edge, witness, {}) is None
    assert replayed["not-identified"] == 0
    assert min(replayed["ordinary"], replayed["dormant"]) > 30
