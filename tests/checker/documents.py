"""Results written out by hand, with only the fields that another implementation must give."""

from truncata import parse

VERMA = "X -> W -> Z -> Y; W <-> Y; X -> Y"
NESTED = "A -> B -> C -> D -> E; A <-> C; A <-> D; A <-> E; C <-> E; B -> E"
INSTRUMENT = "Z -> X -> Y; X <-> Y"
FIGURE_2A = "X -> Y; W -> Z; Y <-> W; W <-> X; X <-> Z"
NAPKIN = "W -> Z -> X -> Y; W <-> X; W <-> Y"

# Nodes have one-letter names, so a string serves as a list of them.


def truncate(node, given=""):
    return {"op": "truncate", "node": node, "given": list(given)}


def marginalize(nodes):
    return {"op": "marginalize", "nodes": list(nodes)}


def witness(pair, given="", *steps, **fields):
    return {
        "steps": list(steps),
        "truncations_first": sorted(steps, key=lambda step: step["op"] != "truncate"),
        "independent": list(pair),
        "given": list(given),
        **fields,
    }


def edge(text, verdict, witness=None, obstruction=None):
    source, arrow, target = text.split()
    kind = "directed" if arrow == "->" else "bidirected"
    fields = {"kind": kind, "from": source, "to": target, "verdict": verdict, "witness": witness}
    return fields if obstruction is None else {**fields, "obstruction": list(obstruction)}


def pair(nodes, verdict, witness=None):
    return {"nodes": list(nodes), "verdict": verdict, "witness": witness}


def result(graph, **fields):
    return {"schema": 1, "graph": parse(graph).to_dict(), **fields}


def explained(graph, *arguments, **fields):
    return result(graph, edges=[edge(*arguments, **fields)])


def verma(*steps, given="Z", ends="XY"):
    return explained(VERMA, "X -> Y", "dormant", witness(ends, given, *steps))


def nested(*steps, **fields):
    """With no steps given, the paper's walk-through of Figure 4."""
    steps = steps or (truncate("B", "A"), marginalize("A"), truncate("D", "BC"))
    return explained(NESTED, "B -> E", "dormant", witness("BE", "D", *steps, **fields))


def instrument():
    edges = [
        edge("X -> Y", "indirect", witness("ZY"), "XY"),
        edge("Z -> X", "ordinary", witness("ZX")),
        edge("X <-> Y", "indirect", witness("ZY", "X"), "XY"),
    ]
    return result(INSTRUMENT, edges=edges)


def verma_constraints():
    pairs = [
        pair("XY", "dormant", witness("XY", "Z", truncate("Z", "W"))),
        pair("XZ", "ordinary", witness("XZ", "W")),
    ]
    return result("X -> W -> Z -> Y; W <-> Y", pairs=pairs)


def identification(graph, outcome, do, given="", **fields):
    query = {"outcome": list(outcome), "do": list(do), "given": list(given)}
    return result(graph, **query, **{"identified": "expression" in fields, **fields})


def hedge(roots, inner, outer, **fields):
    return {"roots": list(roots), "inner": list(inner), "outer": list(outer), **fields}
