"""The quick verdicts as a careful user of ciflypy or networkx would script them.

All take plain lists of named edges, and use one closure for each head or bidirected pair.
"""

from collections import defaultdict

import ciflypy
import networkx as nx

HEADER = "EDGES --> <--, <->\nSETS R, W, X, Y\nSTART {start} AT R\nOUTPUT ...\n\n"
ALL_ANCESTORS, ANCESTORS, DISTRICT, SIDE = (
    ciflypy.Ruletable(HEADER.format(start=edge) + f"... | {edge} | {rule}", table_as_string=True)
    for edge, rule in (
        ("<--", "true"),
        ("<--", "next in W"),
        ("<->", "next in W"),
        ("<->", "next in W and not (current in Y and next in X)"),
    )
)


class Cifly:
    def __init__(self, nodes, directed, bidirected):
        self.graph = ciflypy.Graph({"-->": directed, "<->": bidirected}, ANCESTORS)

    def ancestors(self, roots, within):
        if within is None:
            return ciflypy.reach(self.graph, {"R": roots}, ALL_ANCESTORS)
        return ciflypy.reach(self.graph, {"R": roots, "W": within}, ANCESTORS)

    def district(self, roots, within):
        return ciflypy.reach(self.graph, {"R": roots, "W": within}, DISTRICT)

    def side(self, y, x, within):
        return ciflypy.reach(self.graph, {"R": y, "W": within, "X": x, "Y": y}, SIDE)


class Networkx:
    """The everyday way: networkx's own searches, on views of subgraphs."""

    def __init__(self, nodes, directed, bidirected):
        self.arrows, self.arcs = nx.DiGraph(directed), nx.Graph(bidirected)
        self.arrows.add_nodes_from(nodes)
        self.arcs.add_nodes_from(nodes)

    def ancestors(self, roots, within):
        graph = self.arrows if within is None else self.arrows.subgraph(within)
        return set(roots).union(*[nx.ancestors(graph, root) for root in roots])

    def district(self, roots, within):
        # Two roots are the ends of an arc, so they share a component.
        return nx.node_connected_component(self.arcs.subgraph(within), roots[0])

    def side(self, y, x, within):
        self.arcs.remove_edge(x, y)
        side = self.district([y], within)
        self.arcs.add_edge(x, y)
        return side


class ByHand(Networkx):
    """The same graphs, with a breadth-first search of one's own in place of the views."""

    def ancestors(self, roots, within):
        return self.search(self.arrows.predecessors, roots, within)

    def district(self, roots, within):
        return self.search(self.arcs.neighbors, roots, within)

    @staticmethod
    def search(neighbours, roots, within):
        found, queue = set(roots), list(roots)
        for node in queue:
            for other in neighbours(node):
                if other not in found and (within is None or other in within):
                    found.add(other)
                    queue.append(other)
        return found


def quick_verdicts(library, nodes, directed, bidirected):
    """The verdicts of the directed edges and then the bidirected ones, in the order given."""
    number = {name: index for index, name in enumerate(nodes)}
    arrows, arcs = ([(number[a], number[b]) for a, b in edges] for edges in (directed, bidirected))
    graph = library(range(len(nodes)), arrows, arcs)
    confounded = {node for arc in arcs for node in arc}
    children = defaultdict(set)
    for parent, child in arrows:
        children[parent].add(child)

    def closure(roots):
        ancestors = graph.ancestors(roots, None)
        first = members = graph.district(roots, ancestors)
        while len(roots) < len(members) < len(ancestors):
            ancestors = graph.ancestors(roots, members)
            if len(ancestors) == len(members):
                break
            members = graph.district(roots, ancestors)
        return first, members

    def arrow_blocked(x, y, members):
        return x in members or len(children[x] & members) > 1

    def arc_blocked(x, y, members):
        if len(members) == 2:
            return y in children[x] or x in children[y]
        side = set(graph.side(y, x, members))
        rest = (set(members) - side) & children[y]
        return x in side or not side.isdisjoint(children[x]) or bool(rest)

    def verdict(blocked, x, y, first, last):
        if not blocked(x, y, first):
            return "ordinary"
        return "not-identified" if first is last or blocked(x, y, last) else "dormant"

    heads = {y: [set(s) for s in closure([y])] for y in {y for _, y in arrows} & confounded}
    return [
        *[verdict(arrow_blocked, x, y, *heads[y]) if y in heads else "ordinary" for x, y in arrows],
        *[verdict(arc_blocked, x, y, *closure([x, y])) for x, y in arcs],
    ]
