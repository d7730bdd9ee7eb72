"""The formats by name, and how to tell which one a text is in."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import Any

from truncata.errors import InputError, did_you_mean
from truncata.formats.names import ARROW

# Each is a function in a module of this package, imported when it is first used.
READERS = {
    "dagitty": "dagitty.read",
    "dagitty-legacy": "dagitty_blocks.read",
    "dot": "dot.read",
    "gml": "gml.read",
    "graphml": "graphml.read",
    "tetrad": "tetrad.read",
    "causalfusion": "causalfusion.read",
    "bnlearn": "bnlearn.read",
    "csv": "edge_list.read",
    "csv-header": "edge_list.read_with_header",
    "csv-no-header": "edge_list.read_without_header",
    "amat.bnlearn": "matrix.read_rows_as_parents",
    "amat.cpdag": "matrix.read_columns_as_parents",
    "amat.pag": "matrix.read_marks",
    "json": "json_graph.read",
    "facts": "facts.read",
}
WRITERS = {
    "dagitty": "dagitty.write",
    "dot": "dot.write",
    "graphml": "graphml.write",
    "gml": "gml.write",
    "tetrad": "tetrad.write",
    "csv": "edge_list.write",
    "json": "json_graph.write",
}
# Extensions, and other names by which people know a format.
ALIASES = {
    "dag": "dagitty",
    "gv": "dot",
    "graphviz": "dot",
    "causal-learn": "tetrad",
    "tsv": "csv",
    "edgelist": "csv",
    "lp": "facts",
    "asp": "facts",
}

_PREAMBLE = r"(?:\s++|#.*+|//.*+|/\*(?s:.*?)\*/)*+"
# A format, a text that it must hold (a quick test that spares most patterns), and its opening.
OPENINGS = (
    ("dagitty", "{", rf"{_PREAMBLE}(?:dag|pdag|mag|pag)\b[^{{\n]*+\s*+\{{"),
    ("dot", "{", rf'{_PREAMBLE}(?:strict\s++)?digraph\b{_PREAMBLE}(?:\w++|".*?")?{_PREAMBLE}\{{'),
    ("json", "{", r'\s*+\{\s*+(?:"(?:[^"\\\n]|\\.)*+"\s*+:|\}\s*+\Z)'),
    ("graphml", "</", r"\s*+<(?:\?xml|!|graphml)"),
    (
        "gml",
        "[",
        rf'(?:{_PREAMBLE}\w++\s++(?:".*"|[\d.]++))*+{_PREAMBLE}graph\s*+\[{_PREAMBLE}\w++\s*+["\d[]',
    ),
    ("bnlearn", "[", r'\s*+(?:\[1\] ++)?"?\[[^]\n"]++\]\s*+(?:\[|"?\s*+\Z)'),
    ("facts", "%", r"\s*+%[\s*%]"),
    ("facts", "(", r"(?:\s++|[%#].*+)*+(?:node|directed|bidirected|latent|name)\s*+\(.*\)\s*+\."),
    ("tetrad", ":", r"(?:(?!graph nodes:).*+\n)*?[ \t]*+graph nodes:[ \t]*+\n"),
    ("causalfusion", "S>", r"(?:.*+\n){0,20}?[ \t]*+<nodes>[ \t]*+\n"),
)


def function(table: dict[str, str], name: str) -> Callable[[Any], Any]:
    module, _, attribute = table[canonical(table, name)].partition(".")
    found: Callable[[Any], Any] = getattr(import_module(f"{__package__}.{module}"), attribute)
    return found


def canonical(table: dict[str, str], name: str) -> str:
    known = by_name(table, name)
    if known is None:
        verb = "reads" if table is READERS else "writes"
        raise InputError(
            f"{name!r} is not a format that truncata {verb}.{did_you_mean(name, table)} "
            f"It {verb} {', '.join(table)}."
        )
    return known


def by_name(table: dict[str, str], name: str) -> str | None:
    """The format that a name or an extension stands for."""
    spelled = name.casefold().removeprefix(".")
    spelled = ALIASES.get(spelled, spelled)
    return spelled if spelled in table else None


def detect(text: str, extension: str = "") -> str:
    """Opening words outrank the extension, since `.txt` and `.dot` are put on anything."""
    for name, sign, opening in OPENINGS:
        if (sign in text or sign.lower() in text) and re.match(opening, text, re.IGNORECASE):
            return name
    if named := by_name(READERS, extension):
        return named
    return _detect_by_shape(text)


def _detect_by_shape(text: str) -> str:
    start = re.sub(r"(?m)^[ \t]*+#.*", "", text[:10_000]).strip()
    has_arrow = re.search(r"->|<-|--", start) or (not start.isascii() and re.search(ARROW, start))
    if not has_arrow and re.match(r"\S++[ \t]++[0-9EOAU]++[ \t]*+(?:@|\n(?s:.*?)\n\s*?\n)", start):
        return "dagitty-legacy"
    lines = start.split("\n")
    if has_arrow:  # only a table has a delimiter right beside an arrow, or a header above
        is_table = re.search(r'[,;|]"?(?:<?-+>|<-+)|[,;](?:bi)?directed\b', start) or re.search(
            r'(?im)^\W*(?:from|source|parent|cause)"?[,;\t|][^<>\n]*$', start
        )
    else:
        is_table = sum(bool(re.search(r"[^\s,;|] *+[,;\t|] *+[^\s,;|]", s)) for s in lines) > 1
        is_table = is_table and not re.search(r"\[|\{", lines[0])
    return "csv" if is_table else "dagitty"
