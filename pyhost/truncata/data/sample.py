"""Columns as arrays, and the complete rows that one test works on."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

MOST_EXPANDED_ROWS = 20_000_000


class Unsupported(Exception):
    """These data cannot support this test. The message says why."""


@dataclass(frozen=True)
class Column:
    """Numbers, or for a discrete column each row's position in `levels`."""

    values: Array
    levels: tuple[str | float, ...] | None = None
    missing: Array | None = None  # a mask, if any value is missing

    def take(self, rows: Array) -> "Column":
        """The given rows, none of which may be missing, with only the levels that they hold."""
        values = self.values[rows]
        if self.levels is None:
            return Column(values)
        held = np.bincount(values, minlength=len(self.levels)) > 0
        levels = tuple(level for level, kept in zip(self.levels, held, strict=True) if kept)
        return Column(values if held.all() else (held.cumsum() - 1)[values], levels)

    def as_discrete(self) -> "Column":
        if self.levels is not None:
            return self
        levels, codes = np.unique(self.values, return_inverse=True)
        return replace(self, values=codes, levels=tuple(levels.tolist()))

    def labels(self) -> list[str]:
        return [level if isinstance(level, str) else f"{level:.12g}" for level in self.levels or ()]


@dataclass(frozen=True)
class Sample:
    """Named columns of one length. Row i stands for `counts[i]` units, or for one."""

    columns: dict[str, Column]
    counts: Array | None = None

    def __getitem__(self, name: str) -> Column:
        return self.columns[name]

    @property
    def length(self) -> int:
        return next((len(column.values) for column in self.columns.values()), 0)

    @property
    def rows(self) -> int:
        return self.length if self.counts is None else int(self.counts.sum())

    def complete(self, names: Iterable[str]) -> "Sample":
        """These columns, in the rows where none of them is missing."""
        chosen = Sample({name: self[name] for name in names}, self.counts)
        gaps = [column.missing for column in chosen.columns.values() if column.missing is not None]
        if not gaps:
            return chosen
        kept = np.flatnonzero(~np.logical_or.reduce(gaps))
        return Sample(chosen._taken(kept), None if self.counts is None else self.counts[kept])

    def expanded(self) -> "Sample":
        """One row for each unit."""
        if self.counts is None:
            return self
        if self.rows > MOST_EXPANDED_ROWS:
            raise Unsupported(f"Only the score test takes counts of over {MOST_EXPANDED_ROWS:,}.")
        return Sample(self._taken(np.repeat(np.arange(self.length), self.counts)))

    def _taken(self, rows: Array) -> dict[str, Column]:
        return {name: column.take(rows) for name, column in self.columns.items()}
