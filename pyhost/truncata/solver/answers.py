"""An answer set as plain Python values."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from clingo import Symbol

Term = Any
"""A number, a constant as text, or a compound term as a tuple: `head(3)` is `("head", 3)`."""

Answer = defaultdict[str, list[tuple[Term, ...]]]
"""For each shown predicate, the arguments of its atoms."""

_NAME = re.compile(r"([a-z]\w*)(\(?)")


def read_answer(symbols: Iterable[Symbol]) -> Answer:
    """Read atoms built from numbers, constants and named compound terms.

    Going through text is several times faster than a call into clingo for each argument.
    """
    text = _NAME.sub(_quote, ",".join(map(str, symbols))).replace(")", "]")
    answer: Answer = defaultdict(list)
    for atom in json.loads(f"[{text}]"):
        if isinstance(atom, str):
            answer[atom].append(())
        else:
            answer[atom[0]].append(_frozen(atom[1:]))
    return answer


def _quote(name: re.Match[str]) -> str:
    return f'["{name[1]}",' if name[2] else f'"{name[1]}"'


def _frozen(terms: list[Any]) -> tuple[Term, ...]:
    return tuple([_frozen(term) if type(term) is list else term for term in terms])
