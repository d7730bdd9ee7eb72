"""Latent projection: the graph on the observed nodes that has the same separations."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations, product

from truncata.graph import Edge, Graph


def project(graph: Graph) -> Graph:
    """Replace the latent nodes by the directed and bidirected edges that they give rise to."""
    if not graph.latents:
        return graph
    names, _, _, children, _ = graph.numbering
    # An observed node stands for itself, a latent for the observed nodes it reaches first.
    reached: dict[str, set[str]] = {}
    directed = []
    for node in reversed(range(len(names))):
        name = names[node]
        below = set().union(*[reached[names[child]] for child in children[node]])
        if name in graph.latents:
            reached[name] = below
        else:
            reached[name] = {name}
            directed += [(name, child) for child in below]
    bidirected = {pair for name in graph.latents for pair in combinations(sorted(reached[name]), 2)}
    for one, other in graph.bidirected:
        bidirected.update((a, b) for a, b in product(reached[one], reached[other]) if a != b)
    observed = [name for name in graph.nodes if name not in graph.latents]
    return Graph(observed, directed, bidirected, positions=graph.positions)


def latents_behind(graph: Graph, edges: Iterable[Edge]) -> dict[Edge, tuple[str, ...]]:
    """For each projected edge that has any, the latents on the drawn paths it stands for."""
    if not graph.latents:
        return {}
    _, number, parents, children, siblings = graph.numbering
    latents = {number[name] for name in graph.latents}

    def spread(start: Iterable[int], steps: list[list[int]], within: set[int]) -> set[int]:
        found = set(start)
        queue = list(found)
        for node in queue:
            fresh = within.intersection(steps[node]) - found
            found |= fresh
            queue += fresh
        return found

    @cache
    def upstream(node: int) -> set[int]:
        return spread([node], parents, latents)

    behind = {}
    for edge in edges:
        source, target = number[edge.source], number[edge.target]
        if edge.kind == "directed":
            on_paths = spread([source], children, upstream(target))
        else:
            on_paths = set()
            one, other = upstream(source), upstream(target)
            for side, far_side in ((one, other), (other, one)):
                tops = [n for n in side if n in far_side or not far_side.isdisjoint(siblings[n])]
                on_paths |= spread(tops, children, side)
        if hidden := on_paths & latents:
            behind[edge] = graph.numbering.named(hidden)
    return behind
