from itertools import combinations

import pytest

import truncata
from truncata import Edge, Graph
from truncata.families import sparse
from truncata.pictures.geometry import point_at, points_along
from truncata.pictures.layout import lay_out
from truncata.pictures.neighbourhood import NAMED, around, cover


def assert_readable(layout):
    for a, b in combinations(layout.boxes.values(), 2):
        apart, needed = a.centre - b.centre, a.corner + b.corner
        assert abs(apart.real) > needed.real or abs(apart.imag) > needed.imag
    for edge, route in layout.routes.items():
        assert 0 < layout.boxes[edge.source].distance(route.curve[0]) < 5
        assert 0 < layout.boxes[edge.target].distance(route.curve[-1]) < 5
        for point in points_along(route.curve, 4):
            assert all(box.distance(point) > 0 for box in layout.boxes.values()), edge
            inside = point - layout.origin
            assert 0 < inside.real < layout.size.real and 0 < inside.imag < layout.size.imag


@pytest.mark.parametrize("direction", ["right", "down"])
def test_edges_join_their_nodes_and_miss_the_others(random_graphs, hostile, direction):
    for graph in [*random_graphs[:25], hostile]:
        layout = lay_out(graph, direction)
        assert_readable(layout)
        for source, target in graph.directed:
            step = layout.boxes[target].centre - layout.boxes[source].centre
            assert (step.real if direction == "right" else step.imag) > 0


def test_edges_that_follow_dot_reach_their_nodes():
    for seed in range(4):
        assert_readable(lay_out(sparse(25, 35, 12, seed), "down"))


def test_a_badge_moves_off_a_crossing():
    corners = {"A": (0, 0), "B": (9, 9), "C": (0, 9), "D": (9, 0), "E": (0, 3)}
    one, other = lay_out(Graph("E", ["AB", "CD"], positions=corners)).routes.values()
    assert abs(point_at(one.curve, 0.5) - point_at(other.curve, 0.5)) < 3
    for route, crossed in ((one, other), (other, one)):
        badge = point_at(route.curve, route.badge)
        assert min(abs(badge - point) for point in points_along(crossed.curve, 2)) > 10


def test_a_bidirected_edge_arcs_clear_of_the_arrow_on_the_same_pair():
    arrow, arc = (r.curve for r in lay_out(truncata.parse("X -> Y; X <-> Y")).routes.values())
    assert abs(point_at(arrow, 0.5) - (arrow[0] + arrow[-1]) / 2) < 1
    assert abs(point_at(arc, 0.5) - point_at(arrow, 0.5)) > 15


def test_dagittys_positions_are_kept_up_to_a_scale_for_each_axis():
    text = 'dag { A [pos="3,1"] B [pos="0,0"] C [pos="1,4"] A -> B -> C }'
    a, b, c = (box.centre for box in lay_out(truncata.parse(text)).boxes.values())
    assert (a - b).real == pytest.approx(3 * (c - b).real) and (a - b).real > 0
    assert (c - b).imag == pytest.approx(4 * (a - b).imag) and (c - b).imag > 0


@pytest.mark.parametrize(
    "positions",
    [
        {"A": (0, 0), "B": (1, 0), "C": (2, 0), "D": (3, 0)},
        {"A": (0, 0), "B": (0, 0), "C": (0, 0), "D": (0, 0)},
        {"A": (0, 0), "B": (1e-12, 0), "C": (1, 1), "D": (1, 1)},
        {"A": (0, 0), "D": (5, 5)},
        {"A": (-1e308, 0), "B": (1e308, 0)},
        {"A": (-1e308, -1e308), "B": (5e307, 5e307)},
    ],
    ids=["in a line", "all alike", "some alike", "some missing", "huge", "huge and aslant"],
)
def test_awkward_positions(positions):
    layout = lay_out(Graph((), ["AB", "BC", "CD", "AD"], ["BD"], positions=positions))
    assert_readable(layout)
    assert abs(layout.size) < 1000


def test_every_edge_gets_one_small_neighbourhood_with_all_that_its_claim_names(large):
    results = truncata.audit(large).edges
    covering = list(cover(large, results))
    assert sorted(index for _, served in covering for index in served) == [*range(len(results))]
    assert len(covering) < len(results) / 2
    for shown, served in covering:
        assert NAMED.holds(shown) and shown == large.induced(shown.nodes)
        for result in map(results.__getitem__, served):
            assert shown.has_edge(result.edge)
            assert set(shown.nodes) >= set(
                result.witness.given if result.witness else result.obstruction
            )


def test_a_neighbourhood_shows_what_a_truncation_cuts(large):
    shown = around(large, truncata.explain(large, "W0 -> W3").result)
    assert {Edge.directed("W1", "W2"), Edge.directed("V3", "W2")} <= set(shown.edges)


def test_a_huge_conditioning_set_does_not_make_a_hairball():
    causes = [f"C{n}" for n in range(200)]
    graph = Graph((), [("X", "Y"), *[(cause, end) for cause in causes for end in "XY"]])
    picture = truncata.draw(graph, "X -> Y")
    assert NAMED.holds(picture.layout.graph)
    assert "and 192 more" in picture.frames[0].caption
    assert "of 202 nodes" in picture.render().decode()
