from typing import Annotated

import typer

import kbpop
from kbpop.cli import options
from kbpop.export import DEFAULT_BASE, ExportFormat


def export(
    kb: options.Kb = options.DEFAULT_KB,
    format: Annotated[
        ExportFormat | None,
        typer.Option(help="By default the one that the file's extension names, or else turtle."),
    ] = None,
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE", help="- is standard output.")
    ] = "-",
    base: Annotated[
        str, typer.Option("--base", "--base-iri", metavar="IRI", help="Opens each node's IRI.")
    ] = DEFAULT_BASE,
) -> None:
    """Write hoppers and entities, with their evidence, as RDF, JSON or CSV.

    Example: kbpop export --format turtle --base https://example.org/kb/ -o events.ttl
    """
    with kbpop.KnowledgeBase(kb) as knowledge_base:
        knowledge_base.export(output, format, base=base)
