"""How the edges run: arrows straight and bidirected edges in arcs, bent further to miss nodes."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from truncata.graph import Edge
from truncata.pictures.geometry import Box, Curve, arc, leaving, point_at, points_along

CELL = 8
CLEARANCE = 5
TIP_GAP = 1.5
# A route pays 1 for each cell that it shares with another, and this for each that a node has.
NODE_COST = 40
# What each depth of bend costs, and dot's own winding way.
BENDS = {
    "directed": ((5, 0.5), (9, 1), (13, 1.6), (17, 2.4), (21, 3.4)),
    "bidirected": ((0, 1), (2, 1.5), (4, 2.2), (7, 3.2), (10, 4.4)),
}
DETOUR_COST = 25
BADGE_PLACES = (0.5, 0.42, 0.58, 0.34, 0.66)

Cell = tuple[float, float]


class Route(NamedTuple):
    curve: Curve  # from border to border
    badge: float = 0.5  # how far along there is room for a mark


class Router:
    """Keeps a grid of what is drawn so far, and gives each edge the cheapest of a few curves."""

    def __init__(self, boxes: Mapping[str, Box]) -> None:
        self._boxes = boxes
        self._owner = {cell: name for name, box in boxes.items() for cell in _covered(box)}
        self._traffic: Counter[Cell] = Counter()
        self._middle = sum(box.centre for box in boxes.values()) / max(1, len(boxes))

    def routes(self, edges: tuple[Edge, ...], detours: Mapping[Edge, Curve]) -> dict[Edge, Route]:
        """`detours` serve where no simple curve is clear. Short edges choose first."""

        def turn(edge: Edge) -> tuple[bool, float]:
            length = abs(self._boxes[edge.source].centre - self._boxes[edge.target].centre)
            return edge.kind == "bidirected", length

        curves = {edge: self._cheapest(edge, detours.get(edge)) for edge in sorted(edges, key=turn)}
        return {edge: self._finished(edge, curves[edge]) for edge in edges}

    def _cheapest(self, edge: Edge, detour: Curve | None) -> Curve:
        least, owner, ends = math.inf, self._owner, edge[1:]
        for cost, curve in self._candidates(edge, detour):
            if cost >= least:
                break
            cells = {(at.real // CELL, at.imag // CELL) for at in points_along(curve, CELL)}
            taken = owner.keys() & cells
            cells -= taken
            cost += NODE_COST * len([cell for cell in taken if owner[cell] not in ends])
            cost += len(self._traffic.keys() & cells)
            if cost < least:
                least, best, crossed = cost, curve, cells
        self._traffic.update(crossed)
        return best

    def _candidates(self, edge: Edge, detour: Curve | None) -> Iterator[tuple[float, Curve]]:
        """Each with the cost of its shape, in rising order."""
        start, end = self._boxes[edge.source].centre, self._boxes[edge.target].centre
        if edge.kind == "directed":
            yield 0, arc(start, end)
        usual_bend = 20 + min(abs(end - start), 900) / 8
        outwards = 1 if ((self._middle - start) / (end - start)).imag >= -1e-6 else -1
        for cost, factor in BENDS[edge.kind]:
            for side in (outwards, -outwards):
                yield cost, arc(start, end, side * factor * usual_bend)
        if detour:
            backwards = abs(detour[0] - end) < abs(detour[0] - start)
            yield DETOUR_COST, detour[::-1] if backwards else detour

    def _finished(self, edge: Edge, curve: Curve) -> Route:
        curve = leaving(curve, self._boxes[edge.source], TIP_GAP)
        curve = leaving(curve[::-1], self._boxes[edge.target], TIP_GAP)[::-1]
        if abs(curve[-1] - curve[0]) < 70:  # keep clear of the arrowhead
            return Route(curve, 0.4 if edge.kind == "directed" else 0.5)
        return Route(curve, next((at for at in BADGE_PLACES if self._is_quiet(curve, at)), 0.5))

    def _is_quiet(self, curve: Curve, share: float) -> bool:
        """The line itself accounts for up to 4 of the 9 cells around a point."""
        at, traffic = point_at(curve, share), self._traffic.get
        x, y = at.real // CELL, at.imag // CELL
        return sum([traffic((x + i, y + j), 0) for i in (-1, 0, 1) for j in (-1, 0, 1)]) <= 4


def _covered(box: Box) -> Iterator[Cell]:
    reach = box.corner + complex(CLEARANCE, CLEARANCE)
    low, high = (box.centre - reach) / CELL, (box.centre + reach) / CELL
    columns = range(round(low.real), round(high.real))
    return product(columns, range(round(low.imag), round(high.imag)))
