"""A change as the statements that make it, which are the same on both stores."""

import json
from base64 import b64encode
from collections.abc import Iterator
from typing import Any

from kbpop.document import Document, content_id
from kbpop.graph.statements import statement
from kbpop.graph.store import SCHEMA_VERSION, Change, Row
from kbpop.hoppers.modules import MODULES
from kbpop.summary import Summary, entity_mention_id, filler_type

_ROWS_PER_STATEMENT = 10_000

# In order: a deletion follows edges that a later one removes, and an edge needs its nodes.
_DELETE_MENTIONS = (
    "delete_entities",
    "delete_entity_mentions",
    "delete_event_mentions",
    "delete_documents",
)
_ORDER = (
    "delete_hoppers",
    "delete_compatible",
    *_DELETE_MENTIONS,
    "set_document_preset",
    *(
        f"create_{node}"
        for node in ("document", "event_mention", "entity_mention", "entity", "hopper")
    ),
    *(f"create_{edge}" for edge in ("in_document", "argument", "refers_to")),
    *(f"create_{edge}" for edge in ("compatible", "in_hopper", "participant")),
)

_Rows = dict[str, list[Any]]


def document_key(document_id: str) -> str:
    """Ids are the user's and of any length, which an index would not take."""
    return content_id("document", document_id)


def fingerprint(document: Document, extractor: str) -> str:
    """Differs exactly when a document must be extracted again."""
    metadata = (document.date, document.title, document.url, document.file_name)
    return content_id(extractor, metadata, document.text)


def statements(change: Change, stored: list[str]) -> Iterator[tuple[str, Row]]:
    """Statements with their parameters. `stored` has the ids in `change.add` to clear first."""
    rows: _Rows = {name: [] for name in _ORDER}
    removed = [document_key(each) for each in (*change.delete, *stored)]
    rows["delete_compatible"] = [document_key(each.id) for each in change.recluster]
    rows["delete_hoppers"] = removed + rows["delete_compatible"]
    rows |= dict.fromkeys(_DELETE_MENTIONS, removed)
    for document in change.add:
        summary = Summary(document)
        _add_mentions(rows, summary)
        _add_hoppers(rows, summary)
    for document in change.recluster:
        rows["set_document_preset"].append(
            {"key": document_key(document.id), "preset": document.preset}
        )
        _add_hoppers(rows, Summary(document))

    yield statement("claim"), {"schema_version": SCHEMA_VERSION}
    if change.preset:
        yield statement("set_preset"), {"preset": change.preset}
    for name, all_rows in rows.items():
        for start in range(0, len(all_rows), _ROWS_PER_STATEMENT):
            yield statement(name), {"rows": all_rows[start : start + _ROWS_PER_STATEMENT]}


def _add_mentions(rows: _Rows, summary: Summary) -> None:
    document, key = summary.document, document_key(summary.document.id)
    rows["create_document"].append(
        {
            "key": key,
            "id": document.id,
            "title": document.title,
            "date": document.date,
            "url": document.url,
            "file_name": document.file_name,
            "text": document.text,
            "extractor": document.extractor,
            "preset": document.preset,
            "fingerprint": fingerprint(document, document.extractor),
            "pair_weights": json.dumps(document.pair_weights),
        }
    )
    for source, mention in summary.mentions.items():
        rows["create_event_mention"].append(
            {
                "id": source,
                "type": mention.type,
                "realis": mention.realis,
                "realis_detail": mention.realis_detail,
                "trigger": mention.text,
                "sentence": document.sentence(mention),
                "confidence": mention.confidence,
                "start_offset": mention.start,
                "end_offset": mention.end,
                "sentence_start": mention.sentence_start,
                "vector": b64encode(mention.vector).decode(),
            }
        )
        rows["create_in_document"].append({"source": source, "target": key})
        rows["create_argument"] += [
            {
                "source": source,
                "target": entity_mention_id(document, argument),
                "role": argument.role,
                "confidence": argument.confidence,
            }
            for argument in mention.arguments
        ]
    for entity in summary.entities:
        rows["create_entity"].append(
            {"id": entity.id, "name": entity.name, "type": entity.type, "named": entity.named}
        )
        for source, argument in entity.mentions.items():
            rows["create_entity_mention"].append(
                {
                    "id": source,
                    "text": argument.text,
                    "type": filler_type(argument),
                    "canonical": argument.canonical,
                    "named": argument.named,
                    "start_offset": argument.start,
                    "end_offset": argument.end,
                }
            )
            rows["create_refers_to"].append({"source": source, "target": entity.id})


def _add_hoppers(rows: _Rows, summary: Summary) -> None:
    ids = list(summary.mentions)
    rows["create_compatible"] += [
        {"source": ids[edge.first], "target": ids[edge.second], "score": edge.score}
        | {f"{module}_verdict": edge.verdicts.get(module) for module in MODULES}
        for edge in summary.document.compatibilities
    ]
    for hopper in summary.hoppers:
        rows["create_hopper"].append(
            {
                "id": hopper.id,
                "type": hopper.type,
                "realis": hopper.realis,
                "realis_detail": hopper.realis_detail,
                "earliest": hopper.earliest,
                "latest": hopper.latest,
                "confidence": hopper.confidence,
            }
        )
        rows["create_in_hopper"] += [
            {"source": each, "target": hopper.id} for each in hopper.mentions
        ]
        rows["create_participant"] += [
            {
                "source": hopper.id,
                "target": each.entity.id,
                "role": each.role,
                "realis": each.realis,
                "confidence": each.argument.confidence,
            }
            for each in hopper.participants
        ]
