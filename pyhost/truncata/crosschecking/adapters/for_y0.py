"""y0: separation, Evans's simplification of latents, and ID and IDC with their formulas."""

from __future__ import annotations

from typing import Any

NAME = DISTRIBUTION = INSTALL = "y0"
IMPORTS = """\
from y0.algorithm.conditional_independencies import are_d_separated
from y0.algorithm.identify import identify_outcomes
from y0.algorithm.simplify_latent import evans_simplify
from y0.dsl import Variable as V
from y0.graph import NxMixedGraph
"""


def _code(graph: dict[str, Any], call: str, shown: str) -> str:
    return f"""\
graph = NxMixedGraph.from_str_edges(
    nodes={graph["nodes"]}, directed={graph["directed"]}, undirected={graph["bidirected"]}
)
result = {call}
print({shown})
"""


def _variables(names: list[str]) -> str:
    return "{" + ", ".join(f"V({name!r})" for name in names) + "}" if names else "set()"


def separated(graph: dict[str, Any], nodes: list[str], given: list[str]) -> str:
    a, b = nodes
    call = f"are_d_separated(graph, V({a!r}), V({b!r}), conditions={_variables(given)})"
    return _code(graph, call, "result.separated")


def projection(graph: dict[str, Any], latents: list[str]) -> str:
    call = f"evans_simplify(graph, latents={_variables(latents)})"
    return _code(graph, call, "result.directed.edges, result.undirected.edges")


def identify(
    graph: dict[str, Any], outcome: list[str], do: list[str], given: list[str] | None = None
) -> str:
    query = f"treatments={_variables(do)}, outcomes={_variables(outcome)}"
    conditions = f", conditions={_variables(given)}" if given else ""
    return _code(graph, f"identify_outcomes(graph, {query}{conditions})", "result")


def read_projection(graph: Any) -> dict[str, Any]:
    arrows, arcs = ([_names(e) for e in g.edges] for g in (graph.directed, graph.undirected))
    return {"projection": {"directed": arrows, "bidirected": arcs}}


def read_estimand(estimand: Any) -> dict[str, Any]:
    if estimand is None:
        return {"identified": False}
    return {"identified": True, "expression": _formula(estimand)}


def _formula(term: Any) -> dict[str, Any]:
    kind = type(term).__name__
    if kind == "Probability":
        return {"op": "probability", "of": _names(term.children), "given": _names(term.parents)}
    if kind == "Sum":
        return {"op": "sum", "over": sorted(_names(term.ranges)), "body": _formula(term.expression)}
    if kind == "Fraction":
        above, below = _formula(term.numerator), _formula(term.denominator)
        return {"op": "ratio", "numerator": above, "denominator": below}
    factors = [] if kind == "One" else term.expressions
    return {"op": "product", "factors": [_formula(factor) for factor in factors]}


def _names(variables: Any) -> list[str]:
    return [variable.name for variable in variables]


QUESTIONS = {
    "separated": (separated, lambda judgement: {"separated": judgement.separated}),
    "projection": (projection, read_projection),
    "identify": (identify, read_estimand),
    "identify_given": (identify, read_estimand),
}
