import json
from dataclasses import asdict
from typing import Annotated, Literal

import typer

import kbpop
from kbpop.cli import options


def stats(
    kb: options.Kb = options.DEFAULT_KB,
    format: Annotated[Literal["table", "json"], typer.Option(help="JSON is one object.")] = "table",
) -> None:
    """Count what is stored.

    Example: kbpop stats --format json
    """
    with kbpop.KnowledgeBase(kb) as base:
        counts = asdict(base.stats())
    if format == "json":
        print(json.dumps(counts))
        return
    for name, value in counts.items():
        print(f"{name.replace('_', ' '):<18}{value}")
