"""A knowledge base in a folder: a SQLite log, the truth, and a Ladybug graph built from it."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import filelock

from kbpop.document import content_id
from kbpop.errors import QueryError, StoreError
from kbpop.graph import ladybug_graph, writing
from kbpop.graph.ladybug_graph import LadybugGraph
from kbpop.graph.log import Log
from kbpop.graph.read_only import WRITE_REFUSAL
from kbpop.graph.statements import schema_statements, statement
from kbpop.graph.store import Change, Result

LOG, GRAPH, LOCK = "kbpop.sqlite", "kbpop.graph", "kbpop.lock"

_WAIT_SECONDS = 10
# Another writer may come and go between a repair and the reopening.
_OPEN_ATTEMPTS = 3
# The log's "graph" setting is one of these and the layout or, once closed, the layout and size.
_OPEN, _RECOVERING = "open", "recovering"


class EmbeddedStore:
    """Holds a shared lock from the first read until closed, and a sole one while writing."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.absolute()
        self._layout = content_id(ladybug_graph.VERSION, schema_statements("embedded"))
        self._held = ExitStack()
        self._log: Log
        self._graph: LadybugGraph | None = None

    def read(self, cypher: str, parameters: Mapping[str, object]) -> Result:
        with self._explained():
            graph = self._graph or self._open_for_reading()
        try:
            return graph.run(cypher, parameters)
        except (RuntimeError, IndexError) as error:
            raise self._query_error(str(error)) from None

    def query(self, cypher: str, parameters: Mapping[str, object], *, write: bool) -> Result:
        if write:
            raise QueryError(
                "Cypher cannot write to an embedded store, whose graph is rebuilt from its log. "
                "Leave out --write, or use Neo4j."
            )
        if self._graph and not self._graph.read_only:
            raise QueryError("The knowledge base is being written. Query it once that has ended.")
        return self.read(cypher, parameters)

    @contextmanager
    def writing(self) -> Iterator[None]:
        self.close()
        try:
            with self._explained():
                self._folder.mkdir(parents=True, exist_ok=True)
                if (self._folder / GRAPH).exists():
                    self._require_log()
                self._open_log(sole=True)
                self._recover()
            try:
                yield
            finally:
                with self._explained():
                    self._close_graph()
                    self._log.set("graph", self._closed_state())
        finally:
            self.close()

    def apply(self, change: Change) -> None:
        assert self._graph
        stored = self._log.stored([document.id for document in change.add])
        # The graph goes first but commits last: the log never takes what the graph would refuse.
        with self._explained(), self._graph.transaction():
            self._run(change, stored, self._log.position_after(change))
            self._log.append(change)

    def reset(self) -> None:
        self.close()
        self._require_log()
        try:
            with self._explained():
                self._open_log(sole=True)
                self._log.clear()
                self._remove_graph()
        finally:
            self.close()

    def close(self) -> None:
        self._close_graph()
        self._held.close()

    def _require_log(self) -> None:
        if (self._folder / LOG).is_file() and (self._folder / LOG).stat().st_size:
            return
        if (self._folder / GRAPH).exists():
            raise StoreError(
                f"{self._folder} has a graph but has lost its log, {LOG}. "
                f"Restore that from a backup, or delete {GRAPH} to start again."
            )
        raise StoreError(
            f"There is no knowledge base in {self._folder}. "
            "Make one with `kbpop ingest`, or name another with --kb."
        )

    def _open_log(self, *, sole: bool) -> None:
        lock = filelock.ReadWriteLock(self._folder / LOCK, _WAIT_SECONDS, is_singleton=False)
        self._held.callback(lock.close)
        self._held.enter_context(lock.write_lock() if sole else lock.read_lock())
        self._log = Log(self._folder / LOG)
        self._held.callback(self._log.close)

    def _open_for_reading(self) -> LadybugGraph:
        self._require_log()
        for _ in range(_OPEN_ATTEMPTS):
            self.close()
            self._open_log(sole=False)
            if self._log.setting("graph") == self._closed_state():
                with suppress(RuntimeError, IndexError):
                    self._graph = LadybugGraph(self._folder / GRAPH, read_only=True)
                    if self._graph_position() == self._log.position:
                        return self._graph
            with self.writing():
                pass
        raise StoreError(
            f"The graph in {self._folder} cannot be opened. Delete {GRAPH} to rebuild it."
        )

    def _recover(self) -> None:
        """Open the graph for writing, level with the log."""
        trusted = self._log.setting("graph") in (self._closed_state(), f"{_OPEN} {self._layout}")
        # Should opening kill the process, the next one finds this and starts afresh.
        self._log.set("graph", _RECOVERING)
        if not (trusted and self._catch_up()):
            self._close_graph()
            self._remove_graph()
            self._graph = LadybugGraph(self._folder / GRAPH, read_only=False)
            for cypher in schema_statements("embedded"):
                self._graph.run(cypher, {})
            self._replay(0)
        self._log.set("graph", f"{_OPEN} {self._layout}")

    def _catch_up(self) -> bool:
        try:
            self._graph = LadybugGraph(self._folder / GRAPH, read_only=False)
            position = self._graph_position()
            if position < self._log.position:
                self._replay(position)
            return position <= self._log.position
        except (RuntimeError, IndexError):
            return False

    def _replay(self, after: int) -> None:
        assert self._graph
        for change, position in self._log.replay(after):
            with self._graph.transaction():
                self._run(change, [each.id for each in change.add] if after else [], position)

    def _run(self, change: Change, stored: list[str], position: int) -> None:
        assert self._graph
        for cypher, parameters in writing.statements(change, stored):
            self._graph.run(cypher, parameters)
        self._graph.run(statement("set_log_position"), {"position": position})

    def _graph_position(self) -> int:
        assert self._graph
        return int(self._graph.run(statement("read_settings"), {}).rows[0]["log_position"])

    def _closed_state(self) -> str:
        sizes = [(path.name, path.stat().st_size) for path in self._graph_files()]
        return f"{self._layout} {sizes}"

    def _graph_files(self) -> list[Path]:
        paths = (self._folder / f"{GRAPH}{suffix}" for suffix in ladybug_graph.FILE_SUFFIXES)
        return [path for path in paths if path.exists()]

    def _close_graph(self) -> None:
        graph, self._graph = self._graph, None
        if graph:
            graph.close()

    def _remove_graph(self) -> None:
        for path in self._graph_files():
            path.unlink()

    def _query_error(self, message: str) -> StoreError:
        cause = message.partition("\n")[0].rstrip(".")
        if "read-only" in cause:
            return QueryError(WRITE_REFUSAL)
        if cause.startswith(("IO exception", "Storage exception")):
            return StoreError(
                f"{self._folder / GRAPH} is damaged ({cause}). Delete it to rebuild it."
            )
        return QueryError(f"The query failed: {cause}. Correct it and run it again.")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except filelock.Timeout:
            raise StoreError(
                f"The knowledge base in {self._folder} is in use by another process. "
                "Let that finish, or close its KnowledgeBase, and try again."
            ) from None
        except (OSError, sqlite3.OperationalError, RuntimeError) as error:
            raise StoreError(
                f"The knowledge base in {self._folder} cannot be used ({error}). "
                "Check that it is a folder you may write to, with space left on its disk."
            ) from error
        except sqlite3.DatabaseError as error:
            raise StoreError(
                f"{self._folder / LOG} is damaged ({error}). Restore it from a backup."
            ) from error
