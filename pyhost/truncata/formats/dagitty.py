"""dagitty's model code, and our lenient form of it."""

from truncata.formats.names import quote
from truncata.graph import Graph


def read(text: str) -> Graph:
    from truncata.formats.dagitty_reader import Reader

    return Reader(text).graph()


def write(graph: Graph) -> str:
    """Text that dagitty itself reads. Only nodes that the edges do not describe are listed."""
    spelled = {name: quote(name) for name in graph.nodes}
    joined = set[str]().union(*graph.directed, *graph.bidirected)
    positions = graph.positions
    lines = []
    for name in graph.nodes:
        marks = ["latent"] if name in graph.latents else []
        if name in positions:
            marks.append('pos="{},{}"'.format(*positions[name]))
        if marks:
            lines.append(f"{spelled[name]} [{','.join(marks)}]")
        elif name not in joined:
            lines.append(spelled[name])
    lines += [f"{spelled[a]} -> {spelled[b]}" for a, b in graph.directed]
    lines += [f"{spelled[a]} <-> {spelled[b]}" for a, b in graph.bidirected]
    return "\n".join(["dag {", *lines, "}\n"])
