"""Which edges of a causal diagram with hidden variables can data test, and how?

>>> import truncata
>>> result = truncata.audit("X -> W -> Z -> Y; W <-> Y; X -> Y")
>>> [str(item.edge) for item in result if item.verdict == "dormant"]
['X -> Y']
"""

from importlib import import_module
from typing import Any

# Each name is imported on first use, so that a command pays only for what it runs.
_HOMES = {
    "errors": ("InputError", "LimitError", "MissingExtraError", "TruncataError"),
    "graph": ("Edge", "Graph"),
    "projection": ("project",),
    "results": ("Audit", "Constraints", "EdgeResult", "Identification", "PairResult", "Verdict"),
    "explanation": ("Explanation",),
    "witness": ("Marginalize", "Truncate", "Witness"),
    "formats": ("parse", "read", "write", "to_networkx"),
    "questions.audit": ("audit", "audit_many"),
    "questions.constraints": ("constraints",),
    "questions.explain": ("explain",),
    "questions.identify": ("identify",),
    "questions.separated": ("separated",),
    "questions.sets": ("separating_sets",),
    "questions.structure": ("structure",),
    "checker": ("check",),
    "exact": ("evaluate",),
    "search": ("census", "examples", "verify"),
    "crosschecking": ("crosscheck",),
    "data": ("prune", "test_edges", "test_missing"),
    "pictures": ("draw", "report"),
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}
__all__ = sorted(_HOME_OF)


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOME_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
