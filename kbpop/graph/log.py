"""The embedded store's durable record of documents and settings, from which its graph is built."""

import sqlite3
import zlib
from collections.abc import Iterator
from pathlib import Path

import msgspec

from kbpop.batching import batches
from kbpop.document import Document
from kbpop.graph.store import SCHEMA_VERSION, Change, check_version
from kbpop.resources import SCHEMA

_REPLAY_BYTES = 1 << 20


class Log:
    """Holds the latest state of each document, at a position that grows with every change."""

    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(path, check_same_thread=False)
        try:
            (version,) = self._database.execute("PRAGMA user_version").fetchone()
            check_version(version, str(path.parent))
            if not version:
                tables = (SCHEMA / "log.sql").read_text(encoding="utf-8")
                self._database.executescript(
                    f"BEGIN IMMEDIATE; {tables} PRAGMA user_version = {SCHEMA_VERSION}; COMMIT;"
                )
        except BaseException:
            self.close()
            raise

    @property
    def position(self) -> int:
        return int(self.setting("position") or 0)

    def setting(self, name: str) -> str | None:
        row = self._database.execute(
            "SELECT value FROM settings WHERE name = ?", (name,)
        ).fetchone()
        return row[0] if row else None

    def set(self, name: str, value: str) -> None:
        with self._database:
            self._set(name, value)

    def stored(self, ids: list[str]) -> list[str]:
        """Those of the ids that have a document."""
        query = "SELECT 1 FROM documents WHERE id = ? AND body IS NOT NULL"
        return [each for each in ids if self._database.execute(query, (each,)).fetchone()]

    def position_after(self, change: Change) -> int:
        return self.position + len(change.add) + len(change.recluster) + len(change.delete) + 1

    def append(self, change: Change) -> None:
        entries: list[tuple[str, bytes | None]] = [(each, None) for each in change.delete]
        entries += [
            (document.id, zlib.compress(msgspec.json.encode(document), 1))
            for document in (*change.add, *change.recluster)
        ]
        with self._database:
            self._database.executemany(
                "INSERT OR REPLACE INTO documents VALUES (?, ?, ?)",
                [
                    (position, name, body)
                    for position, (name, body) in enumerate(entries, self.position + 1)
                ],
            )
            self._set("position", str(self.position_after(change)))
            if change.preset:
                self._set("preset", change.preset)

    def replay(self, after: int) -> Iterator[tuple[Change, int]]:
        """The changes since a position, each with the position at which it ends."""
        rows = self._database.execute(
            "SELECT position, id, body FROM documents WHERE position > ? ORDER BY position",
            (after,),
        )
        for batch in batches(rows, 1000, _REPLAY_BYTES, lambda row: len(row[2] or b"")):
            added = [
                msgspec.json.decode(zlib.decompress(body), type=Document)
                for *_, body in batch
                if body
            ]
            yield Change(added, [name for _, name, body in batch if not body]), batch[-1][0]
        yield Change(preset=self.setting("preset")), self.position

    def clear(self) -> None:
        with self._database:
            self._database.execute("DELETE FROM documents")
            self._database.execute("DELETE FROM settings")
        self._database.execute("VACUUM")

    def close(self) -> None:
        self._database.close()

    def _set(self, name: str, value: str) -> None:
        self._database.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))
