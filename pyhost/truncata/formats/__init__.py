"""Reading graphs from files, text and other libraries' objects, and writing them."""

import os
import re
from typing import Any, TypeAlias

from truncata.errors import InputError
from truncata.formats import dagitty
from truncata.formats.names import as_edge
from truncata.formats.text import decode, read_bytes
from truncata.graph import Graph

__all__ = ["GraphLike", "as_edge", "as_graph", "parse", "read", "write"]

# Any stands for the graphs of networkx, y0, ananke, pgmpy and pywhy-graphs.
GraphLike: TypeAlias = Graph | str | os.PathLike[str] | Any


def read(path: str | os.PathLike[str], format: str | None = None) -> Graph:
    return parse(decode(read_bytes(path)), format)


def parse(text: str, format: str | None = None) -> Graph:
    return dagitty.read(re.sub(r"\r\n?", "\n", text))


def write(graph: GraphLike, format: str = "dagitty") -> str:
    return dagitty.write(as_graph(graph))


def as_graph(source: GraphLike) -> Graph:
    if isinstance(source, Graph):
        return source
    if isinstance(source, str):
        return parse(source)
    if isinstance(source, os.PathLike):
        return read(source)
    raise InputError(f"Cannot make a graph of a {type(source).__name__}.")
