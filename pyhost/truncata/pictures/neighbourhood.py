"""The part of a large graph that is worth showing around one edge."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from truncata.graph import Graph
from truncata.pictures.frames import Finding, ends_of
from truncata.pictures.layout import Layout, lay_out
from truncata.pictures.placement import neighbours
from truncata.results import EdgeResult
from truncata.witness import Marginalize


class Size(NamedTuple):
    nodes: int
    edges: int

    def holds(self, graph: Graph) -> bool:
        return len(graph.nodes) <= self.nodes and len(graph.edges) <= self.edges


OVERVIEW = Size(40, 80)  # a graph that can be read whole
STRIP = Size(14, 30)  # a graph that is repeated whole in each frame
NAMED = Size(24, 60)  # how far a neighbourhood grows for the nodes that the claim names,
AFFECTED = Size(13, 24)  # for those that its steps touch,
CONTEXT = Size(8, 12)  # and for mere neighbours
MOST_TRIED = 24


class Atlas:
    """Layouts of one graph's neighbourhoods. Where it can, it uses one for several edges."""

    def __init__(self, graph: Graph, whole: Layout | None = None) -> None:
        self._graph = graph
        self._whole = whole if STRIP.holds(graph) else None
        self._holding: defaultdict[str, list[Layout]] = defaultdict(list)

    def layout_for(self, finding: Finding) -> Layout:
        if self._whole:
            return self._whole
        named = set(_named(finding))
        if finding.witness and not finding.witness.steps:
            for layout in min((self._holding[name] for name in named), key=len):
                if named <= layout.boxes.keys():
                    return layout
        part = around(self._graph, finding)
        layout = lay_out(part, None if part.positions else "down")
        if CONTEXT.holds(part):
            for name in part.nodes:
                self._holding[name].append(layout)
        return layout


def around(graph: Graph, finding: Finding) -> Graph:
    """The graph itself if it is small, or else the subgraph on the nodes that matter most."""
    if STRIP.holds(graph):
        return graph
    part = _Part(graph)
    part.grow(_named(finding), NAMED)
    if witness := finding.witness:
        for step in witness.steps:
            if isinstance(step, Marginalize):
                part.grow(sorted(step.nodes, key=lambda name: -part.links[name])[:2], NAMED)
            else:
                part.grow(_causes(graph, step.node)[:1], NAMED)
        for step in witness.truncations:
            part.grow(_causes(graph, step.node), AFFECTED)
    beside = [name for end in ends_of(finding) for name in neighbours(graph, end)]
    part.grow(islice(sorted(beside, key=lambda name: -part.links[name]), MOST_TRIED), CONTEXT)
    part.grow([name for name, _ in part.links.most_common(MOST_TRIED)], CONTEXT)
    return part.induced()


def extent_sentence(shown: Graph, graph: Graph) -> str:
    if len(shown.nodes) == len(graph.nodes):
        return ""
    return (
        f"This shows {len(shown.nodes):,} of {len(graph.nodes):,} nodes. "
        "The others, and their edges, are left out."
    )


class _Part:
    """A growing set of nodes. `links` counts each node's edges into it."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._names: set[str] = set()
        self._edges = 0
        self.links: Counter[str] = Counter()

    def grow(self, names: Iterable[str], most: Size) -> None:
        for name in names:
            if len(self._names) >= most.nodes:
                return
            if name not in self._names and self._edges + self.links[name] <= most.edges:
                self._names.add(name)
                self._edges += self.links[name]
                self.links.update(neighbours(self._graph, name))

    def induced(self) -> Graph:
        """`Graph.induced` reads every edge, which is too slow to repeat for each of them."""
        names, _, _, children, siblings = self._graph.numbering
        kept = self._graph.numbering.numbered(self._names)
        arrows, arcs = (
            [(names[a], names[b]) for a in kept for b in kept.intersection(ends[a])]
            for ends in (children, siblings)
        )
        return Graph(self._names, arrows, arcs, positions=self._graph.positions)


def _named(finding: Finding) -> list[str]:
    names = list(ends_of(finding))
    if witness := finding.witness:
        names += [*witness.independent, *[step.node for step in witness.truncations]]
        names += witness.given
    elif isinstance(finding, EdgeResult):
        names += finding.obstruction or ()
    return names


def _causes(graph: Graph, name: str) -> list[str]:
    """The far ends of the edges that truncating a node cuts."""
    names, number, parents, _, siblings = graph.numbering
    return [names[other] for other in (*parents[number[name]], *siblings[number[name]])]
