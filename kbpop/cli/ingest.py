import time
from typing import Annotated

import typer

import kbpop
from kbpop.cli import options
from kbpop.cli.terminal import InputProblems, counted, progress_bar


def ingest(
    paths: options.Paths,
    kb: options.Kb = options.DEFAULT_KB,
    date: options.Date = None,
    model: options.Model = None,
    preset: Annotated[
        str | None,
        typer.Option(metavar="NAME", help=f"{options.PRESET_HELP} It applies to the whole graph."),
    ] = None,
    workers: options.Workers = None,
    show: Annotated[bool, typer.Option("--show", help="Then print the documents' events.")] = False,
) -> None:
    """Extract documents into the knowledge base.

    A stored document is replaced if its text, metadata or model has changed.

    Example: kbpop ingest examples/news --kb bolt://localhost:7687
    """
    started, problems = time.monotonic(), InputProblems()
    documents = kbpop.read_documents(
        paths, date=date, on_error=problems.on_error, on_skip=problems.on_skip
    )

    def ids() -> list[str]:
        return [each.id for each in kbpop.read_documents(paths, on_error=lambda error: None)]

    with kbpop.KnowledgeBase(kb) as base:
        with progress_bar("Ingesting", lambda: len(ids())) as advance:
            report = base.ingest(
                documents,
                model=model,
                preset=preset,
                workers=workers,
                on_error=problems.on_error,
                on_progress=advance,
            )
        if show:
            from kbpop.cli.views import print_events

            for document in base.documents(ids()):
                print_events(document)
    left_out = f", {problems.errors:,} left out" if problems.errors else ""
    print(
        f"{counted(report.added, 'document')} added, {report.replaced:,} replaced, "
        f"{report.unchanged:,} unchanged{left_out}: {counted(report.mentions, 'new mention')} in "
        f"{counted(report.hoppers, 'hopper')}, {time.monotonic() - started:.1f} s"
    )
    problems.finish(report.added + report.replaced + report.unchanged)
