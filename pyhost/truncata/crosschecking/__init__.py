"""Asking another implementation many questions, and shrinking what it gets wrong."""

from truncata.crosschecking.results import Crosscheck, Finding
from truncata.crosschecking.run import crosscheck
from truncata.crosschecking.suite import crosscheck_cases

__all__ = ["Crosscheck", "Finding", "crosscheck", "crosscheck_cases"]
