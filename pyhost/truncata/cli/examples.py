"""truncata examples: which are the smallest graphs with a property?"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from truncata.cli.output import print_json, progress_bar
from truncata.cli.searching import (
    method_lines,
    reductions_option,
    search_options,
    show_lines,
    specimen_lines,
)
from truncata.render.plain import counted

if TYPE_CHECKING:
    from truncata.search import Examples


@click.command("examples")
@click.argument("path", metavar="PROPERTY")
@click.option("--nodes", type=int, required=True, metavar="N", help="The largest size to search.")
@reductions_option
@search_options
def command(path: str, nodes: int, as_json: bool, **options: Any) -> None:
    """List the smallest graphs with a property, up to isomorphism.

    PROPERTY is a .lp file with a rule such as `example(Edge) :- dormant(Edge).`, or a .py file that
    defines example(graph). Smallest means the fewest nodes, and then the fewest edges.
    """
    from truncata.search import examples

    with progress_bar() as progress:
        result = examples(path, nodes, progress=progress, **options)
    if as_json:
        print_json(result.to_dict())
    else:
        show_lines(_lines(result))
    raise SystemExit(3 if result.stopped else 0)


def _lines(result: "Examples") -> Iterator[str]:
    size = counted(result.nodes, "node")
    if result.examples:
        edges = counted(len(result.examples[0].graph.edges), "edge")
        found = counted(len(result), "example" if result.stopped else "smallest example")
        yield f"{found}, up to isomorphism, with {size} and {edges}."
    else:
        yield f"No graph of up to {size} has the property."
    if result.stopped:
        yield f"The search did NOT finish. {result.stopped}"
    yield from method_lines(result)
    for example in result:
        yield from specimen_lines(example)
