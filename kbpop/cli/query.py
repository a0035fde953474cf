import json
from contextlib import suppress
from typing import Annotated, Literal

import typer

import kbpop
from kbpop.cli import options
from kbpop.errors import InputError


def query(
    query: Annotated[
        str | None, typer.Argument(metavar="CYPHER|NAME", help="Cypher, or a named query.")
    ] = None,
    kb: options.Kb = options.DEFAULT_KB,
    format: Annotated[
        Literal["table", "json", "csv"], typer.Option(help="JSON is a list of objects.")
    ] = "table",
    param: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=VALUE",
            help="A value for $NAME. In Cypher, a value that is valid JSON has that type.",
        ),
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Let Cypher change Neo4j.")] = False,
    list_queries: Annotated[bool, typer.Option("--list", help="List the named queries.")] = False,
) -> None:
    """Run Cypher or a named query.

    Example: kbpop query timeline --param name=Okafor
    """
    if list_queries or query is None:
        _print_named_queries()
        return
    from kbpop.cli import tables

    parameters = dict(_parameter(each, query in kbpop.named_queries()) for each in param or [])
    with kbpop.KnowledgeBase(kb) as base:
        result = base.query(query, parameters, write=write)
    {"table": tables.print_table, "json": tables.print_json, "csv": tables.print_csv}[format](
        result
    )


def _parameter(assignment: str, as_text: bool) -> tuple[str, object]:
    name, equals, text = assignment.partition("=")
    if not (name and equals):
        raise InputError(f"--param {assignment} is not NAME=VALUE. Write it so.")
    if not as_text:
        with suppress(ValueError):
            value = json.loads(text, parse_constant=str)
            # An id such as 12e45 is not a number.
            if not isinstance(value, float) or "e" not in text.lower():
                return name, value
    return name, text


def _print_named_queries() -> None:
    for named in kbpop.named_queries().values():
        print(f"{named.name:<20}{named.description}")
        for each in named.parameters:
            print(f"{'':<22}{each.name}: {each.help}")
