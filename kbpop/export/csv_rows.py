"""A CSV row for each participant of each hopper."""

import codecs
import csv
from collections.abc import Iterable, Iterator
from typing import IO

from kbpop.document import Mention
from kbpop.export.sources import public_id
from kbpop.summary import Hopper, Summary

_COLUMNS = (
    "hopper type realis realis_detail earliest latest role name entity_type entity "
    "participant_realis confidence text start end trigger sentence document date url"
).split()


def as_text(value: object) -> object:
    """A cell that no spreadsheet will run as a formula."""
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{value}"
    return value


def write(summaries: Iterable[Summary], file: IO[bytes]) -> None:
    writer = csv.DictWriter(codecs.getwriter("utf-8")(file), _COLUMNS)
    writer.writeheader()
    for summary in summaries:
        for hopper in summary.hoppers:
            for row in _rows(hopper, summary):
                writer.writerow({column: as_text(value) for column, value in row.items()})


def _rows(hopper: Hopper, summary: Summary) -> Iterator[dict[str, object]]:
    document = summary.document

    def event(mention: Mention) -> dict[str, object]:
        return {
            "hopper": hopper.id,
            "type": hopper.type,
            "realis": hopper.realis,
            "realis_detail": hopper.realis_detail,
            "earliest": hopper.earliest,
            "latest": hopper.latest,
            "trigger": mention.text,
            "sentence": document.sentence(mention),
            "document": public_id(document),
            "date": document.date,
            "url": document.url,
        }

    if not hopper.participants:
        yield event(next(iter(hopper.mentions.values())))
    for each in hopper.participants:
        yield event(each.mention) | {
            "role": each.role,
            "name": each.entity.name,
            "entity_type": each.entity.type,
            "entity": each.entity.id,
            "participant_realis": each.realis,
            "confidence": each.argument.confidence,
            "text": each.argument.text,
            "start": each.argument.start,
            "end": each.argument.end,
        }
