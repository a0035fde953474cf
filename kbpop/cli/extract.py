import json
from typing import Annotated, Literal

import typer

import kbpop
from kbpop.cli import options
from kbpop.cli.terminal import InputProblems


def extract(
    paths: options.Paths,
    format: Annotated[
        Literal["text", "jsonl"], typer.Option(help="A readable view, or the document format.")
    ] = "text",
    given_mentions: Annotated[
        bool,
        typer.Option(
            "--given-mentions",
            help="Take the span, type and realis of each of the input's `events`; "
            "add arguments and hoppers.",
        ),
    ] = False,
    date: options.Date = None,
    model: options.Model = None,
    preset: Annotated[str, typer.Option(metavar="NAME", help=options.PRESET_HELP)] = "default",
    workers: options.Workers = None,
    kb: options.UnusedKb = None,
) -> None:
    """Print the events of documents, with no store.

    Example: kbpop extract examples/news --format jsonl
    """
    from kbpop.cli.views import print_events

    problems, count = InputProblems(), 0
    documents = kbpop.read_documents(
        paths,
        date=date,
        annotations="mentions" if given_mentions else "none",
        on_error=problems.on_error,
        on_skip=problems.on_skip,
    )
    pipeline = kbpop.Pipeline(model, preset=preset, given_mentions=given_mentions)
    for document in pipeline.pipe(documents, workers=workers):
        count += 1
        if format == "jsonl":
            print(json.dumps(kbpop.to_record(document)))
        else:
            print_events(document)
    problems.finish(count)
