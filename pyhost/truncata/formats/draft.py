"""What every reader shares: a graph under construction, and the meaning of marks on it."""

import math
from collections.abc import Collection, Mapping
from itertools import product
from typing import Any, Literal

from truncata.errors import InputError
from truncata.graph import Graph, Pair
from truncata.limits import MOST_EDGES, MOST_NODES, require_within

Arrow = Literal["->", "<-", "<->"]

LATENT_WORDS = frozenset({"latent", "unobserved", "unmeasured", "hidden"})
OBSERVED_WORDS = frozenset({"observed", "measured"})
_TRUTH = dict.fromkeys(["true", "yes", "y", "t", "1", "1.0"], True) | dict.fromkeys(
    ["false", "no", "n", "f", "0", "0.0"], False
)


class Draft:
    """Collects nodes and edges, and refuses more of them than the limits allow."""

    def __init__(self) -> None:
        self.nodes: set[str] = set()
        self.directed: list[Pair] = []
        self.bidirected: list[Pair] = []
        self.latents: set[str] = set()
        self.positions: dict[str, tuple[float, float]] = {}

    def join(self, left: str, arrow: Arrow, right: str) -> None:
        pairs = self.bidirected if arrow == "<->" else self.directed
        pairs.append((right, left) if arrow == "<-" else (left, right))
        if len(pairs) > MOST_EDGES:
            self._require_room(0)

    def join_all(self, left: Collection[str], arrow: Arrow, right: Collection[str]) -> None:
        self._require_room(len(left) * len(right))
        pairs = self.bidirected if arrow == "<->" else self.directed
        pairs += product(right, left) if arrow == "<-" else product(left, right)

    def add_node(self, name: str, attributes: Mapping[Any, Any]) -> None:
        """Add a node, which is latent if its attributes say so in any of the usual ways."""
        self.nodes.add(name)
        if attributes and marked_latent(name, attributes):
            self.latents.add(name)

    def place(self, name: str, x: Any, y: Any) -> None:
        """Record a position. It is only for drawing, so one that makes no sense is left out."""
        try:
            at = float(x), float(y)
        except (TypeError, ValueError, OverflowError):
            return
        if all(map(math.isfinite, at)):
            self.positions[name] = at

    def graph(self) -> Graph:
        self._require_room(0)
        if len(self.nodes) + 2 * (len(self.directed) + len(self.bidirected)) > MOST_NODES:
            names = self.nodes.union(*self.directed, *self.bidirected)
            require_within(len(names), MOST_NODES, "nodes")
        return Graph(self.nodes, self.directed, self.bidirected, self.latents, self.positions)

    def _require_room(self, more: int) -> None:
        require_within(len(self.directed) + len(self.bidirected) + more, MOST_EDGES, "edges")


def truth(value: Any, what: str) -> bool:
    spelled = str(value).strip().casefold()
    if spelled not in _TRUTH:
        raise InputError(f"{what} is {value!r}, but must be yes or no.")
    return _TRUTH[spelled]


def marked_latent(name: str, attributes: Mapping[Any, Any]) -> bool:
    latent = False
    for key, value in attributes.items():
        word = str(key).casefold()
        if value is None or (isinstance(value, str) and not value):
            continue
        if word in LATENT_WORDS or word in OBSERVED_WORDS:
            latent |= truth(value, f"{key!r} of node {name!r}") == (word in LATENT_WORDS)
        elif word in ("type", "kind", "status"):
            latent |= str(value).casefold() in LATENT_WORDS
    return latent


def not_a_diagram(edge: str, circle: bool = False) -> InputError:
    """The error for an edge that is neither directed nor bidirected."""
    fault = (
        "has a circle mark, so this is a PAG"
        if circle
        else "is undirected, so this is a CPDAG or another class of graphs"
    )
    return InputError(
        f"The edge {edge} {fault}, not a causal diagram. Make every edge -> or <-> first."
    )


def selection_node(name: str) -> InputError:
    return InputError(
        f"{name!r} is a selection node. Selection changes which independences hold, "
        "and truncata does not model it."
    )


def at_line(number: int, fault: InputError | str) -> InputError:
    return InputError(f"Line {number}: {fault}")


def cannot_hold(format_name: str, what: str, advice: str = "Write JSON instead.") -> InputError:
    return InputError(f"{format_name} cannot hold {what}. {advice}")
