"""From a verdict to its witness and formula. Nothing here decides a verdict.

clingo says that an edge is testable and which closure shows it. This package puts the
truncations in order, drops what is not needed, and does the algebra.
"""
