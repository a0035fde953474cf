"""The invariants of a stored graph."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from kbpop.document import REALIS_CLASSES, Argument, Document, Mention
from kbpop.graph import statements
from kbpop.graph.reading import load_documents, rows_about
from kbpop.graph.store import Store
from kbpop.ontology import standard_ontology
from kbpop.summary import Summary, mention_id


@dataclass(frozen=True)
class Breach:
    """An invariant, and the ids of the nodes that break it."""

    description: str
    ids: list[str]


def find_breaches(store: Store, id_batches: Iterable[list[str]]) -> list[Breach]:
    found = {
        check.description: [row["id"] for row in store.read(check.cypher, {}).rows]
        for check in statements.checks()
    }
    for ids in id_batches:
        documents = load_documents(store, ids)
        for description, node in chain(
            *map(_mention_breaches, documents), _hopper_breaches(store, documents)
        ):
            found.setdefault(description, []).append(node)
    return [Breach(description, sorted(set(ids))) for description, ids in found.items() if ids]


def _mention_breaches(document: Document) -> Iterator[tuple[str, str]]:
    ontology = standard_ontology()
    for mention in document.mentions:
        node = mention_id(document, mention)
        spans: list[Mention | Argument] = [mention, *mention.arguments]
        if any(document.text[span.start : span.end] != span.text for span in spans):
            yield "A mention has a span that does not slice back to its text", node
        if (mention.realis, mention.realis_detail) not in REALIS_CLASSES:
            yield "A mention has an unknown realis", node
        roles = ontology.subtypes.get(mention.type)
        if roles is None or not all(
            each.role in roles and (each.entity_type or "") in (ontology.roles[each.role] or [""])
            for each in mention.arguments
        ):
            yield "A mention has a subtype, role or filler that the ontology does not allow", node


def _hopper_breaches(store: Store, documents: list[Document]) -> Iterator[tuple[str, str]]:
    rows = rows_about(store, "read_hoppers", (document.id for document in documents))
    stored = {tuple(row.values()) for row in rows}
    expected = set()
    for hopper in (hopper for document in documents for hopper in Summary(document).hoppers):
        merged = (hopper.type, hopper.realis, hopper.realis_detail, hopper.earliest, hopper.latest)
        fillers: list[tuple[str | None, str | None]]
        fillers = [(each.role, each.entity.id) for each in hopper.participants]
        expected |= {(hopper.id, *merged, *filler) for filler in fillers or [(None, None)]}
        subtypes = {mention.type for mention in hopper.mentions.values()}
        if not all(standard_ontology().subtypes_agree(hopper.type, each) for each in subtypes):
            yield "A hopper has mentions of conflicting subtypes", hopper.id
    for hopper_id, *_ in stored ^ expected:
        yield (
            "A hopper's id, realis, time or participants do not follow from its mentions",
            hopper_id,
        )
