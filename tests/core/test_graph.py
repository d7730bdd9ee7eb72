import pickle

import pytest

from truncata import Edge, Graph, InputError
from truncata.families import sparse


def test_the_order_of_the_input_does_not_matter():
    one = Graph(["C"], [("A", "B"), ("B", "D")], [("D", "A")])
    other = Graph(["D", "C"], [("B", "D"), ("A", "B"), ("A", "B")], [("A", "D"), ("D", "A")])
    assert one == other
    assert hash(one) == hash(other)
    assert one.numbering == other.numbering
    assert list(map(str, one.edges)) == ["A -> B", "B -> D", "A <-> D"]


def test_a_graph_cannot_be_changed():
    graph = Graph(directed=[("A", "B")], positions={"A": (0, 1)})
    with pytest.raises(AttributeError):
        graph.nodes = ()
    graph.positions.clear()
    assert graph.with_edge(Edge.bidirected("B", "A")).bidirected == (("A", "B"),)
    assert graph.without_edge(Edge.directed("A", "B")) == Graph("AB")
    assert (graph.bidirected, graph.positions) == ((), {"A": (0, 1)})


def test_a_graph_survives_pickling():
    graph = sparse(10, 15, 5, seed=1)
    assert pickle.loads(pickle.dumps(graph)).numbering == graph.numbering


@pytest.mark.parametrize("seed", range(5))
def test_every_arrow_points_to_a_higher_number(seed):
    graph = sparse(30, 70, 10, seed)
    number = graph.numbering.number
    assert all(number[parent] < number[child] for parent, child in graph.directed)


def test_a_cycle_is_spelt_out_along_its_arrows():
    arrows = [("a", "b"), ("b", "c"), ("c", "a"), ("c", "d")]
    with pytest.raises(InputError, match=r"a -> b -> c -> a|b -> c -> a -> b|c -> a -> b -> c"):
        Graph(directed=arrows)


def test_a_long_cycle_is_cut_short():
    with pytest.raises(InputError, match=r"\(973 more\)"):
        Graph(directed=[(str(n), str((n + 1) % 1000)) for n in range(1000)])


@pytest.mark.parametrize("kind", ["directed", "bidirected"])
def test_a_self_loop_is_refused(kind):
    with pytest.raises(InputError, match="self-loop"):
        Graph(**{kind: [("A", "A")]})


@pytest.mark.parametrize("name", ["", 3, None])
def test_a_name_must_be_text(name):
    with pytest.raises(InputError, match="must be text"):
        Graph(["A", name])
