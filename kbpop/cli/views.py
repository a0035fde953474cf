"""Extracted documents as people read them."""

from collections.abc import Iterator
from itertools import groupby

import typer

from kbpop.cli.terminal import one_line, printable
from kbpop.document import ACTUAL, Document
from kbpop.summary import Hopper, Summary


def print_events(document: Document) -> None:
    """Each event, with its participants and the words that tell of it."""
    typer.echo("\n".join([_heading(document), *_events(document), ""]))


def print_marked(document: Document) -> None:
    """The text with each trigger marked by the numbers of its events, and then those events."""
    parts, position = [], 0
    for (start, end), mentions in groupby(document.mentions, lambda each: (each.start, each.end)):
        mark = f"[{document.text[start:end]} {','.join(str(each.hopper) for each in mentions)}]"
        parts += [
            printable(document.text[position:start]),
            typer.style(printable(mark), fg="yellow"),
        ]
        position = end
    text = "".join([*parts, printable(document.text[position:])]).strip()
    typer.echo("\n".join([_heading(document), "", text, "", *_events(document)]))


def _heading(document: Document) -> str:
    parts = (document.file_name or document.id, document.date, document.title)
    return typer.style("  ".join(one_line(part) for part in parts if part), bold=True)


def _events(document: Document) -> Iterator[str]:
    if not document.mentions:
        yield "  no events"
    for hopper in Summary(document).hoppers:
        yield _event_line(hopper)
        for each in hopper.participants:
            doubt = "" if each.realis == hopper.realis else " (not stated as fact)"
            yield f"        {each.role}: {one_line(each.entity.name)}{doubt}"


def _event_line(hopper: Hopper) -> str:
    mentions = list(hopper.mentions.values())
    realis = hopper.realis + (f" ({hopper.realis_detail})" if hopper.realis_detail else "")
    triggers = ", ".join(f'"{one_line(mention.text)}"' for mention in mentions)
    return "  ".join(
        (
            f"  {mentions[0].hopper:<4}{typer.style(hopper.type, fg='cyan')}",
            typer.style(realis, fg="green" if hopper.realis == ACTUAL else "yellow"),
            triggers,
        )
    )
