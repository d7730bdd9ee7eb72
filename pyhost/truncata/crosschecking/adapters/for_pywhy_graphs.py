"""pywhy-graphs: m-separation."""

from __future__ import annotations

from typing import Any

NAME = DISTRIBUTION = INSTALL = "pywhy-graphs"
IMPORTS = """\
from pywhy_graphs import ADMG
from pywhy_graphs.networkx import m_separated
"""


def separated(graph: dict[str, Any], nodes: list[str], given: list[str]) -> str:
    return f"""\
graph = ADMG()
graph.add_nodes_from({graph["nodes"]})
graph.add_edges_from({graph["directed"]}, "directed")
graph.add_edges_from({graph["bidirected"]}, "bidirected")
result = m_separated(graph, {{{nodes[0]!r}}}, {{{nodes[1]!r}}}, set({given}))
print(result)
"""


QUESTIONS = {"separated": (separated, lambda result: {"separated": result})}
