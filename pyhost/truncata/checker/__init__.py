"""A judge of saved results that shares no reasoning with the solver.

`check` goes through a whole result. The plain judges that it rests on are public too.
"""

from truncata.checker.diagram import Diagram
from truncata.checker.effects import identifiable
from truncata.checker.examiner import check
from truncata.checker.replay import replay, replay_indirect, replay_missing
from truncata.checker.report import Check, Finding, Flaw
from truncata.checker.saved import read_expression, read_witness
from truncata.checker.verdicts import edge_verdicts, pair_verdict, paper_verdict, telling_pairs

__all__ = [
    "Check",
    "Diagram",
    "Finding",
    "Flaw",
    "check",
    "edge_verdicts",
    "identifiable",
    "pair_verdict",
    "paper_verdict",
    "read_expression",
    "read_witness",
    "replay",
    "replay_indirect",
    "replay_missing",
    "telling_pairs",
]
