"""pgmpy: m-separation in its ADMG class."""

from __future__ import annotations

from typing import Any

NAME = DISTRIBUTION = INSTALL = "pgmpy"
IMPORTS = "from pgmpy.base import ADMG\n"


def separated(graph: dict[str, Any], nodes: list[str], given: list[str]) -> str:
    return f"""\
graph = ADMG(directed_ebunch={graph["directed"]}, bidirected_ebunch={graph["bidirected"]})
graph.add_nodes_from({graph["nodes"]})
result = graph.is_mseparated({nodes[0]!r}, {nodes[1]!r}, conditional_set=set({given}))
print(result)
"""


QUESTIONS = {"separated": (separated, lambda result: {"separated": result})}
