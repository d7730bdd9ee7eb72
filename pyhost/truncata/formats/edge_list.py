"""Edge lists in CSV: one edge a row."""

import csv
import io
import re
from collections.abc import Iterable
from itertools import islice

from truncata.errors import InputError
from truncata.formats import matrix
from truncata.formats.draft import Draft, at_line, refuse_names
from truncata.formats.marks import KINDS, PLAIN_KINDS, edge_arrow, word
from truncata.formats.table import DELIMITERS, SAMPLE_ROWS, Row, find_layout, rows
from truncata.graph import Graph

# Earlier pairs win, since "source" and "effect" also head columns of citations and sizes.
HEADINGS = [
    pair.split("/")
    for pair in (
        "from/to parent/child cause/effect source/target src/dst source/destination source/dest "
        "src/dest src/tgt source/sink origin/destination tail/head start/end node1/node2 var1/var2 "
        "variable1/variable2 nodea/nodeb cause/outcome exposure/outcome predictor/outcome "
        "parents/children v/w name/to von/nach quelle/ziel ursache/wirkung"
    ).split()
]
# A spreadsheet would run or alter these cells, so they are written after an apostrophe.
GUARDED = re.compile(r"[-=+@'#\s]|.*\s\Z|NA\Z", re.DOTALL)
Columns = tuple[int, int]


def read(text: str) -> Graph:
    """Read a table whose layout is evident, or say which option settles it."""
    if found := find_header(text):
        delimiter, header, columns = found
        body = (row for row in rows(text, delimiter) if row.line > header.line)
        return _read_rows(body, columns, header.cells)
    if matrix.looks_like_one(text):
        raise InputError(matrix.AMBIGUOUS)
    first, *rest = _table(text)
    source, target = (first.cells[column].strip() for column in _first_columns(first))
    later = {cell.strip() for row in rest for cell in row.cells}
    if source in later or target in later:
        return read_without_header(text)
    raise at_line(
        first.line,
        f"Are {source!r} and {target!r} headings or an edge? Head the columns from and to, or pass "
        "--format csv-header or --format csv-no-header to read the first as the parent.",
    )


def read_with_header(text: str) -> Graph:
    header, *body = _table(text)
    columns = _named_columns(header) or _first_columns(header, next(iter(body), None))
    return _read_rows(body, columns, header.cells)


def read_without_header(text: str) -> Graph:
    body = _table(text)
    width = max(len(row.cells) for row in body)
    # With no heading to go by, a column gives the kinds if any of its cells is plainly one.
    columns = _first_columns(body[0])
    telling = {i for row in body for i, cell in enumerate(row.cells) if word(cell) in KINDS}
    header = ["kind" if i in telling else f"column {i + 1}" for i in range(width)]
    return _read_rows(body, columns, header)


def write(graph: Graph) -> str:
    """A row without a second name is a node: an isolated one, or a latent."""
    refuse_names(graph.nodes, "[\r\0]", "CSV")
    cells = {name: f"'{name}" if GUARDED.match(name) else name for name in graph.nodes}
    joined = set[str]().union(*graph.directed, *graph.bidirected)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["from", "to", "kind"])
    writer.writerows([cells[edge.source], cells[edge.target], edge.kind] for edge in graph.edges)
    for name in graph.nodes:
        if name in graph.latents or name not in joined:
            writer.writerow([cells[name], "", "latent" if name in graph.latents else "node"])
    return text.getvalue()


def find_header(text: str) -> tuple[str, Row, Columns] | None:
    """The first row with headings that we know, with its delimiter and the columns of the ends."""
    found = [
        (delimiter, row, columns)
        for delimiter in DELIMITERS
        for row in islice(rows(text[:100_000], delimiter, strict=False), SAMPLE_ROWS)
        if (columns := _named_columns(row)) and not row.cells[0].startswith("# ")
    ]
    if not found:
        return None
    delimiter, header, columns = min(found, key=lambda candidate: candidate[1].line)
    # In a list without headings, an edge such as exposure,outcome can look like a header.
    ends = {header.cells[column].strip() for column in columns}
    for row in islice(rows(text[:100_000], delimiter, strict=False), 100 * SAMPLE_ROWS):
        named = ends.intersection(map(str.strip, row.cells))
        if named and row.cells != header.cells and _heading(min(ends)) != "from":
            return None
    return delimiter, header, columns


def _heading(cell: str) -> str:
    letters = re.sub(r"[\W_]", "", cell.casefold())
    return re.sub(r"^node(?=from|to)|(?<=..)(?:node|variable|var|name|id)$", "", letters)


def _named_columns(row: Row) -> Columns | None:
    if len(row.cells) < 2:
        return None
    headings = [_heading(cell) for cell in row.cells]
    for source, target in HEADINGS:
        if source in headings and target in headings:
            return headings.index(source), headings.index(target)
    return None


def _table(text: str) -> list[Row]:
    """The rows from the first that has two cells; those above it are titles."""
    found = [r for r in rows(text, find_layout(text).delimiter) if not r.cells[0].startswith("#")]
    for index, row in enumerate(found):
        if sum(bool(cell.strip()) for cell in row.cells) > 1:
            return found[index:]
    raise InputError("There is no edge list here. One has two columns, headed from and to.")


def _first_columns(first: Row, second: Row | None = None) -> Columns:
    """The first two columns in use, skipping an arrow between them."""
    used = [index for index, cell in enumerate(first.cells) if cell.strip()]
    sample = (second or first).cells
    if len(used) > 2 and used[1] < len(sample) and word(sample[used[1]]) in PLAIN_KINDS:
        del used[1]
    return used[0], used[1]


def _read_rows(body: Iterable[Row], columns: Columns, header: list[str]) -> Graph:
    draft = Draft()
    others = [(i, heading) for i, heading in enumerate(header) if i not in columns]
    for line, cells in body:
        if cells == header or cells[0].startswith("# "):
            continue
        try:
            if any(map(str.strip, cells[len(header) :])):
                raise InputError(
                    "This row has more cells than the header. Is a name not in quotes?"
                )
            cells += [""] * (len(header) - len(cells))
            source, target = _name(cells[columns[0]]), _name(cells[columns[1]])
            attributes = _attributes(others, cells)
            if source and target:
                arrow = edge_arrow(source, target, attributes) if attributes else "->"
                draft.join(source, arrow, target)
            else:
                _add_lone_node(draft, source or target, attributes)
        except InputError as error:
            raise at_line(line, error) from None
    return draft.graph()


def _attributes(others: list[tuple[int, str]], cells: list[str]) -> dict[str, str]:
    attributes: dict[str, str] = {}
    for index, heading in others:
        if cells[index]:
            while heading in attributes:  # a repeated heading must not hide a column
                heading += " "
            attributes[heading] = cells[index]
    return attributes


def _add_lone_node(draft: Draft, name: str, attributes: dict[str, str]) -> None:
    said = set(map(word, attributes.values()))
    declared = not said.isdisjoint({"node", "latent"})
    if not name or not (declared or (said.isdisjoint(KINDS) and len(name.split()) == 1)):
        raise InputError(
            "This row is not an edge, for it lacks a name. If it is a note, remove it; "
            'if it is a node without edges, write "node" in a column headed "kind".'
        )
    draft.add_node(name, attributes)


def _name(cell: str) -> str:
    if cell[:1] == "'" and GUARDED.match(cell, 1):
        return cell[1:]
    if (name := cell.strip()) == "NA":
        raise InputError("NA is R's missing value. Empty the cell, or write 'NA for a node.")
    return name
