"""Ananke: separation, latent projection, reachable closures and one-line ID.

Its formula is a list of fixing operations, not an expression in P, so only the verdict is judged.
"""

from __future__ import annotations

from typing import Any

NAME, DISTRIBUTION, INSTALL = "ananke", "ananke-causal", 'ananke-causal "scipy<1.16"'
IMPORTS = """\
from ananke.graphs import ADMG
from ananke.identification import OneLineID
"""


def _code(graph: dict[str, Any], call: str, shown: str = "result") -> str:
    return f"""\
graph = ADMG({graph["nodes"]}, di_edges={graph["directed"]}, bi_edges={graph["bidirected"]})
result = {call}
print({shown})
"""


def separated(graph: dict[str, Any], nodes: list[str], given: list[str]) -> str:
    return _code(graph, f"graph.m_separated({nodes[0]!r}, {nodes[1]!r}, {given})")


def projection(graph: dict[str, Any], latents: list[str]) -> str:
    kept = [node for node in graph["nodes"] if node not in latents]
    return _code(graph, f"graph.latent_projection({kept})", "result.di_edges, result.bi_edges")


def macs(graph: dict[str, Any], node: str) -> str:
    return _code(graph, f"graph.reachable_closure([{node!r}])[0]")


def identify(graph: dict[str, Any], outcome: list[str], do: list[str]) -> str:
    return _code(graph, f"OneLineID(graph, treatments={do}, outcomes={outcome}).id()")


def read_projection(graph: Any) -> dict[str, Any]:
    edges = {"directed": sorted(graph.di_edges), "bidirected": sorted(graph.bi_edges)}
    return {"projection": edges}


QUESTIONS = {
    "separated": (separated, lambda result: {"separated": result}),
    "projection": (projection, read_projection),
    "macs": (macs, lambda closure: {"macs": sorted(closure)}),
    "identify": (identify, lambda result: {"identified": result}),
}
