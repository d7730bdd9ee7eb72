"""causaleffect (the Python package): ID and IDC, with their formulas and hedges."""

from __future__ import annotations

from typing import Any

NAME = DISTRIBUTION = INSTALL = "causaleffect"
IMPORTS = "from causaleffect import ID, createGraph\n"


def identify(
    graph: dict[str, Any], outcome: list[str], do: list[str], given: list[str] | None = None
) -> str:
    arrows, arcs = graph["directed"], graph["bidirected"]
    edges = [f"{a}->{b}" for a, b in arrows] + [f"{a}<->{b}" for a, b in arcs]
    lone = sorted(set(graph["nodes"]).difference(*arrows, *arcs))
    conditions = f", cond=set({given})" if given else ""
    # printLatex simplifies the result in place, so the formula judged is the one that users see.
    return (
        f"graph = createGraph({edges})\n"
        + (f"graph.add_vertices({lone})\n" if lone else "")
        + f"result = ID(set({outcome}), set({do}), graph{conditions})\n"
        + "print(result.printLatex())\n"
    )


def read_effect(effect: Any) -> dict[str, Any]:
    if effect.identifiable:
        return {"identified": True, "expression": _formula(effect.attributes())}
    outer, inner = effect.hedge
    names = inner.vs["name"]
    tails = {names[edge.source] for edge in inner.es if not edge["confounding"]}
    roots = [name for name in names if name not in tails]
    hedge = {"roots": roots, "inner": names, "outer": outer.vs["name"]}
    return {"identified": False, "hedge": hedge}


def _formula(term: dict[str, Any]) -> dict[str, Any]:
    formula: dict[str, Any]
    if term["recursive"] or not term["var"]:
        factors = sorted(map(_formula, term["children"]), key=repr)
        formula = {"op": "product", "factors": factors}
    else:
        formula = {"op": "probability", "of": sorted(term["var"]), "given": sorted(term["cond"])}
    if term["sumset"]:
        formula = {"op": "sum", "over": sorted(term["sumset"]), "body": formula}
    if term["fraction"]:
        formula = {"op": "ratio", "numerator": formula, "denominator": _formula(term["divisor"])}
    return formula


QUESTIONS = {"identify": (identify, read_effect), "identify_given": (identify, read_effect)}
