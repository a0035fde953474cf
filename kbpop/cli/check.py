import typer

import kbpop
from kbpop.cli import options
from kbpop.cli.terminal import complain, counted


def check(kb: options.Kb = options.DEFAULT_KB) -> None:
    """Test the graph's invariants; exit with 1 on a breach.

    Example: kbpop check --kb bolt://localhost:7687
    """
    with kbpop.KnowledgeBase(kb) as base:
        breaches = base.check()
    for breach in breaches:
        complain(
            f"{breach.description}: {counted(len(breach.ids), 'node')}, such as {breach.ids[0]}."
        )
    if breaches:
        complain(
            "The graph is not sound. `kbpop cluster` remakes hoppers; else reset and ingest again."
        )
        raise typer.Exit(1)
    print("The graph is sound.")
