"""Brings a store level with some documents, extracting only the new and the changed."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from kbpop.document import Document
from kbpop.errors import InputError
from kbpop.graph.reading import stored_fingerprints
from kbpop.graph.store import Change, Store, transactions
from kbpop.graph.writing import fingerprint
from kbpop.pipeline import Pipeline
from kbpop.readers import ErrorHandler
from kbpop.readers.records import checked


@dataclass
class IngestReport:
    """Documents by what became of them, and what was found in those that were extracted."""

    added: int = 0
    replaced: int = 0
    unchanged: int = 0
    mentions: int = 0
    hoppers: int = 0


class Ingest:
    def __init__(
        self,
        store: Store,
        pipeline: Pipeline,
        on_error: ErrorHandler | None,
        on_progress: Callable[[int], None],
    ) -> None:
        self._store, self._pipeline = store, pipeline
        self._on_error, self._on_progress = on_error, on_progress
        self._seen: dict[str, str] = {}
        self._report = IngestReport()

    def run(self, documents: Iterable[Document], workers: int | None) -> IngestReport:
        extracted = self._pipeline.pipe(self._to_extract(documents), workers=workers)
        for batch in transactions(map(self._counted, extracted)):
            self._store.apply(Change(add=batch))
        return self._report

    def _to_extract(self, documents: Iterable[Document]) -> Iterator[Document]:
        for batch in transactions(map(checked, documents)):
            stored = stored_fingerprints(self._store, {document.id for document in batch})
            for document in batch:
                if self._needs_extracting(document, stored.get(document.id)):
                    yield document
                else:
                    self._on_progress(1)

    def _needs_extracting(self, document: Document, stored: str | None) -> bool:
        current = fingerprint(document, self._pipeline.extractor.fingerprint)
        repeated = document.id in self._seen
        if self._seen.setdefault(document.id, current) != current:
            error = InputError(
                f"Two different documents have the id {document.id!r}; the second was left out. "
                "Give each its own id."
            )
            if not self._on_error:
                raise error
            self._on_error(error)
            return False
        if repeated or stored == current:
            self._report.unchanged += 1
            return False
        self._report.added += stored is None
        self._report.replaced += stored is not None
        return True

    def _counted(self, document: Document) -> Document:
        self._report.mentions += len(document.mentions)
        self._report.hoppers += len(document.hoppers())
        self._on_progress(1)
        return document
