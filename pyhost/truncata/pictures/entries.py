"""What the report says about each edge and each Verma constraint, when it is chosen."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from markupsafe import Markup

from truncata.data.results import EdgeTest
from truncata.data.text import _details as details
from truncata.graph import Edge, Graph
from truncata.pictures.frames import Finding, overview, strip
from truncata.pictures.layout import Layout, lay_out
from truncata.pictures.markup import macros
from truncata.pictures.mathml import MathML
from truncata.pictures.neighbourhood import OVERVIEW, Atlas, extent_sentence
from truncata.pictures.scene import keys_of, single
from truncata.render.latex import Latex
from truncata.render.notation import Formula, Independence
from truncata.render.prose import latents_sentence, witness_in_brief
from truncata.results import EdgeResult


class Entry(NamedTuple):
    """One row of a table."""

    id: str
    finding: Finding
    test: EdgeTest | None = None


class Typeset(NamedTuple):
    mathml: list[Markup]
    latex: str


class Writer:
    """Writes the entries of one graph, and collects the views of the diagram that they need.

    A small graph has one view. A large one has a view for each neighbourhood.
    """

    def __init__(self, graph: Graph, entries: list[Entry]) -> None:
        edges = {e.finding.edge: e for e in entries if isinstance(e.finding, EdgeResult)}
        self._graph = graph
        self._links: Mapping[Edge, str] = {edge: entry.id for edge, entry in edges.items()}
        self._verdicts = overview(graph, {k: e.finding.verdict.value for k, e in edges.items()})
        self._whole = lay_out(graph) if OVERVIEW.holds(graph) else None
        self._atlas = Atlas(graph, self._whole)
        self._mathml, self._latex = MathML(graph.nodes), Latex(graph.nodes)
        self._macros = macros("entry.html")
        self._view_of: dict[tuple[str, ...], int] = {}
        self.views: list[Markup] = []
        if self._whole:
            self._view(self._whole)

    def write(self, entry: Entry) -> dict[str, Any]:
        finding, witness = entry.finding, entry.finding.witness
        layout = self._atlas.layout_for(finding)
        frames = strip(layout.graph, finding)
        latents = isinstance(finding, EdgeResult) and finding.latents and latents_sentence(finding)
        html = self._macros.entry(
            finding,
            latents=latents,
            scenes=[single(layout, frame) for frame in frames],
            keys=keys_of(layout, frames),
            extent=extent_sentence(layout.graph, self._graph),
            claim=witness and Independence(witness.independent, witness.given),
            paragraphs=witness_in_brief("", witness).paragraphs if witness else (),
            typeset=self._typeset,
            test=entry.test,
            diagnostics=list(details(entry.test)) if entry.test and witness else (),
        )
        return {"view": self._view(self._whole or layout), "html": html}

    def _view(self, layout: Layout) -> int:
        nodes = layout.graph.nodes
        if nodes not in self._view_of:
            self._view_of[nodes] = len(self.views)
            extent = extent_sentence(layout.graph, self._graph)
            self.views.append(
                self._macros.view(single(layout, self._verdicts), self._links, extent)
            )
        return self._view_of[nodes]

    def _typeset(self, formula: Formula) -> Typeset:
        first, *others = self._latex.lines(formula)
        rows = r" \\ ".join([first, *others])
        latex = rf"\begin{{gathered}} {rows} \end{{gathered}}" if others else first
        return Typeset(self._mathml.typeset(formula), latex)
