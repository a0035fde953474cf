"""One open Ladybug database."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from decimal import Decimal
from pathlib import Path
from typing import Any

import ladybug

from kbpop.graph.store import Result

VERSION = ladybug.__version__
FILE_SUFFIXES = (
    *("", ".wal", ".wal.checkpoint", ".shadow", ".tmp"),
    *(".checkpoint.intent.lock", ".checkpoint.apply.lock"),
)

_BUFFER_POOL = 1 << 30
_CHECKPOINT_THRESHOLD = 64 << 20
_INTERNAL_KEYS = ("_ID", "_LABEL", "_SRC", "_DST")


class LadybugGraph:
    """Every method raises RuntimeError, as the library does."""

    def __init__(self, path: Path, *, read_only: bool) -> None:
        self.read_only = read_only
        self._database = ladybug.Database(
            path,
            read_only=read_only,
            buffer_pool_size=_BUFFER_POOL,
            checkpoint_threshold=_CHECKPOINT_THRESHOLD,
        )
        self._connection = ladybug.Connection(self._database)

    def run(self, cypher: str, parameters: Mapping[str, object]) -> Result:
        answer = self._connection.execute(cypher, dict(parameters))
        assert isinstance(answer, ladybug.QueryResult)
        with answer:
            columns = answer.get_column_names()
            return Result(
                columns, [dict(zip(columns, map(_plain, row), strict=True)) for row in answer]
            )

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.run("BEGIN TRANSACTION", {})
        try:
            yield
        except BaseException:
            # A failed statement has rolled back already.
            with suppress(RuntimeError):
                self.run("ROLLBACK", {})
            raise
        self.run("COMMIT", {})

    def close(self) -> None:
        self._connection.close()
        self._database.close()


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    if isinstance(value, list):
        return [_plain(each) for each in value]
    if not isinstance(value, dict):
        return str(value)
    if "_NODES" in value:
        return {"nodes": _plain(value["_NODES"]), "relationships": _plain(value["_RELS"])}
    if "_LABEL" in value:
        # As on Neo4j, where a property with no value is absent.
        value = {
            k: each for k, each in value.items() if each is not None and k not in _INTERNAL_KEYS
        }
    return {key: _plain(each) for key, each in value.items()}
