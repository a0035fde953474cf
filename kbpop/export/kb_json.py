"""KB entities as JSON, under schema/kb.schema.json."""

import shutil
import tempfile
from collections.abc import Iterable
from typing import IO, Any

import msgspec

from kbpop.document import Argument, Mention
from kbpop.export.sources import public_id
from kbpop.ontology import PLACE_ROLE
from kbpop.summary import Entity, Hopper, Summary


class _Array:
    """The items of a JSON array, one a line."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._separator = file, b"\n"

    def extend(self, records: Iterable[dict[str, Any]]) -> None:
        for record in records:
            self._file.write(self._separator + msgspec.json.encode(record))
            self._separator = b",\n"


def write(summaries: Iterable[Summary], file: IO[bytes]) -> None:
    file.write(b'{"version": 1, "hoppers": [')
    with tempfile.TemporaryFile() as spool:
        hoppers, entities = _Array(file), _Array(spool)
        for summary in summaries:
            hoppers.extend(_hopper(hopper, summary) for hopper in summary.hoppers)
            entities.extend(_entity(entity, summary) for entity in summary.entities)
        file.write(b'\n], "entities": [')
        spool.seek(0)
        shutil.copyfileobj(spool, file)
    file.write(b"\n]}\n")


def _hopper(hopper: Hopper, summary: Summary) -> dict[str, Any]:
    by_role: dict[str, list[dict[str, Any]]] = {}
    for each in hopper.participants:
        by_role.setdefault(each.role, []).append(
            {
                "entity": each.entity.id,
                "name": each.entity.name,
                "type": each.entity.type,
                "realis": each.realis,
                "confidence": each.argument.confidence,
            }
        )
    return {
        "id": hopper.id,
        "type": hopper.type,
        "realis": hopper.realis,
        "realis_detail": hopper.realis_detail,
        "confidence": hopper.confidence,
        "time": {"earliest": hopper.earliest, "latest": hopper.latest} if hopper.earliest else None,
        "place": [
            each["name"] for each in by_role.get(PLACE_ROLE, []) if each["realis"] == hopper.realis
        ],
        "participants": by_role,
        "evidence": [_evidence(key, mention, summary) for key, mention in hopper.mentions.items()],
    }


def _evidence(key: str, mention: Mention, summary: Summary) -> dict[str, Any]:
    document = summary.document
    return {
        "id": key,
        "document": public_id(document),
        "title": document.title,
        "date": document.date,
        "url": document.url,
        **_span(mention),
        "sentence": document.sentence(mention),
        "realis": mention.realis,
        "realis_detail": mention.realis_detail,
        "confidence": mention.confidence,
        "arguments": [
            {"role": each.role, "entity": summary.entity_of(each).id, **_span(each)}
            for each in mention.arguments
        ],
    }


def _entity(entity: Entity, summary: Summary) -> dict[str, Any]:
    document = public_id(summary.document)
    return {
        "id": entity.id,
        "name": entity.name,
        "type": entity.type,
        "named": entity.named,
        "evidence": [
            {"id": key, "document": document, **_span(each)}
            for key, each in entity.mentions.items()
        ],
    }


def _span(span: Mention | Argument) -> dict[str, Any]:
    return {"text": span.text, "start": span.start, "end": span.end}
