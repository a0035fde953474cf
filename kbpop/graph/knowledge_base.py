"""The knowledge base: one interface to Neo4j and to the embedded store."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from kbpop.batching import batches
from kbpop.document import Document
from kbpop.errors import NotFoundError, QueryError, StoreError
from kbpop.export import DEFAULT_BASE, ExportFormat, export_documents
from kbpop.graph.checks import Breach, find_breaches
from kbpop.graph.ingest import Ingest, IngestReport
from kbpop.graph.read_only import check_read_only
from kbpop.graph.reading import load_documents, stored_fingerprints
from kbpop.graph.statements import named_queries, statement
from kbpop.graph.store import (
    BATCH_CHARACTERS,
    BATCH_DOCUMENTS,
    Change,
    Result,
    Store,
    deletions,
    transactions,
)
from kbpop.hoppers.assign import assign_hoppers
from kbpop.hoppers.presets import DEFAULT_PRESET, Preset, find_preset
from kbpop.pipeline import Pipeline
from kbpop.readers import ErrorHandler, read_documents

_MAX_READ_SCALE = 5


@dataclass(frozen=True)
class Stats:
    documents: int
    mentions: int
    arguments: int
    compatible_edges: int
    hoppers: int
    entities: int
    preset: str


class KnowledgeBase:
    """A graph of events. Close it, or use it in a `with` block; keep each to one thread.

    Args:
        location: A folder for the embedded store, or a Neo4j URI such as `bolt://localhost:7687`.
        username: For Neo4j; by default NEO4J_USERNAME, or else `neo4j`.
        password: For Neo4j; by default NEO4J_PASSWORD.
        database: For Neo4j; by default NEO4J_DATABASE, or else the user's home database.
    """

    def __init__(
        self,
        location: str | Path,
        *,
        username: str | None = None,
        password: str | None = None,
        database: str | None = None,
    ) -> None:
        self._store: Store
        if not str(location).strip():
            raise StoreError("The knowledge base's location is empty. Give a folder or a URI.")
        if "://" in str(location):
            from kbpop.graph.neo4j_store import Neo4jStore

            self._store = Neo4jStore(str(location).strip(), username, password, database)
        elif re.match(r"(bolt|neo4j)(\+\w+)?:|[^/\\]+:\d+$", str(location), re.IGNORECASE):
            raise StoreError("The location looks like a server. Write it as bolt://HOST:PORT.")
        else:
            from kbpop.graph.embedded_store import EmbeddedStore

            self._store = EmbeddedStore(Path(location).expanduser())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Release the connection, or the folder's lock."""
        self._store.close()

    def ingest(
        self,
        documents: Iterable[Document] | str | Path,
        *,
        model: str | Path | None = None,
        preset: str | None = None,
        workers: int | None = None,
        on_error: ErrorHandler | None = None,
        on_progress: Callable[[int], None] = lambda count: None,
    ) -> IngestReport:
        """Extract documents and store each, whole or not at all.

        A stored document is left as it is unless its text, metadata or model has changed.

        Args:
            documents: Documents, or a path for `read_documents`.
            model: A folder made by `kbpop train`; by default the shipped model.
            preset: Becomes the knowledge base's preset, and stored documents are reclustered.
            workers: The number of processes; by default one a core.
            on_error: Called for each document that must be left out. Without it, the first raises
                InputError.
            on_progress: Called with the number of documents dealt with since the last call.
        """
        if isinstance(documents, str | Path):
            documents = read_documents(documents, on_error=on_error)
        pipeline = Pipeline(model, preset=preset or DEFAULT_PRESET)
        with self._store.writing():
            pipeline.preset = find_preset(preset or self._preset())
            self._recluster(pipeline.preset, unlike_preset=pipeline.preset.name)
            return Ingest(self._store, pipeline, on_error, on_progress).run(documents, workers)

    def cluster(self, preset: str | None = None) -> Stats:
        """Remake every hopper from the stored mentions. Later ingests keep to the same preset."""
        current = self._preset()
        chosen = find_preset(preset or current)
        with self._store.writing():
            self._recluster(chosen)
        return self.stats()

    def query(
        self, query: str, parameters: Mapping[str, object] | None = None, *, write: bool = False
    ) -> Result:
        """Run Cypher, or a named query. It may change the graph only on Neo4j, with `write`."""
        if named := named_queries().get(query):
            return self._store.read(named.cypher, named.bind(parameters or {}))
        if re.fullmatch(r"[\w-]*", query):
            raise QueryError(f"There is no query named {query!r}. See `kbpop query --list`.")
        if not write:
            check_read_only(query, parameters or {})
        return self._store.query(query, parameters or {}, write=write)

    def document(self, document: str | Path) -> Document:
        """A stored document, by its id, or by its text file's path or unique name."""
        try:
            ids = self._find([document])
        except NotFoundError:
            namesakes = self._store.read(statement("find_file"), {"name": str(document)}).rows
            if len(namesakes) != 1:
                raise
            ids = [namesakes[0]["id"]]
        return load_documents(self._store, ids)[0]

    def documents(self, ids: Iterable[str] | None = None) -> Iterator[Document]:
        """The stored documents, or those among `ids`, in order of id and read a batch at a time."""
        id_batches = self._id_batches(among=None if ids is None else set(ids))
        return (document for batch in id_batches for document in load_documents(self._store, batch))

    def export(
        self, output: str | Path, format: ExportFormat | None = None, *, base: str = DEFAULT_BASE
    ) -> None:
        """Write every hopper and entity, with evidence, to a file, or to standard output for `-`.

        `format` and `base` are as for `export_documents`.
        """
        export_documents(self.documents(), output, format, base=base)

    def stats(self) -> Stats:
        """How much is stored."""
        counts = {
            row["name"]: row["total"] for row in self._store.read(statement("count"), {}).rows
        }
        return Stats(**counts, preset=self._preset())

    def check(self) -> list[Breach]:
        """The invariants that the graph breaks; none if it is sound."""
        return find_breaches(self._store, self._id_batches())

    def delete(self, documents: str | Path | Iterable[str | Path]) -> int:
        """Remove documents, by id or path, with all that came from them. Returns how many.

        If one is not stored, NotFoundError is raised and none is removed.
        """
        ids = self._find([documents] if isinstance(documents, str | Path) else documents)
        with self._store.writing():
            for change in deletions(ids):
                self._store.apply(change)
        return len(ids)

    def reset(self) -> None:
        """Remove every document and setting. Other data in the database or folder stays."""
        self._store.reset()

    def _preset(self) -> str:
        settings = self._store.read(statement("read_settings"), {}).rows
        return str((settings and settings[0]["preset"]) or DEFAULT_PRESET)

    def _recluster(self, preset: Preset, unlike_preset: str = "") -> None:
        self._store.apply(Change(preset=preset.name))
        for ids in self._id_batches(unlike_preset):
            documents = load_documents(self._store, ids)
            for document in documents:
                assign_hoppers(document, preset)
            for batch in transactions(documents):
                self._store.apply(Change(recluster=batch))

    def _id_batches(
        self, unlike_preset: str = "", among: set[str] | None = None
    ) -> list[list[str]]:
        rows = self._store.read(statement("list_documents"), {"unlike_preset": unlike_preset}).rows
        sizes = {
            row["id"]: row["characters"] for row in rows if among is None or row["id"] in among
        }
        # Ladybug scans whole tables for each batch, so a large store is read in larger ones.
        scale = min(1 + len(sizes) // (10 * BATCH_DOCUMENTS), _MAX_READ_SCALE)
        limits = (scale * BATCH_DOCUMENTS, scale * BATCH_CHARACTERS)
        return list(batches(sorted(sizes), *limits, sizes.__getitem__))

    def _find(self, documents: Iterable[str | Path]) -> list[str]:
        options = {name: _possible_ids(name) for name in map(str, documents)}
        stored = stored_fingerprints(
            self._store, {key for keys in options.values() for key in keys}
        )
        ids = []
        for name, keys in options.items():
            if not (found := [key for key in keys if key in stored]):
                raise NotFoundError(f"No document {name!r} is stored. See `kbpop query documents`.")
            ids.append(found[0])
        return list(dict.fromkeys(ids))


def _possible_ids(name: str) -> list[str]:
    return [name] if "\0" in name else [name, os.path.realpath(name)]
