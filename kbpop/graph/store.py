"""What the KnowledgeBase needs of a store, and the changes that it hands to one."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any, Protocol

from kbpop.batching import batches
from kbpop.document import Document
from kbpop.errors import StoreError

SCHEMA_VERSION = 1
# The size of one transaction.
BATCH_DOCUMENTS, BATCH_CHARACTERS = 500, 400_000

Row = dict[str, Any]


@dataclass(frozen=True)
class Result:
    """A query's answer, in plain values that are the same from both stores."""

    columns: list[str]
    rows: list[Row]


@dataclass
class Change:
    """What one transaction does."""

    add: list[Document] = field(default_factory=list)
    """Each takes the place of any stored document with its id."""
    delete: list[str] = field(default_factory=list)
    recluster: list[Document] = field(default_factory=list)
    """Stored documents whose hoppers and COMPATIBLE edges alone have changed."""
    preset: str | None = None


class Store(Protocol):
    def read(self, cypher: str, parameters: Mapping[str, object]) -> Result:
        """Run one of kbpop's own reading statements."""

    def query(self, cypher: str, parameters: Mapping[str, object], *, write: bool) -> Result:
        """Run a user's Cypher, which the database itself stops from writing unless `write`."""

    def writing(self) -> AbstractContextManager[None]:
        """Make the store if there is none, and ready it for `apply`."""

    def apply(self, change: Change) -> None:
        """All of the change or none of it."""

    def reset(self) -> None:
        """Remove all that kbpop has stored."""

    def close(self) -> None: ...


def transactions(documents: Iterable[Document]) -> Iterator[list[Document]]:
    return batches(documents, BATCH_DOCUMENTS, BATCH_CHARACTERS, lambda each: len(each.text))


def deletions(ids: list[str]) -> Iterator[Change]:
    for start in range(0, len(ids), BATCH_DOCUMENTS):
        yield Change(delete=ids[start : start + BATCH_DOCUMENTS])


def check_version(version: int, location: str) -> None:
    if version > SCHEMA_VERSION:
        raise StoreError(
            f"The knowledge base at {location} has schema version {version}, "
            f"and this kbpop knows only {SCHEMA_VERSION}. Upgrade kbpop."
        )
