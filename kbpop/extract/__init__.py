"""Extractors: each needs a document's text and date, and provides its mentions."""

from typing import Protocol

from kbpop.document import Document


class Extractor(Protocol):
    """Pickled to each worker process, so it should load heavy parts on first use."""

    @property
    def fingerprint(self) -> str:
        """Changes whenever the results might, so that a stored document is extracted again."""

    def extract(self, document: Document, *, given_mentions: bool = False) -> Document:
        """A copy of the document with its mentions.

        With `given_mentions`, these are the spans, types and realis that it came with.
        """
