"""Sums and conditionals of a product of conditionals, simplified as one would by hand."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence, Set

from truncata.expression import (
    OBSERVED,
    Definition,
    Expression,
    Probability,
    Product,
    Ratio,
    Sum,
    Where,
    free_variables,
    probabilities,
    substituted,
)

Factors = dict[int, Probability]
"""For each node, its distribution given some earlier nodes."""


class Algebra:
    """Builds one formula, and names its larger parts so that nesting does not blow it up."""

    def __init__(self, names: Sequence[str], number: dict[str, int]) -> None:
        self.names = names
        self._number = number
        self._definitions: dict[Probability, Expression] = {}

    def latest_first(self, nodes: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.names[node] for node in sorted(nodes, reverse=True))

    def conditional(self, factors: Factors, outcome: Set[int], hidden: Set[int]) -> Expression:
        """The distribution of `outcome` given all but `hidden`, in the product of `factors`."""
        factors = self._linked(self._reduced(factors, hidden), outcome, hidden)
        below = self._reduced(factors, hidden | outcome)
        numerator = self._sum(factors, hidden)
        return Ratio(numerator, self._sum(below, hidden | outcome)) if below else numerator

    def name(self, node: int, conditional: Expression) -> Probability:
        """A short term that stands for a conditional distribution of `node`."""
        if isinstance(conditional, Probability):
            return conditional
        given = self.latest_first({self._number[n] for n in free_variables(conditional)} - {node})
        term = Probability((self.names[node],), given, f"part{len(self._definitions)}")
        self._definitions[term] = conditional
        return term

    def finish(self, body: Expression) -> Expression:
        """Attach the definitions in use as k1, k2, ...; one that is simple and used once is
        written in its place instead."""
        uses = Counter(probabilities(body))
        for term, definition in reversed(self._definitions.items()):
            if uses[term]:
                uses.update(probabilities(definition))
        spelling: dict[Probability, Expression] = {}
        kept: list[Definition] = []
        for term, definition in self._definitions.items():
            simple = all(part.distribution == OBSERVED for part in probabilities(definition))
            if uses[term] == 1 and (simple or body == term):
                spelling[term] = substituted(definition, spelling)
            elif uses[term]:
                short = Probability(term.of, term.given, f"k{len(kept) + 1}")
                kept.append(Definition(short, substituted(definition, spelling)))
                spelling[term] = short
        body = substituted(body, spelling)
        return Where(body, tuple(kept)) if kept else body

    def _reduced(self, factors: Factors, summed: Set[int]) -> Factors:
        """Carry out the sums that need no summation sign."""
        left: Factors = {}
        readers: dict[str, list[int]] = defaultdict(list)
        for node in sorted(factors, reverse=True):
            factor, name = factors[node], self.names[node]
            if node in summed and not readers[name]:
                continue  # a conditional sums to 1
            if node in summed and len(readers[name]) == 1:
                (child,) = readers[name]
                if _chains(factor, left[child]):
                    left[child] = Probability(left[child].of, factor.given)
                    continue
            left[node] = factor
            for parent in factor.given:
                readers[parent].append(node)
        return left

    def _linked(self, factors: Factors, outcome: Set[int], hidden: Set[int]) -> Factors:
        """The factors tied to `outcome` through hidden variables. The others would cancel."""
        loose = {self.names[node] for node in hidden | outcome}
        mentions = defaultdict(list)
        for node, factor in factors.items():
            for name in loose.intersection((*factor.of, *factor.given)):
                mentions[name].append(node)
        linked: Factors = {}
        queue = list(outcome)
        for node in queue:
            if node not in linked:
                linked[node] = factor = factors[node]
                for name in (*factor.of, *factor.given):
                    queue += mentions.pop(name, ())
        return linked

    def _sum(self, factors: Factors, summed: Set[int]) -> Expression:
        terms = tuple(factors[node] for node in sorted(factors, reverse=True))
        body = terms[0] if len(terms) == 1 else Product(terms)
        over = self.latest_first(factors.keys() & summed)[::-1]
        return Sum(over, body) if over else body


def _chains(parent: Probability, child: Probability) -> bool:
    """Whether these are P(w | Z) and P(y | w, Z), whose sum over w is P(y | Z)."""
    observed = parent.distribution == child.distribution == OBSERVED
    return observed and set(child.given) == {*parent.of, *parent.given}
