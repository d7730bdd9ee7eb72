"""What does each missing edge imply?"""

from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from truncata.derivation.steps import Closure, Trial
from truncata.errors import InputError, LimitError
from truncata.formats import GraphLike, as_graph
from truncata.formats.facts import graph_facts
from truncata.graph import Graph, Pair
from truncata.pace import Pace, Progress
from truncata.projection import project
from truncata.questions.findings import closures_in
from truncata.results import Constraints, PairResult, Verdict
from truncata.solver import solve

MOST_NODES = 2_000  # two million pairs


class Gaps(NamedTuple):
    """The non-adjacent pairs that no conditioning set separates, each in alphabetical order."""

    dormant: dict[Pair, Closure]
    dense: set[Pair]


def constraints(
    graph: GraphLike,
    verma_only: bool = False,
    *,
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> Constraints:
    """For each non-adjacent pair: an ordinary independence, a Verma constraint, or none.

    After `time_limit` seconds, the pairs that are left are marked `undecided`.
    """
    graph = project(as_graph(graph))
    if len(graph.nodes) > MOST_NODES and not verma_only:
        raise InputError(
            f"The graph has more than {MOST_NODES:,} nodes, the limit for a list of all pairs. "
            "Ask for the Verma constraints alone, with --verma."
        )
    pace = Pace(time_limit, progress)
    gaps = find_gaps(graph, pace)
    pairs = sorted(gaps.dormant) if verma_only else list(non_adjacent(graph))
    results = []
    try:
        for pair in pace.each("Writing witnesses", pairs):
            if pair in gaps.dense:
                results.append(PairResult(pair, Verdict.NONE))
            else:
                closure = gaps.dormant.get(pair)
                verdict = Verdict.DORMANT if closure else Verdict.ORDINARY
                results.append(
                    PairResult(pair, verdict, trial_of(graph, pair).lean_witness(closure))
                )
    except LimitError:
        results += [PairResult(pair, Verdict.UNDECIDED) for pair in pairs[len(results) :]]
    return Constraints(graph, tuple(results), verma_only)


def find_gaps(graph: Graph, pace: Pace) -> Gaps:
    answer = solve("constraints", graph_facts(graph), pace)
    closures, names = closures_in(answer), graph.numbering.names

    def named(a: int, b: int) -> Pair:
        return min(names[a], names[b]), max(names[a], names[b])

    dormant = {named(a, b): closures["pair", a, b] for a, b in answer["dormant"]}
    return Gaps(dormant, {named(a, b) for a, b in answer["dense"]})


def non_adjacent(graph: Graph) -> Iterable[Pair]:
    adjacent = {*graph.bidirected, *graph.directed, *[(b, a) for a, b in graph.directed]}
    return (pair for pair in combinations(graph.nodes, 2) if pair not in adjacent)


def trial_of(graph: Graph, pair: Pair) -> Trial:
    """A pair is tested as an arrow between them would be, pointing so that no cycle forms."""
    a, b = sorted(graph.numbering.numbered(pair))
    return Trial(graph.numbering, ("directed", a, b))
