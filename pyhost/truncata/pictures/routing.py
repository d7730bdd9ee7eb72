"""How the edges run: arrows straight and bidirected edges in arcs, bent further to miss nodes."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from truncata.graph import Edge
from truncata.pictures.geometry import Box, Curve, arc, leaving, point_at, points_along

CELL = 8
CLEARANCE = 5
TIP_GAP = 1.5
# What a route pays for each cell that it shares with a node, and for each unit of bend. A cell
# that it shares with another route costs 1.
NODE_COST = 40
BEND_COST = {"directed": 10, "bidirected": 2}
BENDS = {"directed": (0.5, 1, 1.6, 2.4, 3.4), "bidirected": (1, 1.5, 2.2, 3.2, 4.4)}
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
        least = math.inf
        for cost, curve in self._candidates(edge, detour):
            if cost >= least:
                continue
            cells = {(at.real // CELL, at.imag // CELL) for at in points_along(curve, CELL)}
            taken = cells & self._owner.keys()
            cells -= taken
            cost += NODE_COST * sum([self._owner[cell] not in edge[1:] for cell in taken])
            cost += len(cells & self._traffic.keys())
            if cost < least:
                least, best, crossed = cost, curve, cells
        self._traffic.update(crossed)
        return best

    def _candidates(self, edge: Edge, detour: Curve | None) -> Iterator[tuple[float, Curve]]:
        start, end = self._boxes[edge.source].centre, self._boxes[edge.target].centre
        if edge.kind == "directed":
            yield 0, arc(start, end, 0, 0)
        least_bend = 20 + min(abs(end - start), 900) / 8
        outwards = 1 if ((self._middle - start) / (end - start)).imag >= -1e-6 else -1
        for factor in BENDS[edge.kind]:
            cost = BEND_COST[edge.kind] * (factor - (edge.kind == "bidirected"))
            for side in (outwards, -outwards):
                bend = side * factor * least_bend
                yield cost, arc(start, end, bend, bend)
        if detour:
            backwards = abs(detour[0] - end) < abs(detour[0] - start)
            yield NODE_COST / 2, detour[::-1] if backwards else detour

    def _finished(self, edge: Edge, curve: Curve) -> Route:
        curve = leaving(curve, self._boxes[edge.source], TIP_GAP)
        curve = leaving(curve[::-1], self._boxes[edge.target], TIP_GAP)[::-1]
        roomy = abs(curve[-1] - curve[0]) > 70
        if not roomy:  # keep clear of the arrowhead
            return Route(curve, 0.4 if edge.kind == "directed" else 0.5)
        return Route(curve, min(BADGE_PLACES, key=lambda share: self._crowd(curve, share)))

    def _crowd(self, curve: Curve, share: float) -> int:
        """More than the 4 cells that one line accounts for means that another passes near."""
        at, traffic = point_at(curve, share), self._traffic
        x, y = at.real // CELL, at.imag // CELL
        return max(4, sum([traffic.get((x + i, y + j), 0) for i in (-1, 0, 1) for j in (-1, 0, 1)]))


def _covered(box: Box) -> list[Cell]:
    reach = box.corner + complex(CLEARANCE, CLEARANCE)
    low, high = (box.centre - reach) / CELL, (box.centre + reach) / CELL
    rows = range(round(low.imag), round(high.imag))
    return [(x, y) for x in range(round(low.real), round(high.real)) for y in rows]
