"""A knowledge base in a Neo4j database, which other data may share."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import neo4j
from neo4j import exceptions, graph

from kbpop.errors import QueryError, StoreError
from kbpop.graph import writing
from kbpop.graph.read_only import WRITE_REFUSAL
from kbpop.graph.statements import schema_statements, statement
from kbpop.graph.store import Change, Result, check_version, deletions

_SCHEMES = ("bolt", "bolt+s", "bolt+ssc", "neo4j", "neo4j+s", "neo4j+ssc")


class Neo4jStore:
    def __init__(
        self, uri: str, username: str | None, password: str | None, database: str | None
    ) -> None:
        if "@" in uri:
            raise StoreError(
                "The Neo4j URI holds a user name or password. "
                "Leave them out, and set NEO4J_USERNAME and NEO4J_PASSWORD."
            )
        self._address = uri.partition("?")[0]
        self._username = username or os.environ.get("NEO4J_USERNAME") or "neo4j"
        self._database = database or os.environ.get("NEO4J_DATABASE") or None
        password = password or os.environ.get("NEO4J_PASSWORD")
        malformed = StoreError(
            f"{self._address} is not a Neo4j URI. "
            f"Write SCHEME://HOST:PORT, where the scheme is one of {', '.join(_SCHEMES)}."
        )
        if uri.partition(":")[0].lower() not in _SCHEMES:
            raise malformed
        try:
            self._driver = neo4j.GraphDatabase.driver(
                uri,
                auth=(self._username, password) if password else None,
                connection_timeout=10,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (exceptions.ConfigurationError, ValueError):
            raise malformed from None
        try:
            # A transaction function would retry a dead server for half a minute.
            with self._session(neo4j.READ_ACCESS) as session:
                for settings in session.run(statement("read_settings")):
                    check_version(settings["schema_version"], self._address)
        except StoreError:
            self.close()
            raise

    def read(self, cypher: str, parameters: Mapping[str, object]) -> Result:
        with self._session(neo4j.READ_ACCESS) as session:
            return session.execute_read(lambda work: _result(work.run(cypher, dict(parameters))))

    def query(self, cypher: str, parameters: Mapping[str, object], *, write: bool) -> Result:
        # Never retried, since a user's statement need not be safe to repeat.
        with self._session(neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS) as session:
            return _result(session.run(cypher, dict(parameters)))

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self._session(neo4j.WRITE_ACCESS) as session:
            for cypher in schema_statements("neo4j"):
                session.execute_write(_run_all, [(cypher, {})])
        yield

    def apply(self, change: Change) -> None:
        # Another writer may have added any of the documents by the time this one has the lock.
        steps = list(writing.statements(change, [document.id for document in change.add]))
        with self._session(neo4j.WRITE_ACCESS) as session:
            session.execute_write(_run_all, steps)

    def reset(self) -> None:
        # Whole documents first, so that an interrupted reset leaves a sound graph.
        ids = [
            row["id"] for row in self.read(statement("list_documents"), {"unlike_preset": ""}).rows
        ]
        for change in deletions(ids):
            self.apply(change)
        while self.query(statement("sweep"), {}, write=True).rows[0]["deleted"]:
            pass

    def close(self) -> None:
        self._driver.close()

    @contextmanager
    def _session(self, access: str) -> Iterator[neo4j.Session]:
        try:
            with self._driver.session(
                database=self._database,
                default_access_mode=access,
                # On a cluster, each session then sees what the last one wrote.
                bookmark_manager=self._driver.execute_query_bookmark_manager,
            ) as session:
                yield session
        except exceptions.Neo4jError as error:
            raise self._explain(error) from None
        except (exceptions.DriverError, OSError) as error:
            raise StoreError(
                f"Neo4j at {self._address} cannot be reached ({_first_line(error)}). "
                "Check that it is running, and the URI's scheme, host and port."
            ) from None

    def _explain(self, error: exceptions.Neo4jError) -> StoreError:
        code, message = error.code or "", _first_line(error.message)
        if code.endswith(("Unauthorized", "AuthenticationRateLimit")):
            return StoreError(
                f"Neo4j at {self._address} refused the user name or password. "
                "Set NEO4J_USERNAME and NEO4J_PASSWORD to a valid login."
            )
        if code.endswith("DatabaseNotFound"):
            return StoreError(
                f"Neo4j at {self._address} has no database {self._database!r}. "
                "Correct or unset NEO4J_DATABASE."
            )
        if code.endswith("AccessMode"):
            return QueryError(WRITE_REFUSAL)
        if ".Statement." in code:
            return QueryError(
                f"The query failed: {message.rstrip('.')}. Correct it and run it again."
            )
        return StoreError(f"Neo4j at {self._address} answered: {message} ({code}). See its log.")


def _first_line(message: object) -> str:
    return str(message).partition("\n")[0]


def _run_all(work: neo4j.ManagedTransaction, steps: list[tuple[str, dict[str, Any]]]) -> None:
    for cypher, parameters in steps:
        work.run(cypher, parameters).consume()


def _result(answer: neo4j.Result) -> Result:
    columns = list(answer.keys())
    return Result(columns, [dict(zip(columns, map(_plain, row), strict=True)) for row in answer])


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, graph.Path):
        return {
            "nodes": _plain(list(value.nodes)),
            "relationships": _plain(list(value.relationships)),
        }
    if isinstance(value, graph.Entity | dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_plain(each) for each in value]
    return str(value)
