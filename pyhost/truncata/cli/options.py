"""Arguments and options that several commands share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from truncata.formats import read

Command = Callable[..., None]

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
latex_option = click.option("--latex", is_flag=True, help="Print the result as a LaTeX document.")
time_limit_option = click.option(
    "--time-limit",
    type=click.FloatRange(min=0, min_open=True),
    metavar="SECONDS",
    help="Stop after this long, with what is decided so far and exit status 3.",
)


def graph_argument(command: Command) -> Command:
    """Add GRAPH, --latent and --format, and hand the command the diagram as `graph`."""

    @click.argument("path", metavar="GRAPH")
    @click.option(
        "--latent", multiple=True, metavar="NAME", help="Treat this node as unmeasured. May repeat."
    )
    @click.option(
        "--format", "format_name", metavar="NAME", help="The format of GRAPH, if not evident."
    )
    @wraps(command)
    def with_graph(
        path: str, latent: tuple[str, ...], format_name: str | None, **options: Any
    ) -> None:
        command(graph=read(path, format=format_name).with_latents(latent), **options)

    return with_graph
