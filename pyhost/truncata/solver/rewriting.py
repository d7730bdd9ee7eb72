"""A user's rule, as the text that runs beside our definitions."""

import re
from collections.abc import Callable
from itertools import count

from clingo import ast
from clingo.ast import AST

from truncata.solver.rules import Rule, refuse

AtomText = Callable[[str, str, bool], str]
"""From an atom's name, its "(arguments)" and whether it is the head, to what takes its place."""


def rewritten(rule: Rule, atom_text: AtomText) -> str:
    """The rule with its atoms replaced, and with a variable for each term bidirected(A, B).

    The nearest body or condition gains arc(Variable, A, B), so both orders give one value.
    """
    rewriter = _Rewriter(rule.line, atom_text)
    head = rewriter(rule.tree.head, not rule.is_choice)
    body = rewriter.visit_sequence(rule.tree.body, False)
    return str(rule.tree.update(head=head, body=[*body, *rewriter.arcs]))


class _Rewriter(ast.Transformer):
    def __init__(self, line: int, atom_text: AtomText) -> None:
        self._line, self._atom_text, self._numbers = line, atom_text, count()
        self.arcs: list[AST] = []

    def visit_SymbolicAtom(self, atom: AST, is_head: bool) -> AST:
        symbol = atom.symbol.update(**self.visit_children(atom.symbol, False))
        text = self._atom_text(symbol.name, str(symbol).removeprefix(symbol.name), is_head)
        return atom.update(symbol=symbol.update(name=text, arguments=[]))

    def visit_Function(self, term: AST, is_head: bool) -> AST:
        if (term.name, len(term.arguments)) != ("bidirected", 2):
            return term.update(**self.visit_children(term, is_head))
        variable = ast.Variable(term.location, f"Arc'{next(self._numbers)}")
        atom = ast.SymbolicAtom(term.update(name="arc", arguments=[variable, *term.arguments]))
        self.arcs.append(ast.Literal(term.location, ast.Sign.NoSign, atom))
        return variable

    def visit_Literal(self, literal: AST, is_head: bool) -> AST:
        if literal.sign != ast.Sign.NoSign and literal.atom.ast_type == ast.ASTType.SymbolicAtom:
            self._forbid_open_ends(literal, "under `not`")
        return literal.update(**self.visit_children(literal, is_head))

    def visit_ConditionalLiteral(self, element: AST, is_head: bool) -> AST:
        self._forbid_open_ends(element.literal, "before a colon")
        return self.visit_BodyAggregateElement(element, is_head)

    def visit_BodyAggregateElement(self, element: AST, is_head: bool) -> AST:
        outer, self.arcs = self.arcs, []
        element = element.update(**self.visit_children(element, is_head))
        inner, self.arcs = self.arcs, outer
        return element.update(condition=[*element.condition, *inner])

    def _forbid_open_ends(self, literal: AST, where: str) -> None:
        """Moved out to arc/3, "for no value" would turn into "not for some value"."""
        if re.search(r"[(,]bidirected\((_,|[^()]*,_\))", str(literal)):
            refuse(
                self._line,
                f"{where}, _ cannot be an end of a bidirected edge. "
                "Define a predicate of your own for that part.",
            )
