"""Distributions that compute only the part of a table that is asked for.

Methods take `free`: the variables to keep as axes. Every other variable that is named is set to
0. That loses nothing: relabelling a variable's values turns one random model into another, so an
identity that holds for all models at 0 holds at every value.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Set

from truncata.exact.tables import Factors, Table, as_table, inverse, normalized, summed


class Distribution(ABC):
    @abstractmethod
    def margin(self, nodes: Set[str], free: Set[str]) -> Factors:
        """The joint distribution of the nodes."""

    @abstractmethod
    def policy(self, node: str, free: Set[str]) -> Factors:
        """The random P*(node)."""

    def conditional(self, of: Set[str], given: Set[str], free: Set[str]) -> Factors:
        if not given:
            return self.margin(of, free)
        return normalized(self.margin({*of, *given}, {*of, *free}), of, free)

    def table(
        self, of: Iterable[str], given: Iterable[str] = (), free: Set[str] | None = None
    ) -> Table:
        """A margin or conditional; by default for all values of its variables."""
        of, given = set(of), set(given)
        return as_table(self.conditional(of, given, of | given if free is None else free))

    def truncated(self, node: str, given: Iterable[str]) -> "Distribution":
        """This times P*(node), over its own conditional of node: allowed or not."""
        return _Truncated(self, node, frozenset(given))


class _Truncated(Distribution):
    def __init__(self, before: Distribution, node: str, given: frozenset[str]) -> None:
        self._before, self._node, self._given = before, node, given
        self._weights: dict[frozenset[str], Factors] = {}

    def margin(self, nodes: Set[str], free: Set[str]) -> Factors:
        family = self._given | {self._node}
        extra = family - nodes
        free = {*extra, *(free & nodes)}
        weight = self._weight(family & free)
        return summed(self._before.margin({*nodes, *extra}, free) + weight, extra)

    def policy(self, node: str, free: Set[str]) -> Factors:
        return self._before.policy(node, free)

    def _weight(self, free: frozenset[str]) -> Factors:
        if free not in self._weights:
            denominator = self._before.conditional({self._node}, self._given, free)
            self._weights[free] = self.policy(self._node, free) + inverse(denominator)
        return self._weights[free]
