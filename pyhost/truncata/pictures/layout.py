"""A graph's boxes and routes. Every frame of a strip uses the same ones, so nodes stay in place."""

from typing import NamedTuple

from truncata.graph import Edge, Graph
from truncata.pictures.geometry import Box, Curve, Point, points_along
from truncata.pictures.labels import node_size
from truncata.pictures.placement import Direction, by_dot, by_file
from truncata.pictures.routing import Route, Router

MARGIN = 10
# A layout runs left to right, as diagrams in print do, unless it would fit this page worse.
PAGE = 620 + 620j


class Layout(NamedTuple):
    graph: Graph
    boxes: dict[str, Box]
    routes: dict[Edge, Route]
    origin: Point  # the top left corner
    size: Point


def lay_out(graph: Graph, direction: Direction | None = None) -> Layout:
    """A `direction` overrides the positions in the graph's file."""
    if direction:
        return _routed(graph, *by_dot(graph, direction))
    if centres := by_file(graph):
        return _routed(graph, centres, {})
    return _routed(graph, *min(by_dot(graph, "right"), by_dot(graph, "down"), key=_overflow))


def _overflow(placed: tuple[dict[str, Point], dict[Edge, Curve]]) -> float:
    _, size = _bounds(list(placed[0].values()))
    return max(1, size.real / PAGE.real, size.imag / PAGE.imag)


def _routed(graph: Graph, centres: dict[str, Point], detours: dict[Edge, Curve]) -> Layout:
    boxes = {name: Box(centres[name], *node_size(name)) for name in graph.nodes}
    routes = Router(boxes).routes(graph.edges, detours)
    corners = [box.centre + sign * box.corner for box in boxes.values() for sign in (1, -1)]
    bends = [point for route in routes.values() for point in points_along(route.curve, 40)]
    return Layout(graph, boxes, routes, *_bounds(corners + bends))


def _bounds(points: list[Point]) -> tuple[Point, Point]:
    xs, ys = [point.real for point in points] or [0], [point.imag for point in points] or [0]
    origin = complex(min(xs) - MARGIN, min(ys) - MARGIN)
    return origin, complex(max(xs) + MARGIN, max(ys) + MARGIN) - origin
