"""The one place that talks to clingo: programs in, answer sets out."""

from truncata.solver.answers import Answer, Term
from truncata.solver.programs import LP_ROOT, encoding_files
from truncata.solver.session import Overgrown, Session, solve

__all__ = ["LP_ROOT", "Answer", "Overgrown", "Session", "Term", "encoding_files", "solve"]
