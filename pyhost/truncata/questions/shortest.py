"""The witness with the fewest truncations, and then the smallest conditioning set."""

from contextlib import suppress
from typing import NamedTuple

from truncata.derivation.steps import Trial
from truncata.errors import LimitError
from truncata.formats.facts import graph_facts
from truncata.graph import Edge, Graph
from truncata.pace import Pace
from truncata.questions.constraints import find_gaps, non_adjacent, trial_of
from truncata.questions.findings import edge_fact
from truncata.questions.inputs import ancestors_of
from truncata.results import EdgeResult, Verdict
from truncata.solver import Session, encoding_files
from truncata.witness import Witness

# A limit on conflicts, unlike one on time, gives the same answer on every machine.
OPTIMISE = ("--models=0", "--opt-strategy=usc", "--solve-limit=200000")


class Shortest(NamedTuple):
    trial: Trial
    witness: Witness
    optimal: bool


def cost(witness: Witness) -> tuple[int, int]:
    """Truncations, then conditioning variables. A truncated node is free to condition on."""
    truncated = {step.node for step in witness.truncations}
    return len(truncated), len(set(witness.given) - truncated)


def shortest_for_edge(graph: Graph, result: EdgeResult, trial: Trial, pace: Pace) -> Shortest:
    """Improve on an audit's witness. For an indirect edge, every pair that tests it competes."""
    assert result.witness is not None
    if result.verdict != Verdict.INDIRECT:
        return shortest_for_trial(graph, result.edge, trial, result.witness, pace)
    best = Shortest(trial, result.witness, optimal=cost(result.witness) == (0, 0))
    if best.optimal:
        return best
    try:
        rivals = _rivals(graph, result.edge, pace)
    except LimitError:
        return best
    winner = min((best, *rivals), key=lambda rival: cost(rival.witness))
    return winner._replace(optimal=all(rival.optimal for rival in rivals))


def _rivals(graph: Graph, edge: Edge, pace: Pace) -> list[Shortest]:
    without = graph.without_edge(edge)
    before, after = find_gaps(graph, pace), find_gaps(without, pace)
    lost = before.dense - after.dense
    lost |= set(non_adjacent(without.induced((edge.source, edge.target)), [1])) - after.dense
    rivals = []
    for pair in sorted(lost - after.dormant.keys() or lost):
        trial = trial_of(without, pair)
        witness = trial.lean_witness(after.dormant.get(pair))
        arrow = Edge.directed(*witness.independent)
        rivals.append(shortest_for_trial(without.with_edge(arrow), arrow, trial, witness, pace))
    return rivals


def shortest_for_trial(
    graph: Graph, edge: Edge, trial: Trial, known: Witness, pace: Pace
) -> Shortest:
    """Search `graph`, which holds `edge`, for a witness that beats a `known` lean one."""
    if cost(known) <= (0, 1):
        return Shortest(trial, known, optimal=True)
    part = graph.induced(ancestors_of(graph, (edge.source, edge.target)))
    facts = graph_facts(part) + edge_fact("tested", part, edge) + f"step(1..{cost(known)[0]})."
    best, optimal = None, False
    with suppress(LimitError):
        session = Session(encoding_files("shortest"), facts, OPTIMISE, pace)
        for best in session.answers():  # noqa: B007
            pass
        optimal = session.exhausted
    if best is None:
        return Shortest(trial, known, optimal=False)
    truncated, conditioned = (
        trial.numbering.numbered(part.numbering.named(node for (node,) in best[role]))
        for role in ("truncated", "conditioned")
    )
    # An answer short of the optimum may still hold needless nodes.
    found = (
        trial.witness(truncated, conditioned)
        if optimal
        else trial.witness(trial.necessary(truncated))
    )
    return Shortest(trial, min(known, found, key=cost), optimal)
