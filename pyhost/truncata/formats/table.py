"""Finding the table in a CSV file: its delimiter, and its header below any title rows."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from truncata.formats.draft import at_line

# Ties go to the earlier one, since commas also turn up inside numbers and names.
DELIMITERS = "\t;,|"
SAMPLE_ROWS = 100
SAMPLE_CHARACTERS = 1_000_000


class Row(NamedTuple):
    line: int  # where the row starts, counted from 1
    cells: list[str]


class Layout(NamedTuple):
    delimiter: str
    lines_above_header: int


def rows(text: str, delimiter: str, strict: bool = True) -> Iterator[Row]:
    """The rows that hold anything. Spaces after a delimiter are dropped; others are kept."""
    lines = io.StringIO(text, newline="").readlines()
    split = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    reader, line = split(lines), 1
    try:
        for cells in reader:
            if strict and reader.line_num > line:  # a stray quote would swallow the rows after it
                list(split(lines[line - 1 : reader.line_num], strict=True))
            if "".join(cells).strip():
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise at_line(line, f"The quotes in this row do not match up ({error}).") from None


def find_layout(text: str) -> Layout:
    """The delimiter that splits most rows alike, and the first row that names every column.

    The header may leave the first column unnamed, as R and pandas do for row names.
    """
    start = text[:SAMPLE_CHARACTERS]
    samples = {d: list(islice(rows(start, d, strict=False), SAMPLE_ROWS)) for d in DELIMITERS}
    agreement = {d: _rows_alike(sample) for d, sample in samples.items()}
    delimiter = max(DELIMITERS, key=agreement.__getitem__) if any(agreement.values()) else ","
    sample = [row for row in samples[delimiter] if not row.cells[0].startswith(("#", "sep="))]
    if not sample:
        return Layout(delimiter, 0)
    widest = max(map(_filled, sample))
    header = next(row for row in sample if _filled(row) >= max(widest - 1, min(widest, 2)))
    # A header may itself begin with #, as numpy writes it or as the name of a column of counts.
    above = [row for row in samples[delimiter] if row.line < header.line][-1:]
    if above and _filled(above[0]) == widest > 1 and _has_number(header):
        header = above[0]
    return Layout(delimiter, header.line - 1)


def _rows_alike(sample: list[Row]) -> int:
    widths = Counter(len(row.cells) for row in sample if len(row.cells) > 1)
    return max(widths.values(), default=0)


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)


def _has_number(row: Row) -> bool:
    return any(cell.strip(" -").replace(".", "").isdigit() for cell in row.cells)
