"""The predicates that a claim may use. docs/verify.md explains each."""

from typing import NamedTuple


class Word(NamedTuple):
    module: str  # the file in encodings/search/words/ that defines it
    sorts: tuple[str, ...] = ()
    inputs: tuple[str, ...] = ()  # the sets that it speaks of, which the claim defines
    of_tested: bool = False  # whether it speaks of the tested edge

    @property
    def on_demand(self) -> bool:
        """Whether it is worked out for the whole graph only if the claim asks."""
        return self.module in ("macs", "criterion", "verdicts", "indirect")


KINDS = ("directed", "bidirected")
NODE, PAIR, EDGE = ("node",), ("node", "node"), ("edge",)
QUERY = ("intervened", "conditioned")

WORDS = {
    "node": Word("basics", NODE),
    "directed": Word("basics", PAIR),
    "bidirected": Word("basics", PAIR),
    "adjacent": Word("basics", PAIR),
    "edge": Word("basics", EDGE),
    "tested": Word("tested", EDGE, of_tested=True),
    "ancestor": Word("ancestry", PAIR),
    "c_component": Word("components", PAIR),
    "macs": Word("macs", PAIR),
    "closure": Word("closure", NODE, ("chosen",)),
    "densely_connected": Word("dense", PAIR),
    "densely_connected_without": Word("dense", PAIR, of_tested=True),
    "separated": Word("separation", PAIR, QUERY),
    "separated_without": Word("separation", PAIR, QUERY, of_tested=True),
    "effect_identified": Word("effect", (), ("outcome", *QUERY)),
    "sets_test_edge": Word("theorem3", (), QUERY, of_tested=True),
    "identified": Word("criterion", EDGE),
    "separable": Word("criterion", EDGE),
    "ordinary": Word("verdicts", EDGE),
    "dormant": Word("verdicts", EDGE),
    "indirect": Word("indirect", EDGE),
    "untestable": Word("indirect", EDGE),
    "truncations": Word("truncations", ("number",), of_tested=True),
    "replacement": Word("replacement", EDGE, of_tested=True),
    "identified_instead": Word("replacement", EDGE, of_tested=True),
    "has_parameter": Word("parameters", (), ("chosen",)),
    "has_parameter_without": Word("parameters", (), ("chosen",), of_tested=True),
}

INPUTS = ("chosen", "outcome", *QUERY)

REDUCTIONS = {
    "any_order": "the numbering of the nodes plays no part",
    "ancestors_only": "nodes that lead to neither end of the edge, nor to Z, play no part",
}
