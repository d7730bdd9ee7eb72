"""Formulas and derivations as terminal text."""

import re
import textwrap
from collections.abc import Iterable

from truncata.render.notation import Notation
from truncata.render.plain import printable
from truncata.render.prose import Section

WIDTH = 100


class Text(Notation):
    def name(self, text: str) -> str:
        plain = re.fullmatch(r"[\w.-]+", text)
        return text if plain else '"' + printable(text).replace('"', '\\"') + '"'

    def primed(self, variable: str, primes: int) -> str:
        return variable + "′" * primes

    def probability(self, distribution: str, of: list[str], given: list[str]) -> str:
        return f"{distribution}({_conditioned(', '.join(of), given)})" if of else distribution

    def action(self, values: list[str]) -> str:
        return f"do({', '.join(values)})"

    def sum(self, over: list[str], body: str) -> str:
        return f"Σ_{over[0] if len(over) == 1 else self.node_set(over)} {body}"

    def product(self, factors: list[str], has_ratio: bool) -> str:
        return (" · " if has_ratio else " ").join(factors)

    def ratio(self, above: str, below: str, simple: bool) -> str:
        return " / ".join((above, below) if simple else map(self.bracketed, (above, below)))

    def bracketed(self, body: str) -> str:
        return f"[{body}]"

    def equation(self, left: str, right: str) -> str:
        return f"{left} = {right}"

    def where(self, definition: str) -> str:
        return f"where {definition}"

    def label(self, letter: str, subscript: str | None) -> str:
        return f"{letter}_{subscript}" if subscript else letter

    def node_set(self, names: list[str]) -> str:
        return "{" + ", ".join(names) + "}"

    def independence(self, a: str, b: str, given: list[str]) -> str:
        return _conditioned(f"{a} ⊥ {b}", given)


def _conditioned(subject: str, given: list[str]) -> str:
    return f"{subject} | {', '.join(given)}" if given else subject


def as_text(sections: Iterable[Section], notation: Text) -> str:
    """Sentences are wrapped. Formulas are not, so that they can be copied."""
    blocks = []
    for section in sections:
        lines = [printable(section.title)]
        for sentence, formulas in section.paragraphs:
            lines += textwrap.wrap(
                printable(sentence),
                WIDTH,
                initial_indent="  ",
                subsequent_indent="  ",
                break_long_words=False,
                break_on_hyphens=False,
            )
            lines += [f"      {line}" for formula in formulas for line in notation.lines(formula)]
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)
