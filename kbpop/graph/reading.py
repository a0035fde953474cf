"""Documents rebuilt from the stored graph alone."""

import json
from base64 import b64decode
from collections.abc import Iterable
from operator import itemgetter

from kbpop.document import Argument, Compatibility, Document, Mention
from kbpop.graph.statements import statement
from kbpop.graph.store import Row, Store
from kbpop.graph.writing import document_key
from kbpop.hoppers.modules import MODULES
from kbpop.ontology import standard_ontology


def rows_about(store: Store, name: str, ids: Iterable[str]) -> list[Row]:
    """The rows of a statement that takes documents."""
    keys = [document_key(each) for each in ids]
    return store.read(statement(name), {"rows": keys}).rows if keys else []


def stored_fingerprints(store: Store, ids: Iterable[str]) -> dict[str, str]:
    return {row["id"]: row["fingerprint"] for row in rows_about(store, "read_fingerprints", ids)}


def load_documents(store: Store, ids: list[str]) -> list[Document]:
    """Those of the documents that are stored, in the order given."""
    documents = {
        row["id"]: Document(**row | {"pair_weights": json.loads(row["pair_weights"])})
        for row in rows_about(store, "read_documents", ids)
    }
    places: dict[str, tuple[Document, int]] = {}
    hopper_names: dict[str, dict[str, str]] = {each: {} for each in documents}
    by_position = itemgetter("start_offset", "end_offset", "type")
    for row in sorted(rows_about(store, "read_mentions", documents), key=by_position):
        document, names = documents[row["document"]], hopper_names[row["document"]]
        places[row["id"]] = document, len(document.mentions)
        document.mentions.append(_mention(row))
        name = names.setdefault(row["hopper"] or row["id"], f"h{len(names) + 1}")
        document.mentions[-1].hopper = name
    # On a server, another writer may replace a document between two of these reads.
    for row in sorted(rows_about(store, "read_arguments", documents), key=by_position):
        if row["mention"] in places:
            document, place = places[row["mention"]]
            document.mentions[place].arguments.append(_argument(row))
    for row in rows_about(store, "read_compatible", documents):
        if row["source"] in places and row["target"] in places:
            (document, first), (_, second) = places[row["source"]], places[row["target"]]
            verdicts = {module: row["edge"].get(f"{module}_verdict") for module in MODULES}
            document.compatibilities.append(
                Compatibility(first, second, row["edge"]["score"], verdicts)
            )
    for document in documents.values():
        document.compatibilities.sort(key=lambda edge: (edge.second, -edge.score, -edge.first))
    return [documents[each] for each in ids if each in documents]


def _mention(row: Row) -> Mention:
    return Mention(
        start=row["start_offset"],
        end=row["end_offset"],
        text=row["trigger"],
        type=row["type"],
        realis=row["realis"],
        realis_detail=row["realis_detail"],
        confidence=row["confidence"],
        sentence_start=row["sentence_start"],
        sentence_end=row["sentence_start"] + len(row["sentence"]),
        vector=b64decode(row["vector"]),
    )


def _argument(row: Row) -> Argument:
    return Argument(
        role=row["role"],
        start=row["start_offset"],
        end=row["end_offset"],
        text=row["text"],
        entity_type=row["type"] if row["type"] in standard_ontology().entity_types else None,
        canonical=row["canonical"],
        confidence=row["confidence"],
        named=row["named"],
    )
