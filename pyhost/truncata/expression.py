"""Probability expressions as plain data. `truncata.render` prints them.

A variable stands for a value of the node with that name. A sum binds its variables, and hides
any outer variable of the same name.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

OBSERVED = "P"


@dataclass(frozen=True, slots=True)
class Probability:
    """A margin or conditional of the observed distribution, or of one that `Where` defines."""

    of: tuple[str, ...]
    given: tuple[str, ...] = ()
    distribution: str = OBSERVED


@dataclass(frozen=True, slots=True)
class Policy:
    """P*(node): the positive distribution, free to choose, that a truncation gives a node."""

    node: str


@dataclass(frozen=True, slots=True)
class Sum:
    over: tuple[str, ...]
    body: "Expression"


@dataclass(frozen=True, slots=True)
class Product:
    """With no factors, the number 1."""

    factors: tuple["Expression", ...]


@dataclass(frozen=True, slots=True)
class Ratio:
    numerator: "Expression"
    denominator: "Expression"


@dataclass(frozen=True, slots=True)
class Definition:
    """`term = body`: a new distribution of `term.of`, for each value of `term.given`."""

    term: Probability
    body: "Expression"


@dataclass(frozen=True, slots=True)
class Where:
    """An expression with named distributions. Each definition may use those before it."""

    body: "Expression"
    definitions: tuple[Definition, ...]


Expression = Probability | Policy | Sum | Product | Ratio | Where


def free_variables(expression: Expression) -> frozenset[str]:
    """The variables that an expression mentions and does not sum over."""
    match expression:
        case Probability(of, given):
            return frozenset((*of, *given))
        case Policy(node):
            return frozenset((node,))
        case Sum(over, body):
            return free_variables(body).difference(over)
        case Product(factors):
            return frozenset().union(*map(free_variables, factors))
        case Ratio(numerator, denominator):
            return free_variables(numerator) | free_variables(denominator)
        case Where(body):
            return free_variables(body)


def probabilities(expression: Expression) -> Iterator[Probability]:
    """Each probability term of an expression, outside its definitions."""
    match expression:
        case Probability():
            yield expression
        case Sum(_, body) | Where(body):
            yield from probabilities(body)
        case Product(factors):
            for factor in factors:
                yield from probabilities(factor)
        case Ratio(numerator, denominator):
            yield from probabilities(numerator)
            yield from probabilities(denominator)


def substituted(expression: Expression, spelling: Mapping[Probability, Expression]) -> Expression:
    """The expression with some terms, outside any `Where`, spelt another way."""
    match expression:
        case Probability():
            return spelling.get(expression, expression)
        case Sum(over, body):
            return Sum(over, substituted(body, spelling))
        case Product(factors):
            return Product(tuple(substituted(factor, spelling) for factor in factors))
        case Ratio(above, below):
            return Ratio(substituted(above, spelling), substituted(below, spelling))
    return expression


def to_json(expression: Expression) -> dict[str, Any]:
    match expression:
        case Probability(of, given, name):
            return {"op": "probability", "distribution": name, "of": [*of], "given": [*given]}
        case Policy(node):
            return {"op": "policy", "node": node}
        case Sum(over, body):
            return {"op": "sum", "over": [*over], "body": to_json(body)}
        case Product(factors):
            return {"op": "product", "factors": [to_json(factor) for factor in factors]}
        case Ratio(above, below):
            return {"op": "ratio", "numerator": to_json(above), "denominator": to_json(below)}
        case Where(body, definitions):
            named = [{"term": to_json(d.term), "body": to_json(d.body)} for d in definitions]
            return {"op": "where", "body": to_json(body), "definitions": named}
