"""An identified distribution as a formula in P, by Tian and Pearl's factorization.

Under an intervention the distribution is a product with one kernel for each C-component, and
each kernel is a product with one conditional for each member.
"""

from collections.abc import Set

from truncata.derivation.algebra import Algebra, Factors
from truncata.derivation.ancestry import Adjacency, Ancestry, reach
from truncata.derivation.separator import spread
from truncata.expression import Expression, Probability
from truncata.numbering import Numbering


def effect_formula(
    numbering: Numbering, adjacency: Adjacency, outcome: Set[int], do: Set[int], given: Set[int]
) -> Expression:
    """P(outcome | do(do), given), which the solver must have found to be identified."""
    ancestry = Ancestry(adjacency, outcome | given, do)
    walls = do | given
    unconditioned = {node for start in outcome for node in spread(ancestry, start, walls)} - walls
    # The other kernels mention conditioned variables only, and cancel.
    heads = unconditioned.union(*map(ancestry.children, unconditioned))
    algebra = Algebra(numbering.names, numbering.number)
    factors: Factors = {}
    for head in sorted(heads):
        if head not in factors:
            factors |= _kernel(algebra, adjacency, ancestry.district(head))
    return algebra.finish(algebra.conditional(factors, outcome, unconditioned - outcome))


def _kernel(algebra: Algebra, adjacency: Adjacency, district: Set[int]) -> Factors:
    """The kernel of a C-component, narrowed down from the larger one that holds it in P."""
    enclosing = Ancestry(adjacency, district).district(min(district))
    factors = {node: _observed_factor(algebra, adjacency, node, enclosing) for node in enclosing}
    while factors.keys() != district:
        ancestors = reach(district, adjacency.parents, factors.keys())
        members = reach(district, adjacency.siblings, ancestors)
        if members == factors.keys():
            raise AssertionError("the solver and the host disagree on identification")
        summed = factors.keys() - ancestors
        factors = {
            node: algebra.name(node, algebra.conditional(factors, {node}, summed | later))
            for node in sorted(members)
            for later in [{other for other in ancestors if other > node}]
        }
    return factors


def _observed_factor(
    algebra: Algebra, adjacency: Adjacency, node: int, district: Set[int]
) -> Probability:
    """P(node | everything before it), less the variables that the graph makes irrelevant."""
    joined = reach([node], adjacency.siblings, {other for other in district if other < node})
    blanket = joined.union(*[adjacency.parents[member] for member in joined]) - {node}
    return Probability((algebra.names[node],), algebra.latest_first(blanket))
