"""A graph as the ASP facts that the encodings read."""

from truncata.graph import Graph


def graph_facts(graph: Graph) -> str:
    """node/1, directed/2 and bidirected/2, over the numbers of `graph.numbering`."""
    names, _, _, children, siblings = graph.numbering
    lines = [f"node(0..{len(names) - 1}).\n"] if names else []
    lines += [f"directed({a},{b}).\n" for a, ends in enumerate(children) for b in ends]
    lines += [f"bidirected({a},{b}).\n" for a, ends in enumerate(siblings) for b in ends if a < b]
    return "".join(lines)
