"""Answers as terminal text and LaTeX."""
