"""A document as a record of the document format."""

from typing import Any

from kbpop.document import Argument, Document, Mention


def to_record(document: Document) -> dict[str, Any]:
    """What `kbpop extract --format jsonl` prints, and `kbpop train` reads."""
    return {
        "id": document.id,
        "title": document.title,
        "date": document.date,
        "url": document.url,
        "text": document.text,
        "events": [_event(mention) for mention in document.mentions],
    }


def _event(mention: Mention) -> dict[str, Any]:
    return {
        "start": mention.start,
        "end": mention.end,
        "text": mention.text,
        "type": mention.type,
        "realis": mention.realis,
        "realis_detail": mention.realis_detail,
        "confidence": mention.confidence,
        "hopper": mention.hopper,
        "arguments": [_argument(argument) for argument in mention.arguments],
    }


def _argument(argument: Argument) -> dict[str, Any]:
    return {
        "role": argument.role,
        "start": argument.start,
        "end": argument.end,
        "text": argument.text,
        "entity_type": argument.entity_type,
        "canonical": argument.canonical,
        "confidence": argument.confidence,
    }
