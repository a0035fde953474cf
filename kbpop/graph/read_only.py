"""Refuses the Cypher that a store's own read-only mode lets through, such as file access."""

import re
from collections.abc import Container

from kbpop.errors import QueryError

_TOKEN = re.compile(
    r"""(?P<comment>//[^\n\r]*|/\*.*?\*/)|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`|\$\w+|[^\W\d]\w*|\S""",
    re.DOTALL,
)
_OPENINGS = {"MATCH", "OPTIONAL", "UNWIND", "WITH", "RETURN", "CALL", "SHOW", "EXPLAIN", "PROFILE"}
_WRITES = {"CREATE", "MERGE", "SET", "DELETE", "DETACH", "REMOVE", "DROP", "ALTER", "INSERT"}
_PROCEDURES = re.compile(
    r"[{(]|(SHOW_TABLES|TABLE_INFO|SHOW_CONNECTION|DB_VERSION)\("
    r"|DB\.(LABELS|RELATIONSHIPTYPES|PROPERTYKEYS|SCHEMA\.|INDEX\.(FULLTEXT|VECTOR)\.QUERY)"
)

WRITE_REFUSAL = (
    "The query writes, and queries are read-only. On Neo4j, add --write; "
    "an embedded store changes only by ingest, cluster, delete and reset."
)


def check_read_only(cypher: str, parameters: Container[str]) -> None:
    # Neo4j expands these before it parses, even in keywords.
    if re.search(r"\\[uU][0-9a-fA-F]", cypher):
        raise QueryError("A read-only query cannot hold \\u escapes. Type the character itself.")
    written = [token[0] for token in _TOKEN.finditer(cypher) if not token["comment"]]
    # Ladybug would drop a condition on a parameter that has no value.
    for name in (token[1:] for token in written if token.startswith("$")):
        if name and name not in parameters:
            raise QueryError(f"The query uses ${name}, which has no value. Add --param {name}=...")
    tokens = [token.upper() for token in written]
    while tokens and tokens[-1] == ";":
        tokens.pop()
    if ";" in tokens:
        raise QueryError("The query has several statements. Run one at a time.")
    opening = next(
        (token for token in tokens if token not in ("EXPLAIN", "PROFILE", "LOGICAL")), ""
    )
    if opening in _WRITES:
        raise QueryError(WRITE_REFUSAL)
    for place, token in enumerate(tokens):
        # A property may have any name, though "1.LOAD" is a number and a keyword.
        if place > 1 and tokens[place - 1] == "." and not tokens[place - 2].isdigit():
            continue
        following = "".join(tokens[place + 1 : place + 10])
        if (
            (token == "LOAD" and following.startswith(("FROM", "CSV", "WITH")))
            or (token == "CALL" and following[:1] not in ",:)" and not _PROCEDURES.match(following))
            or (token == "TERMINATE" and following.startswith("TRANSACTION"))
        ):
            raise QueryError(f"A read-only query cannot use this {token}. Leave it out.")
    if opening not in _OPENINGS:
        raise QueryError(
            f"A read-only query cannot begin with {opening or 'nothing'}. "
            "Begin with MATCH, UNWIND, WITH or RETURN."
        )
